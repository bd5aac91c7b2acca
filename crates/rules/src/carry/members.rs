//! Carries constraints over an axis of people, of other things with names, or whose positions stay as they are.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{Binary, Bound, Expr, Ground, Layout, Of, VarId};

use super::axis::{Axis, Role, Unit};
use super::item::{Doubt, Item, Outcome, bounded, for_newcomer, without_limits};
use super::logic::decided;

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

/// For a constraint between particular members. A newcomer who is like one of them takes their place if they
/// have left. If they have not, the newcomer is under it too, unless it needs that member to do something.
fn carry_among(axis: &Axis, item: &Item, positions: &[usize], outcome: &mut Outcome) {
    let newcomers_like = |member: usize| {
        let alike = axis.sources.iter().positions(move |source| *source == Some(member));
        alike.filter(move |&position| axis.targets[member] != Some(position))
    };
    let place = |member: usize| axis.targets[member].or_else(|| newcomers_like(member).next());
    let gone = positions.iter().copied().filter(|&member| place(member).is_none()).collect_vec();
    let is_about_all = positions.len() == axis.old_length && positions.len() > 2;
    if is_about_all && axis.sources.iter().any(Option::is_none) {
        return outcome.lost.push(item.ground.clone());
    }

    let rest = match without(axis, &item.ground, &gone) {
        Rest::Left(ground) => item.with(ground),
        Rest::Nothing => return,
        Rest::Unknown => return outcome.lost.push(item.ground.clone()),
    };
    let placed = |member: usize| place(member).unwrap_or_default();
    outcome.items.push(axis.placed(&rest, placed));
    for &member in
        positions.iter().filter(|&&it| matches!(without(axis, &rest.ground, &[it]), Rest::Nothing))
    {
        for newcomer in newcomers_like(member).filter(|&it| Some(it) != place(member)) {
            outcome
                .items
                .push(axis.placed(&rest, |it| if it == member { newcomer } else { placed(it) }));
        }
    }
}

/// What a constraint says of the others, once some members do nothing.
enum Rest {
    Left(Ground),
    /// It then holds by itself, or it was just between one of them and one other.
    Nothing,
    /// It cannot hold then, or there is no telling.
    Unknown,
}

fn without(axis: &Axis, ground: &Ground, gone: &[usize]) -> Rest {
    let is_gone = |variable: VarId| axis.positions(&[variable]).iter().any(|it| gone.contains(it));
    let is_gone_slot = |part: &Expr| matches!(*part, Expr::Slot(slot) if is_gone(VarId(slot)));
    let is_their_value = |cell: &Expr, value: &Expr| {
        let idle = Layout::of(axis.old, axis.old.array_of(VarId(*cell.slots().first()?))).idle;
        let Expr::Label(value) = *value else { return None };
        Some(idle == Some(value))
    };
    let rest = match ground {
        Ground::Bound(_) => ground.clone(),
        Ground::Condition(condition) => Ground::Condition(condition.rebuild(&|part| match &part {
            Expr::Binary(operator @ (Binary::Equal | Binary::NotEqual), cell, value)
                if is_gone_slot(cell)
                    && let Some(is_equal) = is_their_value(cell, value) =>
            {
                Expr::Number((is_equal == (*operator == Binary::Equal)).into())
            }
            _ => decided(part),
        })),
    };
    match rest {
        Ground::Condition(Expr::Number(0)) => Rest::Unknown,
        Ground::Condition(Expr::Number(_)) => Rest::Nothing,
        _ if !rest.variables().into_iter().any(is_gone) => Rest::Left(rest),
        _ if axis.positions(&ground.variables()).len() == 2 => Rest::Nothing,
        _ => Rest::Unknown,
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
