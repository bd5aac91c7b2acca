//! What is written: variables, and rules under headings.

use querent_rules::Rule;
use querent_vocabulary::{Array, Domain, Vocabulary};

/// Variables and constraints.
#[derive(Debug)]
pub struct Listing<'a> {
    /// The variables.
    pub vocabulary: &'a Vocabulary,
    /// One line for the top of the file.
    pub remark: &'a str,
    /// The constraints, by what they rest on.
    pub sections: Vec<Section<'a>>,
}

/// Constraints under a heading.
#[derive(Debug)]
pub struct Section<'a> {
    /// One line.
    pub title: &'a str,
    /// Otherwise they are written as comments.
    pub is_active: bool,
    /// The rules.
    pub rules: &'a [Rule],
}

impl Listing<'_> {
    pub(crate) fn filled_sections(&self) -> impl Iterator<Item = &Section<'_>> {
        self.sections.iter().filter(|section| !section.rules.is_empty())
    }
}

/// That of each of the array's variables.
pub fn domain_of<'a>(vocabulary: &'a Vocabulary, array: &Array) -> &'a Domain {
    vocabulary.domain(array.variables().next().expect("an array has no axis of length 0"))
}
