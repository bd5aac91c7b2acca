//! One axiom or fact of a knowledge base, by its place there.

use crate::knowledge::KnowledgeBase;

/// An index into one of the lists of a [`KnowledgeBase`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Statement {
    Type(usize),
    Link(usize),
    Value(usize),
    Axiom(usize),
}

impl KnowledgeBase {
    /// All its facts, and then all its axioms.
    pub fn statements(&self) -> impl Iterator<Item = Statement> + use<> {
        let types = (0..self.types.len()).map(Statement::Type);
        let links = (0..self.links.len()).map(Statement::Link);
        let values = (0..self.values.len()).map(Statement::Value);
        types.chain(links).chain(values).chain((0..self.axioms.len()).map(Statement::Axiom))
    }
}
