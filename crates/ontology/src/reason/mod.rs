//! What follows from a knowledge base.

mod clash;
mod facts;
mod finish;
mod matching;
mod roles;
mod rules;
mod saturation;
mod universal;
mod world;

use std::sync::Arc;

pub use clash::{Inconsistent, ReasonError};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::*;
use rules::Rules;
use saturation::{ContextId, Saturation};
pub use universal::{Element, Universal};
pub use world::World;

/// What [`Incomplete`] calls the axioms by which an anonymous individual can lead back to its parent.
pub const INVERSES: &str = "inverse role on anonymous individuals";

/// Reasons in EL with ⊥, role hierarchies, chains, domains, ranges, `hasValue` and `sameAs`, and
/// with inverse roles among named individuals. All that it concludes holds. It misses nothing,
/// unless [`Reasoner::incomplete`] says so.
#[derive(Clone, Debug)]
pub struct Reasoner {
    saturation: Saturation,
    /// The state to go back to, if there are nominals: then a supposition can rub off on the facts.
    facts_alone: Option<Saturation>,
}

/// A compact universal model: an EL concept holds at a node if and only if that is entailed.
#[derive(Clone, Debug)]
pub struct CanonicalModel {
    /// An edge is there under each role above its own, too.
    pub graph: Graph,
    /// The nodes of the individuals that were asked for, in order.
    pub roots: Vec<Node>,
    /// By node.
    pub origins: Vec<Origin>,
    contexts: Vec<ContextId>,
}

/// What a node of a [`CanonicalModel`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An individual of the knowledge base, and all that are the same as it.
    Named(IndividualId),
    /// A node of an instance that was supposed.
    Supposed,
    /// All the anonymous individuals of one type.
    Anonymous,
}

impl Reasoner {
    /// Saturates all the individuals.
    pub fn new(knowledge: &KnowledgeBase, stop: &Stop) -> Result<Self, ReasonError> {
        Self::saturate(knowledge, None, stop)
    }

    /// Saturates only as many individuals as it takes to know these, and that nothing clashes.
    pub fn around(
        knowledge: &KnowledgeBase,
        individuals: &[IndividualId],
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        Self::saturate(knowledge, Some(individuals), stop)
    }

    /// The axioms that it does not fully use.
    pub fn incomplete(&self) -> &Incomplete {
        &self.saturation.rules.incomplete
    }

    /// The individual that stands for all that are the same as this one.
    pub fn representative(&self, individual: IndividualId) -> IndividualId {
        IndividualId(self.saturation.context_of(individual))
    }

    /// The roles above `role`, itself included.
    pub fn roles_above(&self, role: Role) -> impl Iterator<Item = Role> {
        self.saturation.rules.roles.named_above(role)
    }

    /// The data properties above `property`, itself included.
    pub fn properties_above(&self, property: PropertyId) -> &[PropertyId] {
        &self.saturation.rules.properties_above[property.index()]
    }

    /// The classes above the conjunction of `classes`, sorted. `None` if it can have no instances.
    pub fn classes_above(&mut self, classes: &[ClassId]) -> Option<Vec<ClassId>> {
        self.suppose(|saturation| {
            let id = saturation.anonymous(classes.iter().map(|&class| Rules::atom(class)));
            saturation.run(&mut Poller::new(&never_stop())).ok()?;
            saturation.contexts[id as usize].clash.is_none().then(|| saturation.classes(id))
        })
    }

    /// The part of the model that `individuals` lead to. They have to be saturated.
    pub fn model(
        &self,
        individuals: &[IndividualId],
        stop: &Stop,
    ) -> Result<CanonicalModel, Stopped> {
        let roots = individuals.iter().map(|&it| self.saturation.context_of(it));
        self.saturation.model(&roots.collect_vec(), &mut Poller::new(stop))
    }

    /// The model of a data instance under the axioms. Its nodes keep their numbers. `None` if it
    /// contradicts them.
    pub fn model_of(&mut self, instance: &Graph) -> Option<CanonicalModel> {
        self.suppose(|saturation| {
            let guests = instance.nodes().map(|_| saturation.guest()).collect_vec();
            for (node, &guest) in instance.nodes().zip(&guests) {
                instance
                    .classes(node)
                    .iter()
                    .for_each(|&class| saturation.add(guest, Rules::atom(class)));
                for &(role, to) in instance.edges(node) {
                    match role.is_inverse() {
                        true => saturation.link(guests[to], !role, guest),
                        false => saturation.link(guest, role, guests[to]),
                    }
                }
            }
            saturation.run(&mut Poller::new(&never_stop())).ok()?;
            let is_consistent =
                guests.iter().all(|&it| saturation.contexts[it as usize].clash.is_none());
            let model = if is_consistent {
                saturation.model(&guests, &mut Poller::new(&never_stop())).ok()
            } else {
                None
            };
            if !saturation.rules.has_nominals {
                saturation.release(&guests);
            }
            model
        })
    }

