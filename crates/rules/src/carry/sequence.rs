//! Carries constraints over an axis of days, or of other positions in order.
//!
//! A position's *phase* is its weekday; on other axes all have the same. A pattern recurs at a phase if it starts
//! at every position of that phase from which it fits.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use querent_vocabulary::calendar::WEEK;
use querent_vocabulary::{Bound, Ground, Interval, Of, Quantity};

use super::axis::{Axis, Role, Unit};
use super::item::{Doubt, Item, Outcome, bounded, scaled};

/// A pattern with this share of all the starts that it could have is probably meant for the others too.
const MOSTLY: f64 = 0.75;

/// Where a pattern starts on the old axis, and how many positions it spans.
struct Starts {
    positions: BTreeSet<usize>,
    width: usize,
}

/// Whether a pattern starts at a phase.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recurs {
    Always,
    Perhaps(Doubt),
    No,
}

/// An axis, with the phase of the first position.
#[derive(Clone, Copy)]
struct Calendar {
    length: usize,
    first: usize,
    period: usize,
}

pub fn carry(axis: &Axis, items: Vec<Item>) -> Outcome {
    let mut outcome = Outcome::default();
    let mut patterns = IndexMap::<(Ground, Option<Doubt>), Starts>::new();
    for item in axis.take_all_pairs(items, &mut outcome.items) {
        let positions = axis.positions(&item.ground.variables());
        let Some((&start, &last)) = positions.first().zip(positions.last()) else {
            outcome.items.push(axis.placed(&item, |position| position));
            continue;
        };
        if let Some(stretched) = stretched(axis, &item, last - start + 1) {
            outcome.items.push(stretched);
            continue;
        }
        let pattern = item.ground.renamed(|variable| axis.shifted(variable, |at| at - start));
        let starts = Starts { positions: BTreeSet::new(), width: last - start + 1 };
        patterns.entry((pattern, item.doubt)).or_insert(starts).positions.insert(start);
    }

    let unchanged = axis.unchanged();
    let mut old_ends = IndexSet::new();
    for ((ground, doubt), starts) in patterns {
        let pattern = Item { ground, doubt };
        repeat(axis, &pattern, &starts, &mut outcome);
        outcome.items.extend(cut_off(axis, &pattern, &starts));
        old_ends.extend(cut_off(&unchanged, &pattern, &starts).into_iter().map(|it| it.ground));
    }
    outcome.lost.retain(|ground| !old_ends.contains(ground));
    outcome
}

/// A limit over the whole axis, or over all its weekends and the like, on the whole of the new one.
fn stretched(axis: &Axis, item: &Item, width: usize) -> Option<Item> {
    let Ground::Bound(Bound { quantity, limits }) = &item.ground else { return None };
    let [old, new] = Calendar::both(axis);
    // A total over a model of one week is taken for a weekly one, which `repeat` sees to.
    let is_whole = width == old.length
        && (quantity.of == Of::Run || old.length != old.period || old.length == new.length);
    if !is_whole && (width <= WEEK || old.period == 1) {
        return None;
    }

    let old_units = axis.units(quantity)?;
    let mut patterns = IndexMap::<&Unit, BTreeSet<usize>>::new();
    for (start, unit) in &old_units {
        patterns.entry(unit).or_default().insert(*start);
    }
    let mut units = Vec::new();
    for (unit, positions) in patterns {
        let width = axis.positions(&unit.variables).last()? + 1;
        let phases = positions.iter().map(|&start| old.phase(start)).collect::<BTreeSet<_>>();
        let starts = |calendar: Calendar| {
            calendar.starts(width).filter(|&it| phases.contains(&calendar.phase(it))).collect_vec()
        };
        if width > WEEK || !positions.iter().eq(&starts(old)) {
            return None;
        }
        let is_daily = positions.len() == old.starts(width).len() && width < old.length;
        let starts = if is_daily { new.starts(width).collect() } else { starts(new) };
        units.extend(starts.into_iter().map(|start| (start, unit.clone())));
    }

    let count = units.len();
    let stretched = axis.quantity(quantity, units)?;
    if quantity.of == Of::Run || count == old_units.len() {
        return Some(item.with(bounded(stretched, *limits)));
    }
    let limits =
        if quantity.of == Of::Distinct { *limits } else { scaled(*limits, old_units.len(), count) };
    Some(item.with(bounded(stretched, limits)).doubted(Some(Doubt::Length)))
}

