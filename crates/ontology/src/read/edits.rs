//! Rewrites parts of a document for a parser, and puts its mistakes back in their places.

use std::borrow::Cow;
use std::ops::Range;

use querent_settings::Mistake;

use super::error::ParseError;

/// A document that is being rewritten, from its start to its end.
pub struct Edits<'a> {
    original: &'a str,
    /// Up to the end of the last replacement.
    text: String,
    replacements: Vec<Replacement>,
}

/// A document that has been rewritten.
pub struct Edited<'a> {
    pub text: Cow<'a, str>,
    replacements: Vec<Replacement>,
}

struct Replacement {
    old: Range<usize>,
    new: Range<usize>,
}

impl<'a> Edits<'a> {
    pub fn new(original: &'a str) -> Self {
        Self { original, text: String::new(), replacements: Vec::new() }
    }

    /// `old` has to lie after all that has been replaced.
    pub fn replace(&mut self, old: Range<usize>, text: &str) {
        self.text.push_str(&self.original[self.done()..old.start]);
        let start = self.text.len();
        self.text.push_str(text);
        self.replacements.push(Replacement { old, new: start..self.text.len() });
    }

    /// It copies nothing if only the start was taken away.
    pub fn finish(self) -> Edited<'a> {
        let rest = &self.original[self.done()..];
        let text = if self.text.is_empty() { rest.into() } else { Cow::from(self.text + rest) };
        Edited { text, replacements: self.replacements }
    }

    fn done(&self) -> usize {
        self.replacements.last().map_or(0, |last| last.old.end)
    }
}

impl Edited<'_> {
    /// An error in the new text, as one in the original.
    pub fn placed(&self, error: impl Into<ParseError>) -> ParseError {
        match error.into() {
            ParseError::Mistake(Mistake { offset, message }) => {
                Mistake::new(self.original_offset(offset), message).into()
            }
            ParseError::Stopped => ParseError::Stopped,
        }
    }

    fn original_offset(&self, offset: usize) -> usize {
        match self.replacements.iter().rfind(|replacement| replacement.new.start <= offset) {
            Some(Replacement { old, new }) if offset < new.end => old.start,
            Some(Replacement { old, new }) => old.end + (offset - new.end),
            None => offset,
        }
    }
}
