//! The result of a run that learns a concept or a query.

use std::ops::Deref;

use querent_config::ConceptLanguage;
use querent_dl_learning::{Background, Ending, Guarantee, Learned};
use querent_ontology::{Among, Concept, Graph, Incomplete, KnowledgeBase};
use querent_plugin::Reference;
use serde::Serialize;

use super::labelled::Labelled;
use crate::dialogue::Conversation;
use crate::knowledge::{Notations, unused_axioms};
use crate::summary::{Interview, Status};

/// What a run learned, and what that took.
#[derive(Clone, Debug, Serialize)]
pub struct ConceptReport {
    /// How it ended, and what that took.
    #[serde(flatten)]
    pub interview: Interview,
    /// If samples stood in for equivalence questions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<Guarantee>,
    /// The result, or the hypothesis so far.
    pub concept: Notations,
    /// If it was taught by labels.
    #[serde(flatten)]
    pub labelled: Option<Labelled>,
    /// Whether the concept is only a part of the first hypothesis, and so may be too general.
    pub fragment: bool,
    /// The kinds of axiom that were not fully used. Every claim is about the rest.
    pub incomplete: Incomplete,
    /// How many answers were taken back.
    pub overruled: usize,
    /// How the result compares with a simulated teacher's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<ConceptVerdict>,
    /// What the result does not promise, a sentence each.
    #[serde(skip)]
    pub caveats: Vec<String>,
    /// The language of the target.
    pub language: ConceptLanguage,
    /// The number of classes and roles that it may use.
    pub symbols: usize,
}

impl Deref for ConceptReport {
    type Target = Interview;

    fn deref(&self) -> &Interview {
        &self.interview
    }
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
        knowledge: &KnowledgeBase,
        background: &Background,
        language: ConceptLanguage,
        conversation: Conversation<Learned>,
    ) -> Self {
        let Conversation { learned, mut interview, reference, .. } = conversation;
        let Learned { ending, query, is_fragment, overruled } = &learned;
        let names = &background.names;
        let mut guarantee = None;
        match ending {
            Ending::Converged => interview.summary.status = Status::Converged,
            Ending::Probable { risk, guarantee: given } => {
                interview.summary.status = Status::Probable;
                interview.risk = Some(*risk);
                guarantee = *given;
            }
            Ending::Halted(_) => interview.summary.status = Status::Stopped,
            Ending::Collapsed(cause) => {
                interview.summary.status = Status::Collapsed;
                interview.summary.reason = Some(cause.clone());
            }
        }

        let concept = match query {
            Some(query) => Notations::of_query(query, knowledge),
            None if is_finished(ending) => {
                Notations::of(&Concept::Bottom, knowledge, Among::Individuals)
            }
            None => Notations::of(&Concept::Top, knowledge, Among::Individuals),
        };
        let verification = match (query, &reference) {
            (Some(query), Some(Reference::Concept(target))) => {
                names.graph(target).ok().map(|target| verify(background, ending, query, &target))
            }
            _ => None,
        };
        Self {
            interview,
            guarantee,
            concept,
            fragment: *is_fragment,
            incomplete: background.incomplete.clone(),
            overruled: *overruled,
            verification,
            caveats: caveats(background, &learned),
            language,
            labelled: None,
            symbols: background.signature.size(),
        }
    }

    /// 0 if it finished, 1 if it failed, and 3 if it stopped with a partial result.
    pub fn exit_code(&self) -> u8 {
        let is_wrong =
            matches!(self.verification, Some(ConceptVerdict::TooStrict | ConceptVerdict::TooLax));
        self.status.exit_code(is_wrong || self.error.is_some())
    }
}

pub(super) fn caveats(background: &Background, learned: &Learned) -> Vec<String> {
    let so_far = if learned.is_fragment {
        "this is only a part of a hypothesis, and may be far too general"
    } else {
        "this is the hypothesis so far, and may be too specific"
    };
    let ending = match &learned.ending {
        Ending::Converged => None,
        Ending::Probable { risk, guarantee: Some(guarantee) } => Some(format!(
            "Except with a chance of {:.1}%, it is right about all but a share of {} of the individuals.",
            risk * 100.0,
            guarantee.epsilon
        )),
        Ending::Probable { risk, guarantee: None } => {
            Some(format!("The chance that wrong answers spoiled it is about {:.2}%.", risk * 100.0))
        }
        Ending::Halted(_) => Some(format!("The run did not finish: {so_far}.")),
        Ending::Collapsed(cause) => {
            Some(format!("The run did not finish, since {cause}: {so_far}."))
        }
    };
    ending.into_iter().chain(unused_axioms(&background.incomplete)).collect()
}

pub(super) fn is_finished(ending: &Ending) -> bool {
    matches!(ending, Ending::Converged | Ending::Probable { .. })
}

fn verify(
    background: &Background,
    ending: &Ending,
    query: &Graph,
    target: &Graph,
) -> ConceptVerdict {
    let is_sound = background.entails(query, target);
    let claims_exactness =
        matches!(ending, Ending::Converged | Ending::Probable { guarantee: None, .. });
    if is_sound && background.entails(target, query) {
        ConceptVerdict::Equivalent
    } else if background.is_stopped() {
        ConceptVerdict::Undecided
    } else if !background.incomplete.is_empty() {
        // The teacher may use axioms that the learner went without.
        ConceptVerdict::Undecided
    } else if is_sound && claims_exactness {
        ConceptVerdict::TooStrict
    } else if is_sound {
        ConceptVerdict::Sound
    } else if is_finished(ending) {
        ConceptVerdict::TooLax
    } else {
        ConceptVerdict::Undecided
    }
}
