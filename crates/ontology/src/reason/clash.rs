//! Says why a knowledge base has no model.

use itertools::Itertools;

use super::rules::{Atom, BOTTOM, Rule};
use super::saturation::{Clash, ContextId, Saturation};
use crate::{Concept, IndividualId, Role, ShortNames};

/// A knowledge base that contradicts itself. The message names the individual and the clash.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the knowledge base is inconsistent: {0}")]
pub struct Inconsistent(pub String);

/// Why there is no reasoner for a knowledge base.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReasonError {
    /// Reasoning was cancelled.
    #[error("stopped")]
    Stopped,
    /// The knowledge base has no model.
    #[error(transparent)]
    Inconsistent(#[from] Inconsistent),
}

impl From<crate::Stopped> for ReasonError {
    fn from(_: crate::Stopped) -> Self {
        Self::Stopped
    }
}

impl Saturation {
    /// Follows the successors down to where the clash arises.
    pub(super) fn explain(&self, mut id: ContextId, names: &ShortNames) -> Inconsistent {
        let role_name = |role: Role| names.role(role);
        let mut path = Vec::new();
        let mut subject = id;
        let clash = loop {
            match self.contexts[id as usize].clash {
                Some(Clash::Successor(role, next)) => {
                    id = next;
                    path.push(role);
                    if (id as usize) < self.same.len() {
                        (subject, path) = (id, Vec::new());
                    }
                }
                other => break other,
            }
        };
        let subject = match (subject as usize) < self.same.len() {
            true => format!("<{}>", names.names.iri(IndividualId(subject))),
            false => "every individual".to_owned(),
        };
        let path =
            path.into_iter().map(|role| format!(" has a `{}` that", role_name(role))).join("");
        let class = |atom: Atom| format!("`{}`", names.manchester(&self.rules.concept(atom)));
        let cause = match clash {
            Some(Clash::Atoms(one, other)) if one != other => {
                format!("is both {} and {}, which are disjoint", class(one), class(other))
            }
            Some(Clash::Atoms(atom, _)) if atom != BOTTOM => {
                format!("is {}, which can have no instances", class(atom))
            }
            Some(Clash::Group(marker)) => {
                let is_member =
                    |&&atom: &&Atom| self.rules.fired[atom as usize].contains(&Rule::Apart(marker));
                let members = self.contexts[id as usize].atoms.iter().filter(is_member).sorted();
                match members.as_slice() {
                    [one, other, ..] => format!(
                        "is both {} and {}, which are disjoint",
                        class(**one),
                        class(**other)
                    ),
                    members => format!(
                        "is {}, which is disjoint from itself",
                        members.iter().map(|&&it| class(it)).join("")
                    ),
                }
            }
            Some(Clash::Roles(one, other)) => format!(
                "has both `{}` and `{}` to one individual, and they are disjoint",
                role_name(one),
                role_name(other)
            ),
            Some(Clash::Loop(role)) => {
                format!("has `{}` to itself, which is irreflexive", role_name(role))
            }
            _ => format!("is `{}`", names.manchester(&Concept::Bottom)),
        };
        Inconsistent(format!("{subject}{path} {cause}"))
    }
}
