//! Applies a concept to a knowledge base.

use itertools::Itertools;
use querent_ontology::{Concept, Incomplete, IndividualId, Reasoner, ShortNames};
use serde::Serialize;

use crate::{Error, Files, Notations, Source};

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
    /// Of the `concept`, in Manchester syntax.
    pub fn of(concept: &Source, files: &Files, skips_missing_imports: bool) -> Result<Self, Error> {
        let knowledge = files.read(skips_missing_imports)?;
        let (names, short) = (&knowledge.names, ShortNames::new(&knowledge.names));
        let concept = names.parse(&concept.text).map_err(|mistake| concept.error(mistake))?;
        let everyone = names.all::<IndividualId>().collect_vec();
        let notices_sharing = concept.walk().any(|part| {
            matches!(part, Concept::HasSelf(_)) || part.role().is_some_and(|it| it.is_inverse())
        });
        let reasoner = Reasoner::new(&knowledge, &querent_ontology::never_stop())
            .map_err(|error| files.error(error))?;
        let world = reasoner
            .world(&knowledge, &everyone, notices_sharing, &querent_ontology::never_stop())
            .map_err(|error| files.error(error))?;
        if let Some(depth) = world.horizon.filter(|_| !world.reaches(&concept)) {
            return Err(files.error(format!(
                "its anonymous individuals are too many for a concept deeper than {depth}"
            )));
        }
        let inside = world.instances(&concept, &world.roots);
        let instances = everyone
            .iter()
            .zip(&world.roots)
            .filter(|it| inside[*it.1])
            .map(|(&it, _)| Individual { name: short.of(it), iri: names.iri(it).into() });
        let is_closed = |part: &Concept| {
            matches!(
                part,
                Concept::Not(_) | Concept::Only(..) | Concept::AtLeast(..) | Concept::AtMost(..)
            )
        };
        Ok(Self {
            instances: instances.sorted().collect(),
            closed_world: concept.walk().any(is_closed),
            concept: Notations::of(&concept, names),
            incomplete: world.incomplete,
        })
    }
}
