//! What a concept has to contain and to avoid, and what follows from that for its parts.

use super::space::Context;
use super::step::Step;
use crate::bits::{self, Bits};
use crate::enumeration::{Junction, Quantifier};

/// The nodes of a context that are in neither set may go either way.
#[derive(Clone)]
pub struct Demand {
    pub inside: Bits,
    pub outside: Bits,
}

impl Demand {
    #[inline]
    pub fn is_met_by(&self, instances: &[u64]) -> bool {
        bits::is_subset(&self.inside, instances) && bits::are_disjoint(&self.outside, instances)
    }

    /// What follows for the operand of a negation.
    pub fn opposite(&self) -> Self {
        Self { inside: self.outside.clone(), outside: self.inside.clone() }
    }

    /// The nodes that the operands of a join can share out. Each has to get all the others right.
    pub fn shared_out(&self, junction: Junction) -> &Bits {
        match junction {
            Junction::And => &self.outside,
            Junction::Or => &self.inside,
        }
    }

    /// Those of [`Self::shared_out`] that `operand` leaves to the rest. `None` if it cannot be an operand.
    #[inline]
    pub fn left_by(&self, junction: Junction, operand: &[u64]) -> Option<Bits> {
        match junction {
            Junction::And if bits::is_subset(&self.inside, operand) => {
                Some(bits::and(&self.outside, operand))
            }
            Junction::Or if bits::are_disjoint(&self.outside, operand) => {
                Some(bits::minus(&self.inside, operand))
            }
            _ => None,
        }
    }

    /// What follows for the rest of a join, if one operand has `left` these nodes to it.
    pub fn for_the_rest(&self, junction: Junction, left: Bits) -> Self {
        match junction {
            Junction::And => Self { inside: self.inside.clone(), outside: left },
            Junction::Or => Self { inside: left, outside: self.outside.clone() },
        }
    }

    /// What follows for the filler of a restriction. `None` if no filler will do.
    pub fn through(&self, quantifier: Quantifier, step: &Step, onward: &Context) -> Option<Self> {
        let mut must_reach = &self.inside;
        let mut must_miss = &self.outside;
        if quantifier.is_negated {
            std::mem::swap(&mut must_reach, &mut must_miss);
        }

        let mut uncounted = bits::empty(onward.nodes.len());
        if quantifier.least == 1 {
            for &to in bits::ones(must_miss).flat_map(|at| step.from(at)) {
                bits::insert(&mut uncounted, to as usize);
            }
        }
        let mut counted = bits::empty(onward.nodes.len());
        for at in bits::ones(must_reach) {
            let open = step.from(at).iter().filter(|&&to| !bits::has(&uncounted, to as usize));
            let to_spare = open.clone().count().checked_sub(quantifier.least as usize)?;
            if to_spare == 0 {
                for &to in open {
                    bits::insert(&mut counted, to as usize);
                }
            }
        }

        if quantifier.counts_others {
            Some(Self { inside: uncounted, outside: counted })
        } else {
            Some(Self { inside: counted, outside: uncounted })
        }
    }
}
