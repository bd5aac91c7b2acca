//! A learned model, to check against, to solve and to export.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use querent_acquisition::{Claims, Ending, Learned, Problem};
use querent_config::FileError;
use querent_export::{Format, Section};
use querent_rules::{Rule, gather, gather_beside};
use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::{Assignment, Network, Restriction, Vocabulary};
use querent_wording::scene::{Grid, grids};
use rand::SeedableRng;
use serde::Serialize;

use super::build::read_sheet;
use super::caveats;
use super::example::Example;
use crate::error::Error;

/// The conflicts that SAT may take to find a solution: some seconds' worth.
const CONFLICTS: u32 = 100_000;

/// A learned model, with its problem.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) problem: Arc<Problem>,
    pub(super) learned: Learned,
    pub(super) confirmed: Part,
    pub(super) presumed: Part,
    pub(super) uncertain: Part,
}

/// The constraints that rest on the same, for a solver and as rules.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub network: Network,
    pub rules: Vec<Rule>,
}

/// An assignment from a file, and what it breaks.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    /// Its file, and which one in there it is.
    pub place: String,
    /// The constraints, in plain words.
    pub breaks: Vec<String>,
    /// The variables that it gives no value. No constraint on one of them was checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
}

impl Part {
    /// Its rules may lean on what the `known` constraints and those `beside` it say.
    pub fn new(
        Problem { vocabulary, bias, known, .. }: &Problem,
        claims: &Claims,
        beside: &[&Network],
    ) -> Self {
        let network = claims.network(vocabulary, Some(bias));
        // A stronger constraint, such as `x == y + 1`, can fill a gap in an `all_different`.
        let all = [known, &network]
            .into_iter()
            .chain(beside.iter().copied())
            .flat_map(Network::restrictions);
        let apart = all
            .filter(|it| it.keeps_apart(vocabulary))
            .map(|it: &Restriction| [it.scope[0], it.scope[1]]);
        let rules = gather_beside(vocabulary, network.grounds(), &apart.collect_vec());
        Self { network, rules }
    }

    pub fn statements(&self, vocabulary: &Vocabulary) -> Vec<String> {
        self.rules.iter().map(|rule| rule.statement(vocabulary)).collect()
    }

    pub fn sentences(&self, vocabulary: &Vocabulary) -> Vec<String> {
        self.rules.iter().map(|rule| querent_wording::sentence(vocabulary, rule)).collect()
    }
}

impl Model {
    pub(super) fn new(problem: Arc<Problem>, learned: Learned) -> Self {
        let confirmed = Part::new(&problem, &learned.confirmed, &[]);
        let presumed = Part::new(&problem, &learned.presumed, &[&confirmed.network]);
        let uncertain = Part::new(&problem, &learned.uncertain, &[]);
        Self { problem, learned, confirmed, presumed, uncertain }
    }

    /// Whether its run came to an end.
    pub fn is_complete(&self) -> bool {
        self.learned.ending == Ending::Complete
    }

    /// What whoever uses it has to be told, if it is not the result of an ordinary, finished run.
    pub fn reservations(&self) -> Vec<String> {
        caveats::reservations(&self.learned)
    }

    /// What each assignment in some CSV files breaks.
    pub fn inspect(&self, paths: &[PathBuf]) -> Result<Vec<Inspection>, Error> {
        let vocabulary = &self.problem.vocabulary;
        let nothing = Network::new(vocabulary);
        let mut inspections = Vec::new();
        for path in querent_sheets::files(paths)? {
            let assignments = read_sheet(&path, vocabulary, &nothing)?;
            if assignments.is_empty() {
                return Err(FileError::unsuited(&path, "it has no values to check").into());
            }
            for (assignment, number) in assignments.iter().zip(1..) {
                let mut place = path.display().to_string();
                if assignments.len() > 1 {
                    place += &format!(", number {number}");
                }
                inspections.push(self.inspection(place, assignment));
            }
        }
        Ok(inspections)
    }

    fn inspection(&self, place: String, assignment: &Assignment) -> Inspection {
        let vocabulary = &self.problem.vocabulary;
        let broken = self.binding().flat_map(|network| network.breaches(vocabulary, assignment));
        let missing = vocabulary.variables().filter(|&variable| assignment.get(variable).is_none());
        Inspection {
            place,
            breaks: broken.map(|ground| querent_wording::sentences(vocabulary, [ground])).collect(),
            missing: missing
                .map(|variable| querent_wording::variable(vocabulary, variable))
                .collect(),
        }
    }

    /// A solution, which the seed picks. If it can, it also keeps the uncertain constraints.
    pub fn solve(&self, seed: u64) -> Result<(Example, Vec<Grid>), Error> {
        let vocabulary = &self.problem.vocabulary;
        let task = self.binding().fold(Task::new(vocabulary, vocabulary.variables()), Task::under);
        let solve = |task: &Task| task.solve(CONFLICTS, &mut Random::seed_from_u64(seed));
        let doubts = &self.uncertain.network;
        let wary =
            if doubts.is_empty() { None } else { solve(&task.clone().under(doubts)).found() };
        match wary.map_or_else(|| solve(&task), Outcome::Found) {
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
        let vocabulary = &self.problem.vocabulary;
        let known = gather(vocabulary, self.problem.known.grounds());
        let sections = vec![
            Section { title: "Known beforehand", is_active: true, rules: &known },
            Section { title: "Learned", is_active: true, rules: &self.confirmed.rules },
            Section {
                title: "Presumed: predicted, and not confirmed",
                is_active: self.trusts_presumptions(),
                rules: &self.presumed.rules,
            },
            Section {
                title: "Uncertain: the teacher is unsure of these, so they are not enforced",
                is_active: false,
                rules: &self.uncertain.rules,
            },
        ];
        let caveats = caveats::all(&self.problem, &self.learned);
        let remark =
            &["A model that was learned by asking.".into()].into_iter().chain(caveats).join(" ");
        querent_export::Listing { vocabulary, remark, sections }.write(format)
    }

    /// What was expected halfway through a run is not enforced. What the known solutions alone suggest is,
    /// since there is nothing else.
    fn trusts_presumptions(&self) -> bool {
        let Learned { answers, rules, limits, .. } = &self.learned;
        self.is_complete() || answers.is_empty() && rules.is_empty() && limits.is_empty()
    }

    /// The constraints that a solution has to meet.
    fn binding(&self) -> impl Iterator<Item = &Network> {
        let presumed = self.trusts_presumptions().then_some(&self.presumed.network);
        [&self.problem.known, &self.confirmed.network].into_iter().chain(presumed)
    }
}
