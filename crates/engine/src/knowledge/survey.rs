//! Says what a knowledge base holds.

use std::collections::BTreeMap;
use std::time::Instant;

use querent_ontology::{
    ClassId, Incomplete, IndividualId, KnowledgeBase, PropertyId, Reasoner, RoleId, ShortNames,
    Statement, never_stop,
};
use serde::Serialize;

use super::ontology::Ontology;
use crate::error::Error;

/// What a knowledge base holds, and what follows from it.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Survey {
    pub classes: usize,
    pub object_properties: usize,
    pub data_properties: usize,
    pub individuals: usize,
    pub axioms: usize,
    pub facts: usize,
    /// The entailed inclusions between different classes that can have instances.
    pub inclusions: usize,
    /// The classes that can have none.
    pub unsatisfiable: Vec<String>,
    pub incomplete: Incomplete,
    /// On request: by kind, those of the `incomplete` axioms that can be shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unused: Option<BTreeMap<&'static str, Vec<String>>>,
    pub seconds: f64,
}

impl Survey {
    /// Reads the ontology, checks that it is consistent, and classifies it.
    pub fn of(ontology: &Ontology) -> Result<Self, Error> {
        Self::new(ontology, false)
    }

    /// The same, with the axioms that are `unused`. Those that only a closed world goes without are
    /// among them.
    pub fn with_unused(ontology: &Ontology) -> Result<Self, Error> {
        Self::new(ontology, true)
    }

    fn new(ontology: &Ontology, lists_unused: bool) -> Result<Self, Error> {
        let started = Instant::now();
        let stop = never_stop();
        let knowledge = ontology.read(&stop)?;
        let mut reasoner =
            Reasoner::new(&knowledge, &stop).map_err(|error| ontology.reasoning_error(error))?;
        let names = &knowledge.names;
        let short = ShortNames::new(names);

        let mut inclusions = 0;
        let mut unsatisfiable = Vec::new();
        for class in names.all::<ClassId>() {
            match reasoner.classes_above(&[class]) {
                Some(above) => inclusions += above.len() - 1,
                None => unsatisfiable.push(short.of(class)),
            }
        }

        let mut incomplete = reasoner.incomplete().clone();
        let mut unused = None;
        if lists_unused {
            let everyone: Vec<_> = names.all().collect();
            let world = reasoner.world(&knowledge, &everyone, false, &stop)?;
            unused =
                Some(by_kind(&[reasoner.unused(), &world.unused].concat(), &knowledge, &short));
            incomplete = world.incomplete;
        }
        Ok(Self {
            classes: names.count::<ClassId>(),
            object_properties: names.count::<RoleId>(),
            data_properties: names.count::<PropertyId>(),
            individuals: names.count::<IndividualId>(),
            axioms: knowledge.axioms.len(),
            facts: knowledge.types.len() + knowledge.links.len() + knowledge.values.len(),
            inclusions,
            unsatisfiable,
            incomplete,
            unused,
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}

/// With those that could not be read.
fn by_kind(
    unused: &[(&'static str, Statement)],
    knowledge: &KnowledgeBase,
    short: &ShortNames,
) -> BTreeMap<&'static str, Vec<String>> {
    let read = unused.iter().map(|&(kind, it)| (kind, short.statement(it, knowledge)));
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for (kind, text) in knowledge.unread_texts.iter().cloned().chain(read) {
        by_kind.entry(kind).or_default().push(text);
    }
    by_kind
}
