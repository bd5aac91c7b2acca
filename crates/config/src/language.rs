//! The languages of a concept that is learned by asking.

use querent_dl_learning::Language as Exact;
use querent_fitting::Language as Fitted;
use serde::{Deserialize, Serialize};

/// What the target is built from. `EL` and `ELI` suit both ways of asking. The queries are taught by
/// invented instances, and the other [languages of `fit`](querent_fitting::Language) by labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum ConceptLanguage {
    #[default]
    EL,
    ELI,
    ELU,
    ALC,
    ALCI,
    ALCQ,
    ALCQI,
    CQ,
    AcyclicCQ,
    SymmetryFreeELI,
    SymmetryFreeChordalCQ,
}

impl ConceptLanguage {
    /// If invented instances can teach it.
    pub fn for_instances(self) -> Option<Exact> {
        match self {
            Self::EL => Some(Exact::EL),
            Self::ELI => Some(Exact::ELI),
            Self::CQ => Some(Exact::CQ),
            Self::AcyclicCQ => Some(Exact::AcyclicCQ),
            Self::SymmetryFreeELI => Some(Exact::SymmetryFreeELI),
            Self::SymmetryFreeChordalCQ => Some(Exact::SymmetryFreeChordalCQ),
            Self::ELU | Self::ALC | Self::ALCI | Self::ALCQ | Self::ALCQI => None,
        }
    }

    /// If labels can teach it.
    pub fn for_labels(self) -> Option<Fitted> {
        match self {
            Self::EL => Some(Fitted::EL),
            Self::ELI => Some(Fitted::ELI),
            Self::ELU => Some(Fitted::ELU),
            Self::ALC => Some(Fitted::ALC),
            Self::ALCI => Some(Fitted::ALCI),
            Self::ALCQ => Some(Fitted::ALCQ),
            Self::ALCQI => Some(Fitted::ALCQI),
            Self::CQ | Self::AcyclicCQ | Self::SymmetryFreeELI | Self::SymmetryFreeChordalCQ => {
                None
            }
        }
    }

    /// Whether its targets are class expressions.
    pub fn is_tree(self) -> bool {
        self.for_instances().is_none_or(Exact::is_tree)
    }
}
