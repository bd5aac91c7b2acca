//! One type for the reports of all kinds of problem.

use serde::Serialize;

use crate::concepts::ConceptReport;
use crate::constraints::ConstraintsReport;
use crate::fitting::FitReport;

/// The result of a run. It serialises as the JSON that `--json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Report {
    Constraints(Box<ConstraintsReport>),
    Concept(Box<ConceptReport>),
    Fitting(Box<FitReport>),
}

impl Report {
    /// 0 if it finished, 1 if it failed, and 3 if it stopped with a partial result.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Constraints(report) => report.exit_code(),
            Self::Concept(report) => report.exit_code(),
            Self::Fitting(report) => report.exit_code(),
        }
    }

    /// What broke, if anything did.
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Constraints(report) => report.error.as_deref(),
            Self::Concept(report) => report.error.as_deref(),
            Self::Fitting(report) => report.error.as_deref(),
        }
    }
}
