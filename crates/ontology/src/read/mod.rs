//! Reads documents in each format into a knowledge base, and concepts that people type.

mod catalog;
mod dialect;
mod edits;
mod error;
mod file;
mod format;
mod frames;
mod header;
mod horned;
mod imports;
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

pub use error::{DocumentName, ReadError};
pub use reader::{Document, MissingImports};
