//! How much checking a teacher can be asked to sit through.

use crate::inquiry::Inquiry;
use crate::settings::Settings;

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
    /// Ten questions, which a person will sit through.
    const BRIEF: Self = Self { is_brief: true, probes: 8, audits: 2 };
    /// For a model that has passed those once, at another size.
    const REVISING: Self = Self { probes: 6, ..Self::BRIEF };
    /// For a program.
    const THOROUGH: Self = Self { is_brief: false, probes: 50, audits: 30 };
    /// For a program and a problem so small that these nearly exhaust it.
    const EXHAUSTIVE: Self = Self { is_brief: false, probes: 40, audits: 60 };

    /// For a run with no language, or beyond one.
    pub fn for_learning(inquiry: &Inquiry, settings: &Settings) -> Self {
        let patience = Self::of(inquiry, settings, Self::THOROUGH);
        if patience.is_brief && inquiry.is_revision() { Self::REVISING } else { patience }
    }

    /// For the checks of a model that is complete in its language, which is seldom wrong.
    pub fn for_closing(inquiry: &Inquiry, settings: &Settings) -> Self {
        Self::of(inquiry, settings, Self::BRIEF)
    }

    fn of(inquiry: &Inquiry, settings: &Settings, usual: Self) -> Self {
        let vocabulary = &inquiry.problem.vocabulary;
        let sizes = vocabulary.variables().map(|variable| vocabulary.domain(variable).size());
        if inquiry.accepts.bounds || settings.is_person {
            Self::BRIEF
        } else if sizes.fold(1, usize::saturating_mul) <= FEW_ASSIGNMENTS {
            Self::EXHAUSTIVE
        } else {
            usual
        }
    }
}
