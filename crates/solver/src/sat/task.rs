//! A whole task, for SAT.

use itertools::Itertools;
use querent_vocabulary::{Restriction, cover_by_cliques};

use super::prover::Prover;
use crate::Task;

impl<'a> Prover<'a> {
    /// Encodes `task`.
    pub fn new(task: &Task<'a>) -> Self {
        let mut prover = Self::unconstrained(task.vocabulary, &task.variables);
        let always = prover.always();
        for restriction in &task.restrictions {
            prover.require_if(always, restriction);
        }
        for sum in &task.sums {
            prover.require_sum_if(always, sum);
        }
        for bound in &task.bounds {
            prover.require_bound_if(always, bound);
        }
        prover.note_permutations(&task.restrictions);
        prover
    }

    /// Where as many variables as values all differ, each value occurs. That follows, but only by
    /// a pigeonhole argument, which SAT cannot make in reasonable time.
    fn note_permutations(&mut self, restrictions: &[Restriction]) {
        let differing = restrictions.iter().filter(|it| it.keeps_apart(self.vocabulary));
        let edges = differing.map(|it| [it.scope[0], it.scope[1]]).collect_vec();
        for clique in cover_by_cliques(&edges, &[]) {
            let values = self.vocabulary.domain(clique[0]).size();
            if clique.len() < values {
                continue;
            }
            for position in 0..values {
                let holders = clique.iter().map(|variable| self.has[variable.index()][position]);
                self.formula.require_any(holders);
            }
            if clique.len() > values {
                self.require_any([]);
            }
        }
    }
}
