//! What a learned constraint rests on.

use std::collections::HashSet;

use itertools::Itertools;
use querent_acquisition::{Claims, Problem};
use querent_oracle::Answer;
use querent_rules::Rule;
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Network, VarId};
use serde::Serialize;

use super::example::Example;
use super::model::Model;
use super::worded;
use crate::error::Error;

/// The most rejected assignments that are shown. More say the same again.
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

/// A constraint of the model.
#[derive(Clone, Copy)]
struct Learned<'a> {
    ground: &'a Ground,
    standing: &'static str,
}

/// Something that the teacher said outright.
struct Stated {
    text: String,
    grounds: HashSet<Ground>,
}

impl Model {
    /// For each learned constraint on the variables of a constraint in `statement`.
    pub fn explain(&self, statement: &str) -> Result<Vec<Explanation>, Error> {
        let vocabulary = &self.problem.vocabulary;
        let mut asked = Network::new(vocabulary);
        asked.add(vocabulary, statement).map_err(|mistake| {
            Error::BadInput(format!(
                "in `{statement}`: {mistake}; write it as `querent run --statements` prints the model"
            ))
        })?;
        let scopes: HashSet<_> = asked.grounds().map(scope).collect();
        let mut found = self.all().filter(|it| scopes.contains(&scope(it.ground))).collect_vec();

        // A row has many bounds, so only those on the very quantity are meant.
        let asked_bounds = asked.grounds().filter_map(bound).collect_vec();
        let is_meant = |own: &Bound| asked_bounds.iter().any(|it| it.quantity == own.quantity);
        if !asked_bounds.is_empty() {
            found.retain(|it| bound(it.ground).is_some_and(is_meant));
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

        let stated = self.stated();
        Ok(found.into_iter().map(|learned| self.explanation(learned, &stated)).collect())
    }

    fn all(&self) -> impl Iterator<Item = Learned<'_>> {
        let parts = [
            ("confirmed", &self.confirmed),
            ("presumed", &self.presumed),
            ("uncertain", &self.uncertain),
        ];
        parts.into_iter().flat_map(|(standing, part)| {
            part.network.grounds().map(move |ground| Learned { ground, standing })
        })
    }

    /// The rules that the teacher confirmed, and then the limits that they gave.
    fn stated(&self) -> Vec<Stated> {
        let Problem { vocabulary, bias, .. } = &*self.problem;
        let mut stated = Vec::new();
        for claims in self.learned.rules.iter().map(Claims::from) {
            let grounds = claims.network(vocabulary, Some(bias)).grounds().cloned().collect();
            stated.push(Stated { text: worded::text(&self.problem, &claims), grounds });
        }

        let given = self.learned.limits.iter().filter(|(_, limits)| !limits.is_open());
        let given = given.map(|(quantity, limits)| {
            Ground::Bound(Bound { quantity: quantity.clone(), limits: *limits })
        });
        for rule in querent_rules::gather(vocabulary, &given.collect_vec()) {
            let grounds = rule.grounds(vocabulary).into_iter().collect();
            stated.push(Stated { text: querent_wording::sentence(vocabulary, &rule), grounds });
        }
        stated
    }

    fn explanation(&self, Learned { ground, standing }: Learned, stated: &[Stated]) -> Explanation {
        let vocabulary = &self.problem.vocabulary;
        let rejected = self.answered(Answer::No).filter(|it| self.is_sole_reason(ground, it));
        let rejected = rejected.sorted_by_key(|it| it.len()).take(SHOWN).collect_vec();
        let rules = stated.iter().filter(|it| it.grounds.contains(ground));
        let rule = Rule::of(vocabulary, ground);
        Explanation {
            constraint: rule.statement(vocabulary),
            text: querent_wording::sentence(vocabulary, &rule),
            standing,
            rules: rules.map(|it| it.text.clone()).unique().collect(),
            accepted: rejected.first().map(|first| self.clearing(first)).unwrap_or_default(),
            rejected: rejected.into_iter().map(|it| Example::new(vocabulary, it)).collect(),
        }
    }

    /// Whether `assignment` breaks `ground`, and otherwise at most relations among its variables.
    fn is_sole_reason(&self, ground: &Ground, assignment: &Assignment) -> bool {
        let broken = [&self.confirmed, &self.presumed, &self.uncertain]
            .into_iter()
            .flat_map(|part| part.network.breaches(&self.problem.vocabulary, assignment))
            .collect_vec();
        let is_within = |other: &Ground| {
            bound(ground).is_none()
                && bound(other).is_none()
                && scope(other).iter().all(|variable| scope(ground).contains(variable))
        };
        broken.contains(&ground) && broken.iter().all(|&other| other == ground || is_within(other))
    }

    /// Accepted assignments that between them allow the most cells of `rejected` in the language.
    fn clearing(&self, rejected: &Assignment) -> Vec<Example> {
        let Problem { vocabulary, bias, solutions, .. } = &*self.problem;
        let cells = |assignment: &Assignment| bias.touched(vocabulary, assignment, |_| true);
        let variables = rejected.variables().collect_vec();
        let candidates =
            self.answered(Answer::Yes).chain(solutions).map(|it| (it, cells(it))).collect_vec();

        let mut suspects: HashSet<_> = cells(rejected).into_iter().collect();
        let mut accepted = Vec::new();
        loop {
            let gain = |cells: &[_]| cells.iter().filter(|it| suspects.contains(it)).count();
            let best = candidates.iter().max_by_key(|(_, cells)| gain(cells));
            let Some((best, cleared)) = best.filter(|(_, cells)| gain(cells) > 0) else {
                return accepted;
            };
            for cell in cleared {
                suspects.remove(cell);
            }
            accepted.push(Example::new(vocabulary, &best.project(&variables)));
        }
    }

    fn answered(&self, answer: Answer) -> impl Iterator<Item = &Assignment> {
        self.learned.answers.iter().filter(move |it| it.answer == answer).map(|it| &it.assignment)
    }
}

/// What was `found` on the quantity of `asked`, if that does not imply it.
fn looser_than(asked: &Bound, found: &[Learned]) -> Option<Bound> {
    let own = found.iter().filter_map(|it| bound(it.ground));
    let own = own.filter(|it| it.quantity == asked.quantity);
    let limits = own.map(|it| it.limits).reduce(Interval::and)?;
    (limits.and(asked.limits) != limits).then(|| Bound { limits, ..asked.clone() })
}

fn scope(ground: &Ground) -> Vec<VarId> {
    ground.variables().into_iter().sorted().collect()
}

fn bound(ground: &Ground) -> Option<&Bound> {
    if let Ground::Bound(bound) = ground { Some(bound) } else { None }
}
