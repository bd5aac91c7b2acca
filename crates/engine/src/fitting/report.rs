//! The result of a fit.

use std::ops::Deref;
use std::time::Duration;

use itertools::Itertools;
use querent_fitting::{
    Aim, Confusion, Fitted, Goal, Language, Method, Sample, Settings, Size, Status,
};
use querent_ontology::{Among, Concept, Incomplete, ShortNames};
use serde::Serialize;

use super::population::Population;
use super::prepared::Prepared;
use super::scores::{Guarantee, Misclassified, Others, Validation, misclassified};
use crate::knowledge::{Notations, unused_axioms};
use crate::rivals::Rival;
use crate::summary::Summary;

/// What was fitted, and how well.
#[derive(Clone, Debug, Serialize)]
pub struct FitReport {
    /// Whether the concept fits, or anything could; and why the search ended before it had proved its
    /// result optimal.
    #[serde(flatten)]
    pub summary: Summary<Status>,
    /// The best concept that was found.
    pub concept: Notations,
    /// Its size.
    pub size: Size,
    /// Its names, tests and operators.
    pub symbols: usize,
    /// Whether it takes what is not entailed for false.
    pub closed_world: bool,
    /// Beyond EL: the best concept of each size that beats all smaller ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_size: Vec<Contender>,
    /// The best different concepts, this one first.
    pub rivals: Vec<Rival>,
    /// How many things those are compared on.
    pub compared_on: usize,
    /// The depth at which the product method cut it off, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_at: Option<usize>,
    /// Whether it is proved that no concept is more accurate, or as accurate and smaller.
    pub optimal: bool,
    /// On the examples that it was fitted to.
    #[serde(flatten)]
    pub training: Validation,
    /// Those of them that it gets wrong.
    pub misclassified: Vec<Misclassified>,
    /// With positive examples alone: how it does on the things that have no label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub others: Option<Others>,
    /// On the examples that were kept from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<Validation>,
    /// Of the concepts fitted without each fold, on that fold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cross_validation: Option<Validation>,
    /// How many of the folds ended with the status `stopped`. They are scored all the same.
    pub stopped_folds: usize,
    /// What its size and its accuracy prove.
    pub guarantee: Guarantee,
    /// The kinds of axiom that were not fully used. Every claim is about the rest.
    pub incomplete: Incomplete,
    /// The class that it is to define, by its label or short name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// What the examples are.
    pub among: Among,
    /// What concepts were judged by.
    pub goal: Goal,
    /// The language.
    pub language: Language,
    /// The method.
    pub method: Method,
    /// The part of the time that went to reading and reasoning.
    pub load_seconds: f64,
}

impl Deref for FitReport {
    type Target = Summary<Status>;

    fn deref(&self) -> &Summary<Status> {
        &self.summary
    }
}

/// The best concept of one size.
#[derive(Clone, Debug, Serialize)]
pub struct Contender {
    /// Its size.
    pub symbols: usize,
    /// On the examples that it was fitted to.
    #[serde(flatten)]
    pub training: Validation,
    /// The concept.
    pub manchester: String,
}

impl FitReport {
    /// Without validation.
    pub(super) fn new(
        summary: Summary<Status>,
        settings: &Settings,
        prepared: &Prepared,
        training: &Sample,
        fitted: &Fitted,
        loading: Duration,
    ) -> Self {
        let Prepared { task, aim, .. } = prepared;
        let goal = settings.goal.on(training);
        let training = &prepared.labelled(training);
        let concept = &fitted.concept;
        let names = &prepared.knowledge.names;
        let short = ShortNames::new(names);
        let covered = training.instances(concept);
        let confusion = training.confusion(&covered);
        let contender = |concept: &Concept| Contender {
            symbols: concept.symbols(),
            training: Validation::of(training.test(concept, Confusion::default())),
            manchester: short.manchester(concept),
        };
        Self {
            summary,
            concept: Notations::of(concept, &prepared.knowledge, prepared.among),
            size: Size::of(concept),
            symbols: concept.symbols(),
            closed_world: task.language.has_negation(),
            by_size: fitted.front.iter().map(contender).collect(),
            rivals: rivals(fitted, prepared, &short),
            compared_on: prepared.compared().things.len(),
            cut_at: fitted.cut_at,
            optimal: fitted.is_optimal,
            training: Validation::of(confusion),
            misclassified: misclassified(prepared, training, &covered, &short),
            others: (*aim == Aim::Describe).then(|| Others::of(concept, prepared, &short)),
            held_out: None,
            cross_validation: None,
            stopped_folds: 0,
            guarantee: Guarantee::of(concept, confusion, task, prepared.alphabet),
            incomplete: prepared.incomplete.clone(),
            class: prepared.class.map(|class| short.of(class)),
            among: prepared.among,
            goal,
            language: task.language,
            method: task.method,
            load_seconds: loading.as_secs_f64(),
        }
    }

    /// What whoever gets the concept alone has to be told, a sentence each.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.status != Status::Fits {
            let (figure, value) = self.training.headline(self.goal);
            caveats.push(format!("It does not fit: its {figure} is {value:.3}."));
        }
        if self.status == Status::Stopped {
            caveats.push("The run did not finish, so a concept that fits is not ruled out.".into());
        }
        if self.closed_world {
            caveats.push(crate::knowledge::CLOSED_WORLD.into());
        }
        caveats.extend(unused_axioms(&self.incomplete));
        caveats
    }

    /// 1 if it failed, 3 if it is not known whether anything fits, and else 0.
    pub fn exit_code(&self) -> u8 {
        match self.status {
            _ if self.error.is_some() => 1,
            Status::Stopped => 3,
            _ => 0,
        }
    }
}

/// Of concepts with the same members only the best is listed, but for a class that is to be defined:
/// there the wording is what a curator chooses.
fn rivals(fitted: &Fitted, prepared: &Prepared, short: &ShortNames) -> Vec<Rival> {
    let Population { things, world } = prepared.compared();
    let all = [&fitted.concept].into_iter().chain(&fitted.rivals).cloned();
    match prepared.aim {
        Aim::Define(_) => Rival::list(&all.take(Rival::MOST).collect_vec(), world, things, short),
        _ => Rival::different(&all.collect_vec(), world, things, short),
    }
}
