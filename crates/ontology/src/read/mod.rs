//! Reads documents in each format into a knowledge base, and concepts that people type.

mod dialect;
mod error;
mod file;
mod format;
mod header;
mod horned;
mod imports;
mod manchester;
mod obo;
mod owl;
mod pieces;
mod rdf;
mod reader;
mod words;
mod xml;

pub use error::{DocumentName, ReadError};
pub use reader::{Document, MissingImports};
