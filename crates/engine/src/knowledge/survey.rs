//! Says what a knowledge base holds.

use std::time::Instant;

use querent_ontology::{
    ClassId, Incomplete, IndividualId, PropertyId, Reasoner, RoleId, ShortNames, never_stop,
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
    pub seconds: f64,
}

impl Survey {
    /// Reads the ontology, checks that it is consistent, and classifies it.
    pub fn of(ontology: &Ontology) -> Result<Self, Error> {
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
        Ok(Self {
            classes: names.count::<ClassId>(),
            object_properties: names.count::<RoleId>(),
            data_properties: names.count::<PropertyId>(),
            individuals: names.count::<IndividualId>(),
            axioms: knowledge.axioms.len(),
            facts: knowledge.types.len() + knowledge.links.len() + knowledge.values.len(),
            inclusions,
            unsatisfiable,
            incomplete: reasoner.incomplete().clone(),
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}
