//! Reads a saved model.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use querent_config::{ConfigError, Constraints, Data, FileError, Given, Source, Variable, Wish};
use querent_settings::parse;
use querent_vocabulary::{Assignment, Ground, Network, Vocabulary};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::basis::{Basis, Support};
use crate::error::Error;
use crate::model::{Model, Standing};
use crate::wishes;

/// The format that is written. Every later release reads it.
pub const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    variables: Vec<Variable>,
    #[serde(default)]
    data: Vec<Data>,
    #[serde(default)]
    known: Vec<String>,
    #[serde(default)]
    rules: Vec<String>,
    #[serde(default)]
    presumed: Vec<String>,
    #[serde(default)]
    uncertain: Vec<String>,
    #[serde(default)]
    wishes: Vec<Wish>,
    #[serde(default)]
    finished: Option<bool>,
    #[serde(default)]
    caveats: Vec<String>,
    #[serde(default)]
    answers: Vec<Answers>,
}

/// What a file of any format has. A config has no such field.
#[derive(Deserialize)]
struct Head {
    format: u32,
}

/// What one rule rests on. It counts only while the model has the rule's constraints.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answers {
    pub rule: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rejected: Vec<Values>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<Values>,
}

/// By the names of variables.
pub type Values = BTreeMap<String, Given>;

/// The answers that a file has kept. They are worked out when they are first asked for.
#[derive(Debug)]
struct Kept {
    vocabulary: Arc<Vocabulary>,
    answers: Vec<Answers>,
    by_constraint: OnceLock<FxHashMap<Ground, usize>>,
}

impl Model {
    /// Whether `source` is meant as a saved model, and not as a config.
    pub fn is_in(source: &Source) -> bool {
        parse::<Head>(source.text()).is_ok()
            || source.text().lines().any(|it| it.starts_with("    format:"))
    }

    /// From a file, which has to be a saved model.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let source = Source::read(path)?;
        if !Self::is_in(&source) {
            let cause = "this is no saved model; `querent run --save` writes one";
            return Err(FileError::unsuited(path, cause).into());
        }
        Self::read(&source)
    }

    /// From its file's text.
    pub fn read(source: &Source) -> Result<Self, Error> {
        Self::from_file(source).map_err(|error| match error {
            Error::Field(error) => error.placed_in(source).into(),
            other => other,
        })
    }

    fn from_file(source: &Source) -> Result<Self, Error> {
        let Head { format } = parse(source.text()).map_err(|mistake| source.error(mistake))?;
        if format != FORMAT {
            let cause = format!(
                "this release reads models of format {FORMAT}; format {format} needs a later one"
            );
            return Err(ConfigError::new("format", cause).into());
        }
        let file: File = parse(source.text()).map_err(|mistake| source.error(mistake))?;
        if let Some(index) = file.data.iter().position(|data| data.table.is_some()) {
            let cause = "a saved model stands alone, so it has `numbers` and no `table`";
            return Err(ConfigError::new(format!("data[{index}].table"), cause).into());
        }
        let problem = Constraints { data: file.data, ..Constraints::new(file.variables) };
        let vocabulary = Arc::new(problem.vocabulary().map_err(|error| ConfigError {
            field: error.field.trim_start_matches("problem.").to_owned(),
            ..error
        })?);

        let mut model = Self::new(vocabulary.clone());
        let statements = [&file.known, &file.rules, &file.presumed, &file.uncertain];
        for (standing, statements) in Standing::ALL.into_iter().zip(statements) {
            for (index, statement) in statements.iter().enumerate() {
                let added = model.part_mut(standing).add(&vocabulary, statement);
                added.map_err(|it| {
                    ConfigError::within(format!("{}[{index}]", field(standing)), it)
                })?;
            }
        }
        wishes::read(&vocabulary, &file.wishes, "wishes")?;

        let kept = Kept { vocabulary, answers: file.answers, by_constraint: OnceLock::new() };
        Ok(Self {
            wishes: file.wishes,
            is_finished: file.finished.unwrap_or(true),
            caveats: file.caveats,
            basis: Some(Arc::new(kept)),
            ..model
        })
    }
}

/// The field that has the statements with this standing.
pub fn field(standing: Standing) -> &'static str {
    if standing == Standing::Confirmed { "rules" } else { standing.name() }
}

/// The assignment with these `values`.
pub fn assignment(vocabulary: &Vocabulary, values: &Values) -> Result<Assignment, String> {
    let cells: Vec<_> =
        values.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
    querent_sheets::solution(&cells, vocabulary, &Network::new(vocabulary))
}

impl Basis for Kept {
    /// An edit may have made some of the answers meaningless. Those are passed over.
    fn support(&self, constraint: &Ground) -> Support {
        let Some(&index) = self.by_constraint.get_or_init(|| self.index()).get(constraint) else {
            return Support::default();
        };
        let Answers { given, rejected, accepted, .. } = &self.answers[index];
        let assignments =
            |all: &[Values]| all.iter().flat_map(|it| assignment(&self.vocabulary, it)).collect();
        Support {
            given: given.clone(),
            rejected: assignments(rejected),
            accepted: assignments(accepted),
        }
    }
}

impl Kept {
    fn index(&self) -> FxHashMap<Ground, usize> {
        let mut index = FxHashMap::default();
        for (number, answers) in self.answers.iter().enumerate() {
            let mut network = Network::new(&self.vocabulary);
            if network.add(&self.vocabulary, &answers.rule).is_ok() {
                index.extend(network.grounds().map(|ground| (ground.clone(), number)));
            }
        }
        index
    }
}
