//! The variables that a header suggests, when each row is a solution.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{Declaration, is_name};

use super::account::{Account, quoted};
use super::domain::{domain, share_labels};
use crate::spelling::loose;
use crate::table::Table;
use crate::values::number;
use crate::words::NOTE;

/// With fewer rows than this, texts that all differ are no sign of a note.
const MIN_NOTE_ROWS: usize = 3;

/// A header such as `x[0,1]` makes an array. If there are arrays, a column of unique texts is a note.
pub fn declarations(
    tables: &[&Arc<Table>],
    account: &mut Account,
) -> Result<Vec<Declaration>, String> {
    let mut by_loose_name = IndexMap::new();
    for table in tables {
        gather(table, &mut by_loose_name)?;
    }

    let has_arrays = by_loose_name.values().any(Seen::is_array);
    let is_variable =
        |seen: &&Seen| !(seen.cells.is_empty() || has_arrays && seen.looks_like_note());
    let (variables, notes): (Vec<_>, Vec<_>) = by_loose_name.values().partition(is_variable);
    if variables.is_empty() {
        return Err("it holds no solutions below its header".into());
    }

    account.list("Each row is a solution for", variables.iter().map(|seen| quoted(&seen.name)));
    account.list("Passed over as notes", notes.iter().map(|seen| quoted(&seen.name)));
    let declare = |seen: &Seen| {
        Declaration::new(&seen.name, &seen.shape, domain(&seen.cells, |_| true, account))
    };
    let mut declarations = variables.into_iter().map(declare).collect_vec();
    share_labels(&mut declarations, account);
    Ok(declarations)
}

/// Whether the header has a name such as `x[0,1]`.
pub fn has_indices(table: &Table) -> bool {
    let is_element = |(_, text)| Element::parse(text).is_some_and(|it| !it.indices.is_empty());
    header(table).is_some_and(|row| table.filled(row).any(is_element))
}

/// The first of the widest rows.
fn header(table: &Table) -> Option<usize> {
    (0..table.height()).rev().max_by_key(|&row| table.filled(row).count())
}

/// Adds the columns of one table.
fn gather<'a>(
    table: &'a Table,
    by_loose_name: &mut IndexMap<String, Seen<'a>>,
) -> Result<(), String> {
    let header = header(table).ok_or("it holds no rows")?;
    let is_solution = |&row: &usize| table.rows[row] != table.rows[header];
    let solutions = (header + 1..table.height()).filter(is_solution).collect_vec();

    for (column, heading) in table.filled(header) {
        let Some(element) = Element::parse(heading) else {
            return Err(format!(
                "`{heading}` cannot name a variable; \
                 the header needs names such as `crew` or `shift[0,2]`"
            ));
        };

        let seen = by_loose_name.entry(loose(&element.name)).or_insert_with(|| Seen::new(&element));
        seen.grow_to_hold(&element);
        let cells = solutions.iter().map(|&row| table.shown(row, column));
        seen.cells.extend(cells.filter(|cell| !cell.is_empty()));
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
struct Seen<'a> {
    /// As it was first spelled.
    name: String,
    shape: Vec<usize>,
    /// Those that are not empty.
    cells: Vec<&'a str>,
}

impl Seen<'_> {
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

    fn looks_like_note(&self) -> bool {
        let all_differ = self.cells.len() >= MIN_NOTE_ROWS && self.cells.iter().all_unique();
        let are_words = self.cells.iter().all(|cell| number(cell).is_none());
        !self.is_array() && are_words && (all_differ || NOTE.make_up(&self.name))
    }
}
