//! Gives a task to one solver after another, the cheapest first.

use querent_vocabulary::{Assignment, Restriction, VarId};

use crate::search::Search;
use crate::{Outcome, Prover, Random, Repair, Task};

// What makes a short try with SAT. These are tuned: they only decide when `decide` gives up.

/// The most tuples to encode.
const QUICK_TUPLES: usize = 300_000;
/// A weight in a sum counts as so many tuples, since adding takes many clauses.
const TUPLES_PER_WEIGHT: usize = 50;
const QUICK_CONFLICTS: u32 = 500;

/// Enough to mend a month's roster from a random start.
const REPAIR_STEPS_PER_VARIABLE: usize = 200;

impl Task<'_> {
    /// Tries up to `nodes` values. It prefers those closest to `near`, and otherwise random ones.
    pub fn search(&self, nodes: u64, near: Option<&Assignment>, random: &mut Random) -> Outcome {
        Search::new(self, near).run(nodes, random)
    }

    /// A short search, and then a short try with SAT if the task is small enough to encode at once.
    pub fn decide(&self, random: &mut Random) -> Outcome {
        let outcome = self.search(self.short_search(), None, random);
        if outcome != Outcome::GaveUp || self.encoding_size() > QUICK_TUPLES {
            return outcome;
        }
        Prover::new(self).solve(&[], QUICK_CONFLICTS)
    }

    /// A solution, from whichever solver finds one first: search, then repair, then SAT for up to
    /// so many `conflicts`.
    pub fn solve(&self, conflicts: u32, random: &mut Random) -> Outcome {
        let outcome = self.search(self.short_search(), None, random);
        if outcome != Outcome::GaveUp {
            return outcome;
        }
        match self.repair(random, || false) {
            Some(solution) => Outcome::Found(solution),
            None => Prover::new(self).solve(&[], conflicts),
        }
    }

    /// A solution by local search from a random start, unless `stop` becomes true first.
    pub fn repair(&self, random: &mut Random, stop: impl Fn() -> bool) -> Option<Assignment> {
        let mut repair = Repair::new(self.vocabulary);
        repair.scramble(&self.variables, random);
        for restriction in &self.restrictions {
            repair.require(restriction);
        }
        for sum in &self.sums {
            repair.require(&**sum);
        }
        for bound in &self.bounds {
            repair.require(bound);
        }
        let steps = REPAIR_STEPS_PER_VARIABLE * self.variables.len();
        let is_mended = repair.mend_until(steps, random, stop);
        is_mended.then(|| repair.assignment())
    }

    /// In tuples.
    fn encoding_size(&self) -> usize {
        let size = |variable: &VarId| self.vocabulary.domain(*variable).size();
        let tuples = |it: &Restriction| it.scope.iter().map(size).product::<usize>();
        let tables: usize = self.restrictions.iter().map(tuples).sum();
        let terms = self.sums.iter().flat_map(|sum| &sum.terms);
        let weights: usize = terms.map(|term| term.weights.len()).sum();
        let values: usize = self.variables.iter().map(size).sum();
        tables + TUPLES_PER_WEIGHT * weights + values
    }
}
