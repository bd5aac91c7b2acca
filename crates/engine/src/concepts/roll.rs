//! The things that can be labelled: their names, and their places in a world.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use querent_labelling::{Language, Universe};
use querent_ontology::{
    Among, ClassId, Concept, IndividualId, KnowledgeBase, Names, Node, PropertyId, ReasonError,
    Reasoner, ShortNames, Signature, Stop, Thing, World,
};
use querent_wording::scene::{Portrait, Things};

use super::captions::Captions;
use super::sketch::Sketcher;
use crate::rivals;

/// The names that a concept may use.
pub struct Symbols {
    pub signature: Signature,
    pub properties: Vec<PropertyId>,
}

pub struct Roll {
    pub knowledge: KnowledgeBase,
    pub among: Among,
    pub universe: Universe,
    /// In the order of the world's roots. Individuals that are the same share a root.
    pub things: Vec<Thing>,
    captions: Captions,
    nodes: HashMap<Thing, Node>,
    by_node: HashMap<Node, Thing>,
    /// What the open question turns on.
    at_stake: Mutex<Vec<Concept>>,
}

impl Roll {
    /// It leaves out blank individuals, and classes that are deprecated or can have no members.
    pub fn new(
        knowledge: KnowledgeBase,
        among: Among,
        language: Language,
        symbols: &Symbols,
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        let (things, mut world) = things_in_their_world(&knowledge, among, language, stop)?;
        symbols.signature.restrict(&mut world.graph);
        for values in &mut world.values {
            values.retain(|(property, _)| symbols.properties.contains(property));
        }

        let placed = || things.iter().copied().zip(world.roots.iter().copied());
        Ok(Self {
            nodes: placed().collect(),
            by_node: placed().rev().map(|(thing, node)| (node, thing)).collect(),
            universe: Universe::new(world, &knowledge.names, language),
            captions: Captions::of_all(&knowledge.names),
            knowledge,
            among,
            things,
            at_stake: Mutex::default(),
        })
    }

    pub fn names(&self) -> &Names {
        &self.knowledge.names
    }

    /// That of the thing with exactly this IRI.
    pub fn node(&self, iri: &str) -> Option<Node> {
        self.nodes.get(&self.thing(iri)?).copied()
    }

    /// The first thing at a root.
    pub fn at(&self, root: Node) -> Thing {
        self.by_node[&root]
    }

    /// The one that a person means by `text`, or why there is none.
    pub fn find_node(&self, text: &str) -> Result<(Thing, Node), String> {
        let thing = self.names().thing_finder(self.among).find(text)?;
        match (self.nodes.get(&thing), thing) {
            (Some(&node), _) => Ok((thing, node)),
            (None, Thing::Individual(_)) => Err(format!("`{text}` is a blank node")),
            (None, _) if thing.is_deprecated(self.names()) => {
                Err(format!("`{text}` is deprecated"))
            }
            (None, _) => Err(format!("`{text}` can have no members")),
        }
    }

    pub fn members(&self, concept: &Concept) -> Vec<Thing> {
        let verdicts = self.things.iter().zip(rivals::members(concept, &self.universe.world));
        verdicts.filter_map(|(&thing, is_member)| is_member.then_some(thing)).collect()
    }

    /// What a person calls it.
    pub fn name_of(&self, thing: Thing) -> String {
        match thing {
            Thing::Individual(individual) => self.captions.of(individual),
            Thing::Class(class) => self.captions.of(class),
        }
    }

    pub fn manchester(&self, concept: &Concept) -> String {
        ShortNames::new(self.names()).manchester(concept)
    }

    /// The next portraits show the facts that these `concepts` are about.
    pub fn focus_on(&self, concepts: &[Concept]) {
        *self.at_stake.lock().unwrap_or_else(PoisonError::into_inner) = concepts.to_vec();
    }

    fn thing(&self, iri: &str) -> Option<Thing> {
        match self.among {
            Among::Individuals => self.names().get(iri).map(Thing::Individual),
            Among::Classes => self.names().get(iri).map(Thing::Class),
        }
    }
}

impl Things for Roll {
    fn name(&self, iri: &str) -> String {
        self.thing(iri).map_or(iri.to_owned(), |thing| self.name_of(thing))
    }

    fn portrait(&self, iri: &str) -> Option<Portrait> {
        let thing = self.thing(iri)?;
        let node = *self.nodes.get(&thing)?;
        let sketcher = Sketcher {
            universe: &self.universe,
            names: self.names(),
            captions: &self.captions,
            subject: thing,
        };
        let at_stake = self.at_stake.lock().unwrap_or_else(PoisonError::into_inner);
        Some(Portrait {
            name: self.name_of(thing),
            iri: iri.to_owned(),
            description: thing.description(self.names()).map(str::to_owned),
            facts: sketcher.brief(node, &at_stake).facts(),
            all_facts: sketcher.whole(node).facts(),
        })
    }

    fn find(&self, text: &str) -> Result<String, String> {
        // A name that was shown means that thing, whatever else it could be short for.
        let shown = match self.among {
            Among::Individuals => self.captions.find(text).map(Thing::Individual),
            Among::Classes => self.captions.find(text).map(Thing::Class),
        };
        let shown = shown.filter(|thing| self.nodes.contains_key(thing));
        let text = shown.map_or(text, |thing| thing.iri(self.names()));
        self.find_node(text).map(|(thing, _)| thing.iri(self.names()).to_owned())
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {:?}", self.things.len(), self.among)
    }
}

fn things_in_their_world(
    knowledge: &KnowledgeBase,
    among: Among,
    language: Language,
    stop: &Stop,
) -> Result<(Vec<Thing>, World), ReasonError> {
    let names = &knowledge.names;
    let mut reasoner = Reasoner::new(knowledge, stop)?;
    if among == Among::Classes {
        let current = names.all::<ClassId>().filter(|&it| !names.is_deprecated(it)).collect_vec();
        let (classes, world) = reasoner.world_of_classes(knowledge, &current, stop)?;
        return Ok((classes.into_iter().map(Thing::Class).collect(), world));
    }

    let named = names.all::<IndividualId>().filter(|&it| !names.iri(it).starts_with("_:"));
    let named = named.collect_vec();
    let mut world = reasoner.world(knowledge, &named, language.has_inverses(), stop)?;
    if !language.has_counting() && !language.has_inverses() {
        world.incomplete = reasoner.incomplete().clone();
    }
    Ok((named.into_iter().map(Thing::Individual).collect(), world))
}
