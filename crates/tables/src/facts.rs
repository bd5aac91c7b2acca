//! What the cells of tables state.

use std::collections::HashMap;

use itertools::Itertools;
use oxrdf::NamedNodeRef;
use oxrdf::vocab::xsd;
use querent_config::{Columns, FileError, Table};
use querent_ontology::{KnowledgeBase, Poller, PropertyId, Value};
use querent_sheets::{Datatype, Records, Typed};

use crate::error::Error;
use crate::lexicon::{Kind, Lexicon, new_iri, only};
use crate::mapping;
use crate::turtle::{self, Turtle, Wording};

/// The IRI of each row.
pub type Subjects = HashMap<usize, String>;

pub struct Facts<'a> {
    knowledge: &'a KnowledgeBase,
    lexicon: Lexicon<'a>,
    turtle: Turtle,
    poller: &'a mut Poller,
}

/// A column that is being read.
#[derive(Clone, Copy)]
struct Column<'a> {
    table: &'a Table,
    records: &'a Records,
    index: usize,
    /// That of its class or property.
    name: &'a str,
}

/// A name in a cell, and what it means.
struct Mention {
    row: usize,
    kind: Kind,
    iri: String,
}

impl<'a> Facts<'a> {
    pub fn new(knowledge: &'a KnowledgeBase, poller: &'a mut Poller) -> Self {
        let lexicon = Lexicon::new(&knowledge.names);
        Self { knowledge, lexicon, turtle: Turtle::default(), poller }
    }

