//! The questions that can be put to a saturated knowledge base.

use std::sync::Arc;

use itertools::Itertools;

use super::agenda::Agenda;
use super::canonical::{self, CanonicalModel};
use super::contexts::{ContextId, Contexts};
use super::error::ReasonError;
use super::rules::Rules;
use super::saturation::Saturation;
use super::universal::Universal;
use super::{clash, facts, normalise};
use crate::concept::Role;
use crate::graph::{Effort, Graph, ROOT};
use crate::knowledge::{Incomplete, KnowledgeBase};
use crate::names::{ClassId, Entity, IndividualId, PropertyId, ShortNames};
use crate::statement::Statement;
use crate::stop::{Poller, Stop, Stopped, to_the_end};

/// Reasons in EL with ⊥, role hierarchies, chains, domains, ranges, `hasValue` and `sameAs`, and
/// with inverse roles among named individuals. All that it concludes holds. It misses nothing,
/// unless [`Reasoner::incomplete`] says so.
///
/// What grows with the data takes a [`Stop`], and ends soon after that is true.
#[derive(Clone, Debug)]
pub struct Reasoner {
    pub(super) saturation: Saturation,
    /// The state to go back to, if there are nominals: then a supposition can rub off on the facts.
    facts_alone: Option<Saturation>,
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
        &self.rules().incomplete
    }

    /// The statements among those, each with its kind. The others were not read at all.
    pub fn unused(&self) -> &[(&'static str, Statement)] {
        &self.rules().unused
    }

    /// Whether that is entailed. The individual has to be saturated.
    pub fn is_instance(&self, individual: IndividualId, class: ClassId) -> bool {
        let contexts = &self.saturation.contexts;
        contexts[contexts.of(individual)].subsumers.contains(&class.into())
    }

    /// The individual that stands for all that are the same as this one.
    pub fn representative(&self, individual: IndividualId) -> IndividualId {
        self.saturation.contexts.representatives()[individual.index()]
    }

    /// The roles above `role`, itself included.
    pub fn roles_above(&self, role: Role) -> impl Iterator<Item = Role> {
        self.rules().roles.named_above(role)
    }

    /// The data properties above `property`, itself included.
    pub fn properties_above(&self, property: PropertyId) -> &[PropertyId] {
        &self.rules().properties_above[property.index()]
    }

    /// The classes above the conjunction of `classes`, sorted. `None` if it can have no instances.
    pub fn classes_above(&mut self, classes: &[ClassId]) -> Option<Vec<ClassId>> {
        to_the_end(|poller| self.try_classes_above(classes, poller))
    }

    /// The same, unless it is stopped. Then the reasoner is left half way, and is of no more use.
    pub fn try_classes_above(
        &mut self,
        classes: &[ClassId],
        poller: &mut Poller,
    ) -> Result<Option<Vec<ClassId>>, Stopped> {
        self.suppose(|saturation| {
            let id = saturation.init_anonymous(classes.iter().map(|&class| class.into()).collect());
            saturation.run(poller)?;
            Ok(saturation.contexts[id].clash.is_none().then(|| canonical::classes(saturation, id)))
        })
    }

    /// The part of the model that `individuals` lead to. They have to be saturated.
    pub fn model(
        &self,
        individuals: &[IndividualId],
        stop: &Stop,
    ) -> Result<CanonicalModel, Stopped> {
        let roots = individuals.iter().map(|&individual| self.saturation.contexts.of(individual));
        CanonicalModel::of(&self.saturation, &roots.collect_vec(), &mut Poller::new(stop))
    }

    /// The model of a data instance under the axioms. Its nodes keep their numbers. `None` if it
    /// contradicts them.
    pub fn model_of(&mut self, instance: &Graph) -> Option<CanonicalModel> {
        to_the_end(|poller| self.try_model_of(instance, poller))
    }

    /// The same, unless it is stopped. Then the reasoner is left half way, and is of no more use.
    pub fn try_model_of(
        &mut self,
        instance: &Graph,
        poller: &mut Poller,
    ) -> Result<Option<CanonicalModel>, Stopped> {
        self.suppose(|saturation| {
            let guests = add_guests(saturation, instance);
            saturation.run(poller)?;

            let is_consistent = guests.iter().all(|&id| saturation.contexts[id].clash.is_none());
            let model = is_consistent.then(|| CanonicalModel::of(saturation, &guests, poller));
            if !saturation.rules.has_nominals {
                saturation.contexts.remove_guests(&guests);
            }
            model.transpose()
        })
    }

    /// `model`, with no anonymous individual shared.
    pub fn unravel(&self, model: CanonicalModel) -> Universal {
        to_the_end(|poller| Universal::new(self.saturation.rules.clone(), model, poller))
    }

    /// Whether the root of `instance` is a certain answer to `query`, which has to be connected. For
    /// a query that is no EL concept, chains are not followed through anonymous individuals.
    pub fn entails(&mut self, instance: &Graph, query: &Graph) -> bool {
        let Some(model) = self.model_of(instance) else { return true };
        self.unravel(model).answers(query, ROOT, &mut Effort::unlimited()) == Ok(true)
    }

    fn rules(&self) -> &Rules {
        &self.saturation.rules
    }

    fn saturate(
        knowledge: &KnowledgeBase,
        wanted: Option<&[IndividualId]>,
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        let poller = &mut Poller::new(stop);
        let rules = Arc::new(normalise::rules(knowledge, poller)?);
        let wanted = if rules.looks_only_ahead() { wanted } else { None };
        let contexts = Contexts::new(facts::representatives(knowledge)?);

        let mut saturation = Saturation { rules, contexts, agenda: Agenda::default() };
        facts::add(knowledge, wanted, &mut saturation, poller)?;
        // There is always something, even if nothing is named.
        let anything = saturation.init_anonymous(Vec::new());
        saturation.run(poller)?;

        let Saturation { rules, contexts, .. } = &saturation;
        let suspect = contexts.clashing_individual().unwrap_or(anything);
        if contexts[suspect].clash.is_some() {
            let names = ShortNames::new(&knowledge.names);
            return Err(clash::explain(rules, contexts, suspect, &names).into());
        }
        Ok(Self { saturation, facts_alone: None })
    }

    /// Runs `query`, which adds something that need not exist, and leaves the facts as they were.
    fn suppose<T>(
        &mut self,
        mut query: impl FnMut(&mut Saturation) -> Result<Option<T>, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        if !self.rules().has_nominals {
            return query(&mut self.saturation);
        }
        let facts_alone = self.facts_alone.get_or_insert_with(|| self.saturation.clone());
        let result = query(&mut self.saturation)?;
        if self.saturation.contexts.conclusions_on_individuals()
            == facts_alone.contexts.conclusions_on_individuals()
        {
            return Ok(result);
        }

        // Earlier suppositions may have fed on the change.
        self.saturation = facts_alone.clone();
        let mut fresh = facts_alone.clone();
        let result = query(&mut fresh)?;
        Ok(if fresh.contexts.clashing_individual().is_some() { None } else { result })
    }
}

/// Gives the context of each node.
fn add_guests(saturation: &mut Saturation, instance: &Graph) -> Vec<ContextId> {
    let mut guests = Vec::with_capacity(instance.len());
    for _ in instance.nodes() {
        let guest = saturation.contexts.add_guest();
        saturation.init(guest);
        guests.push(guest);
    }

    for node in instance.nodes() {
        for &class in instance.classes(node) {
            saturation.agenda.subsumer(guests[node], class.into());
        }
        for &(role, to) in instance.edges(node) {
            let (from, role, to) = role.forwards(guests[node], guests[to]);
            saturation.agenda.link(from, role, to);
        }
    }
    guests
}