/// Places a pattern wherever it belongs on the new axis. Where an old start is there still, that decides.
fn repeat(axis: &Axis, pattern: &Item, starts: &Starts, outcome: &mut Outcome) {
    let [old, new] = Calendar::both(axis);
    let by_phase = starts.by_phase(axis);
    let stays = |start: usize, source: usize| {
        (0..starts.width).all(|step| axis.sources.get(start + step) == Some(&Some(source + step)))
    };
    for start in new.starts(starts.width) {
        let recurs = match axis.sources[start].filter(|&source| stays(start, source)) {
            Some(source) if starts.positions.contains(&source) => Recurs::Always,
            Some(_) => Recurs::No,
            None => by_phase[new.phase(start)],
        };
        let doubt = match recurs {
            Recurs::No => continue,
            // A week may be the whole period of one model, and only a part of the next.
            _ if starts.width == old.length && starts.width != new.length && starts.width > 1 => {
                Some(Doubt::Length)
            }
            Recurs::Always => None,
            Recurs::Perhaps(doubt) => Some(doubt),
        };
        outcome.items.push(axis.placed(pattern, |at| start + at).doubted(doubt));
    }

    for &start in &starts.positions {
        let is_kept = axis.targets[start].is_some_and(|target| stays(target, start));
        if !is_kept && by_phase[old.phase(start)] == Recurs::No {
            outcome
                .lost
                .push(pattern.ground.renamed(|variable| axis.shifted(variable, |at| start + at)));
        }
    }
}

/// The most that a week may have also holds of the part of one that the axis begins or ends with.
fn cut_off(axis: &Axis, pattern: &Item, starts: &Starts) -> Vec<Item> {
    let Ground::Bound(Bound { quantity, limits }) = &pattern.ground else { return Vec::new() };
    let by_phase = starts.by_phase(axis);
    let [old, new] = Calendar::both(axis);
    let slides = by_phase.iter().all(|&it| it != Recurs::No) && starts.width <= new.length;
    let (Some(most), Some(units)) = (limits.most, axis.units(quantity)) else { return Vec::new() };
    if slides || !only_grows(quantity) {
        return Vec::new();
    }

    let mut parts = Vec::new();
    let width = starts.width as i64;
    let length = new.length as i64;
    for start in (1 - width..length).filter(|&start| start < 0 || start + width > length) {
        let doubt = match by_phase[new.phase(start.rem_euclid(new.period as i64) as usize)] {
            Recurs::No => continue,
            _ if starts.width == old.length => Some(Doubt::Length),
            Recurs::Always => None,
            Recurs::Perhaps(doubt) => Some(doubt),
        };
        let within = units.iter().filter_map(|(offset, unit)| {
            let first = usize::try_from(start + *offset as i64).ok()?;
            (first + axis.positions(&unit.variables).last()? < new.length)
                .then(|| (first, unit.clone()))
        });
        if let Some(part) = axis.quantity(quantity, within)
            && part.reach(axis.new, |_| None).at_most > most
        {
            parts.push(
                pattern
                    .with(bounded(part, Interval { least: None, most: Some(most) }))
                    .doubted(doubt),
            );
        }
    }
    parts
}

/// Whether no unit can take anything from it.
fn only_grows(quantity: &Quantity) -> bool {
    let has_no_negative =
        quantity.weights.iter().chain(quantity.worth.iter().map(|(_, it)| it)).all(|&it| it >= 0);
    has_no_negative
        && (quantity.of == Of::Count || quantity.of == Of::Sum && !quantity.worth.is_empty())
}

impl Starts {
    fn by_phase(&self, axis: &Axis) -> Vec<Recurs> {
        let [old, _] = Calendar::both(axis);
        let fitting = old.starts(self.width);
        if self.positions.len() == fitting.len() && fitting.len() > 1 {
            return vec![Recurs::Always; old.period];
        }
        let is_mostly =
            fitting.len() > 1 && self.positions.len() as f64 >= MOSTLY * fitting.len() as f64;
        let is_weekly =
            matches!(axis.role, Role::Days { is_dated: false, .. }) && old.length <= WEEK;
        let possible =
            |phase: usize| fitting.clone().filter(|&start| old.phase(start) == phase).count();
        let actual = |phase: usize| {
            self.positions.iter().filter(|&&start| old.phase(start) == phase).count()
        };
        let is_sure = |phase| {
            actual(phase) == possible(phase) && actual(phase) >= if is_weekly { 1 } else { 2 }
        };
        // A pattern that recurs on other weekdays is probably meant for one that has half of it.
        let is_recurring = (0..old.period).any(is_sure);
        let is_likely = |phase| {
            let share = actual(phase) as f64 / possible(phase).max(1) as f64;
            self.width <= old.period && (share > 0.5 || share == 0.5 && is_recurring)
        };
        let recurs = |phase: usize| {
            if is_sure(phase) {
                Recurs::Always
            } else if is_mostly || is_likely(phase) {
                Recurs::Perhaps(Doubt::Recurrence)
            } else {
                Recurs::No
            }
        };
        (0..old.period).map(recurs).collect()
    }
}

impl Calendar {
    /// The old, and the new.
    fn both(axis: &Axis) -> [Self; 2] {
        let (firsts, period) = match axis.role {
            Role::Days { old, new, .. } => ([old, new], WEEK),
            _ => ([0, 0], 1),
        };
        [
            Self { length: axis.old_length, first: firsts[0], period },
            Self { length: axis.new_length(), first: firsts[1], period },
        ]
    }

    fn phase(self, position: usize) -> usize {
        (self.first + position) % self.period
    }

    /// The positions from which so many fit.
    fn starts(self, width: usize) -> std::ops::Range<usize> {
        0..(self.length + 1).saturating_sub(width)
    }
}
