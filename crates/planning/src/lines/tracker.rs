//! A constraint within one row, as a machine that reads the row's layers in order.

use itertools::Itertools;
use querent_vocabulary::{BitSet, Interval};

/// What a tracker remembers. Each starts at 0.
pub type State = i64;

/// A constraint on the layers from `first` to `last`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tracker {
    pub first: usize,
    pub last: usize,
    /// `None` for a rule.
    pub price: Option<Price>,
    pub reading: Reading,
}

/// What breaking a wish costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Price {
    Once(i64),
    PerUnit(i64),
}

/// Where one more choice leaves a tracker.
pub enum Step {
    Open(State),
    /// It is sure to be broken, but not yet by how much.
    Doomed(State),
    /// Whatever follows, the constraint is broken by this much.
    Settled(i64),
}

/// Each list has an item for each layer from the first to the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// The state is the choices so far, as digits.
    Tuples { is_read: Vec<bool>, width: usize, barred: BitSet },
    /// The state is twice the total, plus 1 if the unit in hand has been counted.
    Total { layers: Vec<Addends>, limits: Interval, inside: bool },
    /// The state is four times the length, plus 2 if it follows a break, plus 1 if the unit in hand has a value.
    Run { layers: Vec<Marks>, limits: Interval, none: bool },
    /// The state has a bit for each value that was seen.
    Distinct { is_read: Vec<bool>, limits: Interval },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Addends {
    pub by_value: Vec<i64>,
    pub ends_unit: bool,
    /// What the later layers add at least, and at most.
    pub to_come: [i64; 2],
}

/// The part that a layer has in a quantity's units.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    /// A bit for each value that is looked for.
    pub values: u64,
    pub weight: i64,
    pub ends_unit: bool,
}

impl Price {
    pub fn of(self, excess: i64) -> f64 {
        match self {
            Self::Once(weight) => (weight * excess.min(1)) as f64,
            Self::PerUnit(weight) => weight as f64 * excess as f64,
        }
    }
}

impl Tracker {
    /// About how many states it can have at once.
    pub fn breadth(&self) -> i64 {
        match &self.reading {
            Reading::Tuples { .. } => 1,
            Reading::Run { limits, .. } => limits.most.or(limits.least).unwrap_or(0),
            Reading::Distinct { .. } => i64::MAX,
            Reading::Total { limits, .. } => limits.most.or(limits.least).unwrap_or(0).abs(),
        }
    }

    /// For lines that have only the values that are `allowed` in each layer. It can then be settled sooner.
    pub fn given(&self, allowed: impl Fn(usize, usize) -> bool) -> Self {
        let mut tracker = self.clone();
        if let Reading::Total { layers, .. } = &mut tracker.reading {
            foresee(layers, |at, value| allowed(self.first + at, value));
        }
        tracker
    }

    /// Reads `value` in `layer`. By its last layer it is settled.
    pub fn step(&self, state: State, layer: usize, value: usize) -> Step {
        let at = layer - self.first;
        let is_last = layer == self.last;
        match &self.reading {
            Reading::Tuples { is_read, .. } if !is_read[at] => Step::Open(state),
            Reading::Tuples { width, barred, .. } => {
                let tuple = state as usize * width + value;
                if is_last {
                    Step::Settled(barred[tuple].into())
                } else {
                    Step::Open(tuple as State)
                }
            }
            Reading::Total { layers, limits, inside } => {
                add(state, &layers[at], value, *limits, *inside)
            }
            Reading::Run { layers, limits, none } => {
                match extend(state, &layers[at], value, *limits, *none) {
                    Step::Open(_) if is_last => Step::Settled(0),
                    step => step,
                }
            }
            Reading::Distinct { is_read, limits } => {
                let seen = state | State::from(is_read[at]) << value;
                let count = seen.count_ones().into();
                if is_last {
                    Step::Settled(outside(count, count, *limits))
                } else {
                    Step::Open(seen)
                }
            }
        }
    }
}

/// Works out what is to come after each of the `layers`, which are counted from 0 here.
pub fn foresee(layers: &mut [Addends], allowed: impl Fn(usize, usize) -> bool) {
    let mut to_come = [0, 0];
    for at in (0..layers.len()).rev() {
        layers[at].to_come = to_come;
        let addends =
            layers[at].by_value.iter().enumerate().filter(|&(value, _)| allowed(at, value));
        // It adds nothing if its unit has been counted already.
        let may_be_counted = at > 0 && !layers[at - 1].ends_unit;
        let addends = addends.map(|(_, &addend)| addend).chain(may_be_counted.then_some(0));
        let (least, most) = addends.minmax().into_option().unwrap_or_default();
        to_come = [to_come[0] + least, to_come[1] + most];
    }
}

fn add(state: State, layer: &Addends, value: usize, limits: Interval, inside: bool) -> Step {
    let is_counted = state & 1 == 1;
    let addend = if is_counted { 0 } else { layer.by_value[value] };
    let total = (state >> 1) + addend;
    let [least, most] = layer.to_come.map(|to_come| total + to_come);

    let is_sure_inside = outside(most, least, limits) == 0;
    if !inside && (is_sure_inside || outside(least, most, limits) > 0) {
        Step::Settled(is_sure_inside.into())
    } else if is_sure_inside || least == most {
        Step::Settled(outside(least, most, limits))
    } else {
        let state = total << 1 | State::from(!layer.ends_unit && (is_counted || addend != 0));
        if outside(least, most, limits) > 0 { Step::Doomed(state) } else { Step::Open(state) }
    }
}

fn extend(state: State, layer: &Marks, value: usize, limits: Interval, none: bool) -> Step {
    let has_value = state & 1 == 1 || layer.values >> value & 1 == 1;
    if !layer.ends_unit {
        return Step::Open(state | State::from(has_value));
    }
    let length = state >> 2;
    let follows_break = state & 2 != 0;
    let least = limits.least.unwrap_or(0);
    if has_value == none {
        let is_short = follows_break && (1..least).contains(&length);
        return if is_short { Step::Settled(1) } else { Step::Open(2) };
    }
    match limits.most {
        Some(most) if length >= most => Step::Settled(1),
        Some(_) => Step::Open((length + 1) << 2 | state & 2),
        None => Step::Open((length + 1).min(least.max(1)) << 2 | state & 2),
    }
}

/// By how much a total that is at least `least` and at most `most` is sure to pass `limits`.
fn outside(least: i64, most: i64, limits: Interval) -> i64 {
    let over = limits.most.map_or(0, |limit| least.saturating_sub(limit));
    let short = limits.least.map_or(0, |limit| limit.saturating_sub(most));
    over.max(short).max(0)
}
