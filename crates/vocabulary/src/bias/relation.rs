//! The relations of the language.

use crate::language::Expr;
use crate::{Scope, Value};

/// A relation of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelationId(pub u32);

impl RelationId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A condition on the letters `a` to `d`.
#[derive(Clone, Debug)]
pub struct Relation {
    pub(super) text: String,
    pub(super) expr: Expr,
}

impl Relation {
    /// As it is spelled in the language.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The numbers that occur in it.
    pub fn constants(&self) -> Vec<Value> {
        let mut constants = Vec::new();
        self.expr.walk(&mut |part| {
            if let Expr::Number(number) = part {
                constants.push(*number);
            }
        });
        constants
    }
}

/// A relation on particular variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    /// The variables, in the order of the relation's letters.
    pub scope: Scope,
    /// The relation.
    pub relation: RelationId,
}
