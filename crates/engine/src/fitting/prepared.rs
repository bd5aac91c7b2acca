//! A task that is loaded: the part of the knowledge base's model around its examples.

use itertools::Itertools;
use querent_config::{ConfigError, Fitting};
use querent_fitting::{Language, Sample};
use querent_ontology::{
    CanonicalModel, Incomplete, KnowledgeBase, Names, PropertyId, Reasoner, Signature, Stop, World,
};

use super::examples::{self, Labelled, List};
use super::inputs::Inputs;
use crate::error::Error;
use crate::knowledge::symbols;

pub struct Prepared {
    pub knowledge: KnowledgeBase,
    pub incomplete: Incomplete,
    /// In the order of the structure's roots.
    pub examples: Vec<Labelled>,
    pub signature: Signature,
    /// How many symbols a concept can choose from, with each test and each count as one.
    pub alphabet: usize,
    /// Without the excluded symbols.
    structure: Structure,
}

enum Structure {
    /// For the plain search in EL.
    Canonical(CanonicalModel),
    Closed(World),
}

impl Prepared {
    pub fn new(task: &Fitting, inputs: Inputs, stop: &Stop) -> Result<Self, Error> {
        // A missing list is noticed before a large knowledge base is read.
        let positive = List::read("problem.positive", inputs.positive)?;
        let negative = List::read("problem.negative", inputs.negative)?;
        let knowledge = inputs.ontology.read(stop)?;
        let names = &knowledge.names;
        let examples = examples::resolve(&positive, &negative, names)?;
        let individuals = examples.iter().map(|it| it.individual).collect_vec();
        let signature = signature(task, names)?;

        let language = task.language;
        let reasoner = if language.has_inverses() {
            Reasoner::new(&knowledge, stop)
        } else {
            Reasoner::around(&knowledge, &individuals, stop)
        };
        let reasoner = reasoner.map_err(|error| inputs.ontology.reasoning_error(error))?;

        let mut incomplete = reasoner.incomplete().clone();
        let mut alphabet = signature.size();
        let structure = if task.is_plain() {
            let mut model = reasoner.model(&individuals, stop)?;
            signature.restrict(&mut model.graph);
            model.graph.retain(|_, _| true, |_, role, _| !role.is_inverse());
            Structure::Canonical(model)
        } else {
            let mut world =
                reasoner.world(&knowledge, &individuals, language.has_inverses(), stop)?;
            signature.restrict(&mut world.graph);
            drop_excluded_values(&mut world, task, names);
            if language.has_counting() || language.has_inverses() {
                incomplete = world.incomplete.clone();
            }
            alphabet += further_symbols(&knowledge, &signature, language);
            Structure::Closed(world)
        };
        drop_aside(reasoner);
        Ok(Self { knowledge, incomplete, examples, signature, alphabet, structure })
    }

    pub fn sample(&self) -> Sample<'_> {
        let signs = self.examples.iter().map(|example| example.is_positive);
        match &self.structure {
            Structure::Canonical(model) => {
                Sample::new(&model.graph, &self.signature, model.roots.iter().copied().zip(signs))
            }
            Structure::Closed(world) => Sample::of_world(world, &self.signature, signs),
        }
    }
}

/// Freeing a large knowledge base takes longer than a person should wait.
pub fn drop_aside(value: impl Send + 'static) {
    std::thread::Builder::new().spawn(move || drop(value)).ok();
}

/// All that is not excluded.
fn signature(task: &Fitting, names: &Names) -> Result<Signature, ConfigError> {
    let excluded = symbols("problem.exclude", &task.exclude, names)
        .map_err(|it| ConfigError::new(it.field, format!("cannot exclude the {}", it.cause)))?;
    let mut signature = Signature::of(names);
    signature.classes.retain(|class| !excluded.classes.contains(class));
    signature.roles.retain(|role| !excluded.roles.contains(role));
    Ok(signature)
}

/// EL has no data values at all.
fn drop_excluded_values(world: &mut World, task: &Fitting, names: &Names) {
    let finder = names.finder::<PropertyId>();
    let excluded = task.exclude.iter().flat_map(|name| finder.matches(name)).collect_vec();
    for values in &mut world.values {
        values
            .retain(|(property, _)| task.language != Language::EL && !excluded.contains(property));
    }
}

/// The tests on data values, and the ways to count along a role.
fn further_symbols(knowledge: &KnowledgeBase, signature: &Signature, language: Language) -> usize {
    let distinct = knowledge.values.iter().map(|(_, property, value)| (property, value)).unique();
    let per_property = distinct.counts_by(|(property, _)| property);
    // A threshold is fixed by the two values that it lies between.
    let tests: usize = per_property.values().map(|count| count * count).sum();
    let counts = if language.has_counting() { Language::MOST as usize } else { 1 };
    tests + signature.roles.len() * counts
}
