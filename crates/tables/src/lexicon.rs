//! The IRIs for the names in cells and headings: those of the ontology, or new ones.

use std::collections::HashMap;

use itertools::Itertools;
use percent_encoding::percent_encode_byte;
use querent_ontology::{ClassId, Entity, Finder, IndividualId, Names, PropertyId, RoleId};

/// A new IRI does not depend on its file, so tables can be joined and moved.
const NAMESPACE: &str = "urn:querent:";
/// These part names, unless the user says what does. A comma comes after them.
const SEPARATORS: [char; 3] = ['|', ';', '\n'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Individual,
    Class,
    Relation,
    Value,
}

pub struct Lexicon<'a> {
    names: &'a Names,
    individuals: Finder<'a, IndividualId>,
    classes: Finder<'a, ClassId>,
    relations: Finder<'a, RoleId>,
    values: Finder<'a, PropertyId>,
    /// The IRI for each id of a row.
    rows: HashMap<String, String>,
    /// The IRIs for each id and label of a row, in lower case.
    row_names: HashMap<String, Vec<String>>,
    /// Those made for other names, which are in lower case.
    made: HashMap<(Kind, String), String>,
}

impl<'a> Lexicon<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self {
            names,
            individuals: names.finder(),
            classes: names.finder(),
            relations: names.finder(),
            values: names.finder(),
            rows: HashMap::new(),
            row_names: HashMap::new(),
            made: HashMap::new(),
        }
    }

    /// The IRIs that a name can mean, of the rows or else of the ontology.
    pub fn matches(&self, kind: Kind, name: &str) -> Vec<String> {
        if kind == Kind::Individual {
            let exact = self.rows.get(name).map(|iri| vec![iri.clone()]);
            if let Some(iris) = exact.or_else(|| self.row_names.get(&name.to_lowercase()).cloned())
            {
                return iris;
            }
        }
        self.in_ontology(kind, name)
    }

    /// The same for a heading, in which `Part of` may stand for `part_of` or `partOf`.
    pub fn symbols(&self, kind: Kind, heading: &str) -> Vec<String> {
        let joints = [" ", "_", ""].map(|joint| heading.replace([' ', '_'], joint));
        let spellings = [heading].into_iter().chain(joints.iter().map(String::as_str));
        let mut found = spellings.map(|name| self.in_ontology(kind, name));
        found.find(|iris| !iris.is_empty()).unwrap_or_default()
    }

    pub fn in_ontology(&self, kind: Kind, name: &str) -> Vec<String> {
        match kind {
            Kind::Individual => self.iris(&self.individuals, name),
            Kind::Class => self.iris(&self.classes, name),
            Kind::Relation => self.iris(&self.relations, name),
            Kind::Value => self.iris(&self.values, name),
        }
    }

    /// Whether it names a row, an individual or a class.
    pub fn knows(&self, name: &str) -> bool {
        [Kind::Individual, Kind::Class].iter().any(|&kind| !self.matches(kind, name).is_empty())
    }

    /// The one that is `given`. Otherwise none at all, if each of a column's `cells` is like "Smith, John".
    pub fn separator<'s, 't>(
        &self,
        given: Option<&'s str>,
        mut cells: impl Iterator<Item = &'t str>,
    ) -> Option<&'s str> {
        let is_inverted_name = |cell: &str| {
            let parts = cell.split(',').map(str::trim).collect_vec();
            parts.len() == 2
                && parts.iter().all(|it| it.starts_with(char::is_uppercase) && !self.knows(it))
        };
        given.or_else(|| cells.all(is_inverted_name).then_some(""))
    }

    /// The names in a cell. One that is known is left whole, whatever signs it has.
    pub fn split<'t>(&self, cell: &'t str, separator: Option<&str>) -> Vec<&'t str> {
        let parts = |text: &'t str, signs: &[char]| {
            let is_whole = !text.contains(signs) || self.knows(text.trim());
            if is_whole { vec![text] } else { text.split(signs).collect() }
        };
        let names = match separator {
            Some("") => vec![cell],
            Some(separator) => cell.split(separator).collect(),
            None if cell.contains(SEPARATORS) => parts(cell, &SEPARATORS),
            None => parts(cell, &[',']),
        };
        names.into_iter().map(str::trim).filter(|name| !name.is_empty()).collect()
    }

    pub fn add_row(&mut self, id: &str, label: Option<&str>, iri: &str) {
        self.rows.insert(id.to_owned(), iri.to_owned());
        for name in [id].into_iter().chain(label) {
            let iris = self.row_names.entry(name.to_lowercase()).or_default();
            // Two are enough to show that the name is ambiguous.
            if iris.len() < 2 && iris.iter().all(|known| known != iri) {
                iris.push(iri.to_owned());
            }
        }
    }

    /// For a name that nothing has. Its first spelling counts, and is the only one that `is_new`.
    pub fn make(&mut self, kind: Kind, name: &str) -> (String, bool) {
        let count = self.made.len();
        let iri =
            self.made.entry((kind, name.to_lowercase())).or_insert_with(|| new_iri(kind, name));
        (iri.clone(), self.made.len() > count)
    }

    /// A blank individual cannot be named from another document.
    fn iris<E: Entity>(&self, finder: &Finder<E>, name: &str) -> Vec<String> {
        let iris = finder.matches(name).into_iter().map(|entity| self.names.iri(entity));
        iris.filter(|iri| !iri.starts_with("_:")).map(str::to_owned).collect()
    }
}

/// A name that is an IRI stays one.
pub fn new_iri(kind: Kind, name: &str) -> String {
    let is_iri = ["http://", "https://", "urn:"].iter().any(|scheme| name.starts_with(scheme));
    if is_iri && !name.contains(|c: char| c <= ' ' || "<>\"{}|^`\\".contains(c)) {
        return name.to_owned();
    }
    let space = match kind {
        Kind::Individual => "individual",
        Kind::Class => "class",
        Kind::Relation => "relation",
        Kind::Value => "value",
    };
    let mut iri = format!("{NAMESPACE}{space}#");
    for c in name.chars() {
        if c.is_alphanumeric() || "-._~:+".contains(c) {
            iri.push(c);
        } else {
            iri.extend(c.to_string().bytes().map(percent_encode_byte));
        }
    }
    iri
}

/// The one that a name means, if any.
pub fn only(name: &str, mut iris: Vec<String>) -> Result<Option<String>, String> {
    if iris.len() > 1 {
        let some = iris.iter().take(2).format("> or <");
        return Err(format!("`{name}` could be <{some}>; give its id or its full IRI"));
    }
    Ok(iris.pop())
}
