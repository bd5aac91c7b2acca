//! What a learned constraint rests on.

use std::collections::HashSet;

use itertools::Itertools;
use querent_acquisition::{Claims, Problem};
use querent_oracle::Answer;
use querent_rules::Rule;
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Network, VarId};
use serde::Serialize;

use super::Model;
use crate::constraints::worded;
use crate::{Error, Example};

/// The most rejected assignments that are shown.
const SHOWN: usize = 3;

/// What a learned constraint rests on.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// As a statement.
    pub constraint: String,
    /// The same in plain words.
    pub text: String,
    /// `confirmed`, `presumed` or `uncertain`.
    pub standing: &'static str,
    /// The rules that the teacher confirmed or gave, and that include it.
    pub rules: Vec<String>,
    /// The smallest rejected assignments that break it, and nothing else in the model.
    pub rejected: Vec<Example>,
    /// Accepted assignments and known solutions which show that the rest of the first is fine.
    pub accepted: Vec<Example>,
}

impl Model {
    /// For each learned constraint on the variables of a constraint in `statement`.
    pub fn explain(&self, statement: &str) -> Result<Vec<Explanation>, Error> {
        let vocabulary = &self.problem.vocabulary;
        let mut asked = Network::new(vocabulary);
        asked.add(vocabulary, statement).map_err(|mistake| {
            Error::BadInput(format!("in `{statement}`: {mistake}; write it as `querent run --statements` prints the model"))
        })?;
        let scopes: HashSet<_> = asked.grounds().map(scope).collect();
        let parts = [
            ("confirmed", &self.confirmed),
            ("presumed", &self.presumed),
            ("uncertain", &self.uncertain),
        ];
        let all = parts
            .into_iter()
            .flat_map(|(standing, part)| part.network.grounds().map(move |it| (standing, it)));
        let mut found = all.filter(|(_, ground)| scopes.contains(&scope(ground))).collect_vec();
        // A row has many bounds, so only those on the very quantity are meant.
        let asked_bounds = asked.grounds().filter_map(bound).collect_vec();
        let is_meant = |own: &Bound| asked_bounds.iter().any(|it| it.quantity == own.quantity);
        if !asked_bounds.is_empty() {
            found.retain(|(_, ground)| bound(ground).is_some_and(is_meant));
        }
        if found.is_empty() {
            let what = if asked_bounds.is_empty() { "the variables" } else { "the quantity" };
            return Err(Error::BadInput(format!(
                "no constraint was learned on {what} of `{statement}`"
            )));
        }
        for asked in asked_bounds {
            let own = found.iter().filter_map(|(_, ground)| bound(ground));
            let own = own.filter(|it| it.quantity == asked.quantity).map(|it| it.limits);
            if let Some(limits) = own.reduce(Interval::and).filter(|it| it.and(asked.limits) != *it)
            {
                let learned = Ground::Bound(Bound { limits, ..asked.clone() });
                let text = querent_wording::sentence(vocabulary, &Rule::of(vocabulary, &learned));
                return Err(Error::BadInput(format!(
                    "the model does not say `{statement}`; it says: {text}"
                )));
            }
        }
        let stated = self.stated();
        Ok(found
            .into_iter()
            .map(|(standing, ground)| self.explanation(ground, standing, &stated))
            .collect())
    }

    /// What the teacher said outright: each text, with its constraints.
    fn stated(&self) -> Vec<(String, HashSet<Ground>)> {
        let Problem { vocabulary, bias, .. } = &*self.problem;
        let given = self.learned.limits.iter().filter(|(_, limits)| !limits.is_open());
        let given = given.map(|(quantity, limits)| {
            Ground::Bound(Bound { quantity: quantity.clone(), limits: *limits })
        });
        let limits = querent_rules::gather(vocabulary, &given.collect_vec()).into_iter();
        let limits = limits.map(|rule| {
            (
                querent_wording::sentence(vocabulary, &rule),
                rule.grounds(vocabulary).into_iter().collect(),
            )
        });
        let rules = self.learned.rules.iter().map(Claims::from).map(|claims| {
            (
                worded::text(&self.problem, &claims),
                claims.network(vocabulary, Some(bias)).grounds().cloned().collect(),
            )
        });
        rules.chain(limits).collect()
    }

    fn explanation(
        &self,
        ground: &Ground,
        standing: &'static str,
        stated: &[(String, HashSet<Ground>)],
    ) -> Explanation {
        let vocabulary = &self.problem.vocabulary;
        let own = [&self.confirmed, &self.presumed, &self.uncertain];
        let is_sole_reason = |assignment: &&Assignment| {
            let broken = own
                .iter()
                .flat_map(|part| part.network.breaches(vocabulary, assignment))
                .collect_vec();
            let is_beside = |other: &&Ground| {
                bound(other).is_none() && scope(other).iter().all(|it| scope(ground).contains(it))
            };
            broken.contains(&ground)
                && broken
                    .iter()
                    .all(|other| *other == ground || bound(ground).is_none() && is_beside(other))
        };
        let rejected = self
            .answered(Answer::No)
            .filter(is_sole_reason)
            .sorted_by_key(|it| it.len())
            .take(SHOWN)
            .collect_vec();
        let rules = stated.iter().filter(|(_, grounds)| grounds.contains(ground));
        let rule = Rule::of(vocabulary, ground);
        Explanation {
            constraint: rule.statement(vocabulary),
            text: querent_wording::sentence(vocabulary, &rule),
            standing,
            rules: rules.map(|(text, _)| text.clone()).unique().collect(),
            accepted: rejected.first().map(|first| self.clearing(first)).unwrap_or_default(),
            rejected: rejected.into_iter().map(|it| Example::new(vocabulary, it)).collect(),
        }
    }

    /// Accepted assignments that between them allow the most cells of `rejected` in the language.
    fn clearing(&self, rejected: &Assignment) -> Vec<Example> {
        let Problem { vocabulary, bias, solutions, .. } = &*self.problem;
        let cells = |assignment: &Assignment| bias.touched(vocabulary, assignment, |_| true);
        let mut suspects: HashSet<_> = cells(rejected).into_iter().collect();
        let candidates =
            self.answered(Answer::Yes).chain(solutions).map(|it| (it, cells(it))).collect_vec();
        let mut accepted = Vec::new();
        while let Some((best, cleared)) = candidates
            .iter()
            .max_by_key(|(_, cells)| cells.iter().filter(|it| suspects.contains(it)).count())
            && cleared.iter().filter(|cell| suspects.remove(cell)).count() > 0
        {
            accepted
                .push(Example::new(vocabulary, &best.project(&rejected.variables().collect_vec())));
        }
        accepted
    }

    fn answered(&self, answer: Answer) -> impl Iterator<Item = &Assignment> {
        self.learned.answers.iter().filter(move |it| it.answer == answer).map(|it| &it.assignment)
    }
}

fn scope(ground: &Ground) -> Vec<VarId> {
    ground.variables().into_iter().sorted().collect()
}

fn bound(ground: &Ground) -> Option<&Bound> {
    if let Ground::Bound(bound) = ground { Some(bound) } else { None }
}
