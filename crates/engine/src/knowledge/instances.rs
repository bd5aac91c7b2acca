//! Applies a concept to a knowledge base.

use itertools::Itertools;
use querent_config::Source;
use querent_ontology::{Among, Concept, Incomplete, IndividualId, Reasoner, ShortNames, Stop};
use serde::Serialize;

use super::notations::Notations;
use super::ontology::Ontology;
use crate::error::Error;

/// The individuals that a concept holds of.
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

/// An individual of a knowledge base.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Individual {
    /// Its label or short name.
    pub name: String,
    /// Its IRI.
    pub iri: String,
}

impl Instances {
    /// Of the `concept`, in Manchester syntax. Soon after `stop` is true it gives [`Error::Stopped`].
    pub fn of(concept: &Source, ontology: &Ontology, stop: &Stop) -> Result<Self, Error> {
        let knowledge = ontology.read(stop)?;
        let names = &knowledge.names;
        let concept = names.parse(concept.text()).map_err(|mistake| concept.error(mistake))?;

        let everyone = names.all::<IndividualId>().collect_vec();
        let reasoner =
            Reasoner::new(&knowledge, stop).map_err(|error| ontology.reasoning_error(error))?;
        let world =
            reasoner.world(&knowledge, &everyone, concept.walk().any(notices_sharing), stop)?;
        if let Some(depth) = world.horizon
            && !world.reaches(&concept)
        {
            return Err(ontology.error(format!(
                "its anonymous individuals are too many for a concept deeper than {depth}"
            )));
        }

        let short = ShortNames::new(names);
        let is_inside = world.instances(&concept, &world.roots);
        let inside = everyone.iter().zip(&world.roots).filter(|&(_, &root)| is_inside[root]);
        let instances =
            inside.map(|(&it, _)| Individual { name: short.of(it), iri: names.iri(it).into() });
        Ok(Self {
            instances: instances.sorted().collect(),
            closed_world: concept.walk().any(needs_closed_world),
            concept: Notations::of(&concept, &knowledge, Among::Individuals),
            incomplete: world.incomplete,
        })
    }
}

/// Whether it can tell if two individuals have the same anonymous successor.
fn notices_sharing(part: &Concept) -> bool {
    matches!(part, Concept::HasSelf(_)) || part.role().is_some_and(|role| role.is_inverse())
}

fn needs_closed_world(part: &Concept) -> bool {
    matches!(part, Concept::Not(_) | Concept::Only(..) | Concept::AtLeast(..) | Concept::AtMost(..))
}
