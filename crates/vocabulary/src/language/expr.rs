//! Expressions with no loops or slices left in them.

use itertools::Itertools;

use super::operator::{Binary, Unary};
use crate::Value;

/// A number, a label or a condition.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    /// A letter of a relation, a place in a scope or a variable's id, as the context has it.
    Slot(u32),
    Number(Value),
    Label(Value),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// From `sum` and `count`. Flat, so that a long sum is not a deep tree.
    Sum(Vec<Expr>),
}

impl Expr {
    /// `left operator right`
    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    /// Visits this expression and all its parts, from left to right.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::Slot(_) | Self::Number(_) | Self::Label(_) => {}
            Self::Unary(_, inner) => inner.walk(visit),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Sum(terms) => {
                for term in terms {
                    term.walk(visit);
                }
            }
        }
    }

    /// The distinct slots, in the order in which they appear.
    pub fn slots(&self) -> Vec<u32> {
        let mut slots = Vec::new();
        self.walk(&mut |part| {
            if let Self::Slot(slot) = part {
                slots.push(*slot);
            }
        });
        slots.into_iter().unique().collect()
    }

    /// With other slots.
    pub fn rename(&self, new: &impl Fn(u32) -> u32) -> Self {
        self.rebuild(&|part| if let Self::Slot(slot) = part { Self::Slot(new(slot)) } else { part })
    }

    /// The same with `slots[i]` renamed to `i`.
    pub fn over(&self, slots: &[u32]) -> Self {
        self.rename(&|slot| slots.iter().take_while(|&&other| other != slot).count() as u32)
    }

    /// A form that expressions share if they differ only in the order of operands.
    pub fn canonical(&self) -> Self {
        use Binary::*;
        let ordered = |operator, left: Box<Self>, right: Box<Self>| {
            if left <= right {
                Self::Binary(operator, left, right)
            } else {
                Self::Binary(operator, right, left)
            }
        };
        self.rebuild(&|part| match part {
            Self::Binary(Greater, left, right) => Self::Binary(Less, right, left),
            Self::Binary(AtLeast, left, right) => Self::Binary(AtMost, right, left),
            Self::Binary(
                operator @ (Equal | NotEqual | Add | Multiply | Min | Max),
                left,
                right,
            ) => ordered(operator, left, right),
            Self::Unary(Unary::Abs, inner) => match *inner {
                Self::Binary(Subtract, left, right) => {
                    Self::Unary(Unary::Abs, ordered(Subtract, left, right).into())
                }
                other => Self::Unary(Unary::Abs, other.into()),
            },
            other => other,
        })
    }

    /// Applies `change` to every part, from the leaves up.
    pub fn rebuild(&self, change: &impl Fn(Self) -> Self) -> Self {
        change(match self {
            Self::Unary(operator, inner) => Self::Unary(*operator, inner.rebuild(change).into()),
            Self::Binary(operator, left, right) => {
                Self::binary(*operator, left.rebuild(change), right.rebuild(change))
            }
            Self::Sum(terms) => Self::Sum(terms.iter().map(|term| term.rebuild(change)).collect()),
            leaf => leaf.clone(),
        })
    }
}
