//! Pages with no layout to follow, and rows under a header of variables.

use itertools::Itertools;
use querent_vocabulary::{Array, Assignment, Layout, VarId, Vocabulary};

use super::page::{Field, Page, Role, at, is_weekend};
use crate::read::{Axis, Row};
use crate::table::Cell;
use crate::values::written;

impl Page {
    /// A grid, with any days across, if there is one array of one or two axes. Otherwise a header of
    /// variables, and a row.
    pub fn plain(vocabulary: &Vocabulary, assignment: &Assignment) -> Self {
        Self::of_values(vocabulary, |variable| value(vocabulary, assignment, variable))
    }

    /// The same for a sheet in which an empty cell is open. So a day off that is a blank gets a dash.
    pub fn unfinished(vocabulary: &Vocabulary, assignment: &Assignment) -> Self {
        Self::of_values(vocabulary, |variable| {
            let field = value(vocabulary, assignment, variable);
            let is_blank = field.cell.text.is_empty() && assignment.get(variable).is_some();
            if is_blank { Field::new(Cell::text("-"), Role::Value) } else { field }
        })
    }

    /// A row of texts for each item, under some `headings`.
    pub fn listing<'a, const N: usize>(
        headings: [&str; N],
        items: impl Iterator<Item = [&'a str; N]>,
    ) -> Self {
        let row = |texts: [&str; N]| texts.map(|it| Field::new(Cell::text(it), Role::Value)).into();
        Self::new([headings.map(Field::heading).into()].into_iter().chain(items.map(row)).collect())
    }

    fn of_values(vocabulary: &Vocabulary, value: impl Fn(VarId) -> Field) -> Self {
        match vocabulary.arrays() {
            [array] if matches!(array.declaration.shape.len(), 1 | 2) => {
                grid(array, &Layout::of(vocabulary, 0), value)
            }
            _ => {
                let header = vocabulary.variables().map(|it| Field::heading(vocabulary.name(it)));
                Self::new(vec![header.collect(), vocabulary.variables().map(value).collect()])
            }
        }
    }
}

/// The row under its titles and header, with a column for each variable that had none.
pub fn row(row: &Row, vocabulary: &Vocabulary, assignment: &Assignment) -> Page {
    let mut page = Page::of(&row.table);
    let mut own = page.rows.get(row.index).cloned().unwrap_or_default();
    page.rows.truncate(row.header + 1);

    let present = row.variables.iter().flatten().counts();
    let missing = vocabulary.variables().filter(|it| !present.contains_key(it));
    let columns =
        row.variables.iter().enumerate().filter_map(|(column, it)| Some((column, (*it)?)));
    for (column, variable) in columns.chain((row.table.width()..).zip(missing)) {
        *page.at(row.header, column) = Field::heading(vocabulary.name(variable));
        *at(&mut own, column) = value(vocabulary, assignment, variable);
    }
    page.rows.push(own);
    page
}

fn value(vocabulary: &Vocabulary, assignment: &Assignment, variable: VarId) -> Field {
    Field::new(written(vocabulary, variable, assignment.get(variable)), Role::Value)
}

fn grid(array: &Array, layout: &Layout, value: impl Fn(VarId) -> Field) -> Page {
    let declaration = &array.declaration;
    let axes = declaration.shape.len();
    let across = layout.days.map_or(axes - 1, |days| days.axis);
    let top = Axis::new(declaration, across, false).names;
    let side = if axes == 1 {
        vec![declaration.name.clone()]
    } else {
        Axis::new(declaration, 1 - across, false).names
    };
    let corner = declaration.axis(axes - 1 - across);
    let shaded = |field: Field, heading: &str| Field {
        is_weekend: layout.days.is_some() && is_weekend(heading),
        ..field
    };

    let header = top.iter().map(|heading| shaded(Field::heading(heading), heading));
    let mut rows = vec![[Field::heading(corner)].into_iter().chain(header).collect_vec()];
    for (row, heading) in side.into_iter().enumerate() {
        let cell = |(column, heading): (usize, &String)| {
            let indices = if across == 0 { [column, row] } else { [row, column] };
            shaded(value(array.element(&indices)), heading)
        };
        rows.push(
            [Field::heading(heading)].into_iter().chain(top.iter().enumerate().map(cell)).collect(),
        );
    }
    Page::new(rows)
}
