//! Class expressions: what axioms are made of, and what is learned.

use std::ops::Not;

use crate::names::{ClassId, IndividualId, PropertyId, RoleId};
use crate::value::Test;

/// The deepest nesting of class expressions that is read. It bounds every recursion over them.
pub const NESTING: usize = 100;

/// An object property, or its inverse. `!` turns it around.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role(pub(crate) u32);

impl Role {
    /// The property.
    pub fn id(self) -> RoleId {
        RoleId(self.0 / 2)
    }

    /// Whether it runs against the property.
    pub fn is_inverse(self) -> bool {
        self.0 % 2 == 1
    }

    /// The edge with this role between two ends, turned to run in the direction of the property.
    pub fn forwards<T>(self, from: T, to: T) -> (T, Self, T) {
        if self.is_inverse() { (to, !self, from) } else { (from, self, to) }
    }

    /// A number below twice the number of properties.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<RoleId> for Role {
    fn from(id: RoleId) -> Self {
        Self(id.0 * 2)
    }
}

impl Not for Role {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// An OWL class expression.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Concept {
    /// ⊤
    Top,
    /// ⊥
    Bottom,
    /// A named class.
    Class(ClassId),
    /// ¬C
    Not(Box<Concept>),
    /// Has a value that passes a test.
    Data(PropertyId, Test),
    /// ∃r.C
    Some(Role, Box<Concept>),
    /// ∀r.C
    Only(Role, Box<Concept>),
    /// ≥n r.C
    AtLeast(u32, Role, Box<Concept>),
    /// ≤n r.C
    AtMost(u32, Role, Box<Concept>),
    /// C ⊓ D
    And(Vec<Concept>),
    /// C ⊔ D
    Or(Vec<Concept>),
    /// {a}
    Individual(IndividualId),
    /// ∃r.Self
    HasSelf(Role),
    /// An expression that is not looked into, by the name of its kind. No two are the same.
    Opaque(&'static str),
}

impl Concept {
    /// The conjunction of `parts`, flattened.
    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(|part| match part {
            Self::And(parts) => parts,
            Self::Top => Vec::new(),
            other => vec![other],
        });
        Self::joined(parts.collect(), Self::Top, Self::And)
    }

    /// The disjunction of `parts`, flattened.
    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(|part| match part {
            Self::Or(parts) => parts,
            Self::Bottom => Vec::new(),
            other => vec![other],
        });
        Self::joined(parts.collect(), Self::Bottom, Self::Or)
    }

    /// ∃role.filler
    pub fn some(role: impl Into<Role>, filler: Self) -> Self {
        Self::Some(role.into(), filler.into())
    }

    /// ∀role.filler
    pub fn only(role: impl Into<Role>, filler: Self) -> Self {
        Self::Only(role.into(), filler.into())
    }

    /// ≥count role.filler, in its simplest form.
    pub fn at_least(count: u32, role: Role, filler: Self) -> Self {
        match count {
            0 => Self::Top,
            1 => Self::some(role, filler),
            _ => Self::AtLeast(count, role, filler.into()),
        }
    }

    /// =count role.filler
    pub fn exactly(count: u32, role: Role, filler: Self) -> Self {
        Self::and([
            Self::at_least(count, role, filler.clone()),
            Self::AtMost(count, role, filler.into()),
        ])
    }

    /// A restriction on a data property, which is opaque unless it is a test on one value.
    pub(crate) fn data(property: PropertyId, test: Option<Test>) -> Self {
        match test {
            Some(test) => Self::Data(property, test),
            None => Self::Opaque("data restriction"),
        }
    }

    /// Its direct parts.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::And(parts) | Self::Or(parts) => parts,
            Self::Not(part)
            | Self::Some(_, part)
            | Self::Only(_, part)
            | Self::AtLeast(_, _, part)
            | Self::AtMost(_, _, part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// The same, to be replaced.
    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::And(parts) | Self::Or(parts) => parts,
            Self::Not(part)
            | Self::Some(_, part)
            | Self::Only(_, part)
            | Self::AtLeast(_, _, part)
            | Self::AtMost(_, _, part) => std::slice::from_mut(part),
            _ => &mut [],
        }
    }

    /// The role that it restricts.
    pub fn role(&self) -> Option<Role> {
        match *self {
            Self::Some(role, _)
            | Self::Only(role, _)
            | Self::AtLeast(_, role, _)
            | Self::AtMost(_, role, _)
            | Self::HasSelf(role) => Some(role),
            _ => None,
        }
    }

    /// Itself and all that it is made of.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.parts());
            Some(next)
        })
    }

    /// The nodes of its syntax tree, in which `and` and `or` have two operands.
    pub fn symbols(&self) -> usize {
        self.walk().map(|part| part.parts().len().max(2) - 1).sum()
    }

    /// Whether it takes what is not entailed for false, or different names for different things.
    pub fn needs_closed_world(&self) -> bool {
        let is_closed = |part: &Self| {
            matches!(part, Self::Not(_) | Self::Only(..) | Self::AtLeast(..) | Self::AtMost(..))
        };
        self.walk().any(is_closed)
    }

    /// How deep its restrictions on roles are nested.
    pub fn depth(&self) -> usize {
        let deepest_part = self.parts().iter().map(Self::depth).max().unwrap_or(0);
        if self.role().is_some() { deepest_part + 1 } else { deepest_part }
    }

    /// The parts of an intersection, at any depth; or else itself.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::And(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            other => vec![other],
        }
    }

    /// The individuals in it, at any depth.
    pub fn individuals(&self) -> impl Iterator<Item = IndividualId> {
        self.walk().filter_map(|part| match *part {
            Self::Individual(individual) => Some(individual),
            _ => None,
        })
    }

    /// Whether its outermost operator counts, looks backwards or is `Self`. Among classes that means
    /// nothing.
    pub fn needs_individuals(&self) -> bool {
        matches!(self, Self::AtLeast(2.., ..) | Self::AtMost(1.., ..) | Self::HasSelf(_))
            || self.role().is_some_and(Role::is_inverse)
    }

    fn joined(mut parts: Vec<Self>, empty: Self, join: fn(Vec<Self>) -> Self) -> Self {
        parts.sort();
        parts.dedup();
        if parts.len() > 1 { join(parts) } else { parts.pop().unwrap_or(empty) }
    }
}

impl Not for Concept {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            Self::Not(inner) => *inner,
            other => Self::Not(other.into()),
        }
    }
}
