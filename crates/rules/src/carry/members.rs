//! Carries constraints over an axis of people, or of other things with names.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{Bound, Ground, Of};

use super::axis::{Axis, Role, Unit};
use super::item::{Doubt, Item, Outcome, bounded, for_newcomer, without_limits};

pub fn carry(axis: &Axis, items: Vec<Item>) -> Outcome {
    let mut outcome = Outcome::default();
    // By pattern, whatever its limits: who has it.
    let mut own = IndexMap::<Ground, Vec<(usize, Item)>>::new();
    for item in axis.take_all_pairs(items, &mut outcome.items) {
        let positions = axis.positions(&item.ground.variables());
        if let [member] = *positions {
            let pattern = item.ground.renamed(|variable| axis.shifted(variable, |_| 0));
            own.entry(without_limits(&pattern)).or_default().push((member, item.with(pattern)));
        } else if let Ground::Bound(bound) = &item.ground
            && let Some(units) = units_by_member(axis, bound)
        {
            carry_total(axis, &item, bound, &units, &mut outcome);
        } else {
            carry_among(axis, &item, &positions, &mut outcome);
        }
    }
    for holders in own.values() {
        carry_own(axis, holders, &mut outcome.items);
    }
    outcome
}

/// For a pattern that is about one member at a time.
fn carry_own(axis: &Axis, holders: &[(usize, Item)], carried: &mut Vec<Item>) {
    let newcomers = for_newcomer(holders.iter().map(|(_, item)| item), axis.old_length);
    for (position, source) in axis.sources.iter().enumerate() {
        let inherited =
            holders.iter().filter(|(holder, _)| Some(*holder) == *source).map(|(_, item)| item);
        for item in inherited.chain(newcomers.as_ref().filter(|_| source.is_none())) {
            carried.push(axis.placed(item, |_| position));
        }
    }
}

/// For a constraint between particular members. It goes if one of them does.
fn carry_among(axis: &Axis, item: &Item, positions: &[usize], outcome: &mut Outcome) {
    let do_all_stay = positions.iter().all(|&position| axis.targets[position].is_some());
    let is_about_all = positions.len() == axis.old_length && positions.len() > 2;
    if is_about_all && !(do_all_stay && axis.new_length() == axis.old_length) {
        outcome.lost.push(item.ground.clone());
    } else if do_all_stay {
        outcome
            .items
            .push(axis.placed(item, |position| axis.targets[position].unwrap_or_default()));
    }
}

/// For a total to which each member adds by itself, such as the cover of a shift.
fn carry_total(axis: &Axis, item: &Item, bound: &Bound, old: &[Vec<Unit>], outcome: &mut Outcome) {
    let stayed = |position: usize| Some(old[axis.sources[position]?].clone());
    let mut new =
        (0..axis.new_length()).map(|position| stayed(position).unwrap_or_default()).collect_vec();
    let mut doubt = None;
    if old.iter().all_equal() {
        new.fill(old[0].clone());
        // The people that a shift needs do not depend on how many there are to choose from.
        let is_resized = axis.new_length() != axis.old_length;
        if is_resized && axis.role != Role::People && bound.quantity.of != Of::Run {
            doubt = Some(Doubt::Length);
        }
    } else if let Some((units, weights)) = weights_by_member(old)
        && let Some((data, numbers)) = axis.data(&weights)
    {
        let weighted =
            |&weight: &i64| units.iter().map(|unit| Unit { weight, ..unit.clone() }).collect();
        match numbers {
            Some(numbers) => new = numbers.iter().map(weighted).collect(),
            None => outcome.missing_data.push(data.name.clone()),
        }
    }

    let units = new
        .into_iter()
        .enumerate()
        .flat_map(|(at, units)| units.into_iter().map(move |it| (at, it)));
    match axis.quantity(&bound.quantity, units) {
        Some(quantity) => {
            outcome.items.push(item.with(bounded(quantity, bound.limits)).doubted(doubt))
        }
        None => outcome.lost.push(item.ground.clone()),
    }
}

/// By old position. `None` unless each unit is about one member.
fn units_by_member(axis: &Axis, bound: &Bound) -> Option<Vec<Vec<Unit>>> {
    let mut by_member = vec![Vec::new(); axis.old_length];
    for (member, unit) in axis.units(&bound.quantity)? {
        if axis.positions(&unit.variables).len() > 1 {
            return None;
        }
        by_member[member].push(unit);
    }
    Some(by_member)
}

/// If the members differ only in a weight, which is 0 for those who have no units: one's units, and the weights.
fn weights_by_member(by_member: &[Vec<Unit>]) -> Option<(&[Unit], Vec<i64>)> {
    let first = by_member.iter().find(|units| !units.is_empty())?;
    let weight = |units: &Vec<Unit>| {
        if units.is_empty() {
            return Some(0);
        }
        let is_alike =
            units.iter().map(|it| &it.variables).eq(first.iter().map(|it| &it.variables));
        units.iter().map(|unit| unit.weight).all_equal_value().ok().filter(|_| is_alike)
    };
    Some((first, by_member.iter().map(weight).collect::<Option<_>>()?))
}
