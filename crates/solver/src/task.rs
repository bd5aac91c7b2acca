//! What a solver is asked, and what it can say.

use std::borrow::Cow;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Bound, Network, Restriction, Sum, Test, VarId, Vocabulary};

// The nodes that are enough for an easy task. They are tuned: past them, another solver goes on.
const SHORT_SEARCH_NODES: u64 = 200;
const SHORT_SEARCH_NODES_PER_VARIABLE: u64 = 10;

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
            for restriction in network.restrictions_of(variable) {
                if restriction.scope[0] == variable {
                    self.require(restriction);
                }
            }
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

    /// Adds a constraint in any form.
    pub fn require_test(&mut self, test: &'a Test) {
        match test {
            Test::Table(restriction) => self.require(restriction),
            Test::Sum(sum) => self.sums.push(Cow::Borrowed(sum)),
            Test::Bound(bound) => self.bounds.push(bound.clone()),
        }
    }

    /// A number of nodes that is enough for an easy task.
    pub fn short_search(&self) -> u64 {
        SHORT_SEARCH_NODES + SHORT_SEARCH_NODES_PER_VARIABLE * self.variables.len() as u64
    }

    /// The index of `variable` in the task.
    pub(crate) fn slot(&self, variable: VarId) -> Option<usize> {
        self.variables.binary_search(&variable).ok()
    }
}
