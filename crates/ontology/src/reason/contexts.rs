//! What saturation has concluded, kept by the context that it is about.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::{ConceptId, Restriction};
use crate::concept::Role;
use crate::names::{Entity, IndividualId};

/// The individuals come first, each with the number of its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContextId(u32);

/// An individual, or all the anonymous individuals that have the same root.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// For an anonymous one: the concepts whose conjunction it stands for.
    pub root: Option<Arc<[ConceptId]>>,
    pub subsumers: FxHashSet<ConceptId>,
    pub forward_links: Vec<ForwardLink>,
    pub backward_links: Vec<BackwardLink>,
    /// Whatever leads here by the role is in the concept.
    pub propagations: Vec<Restriction>,
    /// Whatever the role leads to from here is in the concept.
    pub universals: Vec<Restriction>,
    /// Why it can have no instances, if so.
    pub clash: Option<Clash>,
}

/// `from →role to`: whatever is in `from` has a `role` to something in `to`.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: ContextId,
    pub role: Role,
    pub to: ContextId,
    /// Whether it only follows from the transitivity of its role.
    pub is_shortcut: bool,
}

/// A [`Link`], as its source keeps it.
#[derive(Clone, Copy, Debug)]
pub struct ForwardLink {
    pub role: Role,
    pub to: ContextId,
}

/// A [`Link`], as its target keeps it.
#[derive(Clone, Copy, Debug)]
pub struct BackwardLink {
    pub from: ContextId,
    pub role: Role,
    pub is_shortcut: bool,
}

/// Why a context can have no instances.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    /// It is in this concept, which is ⊥ or below it.
    Unsatisfiable(ConceptId),
    /// It is in both, and their conjunction is below ⊥.
    Conjunction(ConceptId, ConceptId),
    /// It is in two members of the disjointness axiom that has this marker.
    Disjointness(ConceptId),
    /// It leads to a context that can have none.
    Successor(ForwardLink),
    /// It has both roles to one individual.
    DisjointRoles(Role, Role),
    /// It has this role to itself.
    Irreflexive(Role),
}

#[derive(Clone, Debug)]
pub struct Contexts {
    contexts: Vec<Context>,
    /// By individual: the one that stands for all that are the same as it.
    representatives: Arc<[IndividualId]>,
    by_root: FxHashMap<Arc<[ConceptId]>, ContextId>,
    links: FxHashSet<(ContextId, Role, ContextId)>,
    /// Those of guests that have left. They are blank, and can be used again.
    vacant: Vec<ContextId>,
    conclusions_on_individuals: u64,
}

impl Context {
    pub fn is_anonymous(&self) -> bool {
        self.root.is_some()
    }
}

impl Contexts {
    /// A blank one for each individual.
    pub fn new(representatives: Arc<[IndividualId]>) -> Self {
        Self {
            contexts: vec![Context::default(); representatives.len()],
            representatives,
            by_root: FxHashMap::default(),
            links: FxHashSet::default(),
            vacant: Vec::new(),
            conclusions_on_individuals: 0,
        }
    }

    pub fn representatives(&self) -> &Arc<[IndividualId]> {
        &self.representatives
    }

    /// The one that `individual` shares with all that are the same as it.
    pub fn of(&self, individual: IndividualId) -> ContextId {
        ContextId(self.representatives[individual.index()].0)
    }

    /// `None` for one that is anonymous, or a guest's.
    pub fn individual(&self, id: ContextId) -> Option<IndividualId> {
        ((id.0 as usize) < self.representatives.len()).then_some(IndividualId(id.0))
    }

    /// The first individual's that has a clash.
    pub fn clashing_individual(&self) -> Option<ContextId> {
        (0..self.representatives.len() as u32).map(ContextId).find(|&id| self[id].clash.is_some())
    }

    /// If this has not grown, nothing new is known about the individuals.
    pub fn conclusions_on_individuals(&self) -> u64 {
        self.conclusions_on_individuals
    }

    pub fn with_root(&self, root: &[ConceptId]) -> Option<ContextId> {
        self.by_root.get(root).copied()
    }

    pub fn add_anonymous(&mut self, root: Arc<[ConceptId]>) -> ContextId {
        let id = self.push(Context { root: Some(root.clone()), ..Context::default() });
        self.by_root.insert(root, id);
        id
    }

    /// A *guest* is an individual that is not in the knowledge base.
    pub fn add_guest(&mut self) -> ContextId {
        self.vacant.pop().unwrap_or_else(|| self.push(Context::default()))
    }

    /// Forgets saturated guests. Without nominals, what they led to is final and stays.
    pub fn remove_guests(&mut self, guests: &[ContextId]) {
        for &guest in guests {
            for ForwardLink { role, to } in std::mem::take(&mut self[guest]).forward_links {
                self.links.remove(&(guest, role, to));
                self[to].backward_links.clear();
            }
        }
        self.vacant.extend(guests);
    }

    /// Says whether it is new.
    #[inline]
    pub fn add_subsumer(&mut self, id: ContextId, concept: ConceptId) -> bool {
        let is_new = self[id].subsumers.insert(concept);
        if is_new {
            self.count_conclusion(id);
        }
        is_new
    }

    /// Says whether it is new.
    #[inline]
    pub fn add_link(&mut self, Link { from, role, to, is_shortcut }: Link) -> bool {
        let is_new = self.links.insert((from, role, to));
        if is_new {
            self[from].forward_links.push(ForwardLink { role, to });
            self[to].backward_links.push(BackwardLink { from, role, is_shortcut });
            self.count_conclusion(from);
        }
        is_new
    }

    /// Says whether it is the context's first, which is the one that is kept.
    pub fn add_clash(&mut self, id: ContextId, clash: Clash) -> bool {
        let is_first = self[id].clash.is_none();
        if is_first {
            self[id].clash = Some(clash);
            self.count_conclusion(id);
        }
        is_first
    }

    pub fn has_link(&self, from: ContextId, role: Role, to: ContextId) -> bool {
        self.links.contains(&(from, role, to))
    }

    fn push(&mut self, context: Context) -> ContextId {
        self.contexts.push(context);
        ContextId(self.contexts.len() as u32 - 1)
    }

    fn count_conclusion(&mut self, id: ContextId) {
        self.conclusions_on_individuals += u64::from(self.individual(id).is_some());
    }
}

impl Index<ContextId> for Contexts {
    type Output = Context;

    #[inline]
    fn index(&self, id: ContextId) -> &Context {
        &self.contexts[id.0 as usize]
    }
}

impl IndexMut<ContextId> for Contexts {
    #[inline]
    fn index_mut(&mut self, id: ContextId) -> &mut Context {
        &mut self.contexts[id.0 as usize]
    }
}
