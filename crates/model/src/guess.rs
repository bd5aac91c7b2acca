//! The rules that may hold for other days or people, and that someone has to answer for.

use std::collections::BTreeMap;
use std::mem::take;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_config::Wish;
use querent_rules::{Doubt, gather};
use querent_vocabulary::{Bound, Ground, Interval, Network, Quantity, Vocabulary};
use rustc_hash::FxHashMap;

use crate::adapt::Adapted;
use crate::conditions::as_bound;
use crate::model::{Model, with_both_limits};
use crate::wishes;

/// One rule, with the likeliest limits.
#[derive(Clone, Debug)]
pub struct Guess {
    /// They are on the new variables.
    pub constraints: Vec<Ground>,
    /// The rule in words, and why it is not sure.
    pub text: String,
    reason: &'static str,
}

impl Guess {
    /// If it limits quantities.
    pub fn limits(&self) -> Option<Interval> {
        self.constraints.iter().filter_map(as_bound).map(|it| it.limits).reduce(Interval::and)
    }

    /// One for each rule that the `grounds` make.
    fn all(vocabulary: &Vocabulary, grounds: &[Ground], reason: &'static str) -> Vec<Self> {
        let guess = |rule: &querent_rules::Rule| Self {
            constraints: rule.grounds(vocabulary),
            text: format!("{} ({reason})", querent_wording::sentence(vocabulary, rule)),
            reason,
        };
        gather(vocabulary, grounds).iter().map(guess).collect()
    }
}

impl Adapted {
    /// This is carried over from a `previous` model, which was itself carried over from the `taught` one. A limit
    /// that was left there as it was guessed is guessed from the taught one again, so that rounding does not add up.
    pub fn anchor(&mut self, previous: &Model, taught: &Model) {
        let vocabulary = self.model.vocabulary.clone();
        let guessed_for = |model: &Model, other: &Model| {
            let adapted = model.adapted(other.vocabulary.clone(), &BTreeMap::new()).ok()?;
            adapted.settled(true).ok().map(|(model, _)| model)
        };
        let twice = guessed_for(taught, previous).and_then(|it| guessed_for(&it, &self.model));
        let Some((twice, once)) = twice.zip(guessed_for(taught, &self.model)) else { return };
        let twice = limits_by_quantity(&twice);
        let once = limits_by_quantity(&once);

        let anchored = |ground: Ground| {
            let Some(Bound { quantity, limits }) = as_bound(&ground) else { return ground };
            let Some((twice, once)) = twice.get(&**quantity).zip(once.get(&**quantity)) else {
                return ground;
            };
            let side = |own: Option<i64>, twice, once: Option<i64>| {
                if own.is_some() && own == twice { once.or(own) } else { own }
            };
            let limits = Interval {
                least: side(limits.least, twice.least, once.least),
                most: side(limits.most, twice.most, once.most),
            };
            Ground::Bound(Bound { quantity: quantity.clone(), limits })
        };
        for Guess { constraints, reason, .. } in take(&mut self.guesses) {
            let grounds = constraints.into_iter().map(anchored).collect_vec();
            self.guesses.extend(Guess::all(&vocabulary, &grounds, reason));
        }
    }

    /// This is to take the place of an `old` model with the same variables. What was stated only in that is not
    /// dropped unasked: it becomes a guess, in place of any other on the same quantity. Its wishes stay.
    pub fn keep_what_was_stated(&mut self, old: &Model) {
        let vocabulary = self.model.vocabulary.clone();
        let lacking = |rest: Network, new| rest.without(&vocabulary, new);
        let stated = with_both_limits(&self.model.enforced().fold(old.known.clone(), lacking));
        let quantities = stated.iter().filter_map(as_bound).map(|it| &it.quantity).counts();

        let is_open = |ground: &Ground| {
            as_bound(ground).is_none_or(|it| !quantities.contains_key(&it.quantity))
        };
        for Guess { constraints, reason, .. } in take(&mut self.guesses) {
            let open = constraints.into_iter().filter(is_open).collect_vec();
            self.guesses.extend(Guess::all(&vocabulary, &open, reason));
        }
        self.guesses.extend(Guess::all(&vocabulary, &stated, "this roster has had it so far"));

        for wish in &old.wishes {
            let is_same = |other: &Wish| other.wish == wish.wish && other.even == wish.even;
            if !self.model.wishes.iter().any(is_same) {
                self.notes.push(format!(
                    "Kept from this roster: {}.",
                    wishes::sentence(&vocabulary, wish)
                ));
                self.model.wishes.push(wish.clone());
            }
        }
    }
}

pub fn guesses(vocabulary: &Vocabulary, guessed: Vec<(Ground, Doubt)>) -> Vec<Guess> {
    let mut by_doubt = IndexMap::<Doubt, Vec<Ground>>::new();
    for (ground, doubt) in guessed {
        by_doubt.entry(doubt).or_default().push(ground);
    }
    let reason = |doubt| match doubt {
        Doubt::Length => "the limit was for another length",
        Doubt::Newcomer => "it differs from one person to the next",
        Doubt::Recurrence => "it held on some such days",
    };
    by_doubt
        .into_iter()
        .flat_map(|(doubt, it)| Guess::all(vocabulary, &it, reason(doubt)))
        .collect()
}

fn limits_by_quantity(model: &Model) -> FxHashMap<&Quantity, Interval> {
    let mut all = FxHashMap::<_, Interval>::default();
    for Bound { quantity, limits } in
        model.enforced().flat_map(Network::grounds).filter_map(as_bound)
    {
        let own = all.entry(&**quantity).or_default();
        *own = own.and(*limits);
    }
    all
}
