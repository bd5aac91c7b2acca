//! Cuts a document in functional or Manchester syntax into smaller ones. horned-owl's parse tree
//! takes a hundred times the room of the text, and its parser cannot be cancelled, so a large
//! document is parsed a piece at a time.

use itertools::Itertools;

use super::words::words;
use crate::stop::{Poller, Stopped};

/// The bytes in a piece, roughly. Its parse tree then takes some megabytes.
const PIECE_BYTES: usize = 1 << 17;
/// Each piece repeats the head, so it is at least this many times as long.
const PIECE_PER_HEAD: usize = 8;

/// A document in pieces, each of which starts with a statement.
pub struct Pieces<'a> {
    text: &'a str,
    /// Of each piece.
    starts: Vec<usize>,
    /// What a piece needs before it, unless it is the first.
    head: String,
    /// What a piece needs after it, unless it is the last.
    tail: String,
}

/// A piece as a document of its own.
pub struct Piece {
    pub text: String,
    /// What to add to an offset in it, to get the one in the whole.
    pub shift: isize,
}

impl<'a> Pieces<'a> {
    pub fn functional(text: &'a str, poller: &mut Poller) -> Result<Self, Stopped> {
        let mut prefixes = None;
        let mut depth = 0;
        let mut axiom_ends = Vec::new();
        for word in words(text) {
            poller.tick()?;
            match word.text {
                "Ontology" if prefixes.is_none() => prefixes = Some(&text[..word.start]),
                _ if prefixes.is_none() => {}
                "(" => depth += 1,
                ")" => {
                    depth -= 1;
                    if depth == 1 {
                        axiom_ends.push(word.end());
                    }
                }
                _ => {}
            }
        }
        let head = format!("{}Ontology(", prefixes.unwrap_or_default());
        Ok(Self::new(text, axiom_ends, head, ")".into()))
    }

    /// Each piece declares all data properties and datatypes, since they decide how a restriction
    /// is read.
    pub fn manchester(text: &'a str, poller: &mut Poller) -> Result<Self, Stopped> {
        let mut prefixes = None;
        let mut declarations = String::new();
        let mut frame_starts = Vec::new();
        for (word, next) in words(text).tuple_windows() {
            poller.tick()?;
            // A name may follow its keyword without a space.
            let keyword = word.text.split_inclusive(':').next().unwrap_or_default();
            if ["DataProperty:", "Datatype:"]
                .iter()
                .any(|frame| frame.eq_ignore_ascii_case(keyword))
            {
                let name = if keyword == word.text { next } else { word };
                declarations.extend([&text[word.start..name.end()], "\n"]);
            } else if word.text == "Ontology:" {
                prefixes.get_or_insert(&text[..word.start]);
            } else if prefixes.is_some() && matches!(word.text, "Class:" | "Individual:") {
                frame_starts.push(word.start);
            }
        }
        let head = [prefixes.unwrap_or_default(), &declarations].concat();
        Ok(Self::new(text, frame_starts, head, declarations))
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn piece(&self, index: usize) -> Piece {
        let start = self.starts[index];
        let head = if index == 0 { "" } else { &self.head };
        let text = match self.starts.get(index + 1) {
            Some(&end) => [head, &self.text[start..end], &self.tail].concat(),
            None => [head, &self.text[start..]].concat(),
        };
        Piece { text, shift: start as isize - head.len() as isize }
    }

    /// Cuts at the first of `breaks` after each multiple of the size.
    fn new(text: &'a str, breaks: Vec<usize>, head: String, tail: String) -> Self {
        let size = PIECE_BYTES.max(PIECE_PER_HEAD * head.len());
        let starts = [0].into_iter().chain(breaks).dedup_by(|a, b| a / size == b / size).collect();
        Self { text, starts, head, tail }
    }
}
