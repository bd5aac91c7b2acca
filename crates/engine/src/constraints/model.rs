//! What can be done with a learned model: explain it, check against it, solve it and export it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use querent_acquisition::{Ending, Learned, Problem, stated};
use querent_export::{Format, Section};
use querent_oracle::Answer;
use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::{Assignment, Constraint, Network, VarId};
use rand::SeedableRng;
use serde::Serialize;

use crate::person::{Grid, condition, grids};
use crate::{Error, Example, sheets};

/// A learned model, with its problem.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) problem: Arc<Problem>,
    pub(super) learned: Learned,
}

/// What a learned constraint rests on.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// As a statement.
    pub constraint: String,
    /// The same in plain words.
    pub text: String,
    /// `confirmed`, `presumed` or `uncertain`.
    pub standing: &'static str,
    /// The confirmed rules that include it.
    pub rules: Vec<String>,
    /// The smallest rejected assignments that break it, and nothing else in the model.
    pub rejected: Vec<Example>,
    /// Accepted assignments and known solutions which show that the rest of the first is fine.
    pub accepted: Vec<Example>,
}

/// An assignment from a file, and what it breaks.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    /// Its file, and which one in there it is.
    pub place: String,
    /// The constraints, in plain words.
    pub breaks: Vec<String>,
}

impl Model {
    /// Whether its run came to an end.
    pub fn is_complete(&self) -> bool {
        self.learned.ending == Ending::Complete
    }

    /// For each learned constraint on the variables of a constraint in `statement`.
    pub fn explain(&self, statement: &str) -> Result<Vec<Explanation>, Error> {
        let (vocabulary, Learned { constraints, presumed, uncertain, .. }) =
            (&self.problem.vocabulary, &self.learned);
        let mut asked = Network::new(vocabulary);
        asked.add(vocabulary, statement).map_err(|mistake| {
            Error::BadInput(format!(
                "in `{statement}`: {mistake}; write it as `querent run` prints the model"
            ))
        })?;
        let scopes: HashSet<_> =
            asked.restrictions().map(|restriction| restriction.scope).collect();
        let standings =
            [("confirmed", constraints), ("presumed", presumed), ("uncertain", uncertain)];
        let all = standings
            .into_iter()
            .flat_map(|(standing, all)| all.iter().map(move |&it| (standing, it)));
        let model = self.network(constraints);
        let found = all
            .filter(|(_, it)| scopes.contains(&it.scope.sorted()))
            .map(|(standing, it)| self.explanation(it, standing, &model));
        let missing = || {
            Error::BadInput(format!("no constraint was learned on the variables of `{statement}`"))
        };
        Some(found.collect_vec()).filter(|found| !found.is_empty()).ok_or_else(missing)
    }

    /// What each assignment in some CSV files breaks.
    pub fn inspect(&self, paths: &[PathBuf]) -> Result<Vec<Inspection>, Error> {
        let Problem { vocabulary, known, .. } = &*self.problem;
        let (model, nothing) = (self.network(&self.binding()), Network::new(vocabulary));
        let mut inspections = Vec::new();
        for path in sheets::files(paths)? {
            let assignments = sheets::solutions(&path, vocabulary, &nothing)?;
            for (assignment, number) in assignments.iter().zip(1..) {
                let broken = [known, &model]
                    .into_iter()
                    .flat_map(|network| network.breaches(vocabulary, assignment));
                let which = if assignments.len() > 1 {
                    format!(", number {number}")
                } else {
                    String::new()
                };
                let breaks = broken.map(|broken| condition(vocabulary, broken)).collect();
                inspections
                    .push(Inspection { place: format!("{}{which}", path.display()), breaks });
            }
        }
        Ok(inspections)
    }

