//! What a table's columns stand for, where the user has not said.

use itertools::Itertools;
use querent_config::{FileError, Table};
use querent_settings::loose;
use querent_sheets::{Datatype, Records};

use crate::lexicon::{Kind, Lexicon};

const LABEL_HEADINGS: [&str; 4] = ["label", "preflabel", "symbol", "name"];
const DESCRIPTION_HEADINGS: [&str; 6] =
    ["definition", "description", "comment", "comments", "note", "notes"];
const CLASS_HEADINGS: [&str; 7] =
    ["type", "types", "class", "classes", "kind", "category", "rdf:type"];

/// Cells with more words than this, on average, are sentences.
const NAME_WORDS: usize = 5;
/// So many texts, and no two alike, are codes. They would only let a concept list its examples.
const MANY_CODES: usize = 20;

pub fn open(table: &Table) -> Result<Records, FileError> {
    Records::read(&table.table, table.sheet.as_deref(), &named(table).collect_vec())
}

/// The column that says whom a row is about.
pub fn id(table: &Table, records: &Records) -> Result<usize, FileError> {
    table.id.as_ref().map_or(Ok(records.id_column()), |id| records.column(id))
}

/// Fills in `label` and `description`, by their usual headings; and `id`, if the first column has classes.
pub fn find_names(table: &mut Table, records: &Records, lexicon: &Lexicon) {
    if table.id.is_none() {
        table.id = id_beside_classes(records, lexicon);
    }
    let free = free(table, records);
    let headed = |words: &[&str]| {
        let with = |word| free.iter().find(|(_, heading)| loose(heading) == word);
        words.iter().copied().find_map(with).map(|&(_, heading)| heading.to_owned())
    };
    table.label = table.label.take().or_else(|| headed(&LABEL_HEADINGS));
    table.description = table.description.take().or_else(|| headed(&DESCRIPTION_HEADINGS));
}

/// If the column that would be the id has classes: the first in which every row has a text of its own.
fn id_beside_classes(records: &Records, lexicon: &Lexicon) -> Option<String> {
    let texts = |column| records.cells(column).map(|(_, text)| text);
    let (first, heading) = records.headings().find(|&(column, _)| column == records.id_column())?;
    let are_classes =
        texts(first).unique().all(|it| !lexicon.in_ontology(Kind::Class, it).is_empty());
    if !are_classes && !CLASS_HEADINGS.contains(&&*loose(heading)) {
        return None;
    }
    let is_id = |&(column, _): &(usize, &str)| {
        column != first && texts(column).unique().count() == records.rows().len()
    };
    records.headings().find(is_id).map(|(_, heading)| heading.to_owned())
}

/// Fills in `classes`, `relations` and `values`, unless one of them is given.
pub fn complete(table: &mut Table, records: &Records, lexicon: &Lexicon) -> Result<(), FileError> {
    if [&table.classes, &table.relations, &table.values].iter().any(|it| !it.0.is_empty()) {
        return Ok(());
    }
    for (column, heading) in free(table, records) {
        if records.cells(column).next().is_none() {
            continue;
        }
        let (field, columns) = match kind(column, heading, table, records, lexicon)? {
            Kind::Class => ("classes", &mut table.classes),
            Kind::Value => ("values", &mut table.values),
            _ => ("relations", &mut table.relations),
        };
        tracing::info!("{}: `{heading}` is taken for {field}", table.table.display());
        columns.0.insert(heading.to_owned(), heading.to_owned());
    }
    Ok(())
}

fn kind(
    column: usize,
    heading: &str,
    table: &Table,
    records: &Records,
    lexicon: &Lexicon,
) -> Result<Kind, FileError> {
    let is_headed_as = |kind| !lexicon.symbols(kind, heading).is_empty();
    if let Some(kind) = [Kind::Relation, Kind::Value].into_iter().find(|&it| is_headed_as(it)) {
        return Ok(kind);
    }
    if CLASS_HEADINGS.contains(&&*loose(heading)) || matches!(records.marks(column), Ok(Some(_))) {
        return Ok(Kind::Class);
    }

    let typed = records.typed(column)?;
    if let Some(stray) = typed.stray {
        tracing::warn!("the column `{heading}` is read as names, because of {stray}");
        return Ok(Kind::Relation);
    }
    if typed.datatype != Datatype::Text {
        return Ok(Kind::Value);
    }

    let texts = records.cells(column).map(|(_, text)| text).collect_vec();
    let mut names = texts.iter().flat_map(|text| lexicon.split(text, table.separator.as_deref()));
    if names.clone().unique().any(|name| lexicon.knows(name)) {
        return Ok(Kind::Relation);
    }
    let words: usize = names.clone().map(|name| name.split_whitespace().count()).sum();
    let is_prose = words > NAME_WORDS * names.clone().count();
    let are_codes = texts.len() >= MANY_CODES && names.all_unique();
    Ok(if is_prose || are_codes { Kind::Value } else { Kind::Relation })
}

/// The headings that the mapping uses.
fn named(table: &Table) -> impl Iterator<Item = &str> {
    let single = [&table.id, &table.label, &table.description].into_iter().flatten();
    let columns = [&table.classes, &table.relations, &table.values];
    let mapped = columns.into_iter().flat_map(|columns| columns.0.keys());
    single.chain(mapped).chain(&table.ignore).map(String::as_str)
}

/// The other headings, each after its column.
fn free<'a>(table: &Table, records: &'a Records) -> Vec<(usize, &'a str)> {
    let named = named(table).filter_map(|heading| records.column(heading).ok());
    let taken = named.chain(id(table, records)).collect_vec();
    records.headings().filter(|(column, _)| !taken.contains(column)).collect()
}
