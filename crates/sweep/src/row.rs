//! What is kept of one run.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::spec::Limits;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub format: u32,
    pub key: String,
    /// Its label on each axis.
    pub cell: IndexMap<String, String>,
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub config: String,
    pub limits: Limits,
    pub versions: Versions,
}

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Versions {
    pub querent: String,
    /// The hash of the program.
    pub build: String,
    pub interface: String,
    pub files: BTreeMap<String, String>,
}

impl Outcome {
    pub fn failed(failure: Failure, error: impl ToString) -> Self {
        Self { failure: Some(failure), error: Some(error.to_string()), ..Self::default() }
    }
}

impl Row {
    /// The failure, or else the result's status.
    pub fn status(&self) -> String {
        let status = self.outcome.failure.map(|it| serde_json::json!(it));
        status
            .as_ref()
            .or(self.outcome.result.get("status"))
            .and_then(Value::as_str)
            .unwrap_or_default()
            .to_owned()
    }

    /// A number of the result or the timings, by a dotted name such as `questions.total`.
    pub fn figure(&self, name: &str) -> Option<f64> {
        let mut parts = name.split('.');
        let first = parts.next()?;
        let start = self.outcome.timings.get(first).or(self.outcome.result.get(first))?;
        // A plugin's own figure may have a dot in its name.
        let value = parts
            .try_fold(start, |value, part| value.get(part))
            .or_else(|| self.columns().swap_remove(name))?;
        value.as_f64().or(value.as_bool().map(f64::from))
    }

    /// Each number, truth value and text of the result and the timings, by its dotted name.
    pub fn columns(&self) -> IndexMap<String, &Value> {
        fn flatten<'a>(name: String, value: &'a Value, into: &mut IndexMap<String, &'a Value>) {
            match value {
                Value::Object(fields) => fields
                    .iter()
                    .for_each(|(field, value)| flatten(format!("{name}.{field}"), value, into)),
                Value::Array(_) | Value::Null => {}
                _ => _ = into.insert(name, value),
            }
        }
        let mut columns = IndexMap::new();
        let fields = self.outcome.result.iter().chain(&self.outcome.timings);
        for (name, value) in fields
            .filter(|(name, _)| !["status", "seed", "error", "conflict"].contains(&name.as_str()))
        {
            flatten(name.clone(), value, &mut columns);
        }
        columns
    }
}
