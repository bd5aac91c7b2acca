//! The conclusions to which the rules have not been applied yet.

use super::contexts::{ContextId, Link};
use super::roles::Chain;
use super::rules::{ConceptId, Restriction};
use crate::concept::Role;

pub enum Conclusion {
    /// `context ⊑ concept`
    Subsumer(ContextId, ConceptId),
    /// `context ⊑ ∃role.concept`
    Existential(ContextId, Restriction),
    Link(Link),
}

#[derive(Clone, Debug, Default)]
pub struct Agenda {
    subsumers: Vec<(ContextId, ConceptId)>,
    existentials: Vec<(ContextId, Restriction)>,
    links: Vec<Link>,
}

impl Agenda {
    #[inline]
    pub fn subsumer(&mut self, context: ContextId, concept: ConceptId) {
        self.subsumers.push((context, concept));
    }

    #[inline]
    pub fn existential(&mut self, context: ContextId, restriction: Restriction) {
        self.existentials.push((context, restriction));
    }

    #[inline]
    pub fn link(&mut self, from: ContextId, role: Role, to: ContextId) {
        self.links.push(Link { from, role, to, is_shortcut: false });
    }

    /// The link that two steps of `chain` imply.
    #[inline]
    pub fn composed_link(&mut self, from: ContextId, chain: &Chain, to: ContextId) {
        let role = chain.result;
        self.links.push(Link { from, role, to, is_shortcut: chain.is_transitivity_of(role) });
    }

    /// Subsumers go first, so that a successor starts with all that is demanded of it.
    #[inline]
    pub fn pop(&mut self) -> Option<Conclusion> {
        if let Some((context, concept)) = self.subsumers.pop() {
            Some(Conclusion::Subsumer(context, concept))
        } else if let Some((context, restriction)) = self.existentials.pop() {
            Some(Conclusion::Existential(context, restriction))
        } else {
            self.links.pop().map(Conclusion::Link)
        }
    }
}
