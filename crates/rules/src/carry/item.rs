//! A constraint on its way, and what the steps share in deciding about a newcomer.

use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::{Bound, Ground, Interval, Quantity};

/// Why a constraint is only a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Doubt {
    /// It limits a total over a whole axis, such as the period, and that now has another length.
    Length,
    /// It is for someone new, and the others differ.
    Newcomer,
    /// It held on most days like this one, or there was only one of those.
    Recurrence,
}

/// That a newcomer has the rules and the data of someone in the model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Likeness {
    pub newcomer: String,
    pub model: String,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub ground: Ground,
    pub doubt: Option<Doubt>,
}

/// The result of one step.
#[derive(Default)]
pub struct Outcome {
    pub items: Vec<Item>,
    pub lost: Vec<Ground>,
    pub missing_data: Vec<String>,
}

impl Likeness {
    /// Among the `old` names, the position of the one that `name` is, or is like.
    pub fn source(all: &[Self], name: &str, old: &[String]) -> Option<usize> {
        let position = |name: &str| old.iter().position(|it| it == name);
        position(name).or_else(|| position(&all.iter().find(|it| it.newcomer == name)?.model))
    }
}

impl Item {
    /// Another constraint, with the same doubt.
    pub fn with(&self, ground: Ground) -> Self {
        Self { ground, doubt: self.doubt }
    }

    /// An earlier doubt stands.
    pub fn doubted(self, doubt: Option<Doubt>) -> Self {
        Self { doubt: self.doubt.or(doubt), ..self }
    }
}

/// The same for all bounds that limit one side of one quantity, however far.
pub fn without_limits(ground: &Ground) -> Ground {
    match ground {
        Ground::Bound(Bound { quantity, limits }) => bounded(
            quantity.clone(),
            Interval { least: limits.least.and(Some(0)), most: limits.most.and(Some(0)) },
        ),
        condition => condition.clone(),
    }
}

pub fn bounded(quantity: impl Into<Arc<Quantity>>, limits: Interval) -> Ground {
    Ground::Bound(Bound { quantity: quantity.into(), limits })
}

/// What a newcomer gets of a pattern that some of so many `members` have, each with their own limits.
/// It is sure if all have it alike. If half have it at all, the commonest is a guess.
pub fn for_newcomer<'a>(
    held: impl ExactSizeIterator<Item = &'a Item> + Clone,
    members: usize,
) -> Option<Item> {
    if 2 * held.len() < members {
        return None;
    }
    let counts = held.clone().counts_by(|item| &item.ground);
    let commonest = held.max_by_key(|item| counts[&item.ground])?;
    let is_sure = counts[&commonest.ground] >= members && members > 1;
    Some(commonest.clone().doubted((!is_sure).then_some(Doubt::Newcomer)))
}

/// In proportion, for a total of `to` units that was one of `from`. It rounds outwards.
pub fn scaled(limits: Interval, from: usize, to: usize) -> Interval {
    let down = |limit: i64| limit.saturating_mul(to as i64).div_euclid(from as i64);
    let up = |limit: i64| down(limit.saturating_neg()).saturating_neg();
    Interval { least: limits.least.map(down), most: limits.most.map(up) }
}
