//! A task that is loaded: the part of the knowledge base's model around its examples.

use itertools::Itertools;
use querent_config::{ConfigError, Fitting};
use querent_fitting::{Aim, Language, Sample};
use querent_ontology::{
    Among, ClassId, Incomplete, IndividualId, KnowledgeBase, Names, Reasoner, Signature, Stop,
};

use super::examples::List;
use super::inputs::Inputs;
use super::labels::{Labels, named};
use super::population::{Census, Population};
use crate::error::Error;
use crate::knowledge::{Ontology, symbols};

/// Rival concepts are compared on all things if there are at most so many, and else on the examples.
/// To reason about more would take longer than many a fit.
const MAX_COMPARED: usize = 50_000;

pub struct Prepared {
    /// With the part of its language that has a meaning for its examples.
    pub task: Fitting,
    pub knowledge: KnowledgeBase,
    pub incomplete: Incomplete,
    pub among: Among,
    pub aim: Aim,
    /// The class to define.
    pub class: Option<ClassId>,
    pub examples: Population,
    /// By example: whether it is positive.
    signs: Vec<bool>,
    /// All things, if the examples are only some of them and they are not too many.
    everything: Option<Population>,
    pub signature: Signature,
    /// Those that `value` may name.
    individuals: Vec<IndividualId>,
    /// How many symbols a concept can choose from, with each test and each count as one.
    pub alphabet: usize,
}

/// A knowledge base that is read and saturated, with its examples.
struct Reasoned {
    knowledge: KnowledgeBase,
    reasoner: Reasoner,
    labels: Labels,
    class: Option<ClassId>,
}

impl Prepared {
    pub fn new(task: &Fitting, inputs: Inputs, stop: &Stop) -> Result<Self, Error> {
        let Reasoned { knowledge, mut reasoner, labels, class } = match &task.class {
            Some(name) => Reasoned::for_class(name, task, &inputs.ontology, stop)?,
            None => Reasoned::for_lists(task, inputs, stop)?,
        };
        let Labels { among, aim, examples: labelled, defined } = labels;
        let names = &knowledge.names;
        let signature = signature(task, &defined, names)?;
        let language =
            if among == Among::Classes { task.language.among_classes() } else { task.language };
        let task = Fitting { language, ..task.clone() };

        let mut census = Census {
            task: &task,
            among,
            knowledge: &knowledge,
            signature: &signature,
            reasoner: &mut reasoner,
        };
        let examples = census.of(labelled.iter().map(|it| it.thing).collect(), stop)?;
        let mut everything = None;
        if aim == Aim::Separate && are_few(among, names) {
            let all = named(among, names);
            everything = (all.len() > labelled.len()).then(|| census.of(all, stop)).transpose()?;
        }

        // The population has the examples in their order, but for the classes that are empty.
        let mut signs = Vec::new();
        for example in labelled {
            if examples.things.get(signs.len()) == Some(&example.thing) {
                signs.push(example.is_positive);
            } else if example.is_positive || aim == Aim::Separate {
                let iri = example.thing.iri(names);
                return Err(Error::BadInput(format!(
                    "<{iri}> can have no members, so it is no example"
                )));
            }
        }

        let mut incomplete = reasoner.incomplete().clone();
        if language.has_counting() || language.has_inverses() {
            incomplete = examples.world.incomplete.clone();
        }
        let mut individuals = Vec::new();
        if language.has_values() {
            individuals
                .extend(named(Among::Individuals, names).iter().filter_map(|it| it.individual()));
        }
        let mut alphabet = signature.size() + individuals.len();
        if !task.is_plain() {
            alphabet += further_symbols(&knowledge, &signature, language);
        }
        drop_aside(reasoner);
        Ok(Self {
            task,
            knowledge,
            incomplete,
            among,
            aim,
            class,
            examples,
            signs,
            everything,
            signature,
            individuals,
            alphabet,
        })
    }

    pub fn sample(&self) -> Sample<'_> {
        let world = &self.examples.world;
        Sample {
            world: (!self.task.is_plain()).then_some(world),
            individuals: &self.individuals,
            ..Sample::of_world(world, &self.signature, self.signs.iter().copied())
        }
    }

    /// Those examples of `sample` that the user has labelled, by a list or by a class.
    pub fn labelled<'a>(&self, sample: &Sample<'a>) -> Sample<'a> {
        if self.aim == Aim::Describe { sample.positives() } else { sample.clone() }
    }

    /// What rival concepts are compared on.
    pub fn compared(&self) -> &Population {
        self.everything.as_ref().unwrap_or(&self.examples)
    }
}

impl Reasoned {
    fn for_lists(task: &Fitting, inputs: Inputs, stop: &Stop) -> Result<Self, Error> {
        const MISSING: &str = "give the list of positive examples with `--positive`, or a class to define with `--class`";
        // A missing list is noticed before a large knowledge base is read.
        let Inputs { ontology, positive, negative } = inputs;
        let positive = positive.ok_or_else(|| ConfigError::new("problem.positive", MISSING))?;
        let positive = List::read("problem.positive", positive)?;
        let negative = negative.map(|it| List::read("problem.negative", it)).transpose()?;
        let negative = negative.filter(|list| !list.is_empty_remainder());
        let knowledge = ontology.read(stop)?;
        let labels = Labels::listed(&positive, negative.as_ref(), task.among, &knowledge.names)?;

        let needs_everyone = task.language.has_inverses()
            || labels.among == Among::Classes
            || are_few(labels.among, &knowledge.names);
        let reasoner = if needs_everyone {
            Reasoner::new(&knowledge, stop)
        } else {
            let individuals = labels.examples.iter().filter_map(|it| it.thing.individual());
            Reasoner::around(&knowledge, &individuals.collect_vec(), stop)
        };
        let reasoner = reasoner.map_err(|error| ontology.reasoning_error(error))?;
        Ok(Self { knowledge, reasoner, labels, class: None })
    }

    fn for_class(
        name: &str,
        task: &Fitting,
        ontology: &Ontology,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let knowledge = ontology.read(stop)?;
        let class = knowledge.names.finder().find(name);
        let class = class.map_err(|cause| ConfigError::new("problem.class", cause))?;
        let mut reasoner =
            Reasoner::new(&knowledge, stop).map_err(|error| ontology.reasoning_error(error))?;
        let labels = Labels::of_class(class, task.among, &knowledge, &mut reasoner, stop)?;
        Ok(Self { knowledge, reasoner, labels, class: Some(class) })
    }
}

fn are_few(among: Among, names: &Names) -> bool {
    names.things(among).len() <= MAX_COMPARED
}

/// Freeing a large knowledge base takes longer than a person should wait.
pub fn drop_aside(value: impl Send + 'static) {
    std::thread::Builder::new().spawn(move || drop(value)).ok();
}

/// All that is not excluded, and not among the `defined` classes, which are sorted.
fn signature(task: &Fitting, defined: &[ClassId], names: &Names) -> Result<Signature, ConfigError> {
    let excluded = symbols("problem.exclude", &task.exclude, names)
        .map_err(|it| ConfigError::new(it.field, format!("cannot exclude the {}", it.cause)))?;
    let mut signature = Signature::of(names);
    signature.classes.retain(|class| !excluded.classes.contains(class));
    signature.classes.retain(|class| defined.binary_search(class).is_err());
    signature.roles.retain(|role| !excluded.roles.contains(role));
    Ok(signature)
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
