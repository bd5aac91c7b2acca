//! Assignments as tables, with only the rows and columns in which something is assigned.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Declaration, VarId, Vocabulary};
use serde::Serialize;

/// An array, or one layer of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grid {
    /// The array's name, and which layer it is.
    pub title: String,
    /// The headings of the columns.
    pub columns: Vec<String>,
    /// Each row's heading, and its cells.
    pub rows: Vec<(String, Vec<Option<Cell>>)>,
}

/// A variable and its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    /// What a reply points at it with.
    pub id: u32,
    /// The value or the label.
    pub text: String,
}

/// The most positions of a first axis that are laid across, as the days of a roster are.
const ACROSS: usize = 14;

pub fn grids(vocabulary: &Vocabulary, assignment: &Assignment) -> Vec<Grid> {
    let layer = |variable: VarId| {
        let indices = vocabulary.indices(variable);
        (vocabulary.array_of(variable), &indices[..indices.len().saturating_sub(2)])
    };
    let layers = assignment.pairs().chunk_by(|a, b| layer(a.0) == layer(b.0));
    layers.map(|pairs| grid(vocabulary, pairs)).collect()
}

fn grid(vocabulary: &Vocabulary, pairs: &[(VarId, i64)]) -> Grid {
    let array: &Declaration = &vocabulary.arrays()[vocabulary.array_of(pairs[0].0)].declaration;
    let (down, across) = match array.shape[..] {
        [] => (None, None),
        [length] if length > ACROSS => (Some(0), None),
        [_] => (None, Some(0)),
        [.., first, second] if first > second && first <= ACROSS => {
            (Some(array.shape.len() - 1), Some(array.shape.len() - 2))
        }
        _ => (Some(array.shape.len() - 2), Some(array.shape.len() - 1)),
    };
    let index = |axis: Option<usize>, variable: VarId| {
        axis.map_or(0, |axis| vocabulary.indices(variable)[axis])
    };
    let used = |axis| pairs.iter().map(|pair| index(axis, pair.0)).sorted().dedup().collect_vec();
    let heading =
        |axis: Option<usize>, index| axis.map_or(String::new(), |axis| array.position(axis, index));
    let columns = used(across);
    let row = |row| {
        let mut cells = vec![None; columns.len()];
        for &(variable, value) in pairs.iter().filter(|pair| index(down, pair.0) == row) {
            let cell = Cell { id: variable.0, text: vocabulary.show(variable, value) };
            cells[columns.partition_point(|&it| it < index(across, variable))] = Some(cell);
        }
        (heading(down, row), cells)
    };
    let layers = (0..array.shape.len().saturating_sub(2))
        .map(|axis| heading(Some(axis), index(Some(axis), pairs[0].0)));
    Grid {
        title: [array.name.clone()].into_iter().chain(layers).join(", "),
        rows: used(down).into_iter().map(row).collect(),
        columns: columns.iter().map(|&column| heading(across, column)).collect(),
    }
}
