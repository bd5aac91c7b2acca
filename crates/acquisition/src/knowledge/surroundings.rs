//! All that decides whether a cell has a tuple that can be asked. Scopes that agree in it share a proof that there is none.

use std::sync::Arc;

use querent_vocabulary::{BitSet, Cell};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Surroundings {
    pub kind: usize,
    pub cell: Cell,
    pub inner: Vec<InnerScope>,
}

/// A scope on some of the variables of another.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct InnerScope {
    /// A bit for each place of the outer scope that it has.
    pub places: u8,
    pub kind: usize,
    /// The cells that the tuple has to keep clear of.
    pub avoided: Arc<BitSet>,
}
