//! The lines after the header. They use names and labels, so that they outlive a change to the problem.

use querent_oracle::{Answer, Exchange, Grounds, Instance, NamedQuestion, Resolver, Wished};
use querent_vocabulary::Interval;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::description::Description;
use crate::subject::Subject;

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "an answer, a retraction or a fresh start")]
pub enum Line {
    Answer(Box<Answered>),
    /// The answer with this number no longer counts.
    Retraction {
        retract: u64,
    },
    /// From here on, the learner was given all the answers above at its start.
    Anew {
        anew: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Answered {
    pub number: u64,
    question: Value,
    answer: Answer,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    culprits: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counterexample: Option<Instance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limits: Option<Vec<Interval>>,
    /// The weight, if the "no" stands for "only a wish".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wish: Option<i64>,
    /// Whether the label was given unasked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    volunteered: bool,
    /// The number of the answer that it was changed from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u64>,
    /// Stands for the axioms that it was given under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub premises: Option<String>,
    /// If the problem has changed since the answer before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<Description>,
}

impl Answered {
    pub fn new(number: u64, exchange: &Exchange, subject: &Subject) -> Self {
        let vocabulary = &subject.vocabulary;
        let mut line = Self {
            number,
            question: json!(exchange.question.named(vocabulary)),
            answer: exchange.answer,
            culprits: None,
            counterexample: None,
            limits: None,
            wish: None,
            volunteered: exchange.grounds == Some(Grounds::Volunteered),
            replaces: None,
            premises: subject.premises_of(exchange),
            problem: None,
        };
        match &exchange.grounds {
            Some(Grounds::Culprits(variables)) => {
                let names = variables.iter().map(|&it| vocabulary.name(it).to_owned());
                line.culprits = Some(names.collect());
            }
            Some(Grounds::Counterexample(instance)) => line.counterexample = Some(instance.clone()),
            Some(Grounds::Limits(limits)) => line.limits = Some(limits.clone()),
            Some(Grounds::Wish(Wished { weight, limits })) => {
                line.wish = Some(*weight);
                line.limits = (!limits.is_empty()).then(|| limits.clone());
            }
            _ => {}
        }
        line
    }

    /// Fails with what the problem lacks.
    pub fn resolve(self, resolver: &Resolver) -> Result<Exchange, String> {
        let named = NamedQuestion::deserialize(self.question)
            .map_err(|_| "its question is of no known kind")?;
        let question = resolver.question(named)?;
        let grounds = if let Some(weight) = self.wish {
            Some(Grounds::Wish(Wished { weight, limits: self.limits.unwrap_or_default() }))
        } else if self.volunteered {
            Some(Grounds::Volunteered)
        } else if let Some(names) = self.culprits {
            let variables = names.iter().map(|name| resolver.variable(name));
            Some(Grounds::Culprits(variables.collect::<Result<_, _>>()?))
        } else if let Some(instance) = self.counterexample {
            // One with a strange name is for the learner to withdraw.
            Some(Grounds::Counterexample(resolver.instance(instance.clone()).unwrap_or(instance)))
        } else {
            self.limits.map(Grounds::Limits)
        };
        Ok(Exchange { question, answer: self.answer, grounds })
    }
}
