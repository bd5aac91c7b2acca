//! The result of a run that acquires constraints.

mod grouping;

use querent_acquisition::{Collapse, Ending, Fact, Learned, Problem, stated};
use querent_oracle::{Answer, Halt, Tally};
use querent_vocabulary::{Assignment, Constraint, Vocabulary};
use serde::Serialize;
use serde_json::{Value, json};

use super::Constraints;
use crate::session::Run;
use crate::{Model, PluginUsed, Status, Verdict};

/// What a run learned, and what that took.
#[derive(Clone, Debug, Serialize)]
pub struct ConstraintsReport {
    /// The model, to work with.
    #[serde(skip)]
    pub learned: Model,
    /// How it ended.
    pub status: Status,
    /// If answers may be wrong: the estimated chance that the model is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<f64>,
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
    /// The constraints that are predicted, and not confirmed.
    pub presumed: Vec<Value>,
    /// `constraints` as grouped statements, which a config takes as `known`.
    pub model: Vec<String>,
    /// `uncertain` as grouped statements.
    pub uncertain_model: Vec<String>,
    /// `presumed` as grouped statements.
    pub presumed_model: Vec<String>,
    /// The answers that later ones outvoted.
    pub overruled: Vec<Overruled>,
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

/// Answers that no model in the language agrees with.
#[derive(Clone, Debug, Serialize)]
pub struct Conflict {
    /// An assignment that got a "no".
    pub rejected: Example,
    /// Accepted assignments that between them violate every candidate that it violates.
    pub accepted: Vec<Example>,
    /// If there is one, `rejected` got no answer of its own, but breaks this confirmed rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The files of the known solutions among `accepted`.
    pub files: Vec<String>,
}

/// An answer that is taken for a slip.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Overruled {
    /// It was about an assignment.
    Assignment {
        /// What was asked.
        assignment: Example,
        /// What was said.
        answer: Answer,
    },
    /// It was a "yes" to a rule.
    Rule {
        /// The rule's sentence.
        rule: String,
    },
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

impl Example {
    pub(crate) fn new(vocabulary: &Vocabulary, assignment: &Assignment) -> Self {
        Self { values: json!(assignment.named(vocabulary)), text: assignment.show(vocabulary) }
    }
}

impl ConstraintsReport {
    pub(crate) fn new(
        Constraints { problem, settings, origins }: &Constraints,
        learned: Learned,
        run: Run,
        verification: Option<Verdict>,
    ) -> Self {
        let Problem { vocabulary, bias, solutions, .. } = &**problem;
        let learned_model = Model { problem: problem.clone(), learned: learned.clone() };
        let listed = |constraints: &[Constraint]| {
            constraints.iter().map(|&it| json!(stated(bias, it).named(vocabulary))).collect()
        };
        let (mut reason, mut error, mut conflict) = (None, None, None);
        let status = match learned.ending {
            Ending::Complete if !learned.presumed.is_empty() => Status::Presumed,
            Ending::Complete if learned.risk.is_some() => Status::Probable,
            Ending::Complete => Status::Converged,
            Ending::Halted(halt) => {
                *if matches!(halt, Halt::Failed(_)) { &mut error } else { &mut reason } =
                    Some(halt.to_string());
                Status::Stopped
            }
            Ending::Collapsed(Collapse { rejected, accepted, rule }) => {
                let example = |assignment| Example::new(vocabulary, assignment);
                conflict = Some(Conflict {
                    rejected: example(&rejected),
                    accepted: accepted.iter().map(example).collect(),
                    rule,
                    files: solutions
                        .iter()
                        .zip(origins)
                        .filter(|(it, _)| accepted.contains(it))
                        .map(|(_, file)| file.display().to_string())
                        .collect(),
                });
                Status::Collapsed
            }
        };
        let slip = |Fact { assignment, answer }| Overruled::Assignment {
            assignment: Example::new(vocabulary, &assignment),
            answer,
        };
        let rules = learned.overruled_rules.into_iter().map(|rule| Overruled::Rule { rule });
        Self {
            learned: learned_model,
            status,
            risk: learned.risk,
            overruled: learned.overruled.into_iter().map(slip).chain(rules).collect(),
            presumed: listed(&learned.presumed),
            presumed_model: grouping::statements(problem, &learned.presumed, &learned.constraints),
            reason,
            error,
            conflict,
            questions: run.questions,
            constraints: listed(&learned.constraints),
            uncertain: listed(&learned.uncertain),
            model: grouping::statements(problem, &learned.constraints, &[]),
            uncertain_model: grouping::statements(problem, &learned.uncertain, &[]),
            verification,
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
        self.status.exit_code(is_wrong || self.error.is_some())
    }
}
