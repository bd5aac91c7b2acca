//! A table that is ready to be written.

use std::ops::Range;

use crate::table::{Cell, Origin, Table};

/// A solution as a table, to print or to save.
#[derive(Clone, Debug)]
pub struct Page {
    pub(super) rows: Vec<Vec<Field>>,
    pub(super) separator: u8,
    /// The name of its tab.
    pub(super) name: Option<String>,
}

/// A cell, and how it looks in a workbook.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub cell: Cell,
    pub role: Role,
    pub is_weekend: bool,
    /// How many further rows and columns are merged with it.
    pub more_rows: usize,
    pub more_columns: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Other,
    Heading,
    Value,
}

impl Page {
    pub(super) fn new(rows: Vec<Vec<Field>>) -> Self {
        Self { rows, separator: b',', name: None }
    }

    /// A copy of `table`.
    pub(super) fn of(table: &Table) -> Self {
        let field = |cell: &Cell| Field::new(cell.clone(), Role::Other);
        let mut page =
            Self::new(table.rows.iter().map(|row| row.iter().map(field).collect()).collect());
        match &*table.origin {
            Origin::Text { separator, .. } => page.separator = *separator,
            Origin::Tab { name, .. } => page.name = Some(name.clone()),
        }
        for merge in
            table.merges.iter().filter(|it| !table.text(it.first.row, it.first.column).is_empty())
        {
            let first = page.at(merge.first.row, merge.first.column);
            first.more_rows =
                merge.last.row.min(table.height() - 1).saturating_sub(merge.first.row);
            first.more_columns =
                merge.last.column.min(table.width() - 1).saturating_sub(merge.first.column);
        }
        page
    }

    /// The page grows to have it.
    pub(super) fn at(&mut self, row: usize, column: usize) -> &mut Field {
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        at(&mut self.rows[row], column)
    }

    /// Up to the last column that holds a text or a value.
    pub(super) fn width(&self) -> usize {
        let is_used = |field: &Field| !field.cell.text.is_empty() || field.role == Role::Value;
        self.rows
            .iter()
            .filter_map(|row| row.iter().rposition(is_used))
            .max()
            .map_or(0, |it| it + 1)
    }

    pub(super) fn crop(&mut self, rows: Range<usize>, columns: Range<usize>) {
        self.rows.truncate(rows.end);
        self.rows.drain(..rows.start.min(self.rows.len()));
        for row in &mut self.rows {
            row.truncate(columns.end);
            row.drain(..columns.start.min(row.len()));
        }
    }

    /// Makes its rows its columns.
    pub(super) fn turn(&mut self) {
        let mut turned = vec![Vec::new(); self.width()];
        for (index, row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            for (column, mut field) in turned.iter_mut().zip(row) {
                std::mem::swap(&mut field.more_rows, &mut field.more_columns);
                *at(column, index) = field;
            }
        }
        self.rows = turned;
    }
}

impl Field {
    pub fn new(cell: Cell, role: Role) -> Self {
        Self { cell, role, ..Self::default() }
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self::new(Cell::text(text), Role::Heading)
    }
}

/// The row grows to have it.
pub fn at(row: &mut Vec<Field>, column: usize) -> &mut Field {
    row.resize(row.len().max(column + 1), Field::default());
    &mut row[column]
}

/// Whether `heading` is a Saturday or a Sunday.
pub fn is_weekend(heading: &str) -> bool {
    const SATURDAY: usize = 5;
    querent_vocabulary::calendar::weekday(heading).is_some_and(|weekday| weekday >= SATURDAY)
}
