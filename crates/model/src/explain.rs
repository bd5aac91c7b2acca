//! Finds the constraints that someone asks about, and says what they rest on.

use std::collections::HashSet;

use itertools::Itertools;
use querent_rules::Rule;
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Network, VarId};
use serde::Serialize;

use crate::basis::Support;
use crate::conditions::as_bound;
use crate::error::Error;
use crate::example::Example;
use crate::model::{Model, Standing};

/// What a learned constraint rests on.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// As a statement.
    pub constraint: String,
    /// The same in plain words.
    pub text: String,
    /// It is not `Known`.
    pub standing: Standing,
    /// The rules that the teacher confirmed or gave, and that include it.
    pub rules: Vec<String>,
    /// The smallest rejected assignments that break it, and nothing else in the model.
    pub rejected: Vec<Example>,
    /// Accepted assignments and known solutions which show that the rest of the first is fine.
    pub accepted: Vec<Example>,
}

/// A constraint of the model.
#[derive(Clone, Copy)]
struct Learned<'a> {
    ground: &'a Ground,
    standing: Standing,
}

impl Model {
    /// For each learned constraint on the variables of a constraint in `statement`.
    pub fn explain(&self, statement: &str) -> Result<Vec<Explanation>, Error> {
        let vocabulary = &self.vocabulary;
        let mut asked = Network::new(vocabulary);
        asked.add(vocabulary, statement).map_err(|mistake| {
            Error::BadInput(format!(
                "in `{statement}`: {mistake}; write it as `querent run --statements` prints the model"
            ))
        })?;
        let scopes: HashSet<_> = asked.grounds().map(scope).collect();
        let mut found = self.all().filter(|it| scopes.contains(&scope(it.ground))).collect_vec();

        // A row has many bounds, so only those on the very quantity are meant.
        let asked_bounds = asked.grounds().filter_map(as_bound).collect_vec();
        let is_meant = |own: &Bound| asked_bounds.iter().any(|it| it.quantity == own.quantity);
        if !asked_bounds.is_empty() {
            found.retain(|it| as_bound(it.ground).is_some_and(is_meant));
        }
        if found.is_empty() {
            let what = if asked_bounds.is_empty() { "the variables" } else { "the quantity" };
            let cause = format!("no constraint was learned on {what} of `{statement}`");
            return Err(Error::BadInput(cause));
        }
        if let Some(looser) = asked_bounds.iter().find_map(|asked| looser_than(asked, &found)) {
            let rule = Rule::of(vocabulary, &Ground::Bound(looser));
            let text = querent_wording::sentence(vocabulary, &rule);
            let cause = format!("the model does not say `{statement}`; it says: {text}");
            return Err(Error::BadInput(cause));
        }

        Ok(found.into_iter().map(|learned| self.explanation(learned)).collect())
    }

    fn all(&self) -> impl Iterator<Item = Learned<'_>> {
        let of = |standing| {
            self.part(standing).grounds().map(move |ground| Learned { ground, standing })
        };
        Standing::LEARNED.into_iter().flat_map(of)
    }

    fn explanation(&self, Learned { ground, standing }: Learned) -> Explanation {
        let vocabulary = &self.vocabulary;
        let Support { given, rejected, accepted } =
            self.basis.as_ref().map(|basis| basis.support(ground)).unwrap_or_default();
        let examples =
            |all: &[Assignment]| all.iter().map(|it| Example::new(vocabulary, it)).collect();
        let rule = Rule::of(vocabulary, ground);
        Explanation {
            constraint: rule.statement(vocabulary),
            text: querent_wording::sentence(vocabulary, &rule),
            standing,
            rules: given,
            rejected: examples(&rejected),
            accepted: examples(&accepted),
        }
    }
}

/// What was `found` on the quantity of `asked`, if that does not imply it.
fn looser_than(asked: &Bound, found: &[Learned]) -> Option<Bound> {
    let own = found.iter().filter_map(|it| as_bound(it.ground));
    let own = own.filter(|it| it.quantity == asked.quantity);
    let limits = own.map(|it| it.limits).reduce(Interval::and)?;
    (limits.and(asked.limits) != limits).then(|| Bound { limits, ..asked.clone() })
}

fn scope(ground: &Ground) -> Vec<VarId> {
    ground.variables().into_iter().sorted().collect()
}
