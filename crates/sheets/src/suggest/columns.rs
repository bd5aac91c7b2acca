//! The variables that a header suggests, when each row is a solution.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_settings::loose;
use querent_vocabulary::{Declaration, is_name};

use super::domain::{domain, share_labels};
use crate::row::{Row, likeliest_rows};
use crate::values::number;

/// With fewer rows than this, texts that all differ are no sign of a note.
const MIN_NOTE_ROWS: usize = 3;

/// A header such as `x[0,1]` makes an array. If there are arrays, a column of unique texts is a note.
pub fn declarations(texts: &[&str]) -> Result<Vec<Declaration>, String> {
    let mut by_loose_name = IndexMap::new();
    for text in texts {
        gather(text, &mut by_loose_name)?;
    }

    let has_arrays = by_loose_name.values().any(Seen::is_array);
    let mut declarations = by_loose_name
        .values()
        .filter(|seen| seen.has_values() && !(has_arrays && seen.looks_like_note()))
        .map(|seen| Declaration::new(&seen.name, &seen.shape, domain(&seen.cells)))
        .collect_vec();
    if declarations.is_empty() {
        return Err("it holds no solutions below its header".into());
    }

    share_labels(&mut declarations);
    Ok(declarations)
}

/// Adds the columns of one text. Its header is the first of its widest rows.
fn gather(text: &str, by_loose_name: &mut IndexMap<String, Seen>) -> Result<(), String> {
    let rows = likeliest_rows(text);
    let width = |row: &Row| row.names().iter().filter(|name| !name.is_empty()).count();
    let widest = rows.iter().map(width).max().unwrap_or(0);
    let mut rows = rows.iter().skip_while(|row| width(row) < widest);
    let header = rows.next().ok_or("it holds no rows")?;
    let solutions = rows.filter(|row| row.cells != header.cells).collect_vec();

    for (column, heading) in header.names().iter().enumerate() {
        if heading.is_empty() {
            continue;
        }
        let Some(element) = Element::parse(heading) else {
            return Err(format!(
                "`{heading}` cannot name a variable; \
                 the header needs names such as `crew` or `shift[0,2]`"
            ));
        };

        let seen = by_loose_name.entry(loose(&element.name)).or_insert_with(|| Seen::new(&element));
        seen.grow_to_hold(&element);
        seen.cells.extend(solutions.iter().filter_map(|row| row.cells.get(column)).cloned());
    }
    Ok(())
}

/// A heading such as `shift[0,2]`, or `crew` with no indices.
struct Element {
    name: String,
    indices: Vec<usize>,
}

impl Element {
    fn parse(heading: &str) -> Option<Self> {
        let (name, indices) =
            heading.trim_end_matches(']').split_once('[').unwrap_or((heading, ""));
        let name = name.split_whitespace().join("_");
        if !is_name(&name) {
            return None;
        }

        let indices = indices.split(',').filter(|index| !index.is_empty());
        let indices = indices.map(|index| index.trim().parse().ok()).collect::<Option<_>>()?;
        Some(Self { name, indices })
    }
}

/// What has been seen of a scalar or an array, in all its columns.
struct Seen {
    /// As it was first spelled.
    name: String,
    shape: Vec<usize>,
    cells: Vec<String>,
}

impl Seen {
    fn new(first: &Element) -> Self {
        Self { name: first.name.clone(), shape: vec![0; first.indices.len()], cells: Vec::new() }
    }

    fn grow_to_hold(&mut self, element: &Element) {
        for (length, index) in self.shape.iter_mut().zip(&element.indices) {
            *length = index.saturating_add(1).max(*length);
        }
    }

    fn is_array(&self) -> bool {
        !self.shape.is_empty()
    }

    fn has_values(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty())
    }

    fn looks_like_note(&self) -> bool {
        !self.is_array()
            && self.cells.len() >= MIN_NOTE_ROWS
            && self.cells.iter().all_unique()
            && self.cells.iter().all(|cell| number(cell).is_none())
    }
}
