//! Applies a concept to a knowledge base.

use itertools::Itertools;
use querent_config::Source;
use querent_ontology::{Among, Incomplete, ShortNames, Stop, Thing};
use serde::Serialize;

use super::asked::{Asked, Surroundings};
use super::notations::Notations;
use super::ontology::Ontology;
use crate::error::Error;

/// The individuals or the classes that a concept holds of.
#[derive(Clone, Debug, Serialize)]
pub struct Instances {
    /// The concept, as it was understood.
    pub concept: Notations,
    /// In the order of their names.
    pub instances: Vec<Individual>,
    /// Whether the concept takes what is not entailed for false.
    pub closed_world: bool,
    /// The kinds of axiom that were not fully used.
    pub incomplete: Incomplete,
}

/// An individual of a knowledge base; or a class, among classes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Individual {
    /// Its label or short name.
    pub name: String,
    /// Its IRI.
    pub iri: String,
}

impl Instances {
    /// The same as [`Self::among`] individuals.
    pub fn of(concept: &Source, ontology: &Ontology, stop: &Stop) -> Result<Self, Error> {
        Self::among(concept, ontology, Among::Individuals, stop)
    }

    /// The `concept` is in Manchester syntax, or else the path of a saved one. Soon after `stop` is true
    /// it gives [`Error::Stopped`].
    pub fn among(
        concept: &Source,
        ontology: &Ontology,
        among: Among,
        stop: &Stop,
    ) -> Result<Self, Error> {
        Self::asked(&Asked::read(concept, ontology, among, stop)?, stop)
    }

    pub(super) fn asked(asked: &Asked, stop: &Stop) -> Result<Self, Error> {
        let &Asked { ref knowledge, ref concept, among, .. } = asked;
        let Surroundings { things, world, .. } =
            asked.surroundings(knowledge.names.things(among), stop)?;

        let short = ShortNames::new(&knowledge.names);
        let is_inside = world.instances(concept, &world.roots);
        let inside = things.iter().zip(&world.roots).filter(|&(_, &root)| is_inside[root]);
        Ok(Self {
            instances: inside.map(|(&thing, _)| Individual::of(thing, &short)).sorted().collect(),
            closed_world: concept.needs_closed_world(),
            concept: Notations::of(concept, knowledge, among),
            incomplete: world.incomplete,
        })
    }
}

impl Individual {
    pub(super) fn of(thing: Thing, short: &ShortNames) -> Self {
        Self { name: thing.short_name(short), iri: thing.iri(short.names()).into() }
    }
}
