//! A constraint network to acquire.

use std::collections::BTreeMap;
use std::path::PathBuf;

use querent_vocabulary::{self as vocabulary, Declaration, DomainSpec, Per, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::error::ConfigError;
use crate::inputs::{Solutions, is_default, one_or_more};
use crate::wish::Wish;

/// A constraint network to acquire.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Constraints {
    /// There has to be at least one, unless they are those of the model that it starts `from`.
    #[serde(default)]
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
    /// Statements that are no rules, whatever the answers suggest. The result leaves them out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: Vec<String>,
    /// Statements that the result has, though the solutions and the answers may break them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub imposed: Vec<String>,
    /// Wishes that the result has, beside those that the teacher makes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wishes: Vec<Wish>,
    /// Assignments that are known to be acceptable.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "one_or_more")]
    pub solutions: Vec<Solutions>,
    /// A saved model to start from, maybe of another size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<PathBuf>,
    /// For someone whom that model lacks: the one in it whose rules and data they have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub like: BTreeMap<String, String>,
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
    /// For a roster: what its sheets have for leave, beside the usual codes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leave: Vec<String>,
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
    #[serde(default)]
    pub numbers: Vec<i64>,
    /// In place of `numbers`: a sheet with a row for each value or position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub table: Option<PathBuf>,
    /// The table's column that has them. By default it is the one with this data's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub column: Option<String>,
    /// For a column of words: the one that counts as 1. The others are 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is: Option<String>,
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

    /// Its variables and its data. It reads no table, and no model.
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
    fn from(Declaration { name, shape, axes, headings, domain, leave }: Declaration) -> Self {
        Self { name, shape, axes, headings, domain, leave }
    }
}

impl From<Variable> for Declaration {
    fn from(Variable { name, shape, axes, headings, domain, leave }: Variable) -> Self {
        Self { name, shape, axes, headings, domain, leave }
    }
}

impl From<vocabulary::Data> for Data {
    fn from(vocabulary::Data { name, per, numbers }: vocabulary::Data) -> Self {
        let data = Self { name, numbers, ..Self::default() };
        match per {
            Per::Value(array) => Self { of: Some(array), ..data },
            Per::Position(axis) => Self { along: Some(axis), ..data },
        }
    }
}

impl Data {
    /// What it has a number for.
    pub fn per(&self) -> Result<Per, String> {
        match (self.of.clone(), self.along.clone()) {
            (Some(array), None) => Ok(Per::Value(array)),
            (None, Some(axis)) => Ok(Per::Position(axis)),
            _ => Err("data needs either `of`, a variable, or `along`, an axis".into()),
        }
    }

    fn add_to(&self, vocabulary: &mut Vocabulary) -> Result<(), String> {
        if self.table.is_none() && (self.column.is_some() || self.is.is_some()) {
            return Err("`column` and `is` are for data from a `table`".into());
        }
        let numbers = self.numbers.clone();
        vocabulary.add_data(vocabulary::Data { name: self.name.clone(), per: self.per()?, numbers })
    }
}
