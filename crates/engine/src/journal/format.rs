//! The lines of a journal. They use names and labels, so that they outlive a change to the problem.

use std::collections::HashMap;

use itertools::Itertools;
use querent_ontology::{ClassId, Names, RoleId};
use querent_oracle::{Answer, Exchange, Grounds, Instance, Quantities, Question, Rule, Stated};
use querent_vocabulary::{Declaration, Interval, NamedQuantity, VarId, Vocabulary};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::sheets::loose;

/// Format 2 has answers about limits, and says that the learner looked beyond any language from the start.
pub const VERSION: u32 = 2;
/// How every journal starts.
pub const START: &str = r#"{"journal":"querent","#;

#[derive(Serialize, Deserialize)]
pub struct Header {
    journal: String,
    pub version: u32,
    /// A problem has to have these, and may have more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variables: Vec<Variable>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symbols: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Variable {
    name: String,
    shape: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    headings: Vec<Vec<String>>,
}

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
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Asked {
    Assignment { assignment: Map<String, Value> },
    Rule { text: String, constraints: Vec<Constraint> },
    Bound { text: String, quantities: Vec<NamedQuantity> },
    Instance { instance: Instance },
    Equivalence { hypothesis: Instance },
}

#[derive(Deserialize)]
struct Constraint {
    relation: String,
    scope: Vec<String>,
}

/// Translates between a problem's numbers and a journal's names.
pub struct Format<'a> {
    vocabulary: &'a Vocabulary,
    names: Option<&'a Names>,
    variables: HashMap<&'a str, VarId>,
}

impl<'a> Format<'a> {
    pub fn new(vocabulary: &'a Vocabulary, names: Option<&'a Names>) -> Self {
        Self {
            vocabulary,
            names,
            variables: vocabulary.variables().map(|it| (vocabulary.name(it), it)).collect(),
        }
    }

    pub fn header(&self) -> Header {
        let variables = self.vocabulary.arrays().iter().map(|array| {
            let Declaration { name, shape, headings, .. } = array.declaration.clone();
            Variable { name, shape, headings }
        });
        let symbols = self
            .names
            .iter()
            .flat_map(|names| names.all::<ClassId>().take(5).map(|it| names.iri(it).to_owned()));
        Header {
            journal: "querent".into(),
            version: VERSION,
            variables: variables.collect(),
            symbols: symbols.collect(),
        }
    }

    /// What this problem lacks of the one that `header` is for.
    pub fn check(&self, header: &Header) -> Result<(), String> {
        if header.variables.is_empty() != self.names.is_some() {
            return Err("it is about the other kind of problem".into());
        }
        header.symbols.iter().try_for_each(|iri| self.check_symbol(iri))?;
        header.variables.iter().try_for_each(|Variable { name, shape, headings }| {
            let now = &self
                .vocabulary
                .array_named(name)
                .ok_or(format!("there is no variable `{name}`"))?
                .declaration;
            let has_shrunk = now.shape.len() != shape.len()
                || now.shape.iter().zip(shape).any(|(now, then)| now < then);
            let is_moved = |(now, then): (&Vec<String>, &Vec<String>)| {
                let position = |then: &String| now.iter().position(|it| loose(it) == loose(then));
                then.iter()
                    .enumerate()
                    .any(|(index, it)| position(it).is_some_and(|now| now != index))
            };
            match has_shrunk || now.headings.iter().zip(headings).any(is_moved) {
                true => {
                    Err(format!("`{name}` had another shape, or its headings had another order"))
                }
                false => Ok(()),
            }
        })
    }

    pub fn write(&self, number: u64, Exchange { question, answer, grounds }: &Exchange) -> Line {
        let question = json!(question.named(self.vocabulary));
        let mut line = Answered {
            number,
            question,
            answer: *answer,
            culprits: None,
            counterexample: None,
            limits: None,
        };
        match grounds {
            Some(Grounds::Culprits(all)) => {
                line.culprits =
                    Some(all.iter().map(|&it| self.vocabulary.name(it).into()).collect())
            }
            Some(Grounds::Counterexample(instance)) => line.counterexample = Some(instance.clone()),
            Some(Grounds::Limits(limits)) => line.limits = Some(limits.clone()),
            _ => {}
        }
        Line::Answer(line.into())
    }

    /// Fails with what this problem lacks.
    pub fn read(
        &self,
        Answered { question, answer, culprits, counterexample, limits, .. }: Answered,
    ) -> Result<Exchange, String> {
        let question = match Asked::deserialize(question)
            .map_err(|_| "its question is of no known kind")?
        {
            Asked::Assignment { assignment } => Question::Membership(
                assignment.iter().map(|(name, value)| self.pair(name, value)).try_collect()?,
            ),
            Asked::Rule { text, constraints } => {
                let stated = |Constraint { relation, scope }| {
                    let scope = scope.iter().take(4).map(|name| self.variable(name)).try_collect();
                    scope.map(|scope| Stated { relation, scope })
                };
                Question::Rule(Rule {
                    text,
                    constraints: constraints.into_iter().map(stated).try_collect()?,
                })
            }
            Asked::Bound { text, quantities } => {
                let resolve = |named: NamedQuantity| {
                    named.resolve(self.vocabulary, |it| self.variable(it)).map(Into::into)
                };
                let quantities: Vec<_> = quantities.into_iter().map(resolve).try_collect()?;
                if quantities.is_empty() {
                    return Err("its question is about nothing".into());
                }
                Question::Bound(Quantities { text, quantities })
            }
            Asked::Instance { instance } => Question::Instance(self.checked(instance)?),
            Asked::Equivalence { hypothesis } => Question::Equivalence(self.checked(hypothesis)?),
        };
        let culprits = culprits
            .map(|all| all.iter().map(|name| self.variable(name)).try_collect())
            .transpose()?;
        let grounds = culprits
            .map(Grounds::Culprits)
            .or(counterexample.map(Grounds::Counterexample))
            .or(limits.map(Grounds::Limits));
        Ok(Exchange { question, answer, grounds })
    }

    fn variable(&self, name: &str) -> Result<VarId, String> {
        self.variables.get(name).copied().ok_or_else(|| format!("there is no variable `{name}`"))
    }

    fn pair(&self, name: &str, value: &Value) -> Result<(VarId, i64), String> {
        let (variable, label) = (self.variable(name)?, value.as_str());
        let number = label.map_or(value.as_i64(), |label| self.vocabulary.value_of_label(label));
        let domain = self.vocabulary.domain(variable);
        let number = number
            .filter(|&it| domain.position(it).is_some() && domain.is_labelled() == label.is_some());
        Ok((variable, number.ok_or_else(|| format!("`{name}` cannot be {value}"))?))
    }

    fn checked(&self, instance: Instance) -> Result<Instance, String> {
        let symbols =
            instance.classes.iter().map(|it| &it[0]).chain(instance.roles.iter().map(|it| &it[0]));
        { symbols }.try_for_each(|iri| self.check_symbol(iri)).map(|()| instance.clone())
    }

    fn check_symbol(&self, iri: &str) -> Result<(), String> {
        let is_known = |names: &Names| {
            names.get::<ClassId>(iri).is_some() || names.get::<RoleId>(iri).is_some()
        };
        self.names
            .is_some_and(is_known)
            .then_some(())
            .ok_or_else(|| format!("the ontology does not name <{iri}>"))
    }
}
