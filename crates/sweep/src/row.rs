//! What is kept of one run.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::spec::Limits;

/// The version of the stored rows.
pub const FORMAT: u32 = 1;
/// The fields of a result that a row has in a place of their own, or that are too long for a column.
const NOT_COLUMNS: [&str; 4] = ["status", "seed", "error", "conflict"];

/// A line of `rows/*.jsonl`. The names of its fields are part of the format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub format: u32,
    /// What its run is known by.
    pub key: String,
    /// Its label on each axis.
    pub cell: IndexMap<String, String>,
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// With all that the sweep has set, and without comments and layout.
    pub config: String,
    pub limits: Limits,
    pub versions: Versions,
}

/// What a worker hands in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// As `querent run --json` prints it, without the timings, and with counts for the long lists.
    pub result: Map<String, Value>,
    /// Questions so far, and the share of the scopes that are settled.
    pub curve: Vec<(u64, f64)>,
    /// All that differs from machine to machine.
    pub timings: Map<String, Value>,
}

/// Why a run does not count towards the means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    BadInput,
    Failed,
    Collapsed,
    /// A dialogue ended early. Only reports say so: a stored row has the status `stopped`.
    Unfinished,
    /// A simulated teacher has shown the result to be wrong.
    Wrong,
    Timeout,
    OutOfMemory,
    Crashed,
}

/// What made a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Versions {
    pub querent: String,
    /// The hash of the program.
    pub build: String,
    /// The version of the plugin interface.
    pub interface: String,
    /// The hash of each file that the config names.
    pub files: BTreeMap<String, String>,
}

impl Outcome {
    pub fn failed(failure: Failure, error: impl ToString) -> Self {
        Self { failure: Some(failure), error: Some(error.to_string()), ..Self::default() }
    }
}

impl Row {
    pub fn has_failed(&self) -> bool {
        self.outcome.failure.is_some()
    }

    /// The failure, or else the result's status.
    pub fn status(&self) -> String {
        let status = match self.outcome.failure {
            Some(failure) => &serde_json::json!(failure),
            None => self.outcome.result.get("status").unwrap_or(&Value::Null),
        };
        status.as_str().unwrap_or_default().to_owned()
    }

    /// A number of the result or the timings, by a dotted name such as `questions.total`.
    pub fn figure(&self, name: &str) -> Option<f64> {
        let mut parts = name.split('.');
        let first = parts.next()?;
        let start = self.outcome.timings.get(first).or(self.outcome.result.get(first))?;

        let value = match parts.try_fold(start, |value, part| value.get(part)) {
            Some(value) => value,
            // A plugin's own figure may have a dot in its name.
            None => self.columns().swap_remove(name)?,
        };
        value.as_f64().or(value.as_bool().map(f64::from))
    }

    /// Each number, truth value and text of the result and the timings, by its dotted name.
    pub fn columns(&self) -> IndexMap<String, &Value> {
        let mut columns = IndexMap::new();
        for (name, value) in self.outcome.result.iter().chain(&self.outcome.timings) {
            if !NOT_COLUMNS.contains(&name.as_str()) {
                flatten(name.clone(), value, &mut columns);
            }
        }
        columns
    }
}

fn flatten<'a>(name: String, value: &'a Value, columns: &mut IndexMap<String, &'a Value>) {
    match value {
        Value::Object(fields) => {
            for (field, value) in fields {
                flatten(format!("{name}.{field}"), value, columns);
            }
        }
        Value::Bool(_) | Value::Number(_) | Value::String(_) => {
            columns.insert(name, value);
        }
        Value::Array(_) | Value::Null => {}
    }
}
