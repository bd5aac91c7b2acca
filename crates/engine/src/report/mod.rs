//! The result of a run. It serialises as the JSON that `--json` prints.

mod grouping;

use std::time::Duration;

use querent_acquisition::{Collapse, Ending, Learned, Problem, Settings, stated};
use querent_oracle::{Halt, Tally};
use querent_vocabulary::{Assignment, Constraint, Vocabulary};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Origin, Verdict};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The answers prove the model, if the language can express the target.
    Converged,
    /// It ended early; the model is what was confirmed by then.
    Stopped,
    /// Nothing in the language agrees with the answers.
    Collapsed,
}

/// What a run learned, and what that took.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// How it ended.
    pub status: Status,
    /// Why it stopped, if at a limit or at the user's wish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why it stopped, if something broke.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Why it collapsed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Conflict>,
    /// The questions that reached the oracle.
    pub questions: Tally,
    /// The confirmed constraints, each a relation and a scope, without the known ones.
    pub constraints: Vec<Value>,
    /// The constraints that the oracle is unsure of.
    pub uncertain: Vec<Value>,
    /// `constraints` as grouped statements, which a config takes as `known`.
    pub model: Vec<String>,
    /// `uncertain` as grouped statements.
    pub uncertain_model: Vec<String>,
    /// How the result compares with a simulated teacher's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verdict>,
    /// The number of candidates at the start.
    pub bias_size: usize,
    /// The learner's name.
    pub learner: &'static str,
    /// The generator that ran.
    pub generator: PluginUsed,
    /// The oracle that ran.
    pub oracle: PluginUsed,
    /// The seed.
    pub seed: u64,
    /// From reading the config to the last answer, with the oracle's time.
    pub seconds: f64,
    /// The longest that the oracle waited for a question, in seconds.
    pub longest_wait: f64,
}

/// A plugin that took part in a run.
#[derive(Clone, Debug, Serialize)]
pub struct PluginUsed {
    /// Its name in the config.
    pub plugin: String,
    /// Where it came from.
    pub origin: Origin,
}

/// Answers that no model in the language agrees with.
#[derive(Clone, Debug, Serialize)]
pub struct Conflict {
    /// An assignment that got a "no".
    pub rejected: Example,
    /// Accepted assignments that between them violate every candidate that it violates.
    pub accepted: Vec<Example>,
}

/// An assignment. It serialises as a map from names to values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Example {
    values: Value,
    /// Such as `x[0] = 3, crew = Ann`.
    #[serde(skip)]
    pub text: String,
}

/// What the engine saw of a run.
pub(crate) struct Run {
    pub questions: Tally,
    pub longest_wait: Duration,
    pub time: Duration,
    pub generator: PluginUsed,
    pub oracle: PluginUsed,
    pub verdict: Option<Verdict>,
}

impl Example {
    pub(crate) fn new(vocabulary: &Vocabulary, assignment: &Assignment) -> Self {
        Self { values: json!(assignment.named(vocabulary)), text: assignment.show(vocabulary) }
    }
}

impl Report {
    pub(crate) fn new(problem: &Problem, settings: &Settings, learned: Learned, run: Run) -> Self {
        let Problem { vocabulary, bias, .. } = problem;
        let listed = |constraints: &[Constraint]| {
            constraints.iter().map(|&it| json!(stated(bias, it).named(vocabulary))).collect()
        };
        let (mut reason, mut error, mut conflict) = (None, None, None);
        let status = match learned.ending {
            Ending::Converged => Status::Converged,
            Ending::Halted(halt) => {
                *if matches!(halt, Halt::Failed(_)) { &mut error } else { &mut reason } =
                    Some(halt.to_string());
                Status::Stopped
            }
            Ending::Collapsed(Collapse { rejected, accepted }) => {
                let example = |assignment| Example::new(vocabulary, assignment);
                conflict = Some(Conflict {
                    rejected: example(&rejected),
                    accepted: accepted.iter().map(example).collect(),
                });
                Status::Collapsed
            }
        };
        Self {
            status,
            reason,
            error,
            conflict,
            questions: run.questions,
            constraints: listed(&learned.constraints),
            uncertain: listed(&learned.uncertain),
            model: grouping::statements(problem, &learned.constraints),
            uncertain_model: grouping::statements(problem, &learned.uncertain),
            verification: run.verdict,
            bias_size: bias.size(),
            learner: settings.learner.name(),
            generator: run.generator,
            oracle: run.oracle,
            seed: settings.seed,
            seconds: run.time.as_secs_f64(),
            longest_wait: run.longest_wait.as_secs_f64(),
        }
    }

    /// 0 if finished, 1 if failed, and 3 if stopped at a limit.
    pub fn exit_code(&self) -> u8 {
        let is_wrong =
            matches!(self.verification, Some(Verdict::TooLax(_) | Verdict::TooStrict(_)));
        match self.status {
            _ if is_wrong || self.error.is_some() => 1,
            Status::Collapsed => 1,
            Status::Stopped => 3,
            Status::Converged => 0,
        }
    }
}
