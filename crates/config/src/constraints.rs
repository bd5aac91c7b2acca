//! A constraint network to acquire.

use querent_vocabulary::{self as vocabulary, Declaration, DomainSpec, Per, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::error::ConfigError;
use crate::inputs::{Solutions, is_default, one_or_more};

/// A constraint network to acquire.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Constraints {
    /// There has to be at least one.
    pub variables: Vec<Variable>,
    /// Numbers that rules depend on.
    #[serde(default)]
    pub data: Vec<Data>,
    /// Relations that could hold, such as `a < b`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub language: Option<Vec<String>>,
    /// Statements whose constraints could hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub candidates: Vec<String>,
    /// Statements that do hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known: Vec<String>,
    /// Assignments that are known to be acceptable.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "one_or_more")]
    pub solutions: Vec<Solutions>,
}

/// A variable, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// Letters, digits and underscores.
    pub name: String,
    /// The length of each axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Vec<usize>,
    /// What each axis stands for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub axes: Vec<String>,
    /// For each axis, what people call its positions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub headings: Vec<Vec<String>>,
    /// The values of every element.
    pub domain: DomainSpec,
}

/// A named list of numbers. It has either `of` or `along`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    /// Letters, digits and underscores.
    pub name: String,
    /// There is a number for each value of this array.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<String>,
    /// There is a number for each position on the axes of this name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub along: Option<String>,
    /// In the order in which those are declared.
    pub numbers: Vec<i64>,
}

impl Constraints {
    /// With no language, and nothing known.
    pub fn new(variables: Vec<Variable>) -> Self {
        Self { variables, ..Self::default() }
    }

    /// Whether it says which constraints to look for.
    pub fn has_language(&self) -> bool {
        self.language.is_some() || !self.candidates.is_empty()
    }

    /// Its variables and its data.
    pub fn vocabulary(&self) -> Result<Vocabulary, ConfigError> {
        let mut vocabulary = Vocabulary::default();
        for (index, variable) in self.variables.iter().enumerate() {
            vocabulary
                .declare(variable.clone().into())
                .map_err(|cause| ConfigError::new(format!("problem.variables[{index}]"), cause))?;
        }
        if vocabulary.is_empty() {
            return Err(ConfigError::new("problem.variables", "the problem has no variables"));
        }
        for (index, data) in self.data.iter().enumerate() {
            data.add_to(&mut vocabulary)
                .map_err(|cause| ConfigError::new(format!("problem.data[{index}]"), cause))?;
        }
        Ok(vocabulary)
    }
}

impl Variable {
    /// One whose axes have no names. An empty `shape` makes a single variable.
    pub fn new(name: &str, shape: &[usize], domain: DomainSpec) -> Self {
        Declaration::new(name, shape, domain).into()
    }
}

impl From<Declaration> for Variable {
    fn from(Declaration { name, shape, axes, headings, domain }: Declaration) -> Self {
        Self { name, shape, axes, headings, domain }
    }
}

impl From<Variable> for Declaration {
    fn from(Variable { name, shape, axes, headings, domain }: Variable) -> Self {
        Self { name, shape, axes, headings, domain }
    }
}

impl Data {
    fn add_to(&self, vocabulary: &mut Vocabulary) -> Result<(), String> {
        let Self { name, of, along, numbers } = self.clone();
        let per = match (of, along) {
            (Some(array), None) => Per::Value(array),
            (None, Some(axis)) => Per::Position(axis),
            _ => return Err("data needs either `of`, a variable, or `along`, an axis".into()),
        };
        vocabulary.add_data(vocabulary::Data { name, per, numbers })
    }
}
