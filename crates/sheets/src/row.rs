//! Splits a text into rows of cells, whichever separator it has.

use csv::StringRecord;
use itertools::Itertools;
use querent_settings::Mistake;

/// The separators that spreadsheets write. Of two that suit a text equally, the earlier is taken.
pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// A line of a sheet.
#[derive(Clone)]
pub struct Row {
    /// Where it starts in the text, in bytes.
    pub offset: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Trims the cells. That takes off quotes too, since the CSV reader leaves those that follow a space.
    pub fn new<'a>(offset: usize, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let trimmed = cells.into_iter().map(|cell| cell.trim().trim_matches('"').to_owned());
        Self { offset, cells: trimmed.collect() }
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The cells as names. One such as `x[0,1]` that was typed without quotes is joined up again.
    pub fn names(&self) -> Vec<String> {
        let is_cut = |name: &str| name.contains('[') && !name.contains(']');

        let mut names: Vec<String> = Vec::new();
        for cell in &self.cells {
            match names.last_mut() {
                Some(name) if is_cut(name) => {
                    name.push(',');
                    name.push_str(cell);
                }
                _ => names.push(cell.clone()),
            }
        }
        names
    }
}

/// The rows that are not empty.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let rows = records(text, separator).map(|(offset, record)| Row::new(offset, &record));
    rows.filter(|row| row.filled() > 0)
}

/// The rows under the likeliest separator.
pub fn likeliest_rows(text: &str) -> Vec<Row> {
    rows(text, likeliest_separator(text)).collect()
}

/// The one that makes the most cells in rows of one width.
pub fn likeliest_separator(text: &str) -> u8 {
    // Reversed, because `max_by_key` takes the last of equals.
    let all = SEPARATORS.into_iter().rev();
    all.max_by_key(|&it| regularity(&rows(text, it).collect_vec())).unwrap_or(SEPARATORS[0])
}

/// The CSV reader takes all that follows a stray quote for one cell, which would hide whole rows.
pub fn check_quotes(text: &str, separator: u8) -> Result<(), Mistake> {
    for (offset, record) in records(text, separator) {
        for cell in record.iter().filter(|cell| cell.trim_end().contains('\n')) {
            // Spaces after the closing quote are read as a part of the cell.
            let is_quoted =
                |cell: &str| text[offset..].contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            if !is_quoted(cell) && !is_quoted(cell.trim_end_matches(' ')) {
                let cause = "a quote in this row is not closed, so it runs on into the rows below";
                return Err(Mistake::new(offset, cause));
            }
        }
    }
    Ok(())
}

/// Each with its offset.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(|record| {
        // The reader counts the empty lines before a record as a part of it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        (text.len() - text[start..].trim_start_matches(['\r', '\n']).len(), record)
    })
}

/// The number of rows is squared, so that one long line of prose does not outweigh a narrow table.
fn regularity(rows: &[Row]) -> Option<usize> {
    let rows_by_width = rows.iter().map(|row| row.names().len()).counts();
    rows_by_width.into_iter().map(|(width, count)| (width - 1) * count * count).max()
}
