//! The result of a run that acquires constraints.

use std::ops::Deref;

use querent_acquisition::{Claims, Ending, Learned, Problem, Untested};
use querent_config::Wish;
use querent_model::{Model, Standing};
use querent_rules::Rule;
use querent_vocabulary::{Bias, NamedBound};
use serde::Serialize;
use serde_json::{Value, json};

use super::build::Origin;
use super::caveats;
use super::conflict::{Conflict, Overruled};
use super::verify::Verdict;
use crate::summary::{Interview, Status};

/// What a run learned, and what that took.
#[derive(Clone, Debug, Serialize)]
pub struct ConstraintsReport {
    /// The model, to work with.
    #[serde(skip)]
    pub learned: Model,
    /// How it ended, and what that took.
    #[serde(flatten)]
    pub interview: Interview,
    /// Why it collapsed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Conflict>,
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
    /// What is only wished for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wishes: Vec<Wish>,
    /// The same, a sentence each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wish_sentences: Vec<String>,
    /// If it started from a model: what was taken to have changed, and what was left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The answers that later ones outvoted.
    pub overruled: Vec<Overruled>,
    /// How the result compares with a simulated teacher's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verdict>,
    /// The number of candidates in the language, or 0 if there is none.
    pub bias_size: usize,
    #[serde(skip)]
    pub(super) had_size_limit: bool,
}

impl Deref for ConstraintsReport {
    type Target = Interview;

    fn deref(&self) -> &Interview {
        &self.interview
    }
}

impl ConstraintsReport {
    /// `origins` has one for each known solution.
    pub(super) fn new(
        problem: &Problem,
        learned: &Learned,
        model: Model,
        mut interview: Interview,
        verification: Option<Verdict>,
        origins: &[Origin],
    ) -> Self {
        let Problem { vocabulary, bias, .. } = problem;
        let has_language = bias.size() > 0;
        let relations = |claims: &Claims| {
            claims.relations.iter().map(|it| json!(it.named(vocabulary))).collect()
        };
        let bounds =
            |claims: &Claims| claims.bounds.iter().map(|it| it.named(vocabulary)).collect();
        let conflict = match &learned.ending {
            Ending::Collapsed(collapse) => Some(Conflict::new(problem, origins, collapse)),
            _ => None,
        };
        let [confirmed, presumed, uncertain] = Standing::LEARNED.map(|it| model.rules(it));
        let sentences = |rules: &[Rule]| {
            rules.iter().map(|it| querent_wording::sentence(vocabulary, it)).collect()
        };
        let statements = |rules: &[Rule]| rules.iter().map(|it| it.statement(vocabulary)).collect();
        interview.summary.status = status(learned);
        interview.risk = learned.risk;
        Self {
            interview,
            conflict,
            constraints: relations(&learned.confirmed),
            uncertain: relations(&learned.uncertain),
            presumed: relations(&learned.presumed),
            bounds: bounds(&learned.confirmed),
            uncertain_bounds: bounds(&learned.uncertain),
            presumed_bounds: bounds(&learned.presumed),
            beyond_language: has_language
                && (is_beyond(bias, &learned.confirmed) || is_beyond(bias, &learned.presumed)),
            untested: learned
                .untested
                .iter()
                .map(|&it| caveats::untested(it, has_language))
                .collect(),
            sentences: sentences(&confirmed),
            uncertain_sentences: sentences(&uncertain),
            presumed_sentences: sentences(&presumed),
            model: statements(&confirmed),
            uncertain_model: statements(&uncertain),
            presumed_model: statements(&presumed),
            wishes: model.wishes.clone(),
            wish_sentences: model.wish_sentences(),
            notes: Vec::new(),
            overruled: Overruled::all(problem, learned),
            verification,
            bias_size: bias.size(),
            had_size_limit: learned.untested.iter().any(|it| matches!(it, Untested::WiderThan(_))),
            learned: model,
        }
    }

    /// 0 if finished, 1 if failed, and 3 if stopped at a limit.
    pub fn exit_code(&self) -> u8 {
        let has_failed = self.error.is_some();
        match self.verification {
            // The result says that it could not see wider rules, so it is cut short and not wrong.
            Some(Verdict::TooLax(_)) if self.had_size_limit => {
                Status::Stopped.exit_code(has_failed)
            }
            Some(Verdict::TooLax(_) | Verdict::TooStrict(_)) => self.status.exit_code(true),
            _ => self.status.exit_code(has_failed),
        }
    }
}

fn is_beyond(bias: &Bias, claims: &Claims) -> bool {
    !claims.bounds.is_empty() || claims.relations.iter().any(|it| !bias.has(&it.relation, it.scope))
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
