//! Reads a config's documents, tables among them, as one knowledge base.

use itertools::Itertools;
use querent_config::{Document, Table};
use querent_ontology::{
    self as ontology, DocumentName, KnowledgeBase, MissingImports, Poller, Stop,
};

use crate::error::Error;
use crate::facts::Facts;
use crate::mapping;

/// It stands in for a table, so that messages count the other documents as the user does.
const NOTHING: &str = "Ontology()";

/// What some documents say.
#[derive(Debug)]
pub struct Read {
    /// All of it.
    pub knowledge: KnowledgeBase,
    /// The tables, in their order, each with what its columns were taken for.
    pub tables: Vec<Table>,
    /// What they say, in Turtle.
    pub facts: String,
}

/// As [`KnowledgeBase::read`], with tables too.
pub fn read(documents: &[Document], missing: MissingImports, stop: &Stop) -> Result<Read, Error> {
    let poller = &mut Poller::new(stop);
    // A wrong heading is noticed before a large ontology is read.
    let mut tables = Vec::new();
    for table in documents.iter().filter_map(as_table) {
        poller.poll()?;
        tables.push((mapping::open(&table)?, table));
    }

    let others = documents.iter().map(|document| match document {
        Document::File(path) if as_table(document).is_none() => {
            ontology::Document::File(path.clone())
        }
        Document::Text(text) => ontology::Document::Text(text.clone()),
        _ => ontology::Document::Text(NOTHING.into()),
    });
    let mut knowledge = KnowledgeBase::read(&others.collect_vec(), missing, stop)?;
    let Some(first) = tables.first().map(|(_, table)| table.table.clone()) else {
        return Ok(Read { knowledge, tables: Vec::new(), facts: String::new() });
    };

    // A cell may name a row further down, or one of another table.
    let mut facts = Facts::new(&knowledge, poller);
    let mut subjects = Vec::new();
    for (records, table) in &mut tables {
        mapping::find_names(table, records, facts.lexicon());
        subjects.push(facts.introduce(table, records)?);
    }
    for ((records, table), subjects) in tables.iter_mut().zip(&subjects) {
        mapping::complete(table, records, facts.lexicon())?;
        facts.state(table, records, subjects)?;
    }
    let facts = facts.text();

    let tables = tables.into_iter().map(|(_, table)| table).collect_vec();
    knowledge.files.extend(tables.iter().map(|table| table.table.clone()).unique());
    let knowledge = knowledge.with(&facts, &DocumentName::File(first), stop)?;
    Ok(Read { knowledge, tables, facts })
}

/// A file that is named like a CSV file or a workbook is a table with its defaults.
pub fn as_table(document: &Document) -> Option<Table> {
    match document {
        Document::Table(table) => Some((**table).clone()),
        Document::File(path) if querent_sheets::is_sheet(path) => {
            Some(Table { table: path.clone(), ..Table::default() })
        }
        _ => None,
    }
}
