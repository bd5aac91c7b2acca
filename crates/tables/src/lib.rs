//! Facts and examples from the columns of tables.
//!
//! The other documents are read first, since a cell may name anything that they have. Then `mapping`
//! settles what each column is, and `facts` states the cells in Turtle, with the IRIs that `lexicon`
//! finds or makes. So a plugin, which reads files, can be given the same facts.

mod error;
mod examples;
mod facts;
mod knowledge;
mod lexicon;
mod mapping;
mod turtle;

pub use error::Error;
pub use examples::{Listed, withhold};
pub use knowledge::{Read, as_table, read};