    pub fn lexicon(&self) -> &Lexicon<'a> {
        &self.lexicon
    }

    pub fn text(self) -> String {
        self.turtle.text()
    }

    /// States whom each row is about, and what they are called. Rows may share an id.
    pub fn introduce(&mut self, table: &Table, records: &Records) -> Result<Subjects, Error> {
        let ids = mapping::id(table, records)?;
        let texts = |heading: &Option<String>| -> Result<HashMap<_, _>, FileError> {
            let column = heading.as_ref().map(|heading| records.column(heading)).transpose()?;
            Ok(column.into_iter().flat_map(|column| records.cells(column)).collect())
        };
        let labels = texts(&table.label)?;
        let descriptions = texts(&table.description)?;

        let mut subjects = Subjects::new();
        let mut unknown = Vec::new();
        for &row in records.rows() {
            self.poller.tick()?;
            let id = records.name(row, ids)?;
            let known = only(id, self.lexicon.in_ontology(Kind::Individual, id));
            let iri = known.map_err(|cause| records.error(row, ids, cause))?.unwrap_or_else(|| {
                unknown.push((row, id));
                let iri = new_iri(Kind::Individual, id);
                self.turtle.declare(&iri, Kind::Individual);
                self.turtle.word(&iri, Wording::Name, id);
                iri
            });
            for (texts, wording) in
                [(&labels, Wording::Label), (&descriptions, Wording::Description)]
            {
                if let Some(text) = texts.get(&row) {
                    self.turtle.word(&iri, wording, text);
                }
            }
            self.lexicon.add_row(id, labels.get(&row).copied(), &iri);
            subjects.insert(row, iri);
        }
        if unknown.len() < subjects.len() {
            warn_of_new_names(records, ids, &unknown);
        }
        Ok(subjects)
    }

    pub fn state(
        &mut self,
        table: &Table,
        records: &Records,
        subjects: &Subjects,
    ) -> Result<(), Error> {
        let columns = |columns| Column::all(table, records, columns);
        for classes in columns(&table.classes)? {
            self.classes(classes, subjects)?;
        }
        for relations in columns(&table.relations)? {
            self.relations(relations, subjects)?;
        }
        for values in columns(&table.values)? {
            self.values(values, subjects)?;
        }
        Ok(())
    }

    /// A no states nothing, as a class that a cell leaves out does.
    fn classes(&mut self, column: Column, subjects: &Subjects) -> Result<(), Error> {
        if let Some(marks) = column.records.marks(column.index)? {
            let class = self.symbol(Kind::Class, column)?;
            for (row, _) in marks.into_iter().filter(|&(_, is_marked)| is_marked) {
                self.poller.tick()?;
                self.turtle.instance(&subjects[&row], &class);
            }
            return Ok(());
        }
        for Mention { row, iri, .. } in self.mentions(column, &[Kind::Class])? {
            self.poller.tick()?;
            self.turtle.instance(&subjects[&row], &iri);
        }
        Ok(())
    }

    fn relations(&mut self, column: Column, subjects: &Subjects) -> Result<(), Error> {
        let relation = self.symbol(Kind::Relation, column)?;
        for Mention { row, kind, iri } in self.mentions(column, &[Kind::Individual, Kind::Class])? {
            self.poller.tick()?;
            if kind == Kind::Class {
                self.turtle.some(&subjects[&row], &relation, &iri);
            } else {
                self.turtle.link(&subjects[&row], &relation, &iri);
            }
        }
        Ok(())
    }

    fn values(&mut self, column: Column, subjects: &Subjects) -> Result<(), Error> {
        let property = self.symbol(Kind::Value, column)?;
        let (values, datatype) = match self.datatype_of(&property) {
            Some(xsd::STRING) => {
                let cells = column.records.cells(column.index);
                (cells.map(|(row, text)| (row, text.to_owned())).collect(), xsd::STRING)
            }
            usual => {
                let Typed { datatype, values, stray } = column.records.typed(column.index)?;
                if let Some(stray) = stray {
                    return Err(stray.into());
                }
                match (usual, datatype) {
                    (Some(xsd::DATE_TIME), Datatype::Date) => {
                        (as_times(column, values), xsd::DATE_TIME)
                    }
                    (Some(usual @ (xsd::DOUBLE | xsd::FLOAT)), Datatype::Number) => (values, usual),
                    _ => {
                        let datatype = turtle::datatype(datatype, &values);
                        (values, datatype)
                    }
                }
            }
        };
        for (row, text) in values {
            self.poller.tick()?;
            self.turtle.value(&subjects[&row], &property, &text, datatype);
        }
        Ok(())
    }

    /// That of a property's values in the ontology, if a decimal or a date would never equal them.
    fn datatype_of(&self, property: &str) -> Option<NamedNodeRef<'static>> {
        let property: PropertyId = self.knowledge.names.get(property)?;
        let (_, _, value) = self.knowledge.values.iter().find(|(_, it, _)| *it == property)?;
        [xsd::DOUBLE, xsd::FLOAT, xsd::STRING, xsd::DATE_TIME]
            .into_iter()
            .find(|it| it.as_str() == &*value.datatype)
    }

    /// Of the `kinds`, the one that most names of the column have is tried first. A name that nothing
    /// has is a new class, or a new individual where most of the others are individuals.
    fn mentions(&mut self, column: Column, kinds: &[Kind]) -> Result<Vec<Mention>, Error> {
        let Column { table, records, index, .. } = column;
        let separator = self
            .lexicon
            .separator(table.separator.as_deref(), records.cells(index).map(|(_, it)| it));
        let mut names = Vec::new();
        for (row, cell) in records.cells(index) {
            self.poller.tick()?;
            let split = self.lexicon.split(cell, separator);
            names.extend(split.into_iter().map(|name| (row, name)));
        }
        let distinct = names.iter().copied().unique_by(|&(_, name)| name).collect_vec();
        let count = |kind| {
            distinct.iter().filter(|(_, name)| !self.lexicon.matches(kind, name).is_empty()).count()
        };
        let counts = kinds.iter().map(|&kind| (kind, count(kind)));
        let counts = counts.sorted_by_key(|&(_, count)| std::cmp::Reverse(count)).collect_vec();
        let usual = counts.first().filter(|&&(_, count)| 2 * count >= distinct.len());
        let new_kind = usual.map_or(Kind::Class, |&(kind, _)| kind);

        let mut meanings = HashMap::new();
        let mut unknown = Vec::new();
        for &(row, name) in &distinct {
            self.poller.tick()?;
            let mut found =
                counts.iter().map(|&(kind, _)| (kind, self.lexicon.matches(kind, name)));
            let (kind, iris) =
                found.find(|(_, iris)| !iris.is_empty()).unwrap_or((new_kind, Vec::new()));
            let known = only(name, iris).map_err(|cause| records.error(row, index, cause))?;
            let iri = known.unwrap_or_else(|| {
                unknown.push((row, name));
                self.make(kind, name)
            });
            meanings.insert(name, (kind, iri));
        }
        if unknown.len() < distinct.len() {
            warn_of_new_names(records, index, &unknown);
        }
        let mention = |(row, name)| {
            let (kind, iri) = meanings.get(name).cloned()?;
            Some(Mention { row, kind, iri })
        };
        Ok(names.into_iter().filter_map(mention).collect())
    }

    /// The class or the property of a whole column.
    fn symbol(
        &mut self,
        kind: Kind,
        Column { table, name, .. }: Column,
    ) -> Result<String, FileError> {
        let unsuited = |cause| FileError::unsuited(&table.table, cause);
        if let Some(iri) = only(name, self.lexicon.symbols(kind, name)).map_err(unsuited)? {
            return Ok(iri);
        }
        let is_a = |other| !self.lexicon.in_ontology(other, name).is_empty();
        let cause = match kind {
            Kind::Relation if is_a(Kind::Value) => "a data property, so it belongs under `values`",
            Kind::Value if is_a(Kind::Relation) => {
                "an object property, so it belongs under `relations`"
            }
            _ => return Ok(self.make(kind, name)),
        };
        Err(unsuited(format!("`{name}` is {cause}")))
    }

    fn make(&mut self, kind: Kind, name: &str) -> String {
        let (iri, is_new) = self.lexicon.make(kind, name);
        if is_new {
            self.turtle.declare(&iri, kind);
            self.turtle.word(&iri, Wording::Name, name);
        }
        iri
    }
}

impl<'a> Column<'a> {
    fn all(
        table: &'a Table,
        records: &'a Records,
        columns: &'a Columns,
    ) -> Result<Vec<Self>, FileError> {
        let mut all = Vec::new();
        for (heading, name) in &columns.0 {
            all.push(Self { table, records, index: records.column(heading)?, name });
        }
        Ok(all)
    }
}

/// Each cell that is an `xsd:dateTime` as it is written, and any other at the start of its date.
fn as_times(column: Column, dates: Vec<(usize, String)>) -> Vec<(usize, String)> {
    let time = |(row, date): (usize, String)| {
        let written = column.records.text(row, column.index);
        let value = Value { text: written.into(), datatype: xsd::DATE_TIME.as_str().into() };
        (
            row,
            if value.moment().is_some() { written.to_owned() } else { format!("{date}T00:00:00") },
        )
    };
    dates.into_iter().map(time).collect()
}

/// Among names that are known, these may well be slips.
fn warn_of_new_names(records: &Records, column: usize, unknown: &[(usize, &str)]) {
    let Some(&(row, name)) = unknown.first() else { return };
    let more = match unknown.iter().unique_by(|(_, name)| name).count() - 1 {
        0 => String::new(),
        count => format!(", like {count} more in this column"),
    };
    let cause = format!("`{name}` is not known, and is taken for something new{more}");
    tracing::warn!("{}", records.error(row, column, cause));
}