    /// A solution, which the seed picks. If it can, it also keeps the uncertain constraints.
    pub fn solve(&self, seed: u64) -> Result<(Example, Vec<Grid>), Error> {
        let Problem { vocabulary, known, .. } = &*self.problem;
        let solve = |constraints: &[Constraint]| {
            let model = self.network(constraints);
            Task::new(vocabulary, vocabulary.variables())
                .under(known)
                .under(&model)
                .decide(&mut Random::seed_from_u64(seed))
        };
        let wary = solve(&[self.binding(), self.learned.uncertain.clone()].concat()).found();
        match wary.map_or_else(|| solve(&self.binding()), Outcome::Found) {
            Outcome::Found(solution) => {
                Ok((Example::new(vocabulary, &solution), grids(vocabulary, &solution)))
            }
            Outcome::Impossible => Err(Error::Failed("the model has no solution".into())),
            Outcome::GaveUp => Err(Error::Stopped(
                "no solution was found, and none is ruled out; try an export".into(),
            )),
        }
    }

    /// The known and the learned constraints, for another solver.
    pub fn export(&self, format: Format) -> String {
        let Learned { constraints, presumed, uncertain, .. } = &self.learned;
        let [constraints, presumed, uncertain] =
            [constraints, presumed, uncertain].map(|all| self.network(all));
        let sections = [
            ("Known beforehand", true, &self.problem.known),
            ("Learned", true, &constraints),
            ("Presumed: predicted, and not confirmed", self.is_complete(), &presumed),
            (
                "Uncertain: the teacher is unsure of these, so they are not enforced",
                false,
                &uncertain,
            ),
        ];
        querent_export::Model {
            vocabulary: &self.problem.vocabulary,
            remark: match self.is_complete() {
                true => "A model that was learned by asking.",
                false => "A model that was learned by asking. The run did not finish, so constraints may be missing.",
            },
            sections: sections.map(|(title, is_active, network)| Section { title, is_active, network }).into(),
        }
        .write(format)
    }

    fn binding(&self) -> Vec<Constraint> {
        let presumed = self.learned.presumed.iter().filter(|_| self.is_complete());
        self.learned.constraints.iter().chain(presumed).copied().collect()
    }

    fn network(&self, constraints: &[Constraint]) -> Network {
        self.problem.bias.network(&self.problem.vocabulary, constraints)
    }

    fn explanation(
        &self,
        constraint: Constraint,
        standing: &'static str,
        model: &Network,
    ) -> Explanation {
        let (Problem { vocabulary, bias, solutions, .. }, own) =
            (&*self.problem, self.network(&[constraint]));
        let answered = |answer| {
            self.learned
                .answers
                .iter()
                .filter(move |it| it.answer == answer)
                .map(|it| &it.assignment)
        };
        let is_on_scope =
            |slots: Vec<u32>| slots.into_iter().all(|slot| constraint.scope.contains(&VarId(slot)));
        let is_sole_reason = |assignment: &&Assignment| {
            own.rejects(vocabulary, assignment)
                && model.breaches(vocabulary, assignment).iter().all(|it| is_on_scope(it.slots()))
        };
        let rejected = answered(Answer::No)
            .filter(is_sole_reason)
            .sorted_by_key(|it| it.len())
            .take(3)
            .collect_vec();
        let cells = |assignment: &Assignment| bias.touched(vocabulary, assignment, |_| true);
        let mut suspects: HashSet<_> =
            rejected.first().map(|first| cells(first)).into_iter().flatten().collect();
        let mut accepted = Vec::new();
        let candidates =
            answered(Answer::Yes).chain(solutions).map(|it| (it, cells(it))).collect_vec();
        while let Some((best, cleared)) = candidates
            .iter()
            .max_by_key(|(_, cells)| cells.iter().filter(|it| suspects.contains(it)).count())
            && cleared.iter().filter(|cell| suspects.remove(cell)).count() > 0
        {
            accepted.push(Example::new(
                vocabulary,
                &best.project(&rejected[0].variables().collect_vec()),
            ));
        }
        let rules = self
            .learned
            .rules
            .iter()
            .filter(|rule| rule.constraints.contains(&stated(bias, constraint)));
        Explanation {
            constraint: bias.show(vocabulary, constraint),
            text: own.conditions().map(|it| condition(vocabulary, it)).join("; "),
            standing,
            rules: rules.map(|rule| rule.text.clone()).unique().collect(),
            rejected: rejected.into_iter().map(|it| Example::new(vocabulary, it)).collect(),
            accepted,
        }
    }
}
