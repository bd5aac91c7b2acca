//! What a solver is asked, and what it can say.

use std::borrow::Cow;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Bound, Network, Restriction, Sum, VarId, Vocabulary};

use crate::search::Search;
use crate::{Prover, Random, Repair};

/// The end of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This assignment does it.
    Found(Assignment),
    /// Proved: none does.
    Impossible,
    /// The effort was spent. Nothing is proved.
    GaveUp,
}

impl Outcome {
    /// The assignment, if one was found.
    pub fn found(self) -> Option<Assignment> {
        match self {
            Self::Found(assignment) => Some(assignment),
            Self::Impossible | Self::GaveUp => None,
        }
    }
}

/// Some variables to assign, under the constraints among them.
///
/// A sum or a bound that reaches beyond these variables has to stay within reach of the others.
#[derive(Clone, Debug)]
pub struct Task<'a> {
    pub(crate) vocabulary: &'a Vocabulary,
    /// Ascending.
    pub(crate) variables: Vec<VarId>,
    pub(crate) restrictions: Vec<Restriction>,
    pub(crate) sums: Vec<Cow<'a, Sum>>,
    /// Those that are not sums.
    pub(crate) bounds: Vec<Bound>,
}

impl<'a> Task<'a> {
    /// A task with no constraints yet.
    pub fn new(vocabulary: &'a Vocabulary, variables: impl IntoIterator<Item = VarId>) -> Self {
        let variables = variables.into_iter().sorted_unstable().dedup().collect();
        Self {
            vocabulary,
            variables,
            restrictions: Vec::new(),
            sums: Vec::new(),
            bounds: Vec::new(),
        }
    }

    /// Adds what `network` says about the task's variables.
    pub fn under(mut self, network: &'a Network) -> Self {
        for variable in self.variables.clone() {
            let led = network.restrictions_of(variable).filter(|it| it.scope[0] == variable);
            led.for_each(|restriction| self.require(restriction));
        }
        let sums = self.variables.iter().flat_map(|&variable| network.sums_of(variable));
        self.sums.extend(sums.unique_by(|&(number, _)| number).map(|(_, sum)| Cow::Borrowed(sum)));
        let bounds = self.variables.iter().flat_map(|&variable| network.bounds_of(variable));
        self.bounds.extend(bounds.unique_by(|&(number, _)| number).map(|(_, bound)| bound.clone()));
        self
    }

    /// Adds `restriction`, if its whole scope is in the task.
    pub fn require(&mut self, restriction: &Restriction) {
        if restriction.scope.iter().all(|&variable| self.slot(variable).is_some()) {
            self.restrictions.push(restriction.clone());
        }
    }

    /// Adds `sum`.
    pub fn require_sum(&mut self, sum: Sum) {
        self.sums.push(Cow::Owned(sum));
    }

    /// Tries up to `nodes` values. It prefers those closest to `near`, and otherwise random ones.
    pub fn search(&self, nodes: u64, near: Option<&Assignment>, random: &mut Random) -> Outcome {
        Search::new(self, near).run(nodes, random)
    }

    /// A short search, and then a short try with SAT if the task is small enough to encode at once.
    pub fn decide(&self, random: &mut Random) -> Outcome {
        const TUPLES: usize = 300_000;
        const CONFLICTS: u32 = 500;
        let size = |variable: &VarId| self.vocabulary.domain(*variable).size();
        let tables =
            self.restrictions.iter().map(|it| it.scope.iter().map(size).product::<usize>());
        let sums = self.sums.iter().flat_map(|it| &it.terms).map(|term| 50 * term.weights.len());
        match self.search(self.short_search(), None, random) {
            Outcome::GaveUp
                if tables.chain(sums).chain(self.variables.iter().map(size)).sum::<usize>()
                    <= TUPLES =>
            {
                Prover::new(self).solve(&[], CONFLICTS)
            }
            outcome => outcome,
        }
    }

    /// A solution, from whichever solver finds one first: search, then repair, then SAT for up to
    /// so many `conflicts`.
    pub fn solve(&self, conflicts: u32, random: &mut Random) -> Outcome {
        /// Enough to mend a month's roster from a random start.
        const STEPS_PER_VARIABLE: usize = 200;
        let outcome = self.search(self.short_search(), None, random);
        if outcome != Outcome::GaveUp {
            return outcome;
        }
        let mut repair = Repair::new(self.vocabulary);
        repair.scramble(&self.variables, random);
        self.restrictions.iter().for_each(|restriction| repair.require(restriction));
        self.sums.iter().for_each(|sum| repair.require(&**sum));
        self.bounds.iter().for_each(|bound| repair.require(bound));
        if repair.mend(STEPS_PER_VARIABLE * self.variables.len(), random) {
            return Outcome::Found(repair.assignment());
        }
        Prover::new(self).solve(&[], conflicts)
    }

    /// A number of nodes that is enough for an easy task.
    pub fn short_search(&self) -> u64 {
        200 + 10 * self.variables.len() as u64
    }

    pub(crate) fn slot(&self, variable: VarId) -> Option<usize> {
        self.variables.binary_search(&variable).ok()
    }
}
