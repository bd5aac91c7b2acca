//! What is written: variables, rules under headings, and wishes.

use querent_rules::{Rule, Wishes};
use querent_vocabulary::{Domain, Vocabulary};

/// Variables and constraints.
#[derive(Debug)]
pub struct Listing<'a> {
    /// The variables.
    pub vocabulary: &'a Vocabulary,
    /// One line for the top of the file.
    pub remark: &'a str,
    /// The constraints, by what they rest on.
    pub sections: Vec<Section<'a>>,
    /// Their cost is the objective. With none, any solution will do.
    pub wishes: &'a Wishes,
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

/// That of each variable of the array with this number.
pub fn domain_of(vocabulary: &Vocabulary, array: usize) -> &Domain {
    let first = vocabulary.arrays()[array].variables().next();
    vocabulary.domain(first.expect("an array has no axis of length 0"))
}
