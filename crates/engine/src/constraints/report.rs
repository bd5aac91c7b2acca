//! The result of a run that acquires constraints.

use querent_acquisition::{Claims, Collapse, Ending, Fact, Learned, Problem, Untested};
use querent_oracle::{Answer, Halt, Tally};
use querent_vocabulary::{Assignment, NamedBound, Of, Vocabulary};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Constraints, worded};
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
    /// The confirmed limits on counts, sums, runs and the like.
    pub bounds: Vec<NamedBound>,
    /// Those that the oracle is unsure of.
    pub uncertain_bounds: Vec<NamedBound>,
    /// Those that are predicted, and not confirmed.
    pub presumed_bounds: Vec<NamedBound>,
    /// Whether it has a rule that the given language lacks.
    pub beyond_language: bool,
    /// The kinds of rule that were neither asked about nor ruled out, in words.
    pub untested: Vec<String>,
    /// `constraints` and `bounds` as rules, a sentence each.
    pub sentences: Vec<String>,
    /// The same for what is uncertain.
    pub uncertain_sentences: Vec<String>,
    /// The same for what is presumed.
    pub presumed_sentences: Vec<String>,
    /// The rules of `sentences` as statements, which a config takes as `known`.
    pub model: Vec<String>,
    /// The same for what is uncertain.
    pub uncertain_model: Vec<String>,
    /// The same for what is presumed.
    pub presumed_model: Vec<String>,
    /// The answers that later ones outvoted.
    pub overruled: Vec<Overruled>,
    /// How the result compares with a simulated teacher's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verdict>,
    /// The number of candidates in the language, or 0 if there is none.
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

/// Answers that no model agrees with.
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
    /// Such as `Mon night: Ann; Tue early: Bo`.
    #[serde(skip)]
    pub text: String,
}

impl Example {
    pub(crate) fn new(vocabulary: &Vocabulary, assignment: &Assignment) -> Self {
        Self {
            values: json!(assignment.named(vocabulary)),
            text: querent_wording::assignment(vocabulary, assignment),
        }
    }
}

impl ConstraintsReport {
    pub(crate) fn new(
        Constraints { problem, settings, origins }: &Constraints,
        model: Model,
        run: Run,
        verification: Option<Verdict>,
    ) -> Self {
        let Problem { vocabulary, bias, .. } = &**problem;
        let Model { learned, confirmed, presumed, uncertain, .. } = &model;
        let relations = |claims: &Claims| {
            claims.relations.iter().map(|it| json!(it.named(vocabulary))).collect()
        };
        let bounds =
            |claims: &Claims| claims.bounds.iter().map(|it| it.named(vocabulary)).collect();
        let (reason, error) = match &learned.ending {
            Ending::Halted(Halt::Stopped(reason)) => (Some(reason.clone()), None),
            Ending::Halted(Halt::Failed(error)) => (None, Some(error.clone())),
            _ => (None, None),
        };
        let conflict = match &learned.ending {
            Ending::Collapsed(collapse) => Some(Conflict::new(problem, origins, collapse)),
            _ => None,
        };
        let slip = |Fact { assignment, answer }: &Fact| Overruled::Assignment {
            assignment: Example::new(vocabulary, assignment),
            answer: *answer,
        };
        let rule = |rule| Overruled::Rule { rule: worded::text(problem, &Claims::from(rule)) };
        let is_beyond = |claims: &Claims| {
            !claims.bounds.is_empty()
                || claims.relations.iter().any(|it| !bias.has(&it.relation, it.scope))
        };
        Self {
            status: status(learned),
            risk: learned.risk,
            overruled: learned
                .overruled
                .iter()
                .map(slip)
                .chain(learned.overruled_rules.iter().map(rule))
                .collect(),
            reason,
            error,
            conflict,
            questions: run.questions,
            constraints: relations(&learned.confirmed),
            uncertain: relations(&learned.uncertain),
            presumed: relations(&learned.presumed),
            bounds: bounds(&learned.confirmed),
            uncertain_bounds: bounds(&learned.uncertain),
            presumed_bounds: bounds(&learned.presumed),
            beyond_language: bias.size() > 0
                && [&learned.confirmed, &learned.presumed].into_iter().any(is_beyond),
            untested: learned.untested.iter().map(|&it| untested(it, bias.size() > 0)).collect(),
            sentences: confirmed.sentences(vocabulary),
            uncertain_sentences: uncertain.sentences(vocabulary),
            presumed_sentences: presumed.sentences(vocabulary),
            model: confirmed.statements(vocabulary),
            uncertain_model: uncertain.statements(vocabulary),
            presumed_model: presumed.statements(vocabulary),
            verification,
            bias_size: bias.size(),
            learner: settings.learner.name(),
            generator: run.generator,
            oracle: run.oracle,
            seed: settings.seed,
            seconds: run.time.as_secs_f64(),
            longest_wait: run.longest_wait.as_secs_f64(),
            learned: model,
        }
    }

