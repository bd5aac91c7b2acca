//! What both readers return.

use querent_vocabulary::Assignment;

/// A solution that has been read, and not yet checked.
pub struct Found {
    /// Where its row or its grid starts in the text.
    pub offset: usize,
    pub solution: Assignment,
}
