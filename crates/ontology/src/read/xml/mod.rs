//! What the XML parsers that we use leave undone: declared encodings, the entities of a DOCTYPE,
//! `xml:base`, and noticing that a file is cut off.

mod content;
mod entities;
mod prolog;

pub use content::{Checked, Vocabulary, checked, next_event, plain};
pub use prolog::{Root, declared_encoding, root};