    /// 0 if finished, 1 if failed, and 3 if stopped at a limit.
    pub fn exit_code(&self) -> u8 {
        let is_size_limit = |it: &Untested| matches!(it, Untested::WiderThan(_));
        let is_wrong = match self.verification {
            // The result says that it could not see wider rules, so it is cut short and not wrong.
            Some(Verdict::TooLax(_)) if self.learned.learned.untested.iter().any(is_size_limit) => {
                return Status::Stopped.exit_code(self.error.is_some());
            }
            Some(Verdict::TooLax(_) | Verdict::TooStrict(_)) => true,
            _ => false,
        };
        self.status.exit_code(is_wrong || self.error.is_some())
    }
}

impl Conflict {
    fn new(
        problem: &Problem,
        origins: &[std::path::PathBuf],
        Collapse { rejected, accepted, rule }: &Collapse,
    ) -> Self {
        let example = |assignment| Example::new(&problem.vocabulary, assignment);
        let files = problem.solutions.iter().zip(origins).filter(|(it, _)| accepted.contains(it));
        Self {
            rejected: example(rejected),
            accepted: accepted.iter().map(example).collect(),
            rule: rule.as_ref().map(|rule| worded::text(problem, rule)),
            files: files.map(|(_, file)| file.display().to_string()).collect(),
        }
    }
}

fn status(learned: &Learned) -> Status {
    match learned.ending {
        Ending::Complete if !learned.presumed.is_empty() => Status::Presumed,
        Ending::Complete if learned.risk.is_some() || !learned.is_proved => Status::Probable,
        Ending::Complete => Status::Converged,
        Ending::Halted(_) => Status::Stopped,
        Ending::Collapsed(_) => Status::Collapsed,
    }
}

fn untested(untested: Untested, has_language: bool) -> String {
    let beyond = "further out than all that was accepted";
    match untested {
        Untested::Limits(Of::Count) => format!("Some limits on counts, {beyond}"),
        Untested::Limits(Of::Run) => format!("Some limits on how many come in a row, {beyond}"),
        Untested::Limits(Of::Sum) => format!("Some limits on totals, {beyond}"),
        Untested::Limits(Of::Distinct) => {
            format!("Some limits on how many different values there are, {beyond}")
        }
        Untested::Limits(Of::Agree) => {
            format!("Some limits on how often two rows or columns agree, {beyond}")
        }
        Untested::Relations(1) => "Some rules for just one cell".into(),
        Untested::Relations(arity) => format!("Some rules between {arity} particular cells"),
        Untested::WiderThan(size) => format!(
            "Any rule that takes more than {size} cells to see, which is the `question_size`"
        ),
        Untested::RareKinds => "The rarer kinds of rule, for which the problem is too large".into(),
        Untested::OtherKinds if has_language => {
            "Rules outside the language that no answer happened to break".into()
        }
        Untested::OtherKinds => "Rules of other kinds that no answer happened to break".into(),
    }
}
