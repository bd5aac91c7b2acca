//! Why one individual or class is a member of a concept, or is not.

use querent_config::Source;
use querent_ontology::{Among, Incomplete, Reason, ShortNames, Stop};
use serde::Serialize;

use super::asked::{Asked, Surroundings};
use super::instances::Individual;
use super::notations::Notations;
use super::ontology::Ontology;
use crate::error::Error;

/// Whether something is a member of a concept, and why.
#[derive(Clone, Debug, Serialize)]
pub struct Membership {
    /// The concept, as it was understood.
    pub concept: Notations,
    /// The one that was asked about.
    pub subject: Individual,
    /// Whether it is a member.
    pub member: bool,
    /// For the whole concept.
    pub reason: Reason,
    /// Whether the concept takes what is not entailed for false.
    pub closed_world: bool,
    /// The kinds of axiom that were not fully used.
    pub incomplete: Incomplete,
}

impl Membership {
    /// Of the individual or class with this `name`. The rest is as for
    /// [`Instances::among`](crate::Instances::among).
    pub fn of(
        name: &str,
        concept: &Source,
        ontology: &Ontology,
        among: Among,
        stop: &Stop,
    ) -> Result<Self, Error> {
        Self::asked(name, &Asked::read(concept, ontology, among, stop)?, stop)
    }

    pub(super) fn asked(name: &str, asked: &Asked, stop: &Stop) -> Result<Self, Error> {
        let &Asked { ref knowledge, ref concept, ontology, among } = asked;
        let thing = knowledge.names.thing_finder(among).find(name).map_err(Error::BadInput)?;
        let subject = Individual::of(thing, &ShortNames::new(&knowledge.names));

        let Surroundings { world, mut reasoner, .. } = asked.surroundings(vec![thing], stop)?;
        let Some(&root) = world.roots.first() else {
            return Err(ontology.error(format!("the class {} can have no members", subject.name)));
        };
        let reason = reasoner.why(knowledge, &world, (thing, root), concept, stop)?;
        Ok(Self {
            concept: Notations::of(concept, knowledge, among),
            subject,
            member: reason.holds,
            reason,
            closed_world: concept.needs_closed_world(),
            incomplete: world.incomplete,
        })
    }
}
