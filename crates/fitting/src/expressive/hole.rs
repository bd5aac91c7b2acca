//! A concept with one part left open.

use querent_ontology::Concept;

use super::space::Context;
use super::step::Step;
use crate::bits::{self, Bits};
use crate::enumeration::{Junction, Quantifier};

/// One operator on the way from the whole to the open part.
#[derive(Clone)]
pub enum Frame<'a> {
    Not(&'a Context),
    /// With the instances of the other operands.
    Join {
        junction: Junction,
        others: Bits,
    },
    Restrict(Quantifier, &'a Step),
}

impl Frame<'_> {
    /// `others` are needed for a join.
    pub fn around(&self, inner: Concept, others: &[Concept]) -> Concept {
        match self {
            Self::Not(_) => !inner,
            Self::Join { junction, .. } => junction.concept(others.iter().cloned().chain([inner])),
            Self::Restrict(quantifier, step) => quantifier.concept(step.role, inner),
        }
    }

    pub fn is_restriction(&self) -> bool {
        matches!(self, Self::Restrict(..))
    }
}

/// Whether the open part is an operand of such a join.
pub fn is_in_join(frames: &[Frame], wanted: Junction) -> bool {
    matches!(frames.last(), Some(Frame::Join { junction, .. }) if *junction == wanted)
}

/// Whether the whole gains instances when the open part does. Otherwise it loses them.
pub fn is_monotone(frames: &[Frame]) -> bool {
    let is_antitone = |frame: &&Frame| match frame {
        Frame::Not(_) => true,
        Frame::Join { .. } => false,
        Frame::Restrict(quantifier, _) => quantifier.is_antitone(),
    };
    frames.iter().filter(is_antitone).count() % 2 == 0
}

/// The instances of the whole, if the open part has these.
pub fn fill(frames: &[Frame], part: &[u64]) -> Bits {
    frames.iter().rfold(part.to_vec(), |inner, frame| match frame {
        Frame::Not(context) => bits::minus(&context.all, &inner),
        Frame::Join { junction, others } => junction.apply(others, &inner),
        Frame::Restrict(quantifier, step) => step.apply(*quantifier, &inner),
    })
}

/// What [`fill`] takes.
pub fn cost(frames: &[Frame]) -> usize {
    let cost = |frame: &Frame| match frame {
        Frame::Restrict(_, step) => step.cost(),
        _ => 1,
    };
    frames.iter().map(cost).sum::<usize>() + 1
}

/// The most paths that [`holds`] follows.
pub fn paths(frames: &[Frame]) -> usize {
    let degree = |frame: &Frame| match frame {
        Frame::Restrict(_, step) => step.degree as usize,
        _ => 1,
    };
    frames.iter().map(degree).fold(1, usize::saturating_mul)
}

/// One bit of [`fill`]. It looks at no more than it needs, but may look at a node many times.
pub fn holds(frames: &[Frame], part: &[u64], at: usize, visits: &mut usize) -> bool {
    *visits += 1;
    let Some((frame, inner)) = frames.split_first() else { return bits::has(part, at) };
    match frame {
        Frame::Not(_) => !holds(inner, part, at, visits),
        Frame::Join { junction: Junction::And, others } => {
            bits::has(others, at) && holds(inner, part, at, visits)
        }
        Frame::Join { junction: Junction::Or, others } => {
            bits::has(others, at) || holds(inner, part, at, visits)
        }
        Frame::Restrict(quantifier, step) => {
            quantifier.holds(step.from(at), |to| holds(inner, part, to, visits))
        }
    }
}
