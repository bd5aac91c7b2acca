//! A real thing, as a person is shown it.

use std::fmt::Debug;

use itertools::Itertools;
use serde::Serialize;

/// The things that a person labels. The engine knows them.
pub trait Things: Debug + Send + Sync {
    /// What a person calls the one with this IRI.
    fn name(&self, iri: &str) -> String;

    /// `None` if there is none with this IRI.
    fn portrait(&self, iri: &str) -> Option<Portrait>;

    /// The IRI of the one that a person means by `text`, or what to tell them.
    fn find(&self, text: &str) -> Result<String, String>;
}

/// What there is to say of a thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Portrait {
    /// Its label.
    pub name: String,
    /// Its IRI.
    pub iri: String,
    /// Its definition in words.
    pub description: Option<String>,
    /// The few facts that the question turns on.
    pub facts: Vec<Fact>,
    /// All that is known of it, for whoever asks.
    pub all_facts: Vec<Fact>,
}

/// One line of a [`Portrait`]. It has no verb of ours, so any name reads well in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fact {
    /// 0 if it is about the thing. Otherwise it is about the nearest line above that is less deep.
    pub depth: usize,
    /// Such as "made by".
    pub key: String,
    /// Such as "Acme (Large maker)".
    pub value: String,
}

/// Some of what is known of a thing, and of those that it is related to.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// `None` if only the axioms say that it exists.
    pub name: Option<String>,
    /// The most telling first.
    pub classes: Vec<String>,
    /// Each a property, and its value.
    pub values: Vec<(String, String)>,
    /// One for each role that is shown.
    pub relations: Vec<Relation>,
}

/// What one role leads to.
#[derive(Clone, Debug)]
pub struct Relation {
    /// As it is shown.
    pub role: String,
    /// Whether these have the role to the thing.
    pub is_inverse: bool,
    /// Those that are shown. With none, it says that there is none.
    pub targets: Vec<Sketch>,
    /// How many are not.
    pub more: usize,
}

impl Sketch {
    /// Its own classes, and then the rest.
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if !self.classes.is_empty() {
            facts.push(Fact { depth: 0, key: "kind".into(), value: self.classes.join(", ") });
        }
        self.add_facts(0, &mut facts);
        facts
    }

    fn add_facts(&self, depth: usize, facts: &mut Vec<Fact>) {
        for (property, value) in &self.values {
            facts.push(Fact { depth, key: property.clone(), value: value.clone() });
        }
        for Relation { role, is_inverse, targets, more } in &self.relations {
            let key = if *is_inverse { format!("“{role}” of") } else { role.clone() };
            let line = |value: String| Fact { depth, key: key.clone(), value };
            if targets.is_empty() {
                facts.push(line("none".into()));
            }
            for target in targets {
                facts.push(line(target.heading()));
                target.add_facts(depth + 1, facts);
            }
            if *more > 0 {
                facts.push(line(format!("and {more} more")));
            }
        }
    }

    fn heading(&self) -> String {
        match (&self.name, &self.classes[..]) {
            (Some(name), []) => name.clone(),
            (Some(name), classes) => format!("{name} ({})", classes.join(", ")),
            (None, []) => "something".into(),
            (None, [first]) => format!("some {first}"),
            (None, [first, others @ ..]) => format!("some {first} ({})", others.iter().join(", ")),
        }
    }
}
