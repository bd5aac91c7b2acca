//! Reads documents in each format into a knowledge base, and concepts that people type.

mod catalog;
mod dialect;
mod edits;
mod endings;
mod error;
mod file;
mod format;
mod frames;
mod gaf;
mod graphs;
mod header;
mod horned;
mod imports;
mod json;
mod lookup;
mod manchester;
mod obo;
mod owl;
mod pieces;
mod rdf;
mod reader;
mod source;
mod words;
mod xml;

pub use endings::{ENDINGS, is_document};
pub use error::{DocumentName, ReadError};
pub use reader::{Document, MissingImports};
