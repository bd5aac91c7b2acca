//! What to call the variables of a quantity or an `all_different`, taken together.

use itertools::Itertools;
use querent_rules::Slice;

use crate::english::{Phrase, clauses, list, plural};
use crate::extent::{Choice, Extent, stretches};
use crate::places::Period;
use crate::sheet::Sheet;
use crate::variables::variable_name;

/// Some variables, or some units of several variables each.
pub struct Group {
    /// Where they are, such as "in each row". It may be empty.
    pub context: String,
    /// Such as "the entries", or "the weekends".
    pub members: Phrase,
}

/// Units that follow each other along an axis.
pub struct Steps {
    pub unit: Unit,
    /// What they take of the axis together.
    pub extent: Extent,
}

/// One step along an axis.
pub enum Unit {
    /// With the axis's noun, such as "day".
    Position(String),
    Period(Period),
}

/// Two slices that differ on just one axis.
pub struct TwoLines {
    pub axis: usize,
    /// Such as "any two rows", or "Ann and Bo".
    pub name: String,
}

impl Group {
    /// The variables of `slices`. `None` if there are several slices, and they move.
    pub fn of_slices(sheet: &Sheet, slices: &[Slice]) -> Option<Self> {
        if let [slice] = slices {
            let noun = if sheet.layout.people.is_some() { "entry".into() } else { sheet.noun() };
            let members = Phrase::the(&plural(&noun));
            return Some(Self { context: sheet.context(slice, &[]), members });
        }
        if slices.iter().flat_map(|slice| &slice.spans).any(|span| span.range.is_some()) {
            return None;
        }

        Some(match diagonal_start(sheet, slices) {
            Some(corner) => Self {
                context: format!("on the diagonal from the {corner}"),
                members: Phrase::the(&plural(&sheet.noun())),
            },
            None => Self { context: String::new(), members: one_by_one(sheet, slices) },
        })
    }

    /// The units that `first` makes as it takes `steps` along `axis`.
    pub fn of_steps(sheet: &Sheet, first: &Slice, axis: usize, steps: &[i64]) -> Option<Self> {
        let elsewhere = sheet.context(first, &[axis]);
        if let Some(Steps { unit, extent }) = Steps::new(sheet, first, axis, steps) {
            let context = clauses([elsewhere, sheet.place(axis, &extent)]);
            return Some(Self { context, members: Phrase::the(&unit.plural()) });
        }

        let span = &first.spans[axis];
        if span.range.is_some() {
            return None;
        }
        let names = sheet.stretches(axis, &stretches(span, steps));
        Some(Self { context: elsewhere, members: Phrase::the(&format!("stretches {names}")) })
    }

    /// Units that follow no pattern. `None` if they move.
    pub fn of_units(sheet: &Sheet, units: &[Vec<Slice>]) -> Option<Self> {
        let names = in_brackets(sheet, units)?;
        Some(Self { context: String::new(), members: Phrase::the(&format!("groups {names}")) })
    }
}

impl Steps {
    /// `None` if the units are neither single positions nor periods.
    pub fn new(sheet: &Sheet, first: &Slice, axis: usize, steps: &[i64]) -> Option<Self> {
        let span = &first.spans[axis];
        let stretches = stretches(span, steps);
        if span.offsets.len() == 1 {
            let mut together = first.clone();
            together.spans[axis].offsets = stretches.concat();
            let extent = sheet.extent(&together, axis);
            return Some(Self { unit: Unit::Position(sheet.axis(axis)), extent });
        }

        if span.range.is_some() {
            return None;
        }
        Some(Self { unit: Unit::Period(sheet.period(axis, &stretches)?), extent: Extent::Whole })
    }
}

impl Unit {
    pub fn singular(&self) -> String {
        match self {
            Self::Position(noun) => noun.clone(),
            Self::Period(period) => period.singular(),
        }
    }

    pub fn plural(&self) -> String {
        match self {
            Self::Position(noun) => plural(noun),
            Self::Period(period) => period.plural(),
        }
    }
}

impl TwoLines {
    /// From the first variables of some pairs, and the second ones.
    pub fn new(sheet: &Sheet, [firsts, seconds]: &[Vec<Slice>; 2]) -> Option<Self> {
        let [one] = firsts.as_slice() else { return None };
        let [other] = seconds.as_slice() else { return None };
        let differing = one.spans.iter().zip(&other.spans).positions(|(this, that)| this != that);
        let axis = differing.exactly_one().ok()?;

        let [position] = *one.spans[axis].offsets else { return None };
        let [other_position] = *other.spans[axis].offsets else { return None };
        if one.array != other.array {
            return None;
        }

        let name = match (one.spans[axis].range, other.spans[axis].range) {
            (None, None) => {
                list([sheet.position(axis, position), sheet.position(axis, other_position)], "and")
            }
            (Some(first), Some(second)) if sheet.rule.ranges[second].after == Some(first) => {
                if sheet.extent(one, axis) != Extent::Each(Choice::All) {
                    format!("any two of {}", sheet.positions(axis, sheet.numbers(first), "and"))
                } else if sheet.is_people(axis) {
                    "any two people".into()
                } else {
                    format!("any two {}", plural(&sheet.axis(axis)))
                }
            }
            _ => return None,
        };
        Some(Self { axis, name })
    }
}

/// Such as "(Mon early and Tue late) and (Wed early and Fri late)". `None` if the units move.
pub fn in_brackets(sheet: &Sheet, units: &[Vec<Slice>]) -> Option<String> {
    if !sheet.stays_in_place() {
        return None;
    }
    Some(list(units.iter().map(|unit| format!("({})", one_by_one(sheet, unit))), "and"))
}

/// Each variable of slices that do not move.
fn one_by_one(sheet: &Sheet, slices: &[Slice]) -> Phrase {
    let variables = slices.iter().flat_map(|slice| slice.variables(sheet.vocabulary, &[]));
    Phrase::list(variables.map(|variable| variable_name(sheet.vocabulary, variable)))
}

/// The corner that `slices` start from, if they are a diagonal of a square.
fn diagonal_start(sheet: &Sheet, slices: &[Slice]) -> Option<&'static str> {
    let side = slices.len();
    let is_one_array = slices.iter().all(|slice| slice.array == sheet.array);
    if sheet.declaration.shape != [side, side] || !is_one_array {
        return None;
    }

    let is_at = |row: usize, column: usize| {
        let spans = &slices[row].spans;
        spans[0].offsets == [row as i64] && spans[1].offsets == [column as i64]
    };
    if (0..side).all(|row| is_at(row, row)) {
        Some("top left")
    } else if (0..side).all(|row| is_at(row, side - 1 - row)) {
        Some("top right")
    } else {
        None
    }
}
