//! The best few concepts side by side, and the things that tell them apart.

use std::collections::HashMap;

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
        let mut members = Members::new(world);
        Self::compare(&concepts.iter().map(|it| (it, members.of(it))).collect_vec(), things, short)
    }

    /// The same, but only for the best few, and only for the first of those with the same members.
    pub(crate) fn different(
        concepts: &[Concept],
        world: &World,
        things: &[Thing],
        short: &ShortNames,
    ) -> Vec<Self> {
        let mut members = Members::new(world);
        let all = concepts.iter().map(|it| (it, members.of(it)));
        let best = all.unique_by(|(_, members)| members.clone()).take(Self::MOST);
        Self::compare(&best.collect_vec(), things, short)
    }

    fn compare(
        evaluated: &[(&Concept, Vec<bool>)],
        things: &[Thing],
        short: &ShortNames,
    ) -> Vec<Self> {
        let Some((_, of_first)) = evaluated.first() else { return Vec::new() };
        let rival = |(concept, own): &(&Concept, Vec<bool>)| {
            let first_with = |covered: bool| {
                let mut verdicts = things.iter().zip(own).zip(of_first);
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
        evaluated.iter().map(rival).collect()
    }
}

/// By root of `world`: whether `concept` holds there.
pub(crate) fn members(concept: &Concept, world: &World) -> Vec<bool> {
    Members::new(world).of(concept)
}

/// Evaluates concepts on the roots of a world. Rivals share most of their operands, so it keeps those.
struct Members<'a> {
    world: &'a World,
    known: HashMap<&'a Concept, Vec<bool>>,
}

impl<'a> Members<'a> {
    fn new(world: &'a World) -> Self {
        Self { world, known: HashMap::new() }
    }

    /// By root: whether `concept` holds there.
    fn of(&mut self, concept: &'a Concept) -> Vec<bool> {
        let roots = &self.world.roots;
        if let Concept::And(parts) | Concept::Or(parts) = concept {
            // One operand with this verdict decides the whole.
            let deciding = matches!(concept, Concept::Or(_));
            let parts = parts.iter().map(|part| self.of(part)).collect_vec();
            let holds = |root: usize| parts.iter().any(|part| part[root] == deciding) == deciding;
            return (0..roots.len()).map(holds).collect();
        }
        let evaluate = || {
            let instances = self.world.instances(concept, roots);
            roots.iter().map(|&root| instances[root]).collect()
        };
        self.known.entry(concept).or_insert_with(evaluate).clone()
    }
}
