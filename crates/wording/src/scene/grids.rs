//! Assignments as tables, with only the rows and columns in which something is assigned.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};
use serde::Serialize;

/// The most positions of a first axis that are laid across: the days of a fortnight still fit a screen.
const MOST_ACROSS: usize = 14;

/// An array, or one layer of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grid {
    /// The array's name, and which layer it is.
    pub title: String,
    /// The headings of the columns.
    pub columns: Vec<String>,
    /// From the top.
    pub rows: Vec<GridRow>,
}

/// A row of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GridRow {
    /// What stands at its side.
    pub heading: String,
    /// One for each column. `None` is not assigned.
    pub squares: Vec<Option<Square>>,
}

/// A variable and its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Square {
    /// What a reply points at it with.
    pub id: u32,
    /// The value or the label.
    pub text: String,
}

impl Grid {
    /// Those that are filled in, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = &Square> {
        self.rows.iter().flat_map(|row| row.squares.iter().flatten())
    }
}

/// A grid for each array, and for each layer of one with more than two axes.
pub fn grids(vocabulary: &Vocabulary, assignment: &Assignment) -> Vec<Grid> {
    let layer = |variable| (vocabulary.array_of(variable), layer_of(vocabulary, variable));
    let layers = assignment.pairs().chunk_by(|&(one, _), &(next, _)| layer(one) == layer(next));
    layers.map(|pairs| grid(vocabulary, pairs)).collect()
}

/// Which axis of an array runs which way.
struct Orientation {
    down: Option<usize>,
    across: Option<usize>,
}

impl Orientation {
    fn of(shape: &[usize]) -> Self {
        let last = shape.len().saturating_sub(1);
        match *shape {
            [] => Self { down: None, across: None },
            [length] if length > MOST_ACROSS => Self { down: Some(0), across: None },
            [_] => Self { down: None, across: Some(0) },
            [.., first, second] if first > second && first <= MOST_ACROSS => {
                Self { down: Some(last), across: Some(last - 1) }
            }
            _ => Self { down: Some(last - 1), across: Some(last) },
        }
    }
}

/// Its indices on all axes but the last two.
fn layer_of(vocabulary: &Vocabulary, variable: VarId) -> &[usize] {
    let indices = vocabulary.indices(variable);
    &indices[..indices.len().saturating_sub(2)]
}

/// `pairs` are of one layer, and there is at least one.
fn grid(vocabulary: &Vocabulary, pairs: &[(VarId, Value)]) -> Grid {
    let (first, _) = pairs[0];
    let array = &vocabulary.arrays()[vocabulary.array_of(first)].declaration;
    let Orientation { down, across } = Orientation::of(&array.shape);
    let index =
        |axis: Option<usize>, variable| axis.map_or(0, |it| vocabulary.indices(variable)[it]);
    let heading = |axis: Option<usize>, at| axis.map_or(String::new(), |it| array.position(it, at));
    let used = |axis| {
        pairs.iter().map(|&(variable, _)| index(axis, variable)).sorted().dedup().collect_vec()
    };

    let columns = used(across);
    let mut rows = Vec::new();
    for row in used(down) {
        let mut squares = vec![None; columns.len()];
        for &(variable, value) in pairs.iter().filter(|&&(it, _)| index(down, it) == row) {
            let column = columns.partition_point(|&it| it < index(across, variable));
            squares[column] =
                Some(Square { id: variable.0, text: vocabulary.show(variable, value) });
        }
        rows.push(GridRow { heading: heading(down, row), squares });
    }

    let layer = layer_of(vocabulary, first).iter().enumerate();
    let layer = layer.map(|(axis, &at)| array.position(axis, at));
    Grid {
        title: [array.name.clone()].into_iter().chain(layer).join(", "),
        columns: columns.iter().map(|&column| heading(across, column)).collect(),
        rows,
    }
}
