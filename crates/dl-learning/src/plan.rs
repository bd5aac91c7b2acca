//! Which learner can work, by the table in Funk, Jung and Lutz's tutorial "Concept Learning in
//! Description Logics" (KR 2023).

use crate::background::Background;
use crate::language::Language;
use crate::profile::Profile;
use crate::settings::{Learner, Settings};

/// How a hypothesis is found to be too specific, or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// By membership questions about its frontier.
    Frontier,
    /// By equivalence questions.
    Equivalence,
    /// By membership questions about random individuals.
    Sampling,
}

impl Plan {
    /// The plan for these settings, or why there is none and what would work.
    pub fn choose(
        background: &Background,
        settings: &Settings,
        has_equivalence: bool,
    ) -> Result<Self, String> {
        if let Some(reason) = why_unlearnable(background) {
            return Err(reason.to_owned());
        }
        let has_frontiers = background.has_frontiers()
            || settings.is_exhaustive && background.has_large_frontiers();
        let has_samples = settings.guarantee.is_some();
        match settings.learner {
            Learner::Frontier if has_frontiers => Ok(Self::Frontier),
            Learner::Frontier => Err(without_frontiers(background, USE_ANOTHER_LEARNER)),
            _ if has_equivalence => Ok(Self::Equivalence),
            Learner::Guided if has_frontiers => Ok(Self::Frontier),
            _ if has_samples => Ok(Self::Sampling),
            _ if has_frontiers => Err(format!(
                "`product` needs counterexamples. {GET_COUNTEREXAMPLES}; or use `guided`"
            )),
            _ => Err(without_frontiers(background, GET_COUNTEREXAMPLES)),
        }
    }
}

const USE_ANOTHER_LEARNER: &str = "Use the learner `guided` or `product`, with counterexamples";
const GET_COUNTEREXAMPLES: &str = "Use an oracle that answers `Equivalence` questions too; or give \
    `epsilon`, so that samples of the knowledge base's individuals stand in";

impl Background {
    /// Whether frontiers are small, so that membership questions are enough.
    pub fn has_frontiers(&self) -> bool {
        match self.language {
            Language::EL | Language::ELI | Language::SymmetryFreeELI => {
                Profile::DLLite.allows(self.features)
            }
            Language::AcyclicCQ => Profile::None.allows(self.features),
            _ => false,
        }
    }

    /// Whether we can build frontiers, at an exponential cost.
    fn has_large_frontiers(&self) -> bool {
        self.language.is_tree()
            && Profile::DLLiteHorn.allows(self.features)
            && !self.features.mixed_conjunction
    }
}

/// Why no efficient learner is known, even with equivalence questions, and what would work.
fn why_unlearnable(background: &Background) -> Option<&'static str> {
    let Background { language, features, .. } = *background;
    // Without anonymous individuals, the facts that follow are a finite universal model.
    if !language.is_tree() && !features.successors {
        return None;
    }

    let is_horn = Profile::DLLiteHorn.allows(features);
    let is_el = Profile::EL.allows(features);
    if !is_horn && !is_el {
        return Some(
            "this is an ELI ontology, under which no learner is efficient, even with equivalence \
             questions. Set `axioms: EL` or `axioms: DLLiteHorn` to go without the axioms beyond \
             that",
        );
    }

    let is_horn_tree = is_horn && language.is_tree();
    if language.is_symmetry_free() && !is_horn_tree && features.has_role_axioms() {
        return Some(
            "symmetry-free targets are only known to be learnable without role inclusions and \
             chains. Use the language `EL`; or set `axioms: EL` to go without those",
        );
    }

    match language {
        Language::ELI if !is_horn => Some(
            "it is an open problem whether ELI concepts can be learned efficiently under an EL \
             ontology. Use the language `EL` or `SymmetryFreeELI`; or set `axioms: DLLiteHorn` to \
             go without the axioms beyond that",
        ),
        Language::CQ | Language::AcyclicCQ => Some(
            "it is an open problem whether conjunctive queries can be learned efficiently under an \
             EL or DL-Lite ontology. Use the language `SymmetryFreeChordalCQ`, `ELI` or `EL`; or \
             set `axioms: None`",
        ),
        Language::SymmetryFreeChordalCQ if !is_el => Some(
            "it is an open problem whether conjunctive queries can be learned efficiently under a \
             DL-Lite ontology. Use the language `ELI`; or set `axioms: EL` to go without the \
             axioms beyond that",
        ),
        _ => None,
    }
}

/// Why membership questions are not enough, and what would work besides the `remedy`.
fn without_frontiers(background: &Background, remedy: &str) -> String {
    match background.language {
        Language::CQ | Language::SymmetryFreeChordalCQ => format!(
            "membership questions alone cannot pin down a query with cycles. {remedy}; or use the \
             language `AcyclicCQ`, if every cycle passes through the answer"
        ),
        Language::AcyclicCQ => format!(
            "with membership questions alone, acyclic queries are only known to be learnable \
             without an ontology. {remedy}; or set `axioms: None`"
        ),
        _ => {
            let anyway = if background.has_large_frontiers() {
                "; or set `exhaustive: true` to ask them all"
            } else {
                ""
            };
            format!(
                "under an ontology beyond DL-Lite, no learner is efficient with membership \
                 questions alone: it can take exponentially many. {remedy}; or set \
                 `axioms: DLLite` to go without the other axioms{anyway}"
            )
        }
    }
}
