//! What the reader of each format is given.

use crate::names::Base;
use crate::stop::Stop;

/// A document that is being read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// It keeps its blank nodes apart from those of the others.
    pub number: usize,
    pub base: &'a Base,
    pub stop: &'a Stop,
}
