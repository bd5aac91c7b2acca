//! The best few concepts side by side, and the things that tell them apart.

use itertools::Itertools;
use querent_ontology::{Concept, ShortNames, Thing, World};
use serde::Serialize;

/// One of the best concepts, and how it differs from the very best.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rival {
    /// The concept.
    pub manchester: String,
    /// How many things it holds of.
    pub covers: usize,
    /// A thing or two on which it differs from the first concept. None if they have the same members.
    pub differs_on: Vec<Difference>,
}

/// A thing that just one of two concepts holds of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// Its IRI.
    pub iri: String,
    /// Its label or short name.
    pub name: String,
    /// Whether it is the rival that holds of it. Otherwise the first concept does.
    pub covered: bool,
}

impl Rival {
    /// The most that a report lists.
    pub const MOST: usize = 10;

    /// One for each of `concepts`, of which the best is first. `things` are at the roots of `world`.
    pub(crate) fn list(
        concepts: &[Concept],
        world: &World,
        things: &[Thing],
        short: &ShortNames,
    ) -> Vec<Self> {
        let members = concepts.iter().map(|concept| members(concept, world)).collect_vec();
        let rival = |(concept, own): (&Concept, &Vec<bool>)| {
            let first_with = |covered: bool| {
                let mut verdicts = things.iter().zip(own).zip(&members[0]);
                let ((thing, _), _) =
                    verdicts.find(|&((_, &here), &there)| here == covered && there != covered)?;
                let iri = thing.iri(short.names()).into();
                Some(Difference { iri, name: thing.short_name(short), covered })
            };
            Self {
                manchester: short.manchester(concept),
                covers: own.iter().filter(|&&is_member| is_member).count(),
                differs_on: [true, false].into_iter().filter_map(first_with).collect(),
            }
        };
        concepts.iter().zip(&members).map(rival).collect()
    }
}

/// By root of `world`: whether `concept` holds there.
pub(crate) fn members(concept: &Concept, world: &World) -> Vec<bool> {
    let instances = world.instances(concept, &world.roots);
    world.roots.iter().map(|&root| instances[root]).collect()
}
