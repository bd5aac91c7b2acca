//! What the names and headings of an array say about it: which axis is days, and who the people are.
//!
//! These are guesses. They decide which rules are tried first and how rules are worded, and never
//! what a rule means.

use itertools::Itertools;

pub use crate::calendar::{WEEK, first_word, weekday};
use crate::initials::spelled_out;
use crate::{Declaration, DomainSpec, Value, Vocabulary};

/// Counted from Monday.
const SATURDAY: usize = 5;

const DAY_AXES: &str = "day date night weekday";
const PEOPLE_AXES: &str = "person people name staff nurse doctor employee worker agent member \
    colleague resident volunteer carer driver guard officer operator";
const SLOT_AXES: &str = "slot shift post duty role station";
const SLOT_HEADINGS: &str = "early late night morning afternoon evening";
/// The labels that stand for no duty, the plainest first.
const IDLE_LABELS: &str = "off (blank) - free rest none nobody empty idle o x";

/// The roles of an array's axes and values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The axis of days.
    pub days: Option<Days>,
    /// The axis with a position for each person.
    pub people: Option<usize>,
    /// Whether it is the values that are people, as when a sheet has a name in each slot.
    pub values_are_people: bool,
    /// The value that stands for no duty.
    pub idle: Option<Value>,
}

/// An axis of days that follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Days {
    /// Which axis it is.
    pub axis: usize,
    /// Its length.
    pub count: usize,
    /// The weekday at position 0, counted from Monday, if the headings run through whole weeks.
    pub first_weekday: Option<usize>,
}

impl Layout {
    /// Of the array with this number.
    pub fn of(vocabulary: &Vocabulary, array: usize) -> Self {
        let declaration = &vocabulary.arrays()[array].declaration;
        let days = Days::of(declaration);
        let others = (0..declaration.shape.len())
            .filter(|&axis| days.is_none_or(|days| days.axis != axis))
            .collect_vec();
        let is_named = |axis: usize, names| is_among(&declaration.axis(axis), names);
        let has_slots = others.iter().any(|&axis| {
            let mut headings = declaration.headings.get(axis).into_iter().flatten();
            is_named(axis, SLOT_AXES) || headings.any(|it| is_among(first_word(it), SLOT_HEADINGS))
        });
        let labels = match &declaration.domain {
            DomainSpec::Labels(labels) => labels.as_slice(),
            _ => &[],
        };
        let idle = IDLE_LABELS
            .split(' ')
            .find_map(|idle| labels.iter().find(|label| label.eq_ignore_ascii_case(idle)));

        // Days by one other axis, with a label for no duty: that axis is the people.
        let is_roster = days.is_some() && others.len() == 1 && idle.is_some() && !has_slots;
        let named_people = others.iter().copied().find(|&axis| is_named(axis, PEOPLE_AXES));
        let people = if is_roster { others.first().copied() } else { named_people };
        let names_people = has_slots || is_among(&declaration.name, PEOPLE_AXES);
        Self {
            days,
            people,
            values_are_people: people.is_none() && names_people && !labels.is_empty(),
            idle: idle.and_then(|label| vocabulary.value_of_label(label)),
        }
    }

    /// Whether neighbours on `axis` may have more to do with each other than the rest.
    pub fn is_ordered(&self, axis: usize) -> bool {
        self.people != Some(axis)
    }
}

impl Days {
    fn of(declaration: &Declaration) -> Option<Self> {
        let weekdays = |axis: usize| {
            let headings = declaration.headings.get(axis).filter(|all| all.len() > 1)?;
            spelled_out(headings).iter().map(|heading| weekday(heading)).collect::<Option<Vec<_>>>()
        };
        let mut axes = 0..declaration.shape.len();
        let by_heading = axes.clone().find(|&axis| weekdays(axis).is_some());
        let by_name = axes.find(|&axis| is_among(&declaration.axis(axis), DAY_AXES));
        let axis = by_heading.or(by_name)?;
        let are_consecutive =
            |all: &Vec<usize>| all.iter().tuple_windows().all(|(a, b)| (a + 1) % WEEK == *b);
        let first_weekday = weekdays(axis).filter(are_consecutive).map(|all| all[0]);
        Some(Self { axis, count: declaration.shape[axis], first_weekday })
    }

    /// Where each whole week starts. Weeks run from Monday, unless the days are whole weeks as they are.
    pub fn weeks(self) -> Vec<usize> {
        let starts_on = if self.count.is_multiple_of(WEEK) { self.weekday(0) } else { 0 };
        self.starts(starts_on, WEEK)
    }

    /// The position of each Saturday that a Sunday follows.
    pub fn weekends(self) -> Vec<usize> {
        self.starts(SATURDAY, 2)
    }

    /// Whether the day at `position` is a Saturday or a Sunday.
    pub fn is_weekend(self, position: usize) -> bool {
        self.weekday(position) >= SATURDAY
    }

    /// Counted from Monday. Without headings, the first day is taken for a Monday.
    pub fn weekday(self, position: usize) -> usize {
        (self.first_weekday.unwrap_or(0) + position) % WEEK
    }

    /// Where each stretch of `length` days from `weekday` starts.
    pub fn starts(self, weekday: usize, length: usize) -> Vec<usize> {
        let fitting = 0..(self.count + 1).saturating_sub(length);
        fitting.filter(|&position| self.weekday(position) == weekday).collect()
    }
}

/// Whether `name` is one of the `names`, in any letter case, in the singular or the plural.
fn is_among(name: &str, names: &str) -> bool {
    let name = name.to_lowercase();
    names.split_whitespace().any(|it| name == it || name.strip_suffix('s') == Some(it))
}
