//! The result of a run that learns a concept or a query.

use querent_dl_learning::{Background, Ending, Guarantee, Language, Learned, Settings};
use querent_ontology::{Concept, Incomplete};
use querent_oracle::{Halt, Tally};
use querent_plugin::Reference;
use serde::Serialize;

use crate::session::Run;
use crate::{Notations, PluginUsed, Status};

/// What a run learned, and what that took.
#[derive(Clone, Debug, Serialize)]
pub struct ConceptReport {
    /// How it ended.
    pub status: Status,
    /// The chance that the result is wrong, or worse than the guarantee.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<f64>,
    /// If samples stood in for equivalence questions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<Guarantee>,
    /// Why it stopped or collapsed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why it stopped, if something broke.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The questions that reached the oracle.
    pub questions: Tally,
    /// The result, or the hypothesis so far.
    pub concept: Notations,
    /// Whether that is only a part of the first hypothesis, and so may be too general.
    pub fragment: bool,
    /// The kinds of axiom that were not fully used. Every claim is about the rest.
    pub incomplete: Incomplete,
    /// How many answers were taken back.
    pub overruled: usize,
    /// How the result compares with a simulated teacher's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<ConceptVerdict>,
    /// The language of the target.
    pub language: Language,
    /// The number of classes and roles that it may use.
    pub symbols: usize,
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

/// How a result compares with the teacher's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum ConceptVerdict {
    /// They have the same answers.
    Equivalent,
    /// It implies the target, and was not claimed to be exact.
    Sound,
    /// The run ended early, or it went without some axioms.
    Undecided,
    /// It is more specific than the target.
    TooStrict,
    /// It has answers that the target has not.
    TooLax,
}

impl ConceptReport {
    pub(super) fn new(
        background: &Background,
        settings: &Settings,
        learned: Learned,
        run: Run,
        reference: Option<Reference>,
    ) -> Self {
        let (Learned { ending, query, is_fragment, overruled }, names) =
            (learned, &background.names);
        let (mut risk, mut guarantee, mut reason, mut error) = Default::default();
        let status = match ending {
            Ending::Converged => Status::Converged,
            Ending::Probable { risk: chance, guarantee: given } => {
                (risk, guarantee) = (Some(chance), given);
                Status::Probable
            }
            Ending::Halted(halt) => {
                let place = if matches!(halt, Halt::Failed(_)) { &mut error } else { &mut reason };
                *place = Some(halt.to_string());
                Status::Stopped
            }
            Ending::Collapsed(cause) => {
                reason = Some(cause);
                Status::Collapsed
            }
        };
        let is_finished = matches!(status, Status::Converged | Status::Probable);
        let target = reference.and_then(|reference| match reference {
            Reference::Concept(target) => names.graph(&target).ok(),
            _ => None,
        });
        let verification = query.as_ref().zip(target).map(|(query, target)| {
            match [background.entails(query, &target), background.entails(&target, query)] {
                [true, true] => ConceptVerdict::Equivalent,
                // The teacher may use axioms that the learner went without.
                _ if !background.incomplete.is_empty() => ConceptVerdict::Undecided,
                [true, false] if is_finished && guarantee.is_none() => ConceptVerdict::TooStrict,
                [true, false] => ConceptVerdict::Sound,
                _ if is_finished => ConceptVerdict::TooLax,
                _ => ConceptVerdict::Undecided,
            }
        });
        let without =
            || Notations::of(if is_finished { &Concept::Bottom } else { &Concept::Top }, names);
        Self {
            status,
            risk,
            guarantee,
            reason,
            error,
            questions: run.questions,
            concept: query.map_or_else(without, |query| Notations::of_query(&query, names)),
            fragment: is_fragment,
            incomplete: background.incomplete.clone(),
            overruled,
            verification,
            language: background.language,
            symbols: background.signature.size(),
            learner: settings.learner.name(),
            generator: run.generator,
            oracle: run.oracle,
            seed: settings.seed,
            seconds: run.time.as_secs_f64(),
            longest_wait: run.longest_wait.as_secs_f64(),
        }
    }

    /// 0 if it finished, 1 if it failed, and 3 if it stopped with a partial result.
    pub fn exit_code(&self) -> u8 {
        let is_wrong =
            matches!(self.verification, Some(ConceptVerdict::TooStrict | ConceptVerdict::TooLax));
        self.status.exit_code(is_wrong || self.error.is_some())
    }
}
