//! A knowledge base that stays loaded, for someone who browses it.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use querent_ontology::{
    Among, ClassId, Entity, IndividualId, KnowledgeBase, Names, Poller, Reasoner, Stop, Thing,
    local_name,
};
use serde::Serialize;

use super::asked::Asked;
use super::instances::Instances;
use super::membership::Membership;
use super::notations::unused_axioms;
use super::ontology::Ontology;
use crate::error::Error;

/// Nobody reads a longer list of classes or properties, or of things that match a search.
const MOST_COUNTED: usize = 200;
const MOST_FOUND: usize = 12;

/// A knowledge base that is read once.
pub struct Catalogue {
    ontology: Ontology,
    knowledge: Arc<KnowledgeBase>,
}

/// What a knowledge base has most of.
#[derive(Clone, Debug, Serialize)]
pub struct Census {
    /// How many have names.
    pub individuals: usize,
    /// How many there are.
    pub classes: usize,
    /// With their members; or, if there are no individuals to label, with the classes below them.
    pub largest: Vec<Counted>,
    /// Which of the two that is.
    pub among: Among,
    /// The object and data properties, with how many facts state each.
    pub properties: Vec<Counted>,
    /// Says which axioms are not used, if there are any.
    pub unused: Option<String>,
}

/// A class or a property.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Counted {
    pub name: String,
    pub iri: String,
    pub count: usize,
}

/// An individual or a class that matches a search.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Match {
    pub name: String,
    pub iri: String,
    pub description: Option<String>,
}

impl Catalogue {
    /// Soon after `stop` is true it gives [`Error::Stopped`], and so do the other methods.
    pub fn read(ontology: Ontology, stop: &Stop) -> Result<Self, Error> {
        Ok(Self { knowledge: ontology.read(stop)?.into(), ontology })
    }

    /// What it was read from.
    pub fn ontology(&self) -> &Ontology {
        &self.ontology
    }

    /// This also finds a contradiction.
    pub fn census(&self, stop: &Stop) -> Result<Census, Error> {
        let KnowledgeBase { names, links, values, .. } = &*self.knowledge;
        let mut reasoner =
            Reasoner::new(&self.knowledge, stop).map_err(|it| self.ontology.reasoning_error(it))?;
        let individuals = names
            .all::<IndividualId>()
            .filter(|&it| !names.iri(it).starts_with("_:"))
            .collect_vec();
        let among = if individuals.len() > 1 { Among::Individuals } else { Among::Classes };

        let mut memberships: Vec<ClassId> = Vec::new();
        if among == Among::Individuals {
            let model = reasoner.model(&individuals, stop)?;
            memberships.extend(model.roots.iter().flat_map(|&root| model.graph.classes(root)));
        } else {
            let poller = &mut Poller::new(stop);
            for class in names.all() {
                let above = reasoner.try_classes_above(&[class], poller)?.unwrap_or_default();
                memberships.extend(above.into_iter().filter(|&it| it != class));
            }
        }
        let mut properties = counted(links.iter().map(|&(_, role, _)| role), names);
        properties.extend(counted(values.iter().map(|&(_, property, _)| property), names));
        Ok(Census {
            individuals: individuals.len(),
            classes: names.count::<ClassId>(),
            largest: counted(memberships.into_iter(), names),
            among,
            properties,
            unused: unused_axioms(reasoner.incomplete()),
        })
    }

    /// Those whose label or local name has all the words of `text`, in any letter case. The shortest come first.
    pub fn search(&self, text: &str, among: Among) -> Vec<Match> {
        let names = &self.knowledge.names;
        let text = text.to_lowercase();
        let words = text.split_whitespace().collect_vec();
        let name = |thing: Thing| thing.label(names).unwrap_or(local_name(thing.iri(names)));
        let has_words = |name: &str| {
            let name = name.to_lowercase();
            words.iter().all(|word| name.contains(word))
        };
        let is_found = |&thing: &Thing| {
            let iri = thing.iri(names);
            (has_words(name(thing)) || has_words(local_name(iri)))
                && !iri.starts_with("_:")
                && !thing.is_deprecated(names)
        };
        let found = names.things(among).into_iter().filter(is_found);
        let best = found.k_smallest_by_key(MOST_FOUND, |&thing| (name(thing).len(), name(thing)));
        let described = |thing: Thing| Match {
            name: name(thing).to_owned(),
            iri: thing.iri(names).to_owned(),
            description: thing.description(names).map(str::to_owned),
        };
        best.map(described).collect()
    }

    /// As [`Instances::among`], for a `concept` in Manchester syntax.
    pub fn members(&self, concept: &str, among: Among, stop: &Stop) -> Result<Instances, Error> {
        Instances::asked(&self.asked(concept, among)?, stop)
    }

    /// Likewise as [`Membership::of`].
    pub fn why(
        &self,
        name: &str,
        concept: &str,
        among: Among,
        stop: &Stop,
    ) -> Result<Membership, Error> {
        Membership::asked(name, &self.asked(concept, among)?, stop)
    }

    fn asked(&self, concept: &str, among: Among) -> Result<Asked<'_>, Error> {
        let concept = self.knowledge.names.parse(concept).map_err(|it| self.ontology.error(it))?;
        Asked::new(concept, self.knowledge.clone(), &self.ontology, among)
    }
}

/// The entities of one kind that are `mentioned` most.
fn counted<E: Entity + std::hash::Hash + Ord>(
    mentioned: impl Iterator<Item = E>,
    names: &Names,
) -> Vec<Counted> {
    let counts = mentioned.counts();
    let count = |entity: &E| counts.get(entity).copied().unwrap_or(0);
    let commonest =
        names.all::<E>().k_smallest_by_key(MOST_COUNTED, |it| (Reverse(count(it)), *it));
    let described = |entity: E| Counted {
        name: names.label(entity).unwrap_or(local_name(names.iri(entity))).to_owned(),
        iri: names.iri(entity).to_owned(),
        count: count(&entity),
    };
    commonest.map(described).collect()
}
