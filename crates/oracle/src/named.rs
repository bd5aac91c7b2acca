//! Questions as programs and journals see them: with names and labels in place of numbers.

use std::collections::{BTreeMap, HashMap, HashSet};

use querent_vocabulary::{Assignment, NamedQuantity, Value, VarId, Vocabulary};
use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::instance::Instance;
use crate::question::{Quantities, Question, Rule, Stated};

/// A relation has at most this many variables.
const ARITY: usize = 4;

impl Question {
    /// Serialises as a map, whose `ask` is `membership`, `rule`, `bound`, `label` or `equivalence`.
    pub fn named<'a>(&'a self, vocabulary: &'a Vocabulary) -> impl Serialize + 'a {
        Writing { question: self, vocabulary }
    }
}

struct Writing<'a> {
    question: &'a Question,
    vocabulary: &'a Vocabulary,
}

impl Serialize for Writing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let vocabulary = self.vocabulary;
        let mut map = serializer.serialize_map(None)?;
        match self.question {
            Question::Membership(assignment) => {
                map.serialize_entry("ask", "membership")?;
                map.serialize_entry("assignment", &assignment.named(vocabulary))?;
            }
            Question::Instance(instance) => {
                map.serialize_entry("ask", "membership")?;
                map.serialize_entry("instance", instance)?;
            }
            Question::Equivalence(hypothesis) => {
                map.serialize_entry("ask", "equivalence")?;
                map.serialize_entry("hypothesis", hypothesis)?;
            }
            Question::Label(entity) => {
                map.serialize_entry("ask", "label")?;
                map.serialize_entry("entity", entity)?;
            }
            Question::Rule(Rule { text, constraints }) => {
                let named: Vec<_> = constraints.iter().map(|it| it.named(vocabulary)).collect();
                map.serialize_entry("ask", "rule")?;
                map.serialize_entry("text", text)?;
                map.serialize_entry("constraints", &named)?;
            }
            Question::Bound(Quantities { text, quantities }) => {
                let named: Vec<_> = quantities.iter().map(|it| it.named(vocabulary)).collect();
                map.serialize_entry("ask", "bound")?;
                map.serialize_entry("text", text)?;
                map.serialize_entry("quantities", &named)?;
            }
        }
        map.end()
    }
}

/// What [`Question::named`] wrote, read back. A [`Resolver`] makes it a question again.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct NamedQuestion(Reading);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Reading {
    Membership(Member),
    Equivalence { hypothesis: Instance },
    Label { entity: String },
    Rule { text: String, constraints: Vec<NamedConstraint> },
    Bound { text: String, quantities: Vec<NamedQuantity> },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Member {
    Assignment { assignment: BTreeMap<String, NamedValue> },
    Instance { instance: Instance },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum NamedValue {
    Number(Value),
    Label(String),
}

#[derive(Deserialize)]
struct NamedConstraint {
    relation: String,
    scope: Vec<String>,
}

/// Looks up names in a problem. Each method fails with what the problem lacks.
pub struct Resolver<'a> {
    vocabulary: &'a Vocabulary,
    variables: HashMap<&'a str, VarId>,
    symbols: HashSet<&'a str>,
}

impl<'a> Resolver<'a> {
    /// `symbols` are the IRIs of the classes and the roles.
    pub fn new(vocabulary: &'a Vocabulary, symbols: impl IntoIterator<Item = &'a str>) -> Self {
        let variables = vocabulary.variables().map(|it| (vocabulary.name(it), it)).collect();
        Self { vocabulary, variables, symbols: symbols.into_iter().collect() }
    }

    /// The inverse of [`Question::named`].
    pub fn question(&self, NamedQuestion(named): NamedQuestion) -> Result<Question, String> {
        Ok(match named {
            Reading::Membership(Member::Assignment { assignment }) => {
                Question::Membership(self.assignment(assignment)?)
            }
            Reading::Membership(Member::Instance { instance }) => {
                Question::Instance(self.instance(instance)?)
            }
            Reading::Equivalence { hypothesis } => {
                Question::Equivalence(self.instance(hypothesis)?)
            }
            // Data changes, so a thing that has gone is for the learner to pass over.
            Reading::Label { entity } => Question::Label(entity),
            Reading::Rule { text, constraints } => {
                let constraints = constraints.into_iter().map(|it| self.constraint(it));
                Question::Rule(Rule { text, constraints: constraints.collect::<Result<_, _>>()? })
            }
            Reading::Bound { text, quantities } => Question::Bound(self.bound(text, quantities)?),
        })
    }

    /// The variable of that name.
    pub fn variable(&self, name: &str) -> Result<VarId, String> {
        self.variables.get(name).copied().ok_or_else(|| format!("there is no variable `{name}`"))
    }

    /// The class or the role with this IRI. A relative one, as the first release stored them, stands for
    /// the only `file:` IRI that it can resolve to.
    pub fn symbol(&self, iri: &str) -> Result<&'a str, String> {
        if let Some(known) = self.symbols.get(iri) {
            return Ok(known);
        }
        let ending = iri.trim_start_matches(['.', '/']);
        let resolves_to = |symbol: &str| {
            let base = symbol.strip_prefix("file:").and_then(|rest| rest.strip_suffix(ending));
            base.is_some_and(|base| ending.starts_with('#') || base.ends_with('/'))
        };
        let mut found = self.symbols.iter().filter(|symbol| resolves_to(symbol));
        match found.next() {
            Some(only) if found.next().is_none() => Ok(only),
            _ => Err(format!("the ontology does not name <{iri}>")),
        }
    }

    /// With each IRI as [`Self::symbol`] gives it.
    pub fn instance(&self, mut instance: Instance) -> Result<Instance, String> {
        let classes = instance.classes.iter_mut().map(|[class, _]| class);
        let roles = instance.roles.iter_mut().map(|[role, ..]| role);
        for iri in classes.chain(roles) {
            *iri = self.symbol(iri)?.to_owned();
        }
        Ok(instance)
    }

    fn assignment(&self, named: BTreeMap<String, NamedValue>) -> Result<Assignment, String> {
        named.iter().map(|(name, value)| self.pair(name, value)).collect()
    }

    fn pair(&self, name: &str, named: &NamedValue) -> Result<(VarId, Value), String> {
        let variable = self.variable(name)?;
        let domain = self.vocabulary.domain(variable);
        let value = match named {
            NamedValue::Number(number) if !domain.is_labelled() => Some(*number),
            NamedValue::Label(label) if domain.is_labelled() => {
                self.vocabulary.value_of_label(label)
            }
            _ => None,
        };
        match (value, named) {
            (Some(value), _) if domain.position(value).is_some() => Ok((variable, value)),
            (_, NamedValue::Number(number)) => Err(format!("`{name}` cannot be {number}")),
            (_, NamedValue::Label(label)) => Err(format!("`{name}` cannot be {label:?}")),
        }
    }

    fn constraint(&self, named: NamedConstraint) -> Result<Stated, String> {
        let scope = named.scope.iter().take(ARITY).map(|name| self.variable(name));
        Ok(Stated { scope: scope.collect::<Result<_, _>>()?, relation: named.relation })
    }

    fn bound(&self, text: String, named: Vec<NamedQuantity>) -> Result<Quantities, String> {
        if named.is_empty() {
            return Err("its question is about nothing".into());
        }
        let mut quantities = Vec::new();
        for quantity in named {
            quantities.push(quantity.resolve(self.vocabulary, |name| self.variable(name))?.into());
        }
        Ok(Quantities { text, quantities })
    }
}
