//! Which learner can work, by the table in Funk, Jung and Lutz's tutorial "Concept Learning in
//! Description Logics" (KR 2023).

use crate::{Background, Language, Learner, Profile, Settings};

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
        let has_frontiers = background.has_frontiers()
            || settings.is_exhaustive && background.has_large_frontiers();
        let needs_frontiers = settings.learner == Learner::Frontier;
        check_language(background)?;
        match (has_equivalence, settings.guarantee.is_some()) {
            _ if needs_frontiers && has_frontiers => Ok(Self::Frontier),
            (true, _) if !needs_frontiers => Ok(Self::Equivalence),
            _ if has_frontiers && settings.learner == Learner::Guided => Ok(Self::Frontier),
            (_, true) if !needs_frontiers => Ok(Self::Sampling),
            _ if has_frontiers => {
                Err(format!("`product` needs counterexamples. {COUNTEREXAMPLES}; or use `guided`"))
            }
            _ => Err(without_frontiers(background, needs_frontiers)),
        }
    }
}

const COUNTEREXAMPLES: &str = "Use an oracle that answers `Equivalence` questions too; or give `epsilon`, so that samples \
    of the knowledge base's individuals stand in";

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

fn check_language(background: &Background) -> Result<(), String> {
    let Background { language, features, .. } = *background;
    let [is_horn, is_el] =
        [Profile::DLLiteHorn, Profile::EL].map(|profile| profile.allows(features));
    let is_horn_tree = is_horn && language.is_tree();
    Err(match language {
        // Without anonymous individuals, the facts that follow are a finite universal model.
        Language::CQ | Language::AcyclicCQ | Language::SymmetryFreeChordalCQ if !features.successors => return Ok(()),
        _ if !is_horn && !is_el => {
            "this is an ELI ontology, under which no learner is efficient, even with equivalence questions. \
             Set `axioms: EL` or `axioms: DLLiteHorn` to go without the axioms beyond that"
        }
        _ if language.is_symmetry_free() && !is_horn_tree && (features.chains || features.role_inclusions) => {
            "symmetry-free targets are only known to be learnable without role inclusions and chains. Use the \
             language `EL`; or set `axioms: EL` to go without those"
        }
        Language::ELI if !is_horn => {
            "it is an open problem whether ELI concepts can be learned efficiently under an EL ontology. Use the \
             language `EL` or `SymmetryFreeELI`; or set `axioms: DLLiteHorn` to go without the axioms beyond that"
        }
        Language::CQ | Language::AcyclicCQ => {
            "it is an open problem whether conjunctive queries can be learned efficiently under an EL or DL-Lite \
             ontology. Use the language `SymmetryFreeChordalCQ`, `ELI` or `EL`; or set `axioms: None`"
        }
        Language::SymmetryFreeChordalCQ if !is_el => {
            "it is an open problem whether conjunctive queries can be learned efficiently under a DL-Lite \
             ontology. Use the language `ELI`; or set `axioms: EL` to go without the axioms beyond that"
        }
        _ => return Ok(()),
    }
    .to_owned())
}

fn without_frontiers(background: &Background, needs_frontiers: bool) -> String {
    let remedy = if needs_frontiers {
        "Use the learner `guided` or `product`, with counterexamples"
    } else {
        COUNTEREXAMPLES
    };
    match background.language {
        Language::CQ | Language::SymmetryFreeChordalCQ => format!(
            "membership questions alone cannot pin down a query with cycles. {remedy}; or use the language \
             `AcyclicCQ`, if every cycle passes through the answer"
        ),
        Language::AcyclicCQ => format!(
            "with membership questions alone, acyclic queries are only known to be learnable without an ontology. \
             {remedy}; or set `axioms: None`"
        ),
        _ => {
            let anyway = match background.has_large_frontiers() {
                true => "; or set `exhaustive: true` to ask them all",
                false => "",
            };
            format!(
                "under an ontology beyond DL-Lite, no learner is efficient with membership questions alone: it can take \
                 exponentially many. {remedy}; or set `axioms: DLLite` to go without the other axioms{anyway}"
            )
        }
    }
}
