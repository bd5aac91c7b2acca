//! Looks for further solutions by swapping two values, or two slices of the arrays.
//!
//! Where solutions lie far apart, no small change leads from one to the next, but such swaps often
//! do: two nurses trade all their shifts, or two rows trade places.

use querent_oracle::Answer;
use querent_solver::Random;
use querent_vocabulary::{Assignment, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Guided;
use crate::Problem;
use crate::inquiry::Stop;
use crate::knowledge::Status;

/// A kind of swap starts with this credit. A "no" takes one, and a "yes" gives two back.
const CREDIT: usize = 6;
/// A kind of swap is used up when this many in a row have nothing to tell.
const IDLE: usize = 20;

#[derive(Clone, Copy)]
enum Swap {
    Values,
    Slices { array: usize, axis: usize },
}

impl Guided<'_, '_> {
    pub(super) fn try_symmetries(&mut self) -> Result<(), Stop> {
        let Problem { vocabulary, known, solutions, .. } = self.inquiry.knowledge.problem;
        let axes = vocabulary.arrays().iter().enumerate().flat_map(|(array, it)| {
            (0..it.declaration.shape.len()).map(move |axis| Swap::Slices { array, axis })
        });
        let mut swaps: Vec<_> =
            [Swap::Values].into_iter().chain(axes).map(|swap| (swap, CREDIT, IDLE)).collect();
        let mut bases: Vec<_> = solutions
            .iter()
            .filter(|solution| solution.len() == vocabulary.len())
            .cloned()
            .collect();
        while !swaps.is_empty() && !bases.is_empty() {
            for (swap, credit, patience) in &mut swaps {
                let base = &bases[self.inquiry.random.random_range(bases.len() / 2..bases.len())];
                let question = swap.apply(vocabulary, base, &mut self.inquiry.random);
                let knowledge = &self.inquiry.knowledge;
                let touched = if question.suits(vocabulary) && known.admits(vocabulary, &question) {
                    knowledge.touched(&question)
                } else {
                    Vec::new()
                };
                let is_open = !touched.is_empty()
                    && touched.iter().all(|&spot| knowledge.status(spot) == Status::Open);
                if !is_open
                    || knowledge.suspects_already(&question)
                    || self.inquiry.has_asked(&question)
                {
                    *patience -= 1;
                    continue;
                }
                self.consult(&question)?;
                let is_solution = self.inquiry.ask(&question)? == Answer::Yes;
                (*credit, *patience) =
                    (if is_solution { CREDIT.min(*credit + 2) } else { *credit - 1 }, IDLE);
                bases.extend(is_solution.then_some(question));
            }
            swaps.retain(|&(_, credit, patience)| credit > 0 && patience > 0);
        }
        Ok(())
    }
}

impl Swap {
    /// `base` is complete. The result may have values outside their domains.
    fn apply(self, vocabulary: &Vocabulary, base: &Assignment, random: &mut Random) -> Assignment {
        let swapped = |it, [x, y]: [i64; 2]| {
            if it == x {
                y
            } else if it == y {
                x
            } else {
                it
            }
        };
        let pairs = base.pairs().iter().copied();
        match self {
            Self::Values => {
                let &(variable, value) = base.pairs().choose(random).expect("there are variables");
                let values = [
                    value,
                    *vocabulary.domain(variable).values().choose(random).expect("there are values"),
                ];
                let is_alike =
                    |other| vocabulary.domain_id(other) == vocabulary.domain_id(variable);
                pairs
                    .map(|(other, value)| {
                        (other, if is_alike(other) { swapped(value, values) } else { value })
                    })
                    .collect()
            }
            Self::Slices { array, axis } => {
                let length = vocabulary.arrays()[array].declaration.shape[axis] as i64;
                let slices = [(); 2].map(|()| random.random_range(0..length));
                let moved = |variable: VarId| {
                    let mut indices = vocabulary.indices(variable).to_vec();
                    indices[axis] = swapped(indices[axis] as i64, slices) as usize;
                    vocabulary.arrays()[array].element(&indices)
                };
                pairs
                    .map(|(variable, value)| {
                        (
                            if vocabulary.array_of(variable) == array {
                                moved(variable)
                            } else {
                                variable
                            },
                            value,
                        )
                    })
                    .collect()
            }
        }
    }
}
