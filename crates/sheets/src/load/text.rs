//! Splits a text into rows of cells, whichever separator it has.

use std::sync::Arc;

use csv::StringRecord;
use itertools::Itertools;
use querent_settings::{FileError, Mistake, Source};

use crate::escape::unescaped;
use crate::table::{Cell, Origin, Spot, Table, check_size};

/// The separators that spreadsheets write. Of two that suit a text equally, the earlier is taken.
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The rows that choose the separator: more than any titles, and not the whole of a long file.
const SAMPLE_ROWS: usize = 200;

/// An empty line is an empty row, since it may set grids apart.
pub fn table(source: Source) -> Result<Table, FileError> {
    let text = source.text();
    let separator = likeliest_separator(text);

    let mut rows = Vec::new();
    let mut offsets = Vec::new();
    let mut last = Spot::default();
    for record in records(text, separator) {
        check_quotes(text, &record).map_err(|mistake| source.error(mistake))?;
        let cells = cells(&record.fields);
        rows.resize(rows.len() + record.empty_lines, Vec::new());
        if let Some(column) = cells.iter().rposition(|cell| !cell.text.is_empty()) {
            last = Spot { row: rows.len(), column: column.max(last.column) };
            check_size(last).map_err(|cause| FileError::unsuited(source.path(), cause))?;
        }
        rows.push(cells);
        offsets.resize(rows.len(), record.offset);
    }
    Ok(Table::new(Arc::new(Origin::Text { source, separator, offsets }), rows, Vec::new()))
}

struct Record {
    /// Where it starts in the text, in bytes.
    offset: usize,
    /// How many are just above it.
    empty_lines: usize,
    fields: StringRecord,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(|fields| {
        // The reader counts the empty lines before a record as a part of it.
        let start = fields.position().map_or(0, |position| position.byte() as usize);
        let offset = text.len() - text[start..].trim_start_matches('\n').len();
        Record { offset, empty_lines: offset - start, fields }
    })
}

/// A name such as `x[0,1]` that was typed without quotes is joined up again.
fn cells(fields: &StringRecord) -> Vec<Cell> {
    let is_cut = |name: &str| name.contains('[') && !name.contains(']');
    let is_index = |text: &str| text.trim_end_matches(']').trim().parse::<usize>().is_ok();

    let mut cells: Vec<Cell> = Vec::new();
    for text in fields.iter().map(trimmed) {
        match cells.last_mut() {
            Some(name) if is_cut(&name.text) && is_index(text) => name.text += &format!(",{text}"),
            _ => cells.push(cell(text)),
        }
    }
    cells
}

/// The CSV reader leaves the quotes that follow a space.
fn trimmed(field: &str) -> &str {
    let text = field.trim();
    if field.starts_with(' ') { text.trim_matches('"') } else { text }
}

/// It is a number only if that would be written back the same, unlike `007`.
fn cell(text: &str) -> Cell {
    let is_number = text.parse().is_ok_and(|it: f64| it.is_finite() && it.to_string() == text);
    Cell { is_number, ..Cell::typed(unescaped(text)) }
}

/// The one that makes the most cells in rows of one width.
fn likeliest_separator(text: &str) -> u8 {
    // Reversed, because `max_by_key` takes the last of equals.
    let all = SEPARATORS.into_iter().rev();
    all.max_by_key(|&separator| regularity(text, separator)).unwrap_or(SEPARATORS[0])
}

/// The number of rows is squared, so that one long line of prose does not outweigh a narrow table.
fn regularity(text: &str, separator: u8) -> Option<usize> {
    let sample = records(text, separator).take(SAMPLE_ROWS);
    let rows_by_width = sample.map(|record| cells(&record.fields).len()).counts();
    rows_by_width.into_iter().map(|(width, count)| width.saturating_sub(1) * count * count).max()
}

/// The CSV reader takes all that follows a stray quote for one cell, which would hide whole rows.
fn check_quotes(text: &str, record: &Record) -> Result<(), Mistake> {
    let rest = &text[record.offset..];
    let is_quoted = |cell: &str| rest.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    for cell in record.fields.iter().filter(|cell| cell.trim_end().contains('\n')) {
        // Spaces after the closing quote are read as a part of the cell.
        if !is_quoted(cell) && !is_quoted(cell.trim_end_matches(' ')) {
            let cause = "a quote in this row is not closed, so it runs on into the rows below";
            return Err(Mistake::new(record.offset, cause));
        }
    }
    Ok(())
}
