//! Variables and text, as XCSP3 has them.

use itertools::Itertools;
use querent_vocabulary::{VarId, Vocabulary};

use crate::identifiers::Identifiers;
use crate::spelling::one_line;

/// Such as `x[0][2]`.
pub fn reference(vocabulary: &Vocabulary, names: &Identifiers, variable: VarId) -> String {
    let indices = vocabulary.indices(variable).iter().map(|index| format!("[{index}]")).join("");
    format!("{}{indices}", names.arrays[vocabulary.array_of(variable)])
}

/// For an attribute. That may be inside a comment, which two hyphens would end.
pub fn escaped(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace("--", "&#45;&#45;")
}
