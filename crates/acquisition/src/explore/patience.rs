//! How much checking a teacher can be asked to sit through.

use super::explorer::Goal;
use crate::Settings;
use crate::inquiry::Inquiry;

/// With no more assignments than this, a few dozen questions try nearly every pair of values.
const FEW_ASSIGNMENTS: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Patience {
    /// Whether each question counts: the teacher is a person, or takes questions as a person does.
    pub is_brief: bool,
    /// The whole solutions that a run closes with.
    pub probes: usize,
    /// The questions that try a learned rule once more.
    pub audits: usize,
}

impl Patience {
    pub fn of(inquiry: &Inquiry, settings: &Settings, goal: Goal) -> Self {
        let vocabulary = &inquiry.knowledge.problem.vocabulary;
        let sizes = vocabulary.variables().map(|variable| vocabulary.domain(variable).size());
        let is_small = sizes.fold(1, usize::saturating_mul) <= FEW_ASSIGNMENTS;
        let tires = inquiry.bounds || settings.is_person;
        match goal {
            _ if is_small && !tires => Self { is_brief: false, probes: 40, audits: 60 },
            Goal::Closing => Self { is_brief: true, probes: 8, audits: 2 },
            Goal::Everything if tires => Self { is_brief: true, probes: 8, audits: 2 },
            Goal::Everything => Self { is_brief: false, probes: 50, audits: 30 },
        }
    }
}