    /// `model`, with no anonymous individual shared.
    pub fn unravel(&self, model: CanonicalModel) -> Universal {
        Universal::new(self.saturation.rules.clone(), model)
    }

    /// Whether the root of `instance` is a certain answer to `query`, which has to be connected. For
    /// a query that is no EL concept, chains are not followed through anonymous individuals.
    pub fn entails(&mut self, instance: &Graph, query: &Graph) -> bool {
        self.model_of(instance).is_none_or(|model| {
            self.unravel(model).answers(query, ROOT, &mut Effort::unlimited()) == Ok(true)
        })
    }

    fn saturate(
        knowledge: &KnowledgeBase,
        wanted: Option<&[IndividualId]>,
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        let (rules, names) = (Arc::new(Rules::new(knowledge)), ShortNames::new(&knowledge.names));
        let wanted = wanted.filter(|_| rules.looks_only_ahead());
        let mut saturation = Saturation::new(rules.clone(), facts::same(knowledge)?);
        facts::add(knowledge, wanted, &mut saturation);
        // There is always something, even if nothing is named.
        let anything = saturation.anonymous(std::iter::empty());
        saturation.run(&mut Poller::new(stop))?;
        let mut ids = (0..saturation.same.len() as ContextId).chain([anything]);
        match ids.find(|&id| saturation.contexts[id as usize].clash.is_some()) {
            Some(id) => Err(saturation.explain(id, &names).into()),
            None => Ok(Self { saturation, facts_alone: None }),
        }
    }

    /// Runs `query`, which adds something that need not exist, and leaves the facts as they were.
    fn suppose<T>(&mut self, query: impl Fn(&mut Saturation) -> Option<T>) -> Option<T> {
        if !self.saturation.rules.has_nominals {
            return query(&mut self.saturation);
        }
        let facts_alone = self.facts_alone.get_or_insert_with(|| self.saturation.clone());
        let result = query(&mut self.saturation);
        if self.saturation.changes == facts_alone.changes {
            return result;
        }
        // Earlier suppositions may have fed on the change.
        let mut fresh = facts_alone.clone();
        self.saturation = facts_alone.clone();
        query(&mut fresh)
            .filter(|_| fresh.contexts[..fresh.same.len()].iter().all(|it| it.clash.is_none()))
    }
}

impl Saturation {
    fn classes(&self, id: ContextId) -> Vec<ClassId> {
        let atoms = self.contexts[id as usize].atoms.iter();
        let mut classes = atoms.filter_map(|&atom| self.rules.class(atom)).collect_vec();
        classes.sort_unstable();
        classes
    }

    fn model(&self, roots: &[ContextId], poller: &mut Poller) -> Result<CanonicalModel, Stopped> {
        let mut reached = IndexSet::<ContextId, FxBuildHasher>::default();
        let roots = roots.iter().map(|&root| reached.insert_full(root).0).collect();
        let (mut graph, mut origins) = (Graph::default(), Vec::new());
        while let Some(&id) = reached.get_index(graph.len()) {
            poller.tick()?;
            let (context, mut edges) = (&self.contexts[id as usize], Vec::new());
            for &(role, to) in &context.links {
                // Among named individuals, an inverse edge only repeats another one.
                let is_anonymous = self.contexts[to as usize].start.is_some();
                let roles = self
                    .rules
                    .roles
                    .named_above(role)
                    .filter(|it| is_anonymous || !it.is_inverse());
                edges.extend(roles.map(|role| (role, reached.insert_full(to).0)));
            }
            graph.push(self.classes(id), edges);
            origins.push(match context.start {
                Some(_) => Origin::Anonymous,
                None if (id as usize) < self.same.len() => Origin::Named(IndividualId(id)),
                None => Origin::Supposed,
            });
        }
        Ok(CanonicalModel { graph, roots, origins, contexts: reached.into_iter().collect() })
    }
}
