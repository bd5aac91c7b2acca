//! Assignments as tables, with the rows and columns in which something is assigned. Days that are apart look it.

use std::collections::HashMap;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Days, Layout, Value, VarId, Vocabulary};
use serde::Serialize;

use super::totals::Totals;

/// The most positions of a first axis that are laid across: the days of a fortnight still fit a screen.
const MOST_ACROSS: usize = 14;
/// Up to so many empty days between two others are shown. For more there is one column with the [`GAP`].
const MOST_EMPTY_DAYS: usize = 2;
const GAP: &str = "…";

/// An array, or one layer of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Grid {
    /// The array's name, and which layer it is.
    pub title: String,
    /// The headings of the columns.
    pub columns: Vec<String>,
    /// For each column, whether it is a Saturday or a Sunday.
    pub weekends: Vec<bool>,
    /// From the top.
    pub rows: Vec<GridRow>,
    /// If it is a whole roster.
    pub totals: Option<Totals>,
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
    /// The place of its label in the domain, to colour it by. Numbers and time off have none.
    pub tone: Option<usize>,
}

impl Grid {
    /// Those that are filled in, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = &Square> {
        self.rows.iter().flat_map(|row| row.squares.iter().flatten())
    }
}

/// A grid for each array, and for each layer of one with more than two axes.
pub fn grids(vocabulary: &Vocabulary, assignment: &Assignment) -> Vec<Grid> {
    let shown = assignment.variables().collect_vec();
    of_variables(vocabulary, &shown, assignment)
}

/// The same with a square for every variable. One that has no value has no text.
pub fn whole_grids(vocabulary: &Vocabulary, assignment: &Assignment) -> Vec<Grid> {
    of_variables(vocabulary, &vocabulary.variables().collect_vec(), assignment)
}

/// A square for each value that `variable` can have, up to as many as one can choose from.
pub fn squares_of_domain(vocabulary: &Vocabulary, variable: VarId) -> Vec<Square> {
    const MOST: usize = 500;
    let idle = Layout::of(vocabulary, vocabulary.array_of(variable)).idle;
    let values = vocabulary.domain(variable).values().iter().take(MOST);
    values.map(|&value| square(vocabulary, variable, Some(value), idle)).collect()
}

fn of_variables(vocabulary: &Vocabulary, shown: &[VarId], assignment: &Assignment) -> Vec<Grid> {
    let layer = |variable| (vocabulary.array_of(variable), layer_of(vocabulary, variable));
    let layers = shown.chunk_by(|&one, &next| layer(one) == layer(next));
    let mut grids = layers.map(|it| grid(vocabulary, it, assignment)).collect_vec();
    if let [only] = &mut grids[..]
        && shown.len() == vocabulary.len()
    {
        only.totals = Totals::of(vocabulary, assignment);
    }
    grids
}

/// Which axis of an array runs which way.
struct Orientation {
    down: Option<usize>,
    across: Option<usize>,
}

impl Orientation {
    fn of(shape: &[usize], days: Option<Days>) -> Self {
        let last = shape.len().saturating_sub(1);
        let are_days = |axis| days.is_some_and(|days| days.axis == axis);
        match *shape {
            [.., _, _] if are_days(last) => Self { down: Some(last - 1), across: Some(last) },
            [.., _, _] if are_days(last - 1) => Self { down: Some(last), across: Some(last - 1) },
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

/// The variables that are `shown` are of one layer, and there is at least one.
fn grid(vocabulary: &Vocabulary, shown: &[VarId], assignment: &Assignment) -> Grid {
    let number = vocabulary.array_of(shown[0]);
    let array = &vocabulary.arrays()[number].declaration;
    let layout = Layout::of(vocabulary, number);
    let Orientation { down, across } = Orientation::of(&array.shape, layout.days);
    let index =
        |axis: Option<usize>, variable| axis.map_or(0, |it| vocabulary.indices(variable)[it]);
    let heading = |axis: Option<usize>, at| axis.map_or(String::new(), |it| array.position(it, at));
    let used = |axis| shown.iter().map(|&it| index(axis, it)).sorted().dedup().collect_vec();

    let days = layout.days.filter(|days| Some(days.axis) == across);
    let columns = match days {
        Some(_) => with_days_between(&used(across)),
        None => used(across).into_iter().map(Some).collect(),
    };
    let by_place = shown.iter().map(|&it| ((index(down, it), index(across, it)), it));
    let by_place: HashMap<_, _> = by_place.collect();
    let mut rows = Vec::new();
    for row in used(down) {
        let square_in = |column: &Option<usize>| {
            let &variable = by_place.get(&(row, (*column)?))?;
            Some(square(vocabulary, variable, assignment.get(variable), layout.idle))
        };
        let squares = columns.iter().map(square_in).collect();
        rows.push(GridRow { heading: heading(down, row), squares });
    }

    let layer = layer_of(vocabulary, shown[0]).iter().enumerate();
    let layer = layer.map(|(axis, &at)| array.position(axis, at));
    let named_days = days.filter(|days| days.first_weekday.is_some());
    let is_weekend =
        |&column: &Option<usize>| named_days.zip(column).is_some_and(|(it, at)| it.is_weekend(at));
    Grid {
        title: [array.name.clone()].into_iter().chain(layer).join(", "),
        columns: columns.iter().map(|it| it.map_or(GAP.into(), |at| heading(across, at))).collect(),
        weekends: columns.iter().map(is_weekend).collect(),
        rows,
        totals: None,
    }
}

fn square(
    vocabulary: &Vocabulary,
    variable: VarId,
    value: Option<Value>,
    idle: Option<Value>,
) -> Square {
    let domain = vocabulary.domain(variable);
    let duty = value.filter(|_| domain.is_labelled() && value != idle);
    Square {
        id: variable.0,
        text: value.map_or(String::new(), |value| vocabulary.show(variable, value)),
        tone: duty.and_then(|value| domain.position(value)),
    }
}

/// `None` stands for a longer gap.
fn with_days_between(days: &[usize]) -> Vec<Option<usize>> {
    let mut columns = vec![Some(days[0])];
    for (&before, &day) in days.iter().tuple_windows() {
        if day - before > MOST_EMPTY_DAYS + 1 {
            columns.extend([None, Some(day)]);
        } else {
            columns.extend((before + 1..=day).map(Some));
        }
    }
    columns
}
