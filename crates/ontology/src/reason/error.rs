//! Why reasoning ends without a result.

use crate::stop::Stopped;

/// Why there is no reasoner for a knowledge base.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReasonError {
    /// Reasoning was cancelled.
    #[error("stopped")]
    Stopped,
    /// The knowledge base has no model.
    #[error(transparent)]
    Inconsistent(#[from] Inconsistent),
}

/// A knowledge base that contradicts itself. The message names the individual and the clash.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the knowledge base is inconsistent: {0}")]
pub struct Inconsistent(pub String);

impl From<Stopped> for ReasonError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
