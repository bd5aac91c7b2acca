//! A concept with one part left open.

use querent_ontology::Concept;

use super::bits::{self, Bits};
use super::quantifier::{Quantifier, Step};
use super::space::Context;

/// One operator on the way from the whole to the open part.
#[derive(Clone)]
pub enum Frame<'a> {
    Not(&'a Context),
    /// With the instances of the other operands.
    Join {
        is_and: bool,
        others: Bits,
    },
    Restrict(Quantifier, &'a Step),
}

impl Frame<'_> {
    /// `others` are needed for a join.
    pub fn around(&self, inner: Concept, others: impl IntoIterator<Item = Concept>) -> Concept {
        match self {
            Self::Not(_) => !inner,
            Self::Join { is_and: true, .. } => Concept::and(others.into_iter().chain([inner])),
            Self::Join { .. } => Concept::or(others.into_iter().chain([inner])),
            Self::Restrict(quantifier, step) => quantifier.concept(step.role, inner),
        }
    }
}

/// The instances of the whole, if the open part has these.
pub fn fill(frames: &[Frame], part: &[u64]) -> Bits {
    frames.iter().rfold(part.to_vec(), |inner, frame| match frame {
        Frame::Not(context) => bits::minus(&context.all, &inner),
        Frame::Join { is_and: true, others } => bits::and(others, &inner),
        Frame::Join { others, .. } => bits::or(others, &inner),
        Frame::Restrict(quantifier, step) => quantifier.apply(step, &inner),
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

/// One bit of [`fill`]. It looks at no more than it needs, but may look at a node many times.
pub fn holds(frames: &[Frame], part: &[u64], at: usize, visits: &mut usize) -> bool {
    *visits += 1;
    let Some((frame, inner)) = frames.split_first() else { return bits::has(part, at) };
    match frame {
        Frame::Not(_) => !holds(inner, part, at, visits),
        Frame::Join { is_and, others } if bits::has(others, at) == *is_and => {
            holds(inner, part, at, visits)
        }
        Frame::Join { is_and, .. } => !is_and,
        Frame::Restrict(quantifier, step) => {
            quantifier.holds(step.from(at), |to| holds(inner, part, to, visits))
        }
    }
}
