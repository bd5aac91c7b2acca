//! A concept to fit to examples.

use std::ops::RangeInclusive;

use querent_fitting::{Aim, Goal, Language, Measure, Method, Schedule, Select, Settings};
use querent_ontology::Among;
use serde::{Deserialize, Serialize};

use crate::document::{Document, one_or_more};
use crate::error::ConfigError;
use crate::inputs::{Examples, is_default};
use crate::share::Share;

/// Nobody reads a larger concept, and no search reaches one.
const SIZES: RangeInclusive<usize> = 1..=100;

/// A concept to fit to examples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Fitting {
    /// The knowledge base, or a folder that holds a whole task.
    #[serde(deserialize_with = "one_or_more")]
    pub ontology: Vec<Document>,
    /// The examples that belong.
    #[serde(skip_serializing_if = "is_default")]
    pub positive: Option<Examples>,
    /// Those that do not. Without any, the concept describes the positive ones.
    #[serde(skip_serializing_if = "is_default")]
    pub negative: Option<Examples>,
    /// What the examples are. By default individuals, unless only classes are named.
    #[serde(skip_serializing_if = "is_default")]
    pub among: Option<Among>,
    /// In place of the examples: a class to define, from its members or else its subclasses.
    #[serde(skip_serializing_if = "is_default")]
    pub class: Option<String>,
    /// Which of a folder's learning problems is meant.
    #[serde(skip_serializing_if = "is_default")]
    pub task: Option<String>,
    /// Whether to go without the imports that are not at hand.
    #[serde(skip_serializing_if = "is_default")]
    pub skip_missing_imports: bool,
    /// What the concept may be built from.
    pub language: Language,
    /// Symbols that it must not mention. They still take part in reasoning.
    #[serde(skip_serializing_if = "is_default")]
    pub exclude: Vec<String>,
    /// Which of the fitting concepts is wanted.
    #[serde(skip_serializing_if = "is_default")]
    pub method: Method,
    /// What "smallest" means.
    #[serde(skip_serializing_if = "is_default")]
    pub measure: Measure,
    /// The bounds of the rounds.
    #[serde(skip_serializing_if = "is_default")]
    pub schedule: Schedule,
    /// How the size is chosen if nothing small fits. By default `Accuracy` in EL, and else `Occam`.
    #[serde(skip_serializing_if = "is_default")]
    pub select: Option<Select>,
    /// What a concept that does not fit is judged by.
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Goal,
    /// The most symbols.
    #[serde(skip_serializing_if = "is_default")]
    pub max_size: Option<usize>,
    /// If nothing fits, whether the concept still has to cover every positive example.
    #[serde(skip_serializing_if = "is_default")]
    pub cover_positives: bool,
    /// Where the product method cuts.
    #[serde(skip_serializing_if = "is_default")]
    pub depth: Option<usize>,
    /// The share of the examples to keep for testing.
    #[serde(skip_serializing_if = "is_default")]
    pub holdout: Option<Share>,
    /// The number of folds for cross-validation.
    #[serde(skip_serializing_if = "is_default")]
    pub folds: Option<usize>,
    /// The error for which the report gives the sample size.
    #[serde(skip_serializing_if = "is_default")]
    pub epsilon: Option<Share>,
    /// The chance that the guarantee fails.
    #[serde(skip_serializing_if = "is_default")]
    pub delta: Option<Share>,
}

impl Fitting {
    /// Whether it is for the search that knows only EL.
    pub fn is_plain(&self) -> bool {
        self.language == Language::EL
            && matches!(self.select, None | Some(Select::Training))
            && matches!(self.goal, Goal::Auto | Goal::Accuracy)
            && self.max_size.is_none()
    }

    /// A search `is_patient` if the user has set its time limit.
    pub fn settings(&self, seed: u64, is_patient: bool) -> Result<Settings, ConfigError> {
        self.settings_for(Aim::Separate, seed, is_patient)
    }

    /// The same, for any aim.
    pub fn settings_for(
        &self,
        aim: Aim,
        seed: u64,
        is_patient: bool,
    ) -> Result<Settings, ConfigError> {
        self.check()?;
        let has_two_labels = aim == Aim::Separate;
        let takes_the_best =
            self.method == Method::Product || has_two_labels && self.language == Language::EL;
        let select = if takes_the_best { Select::Training } else { Select::Occam };
        let goal = match self.goal {
            Goal::Auto if self.select == Some(Select::Training) => Goal::Accuracy,
            Goal::Auto if !has_two_labels => Goal::F1,
            given => given,
        };
        Ok(Settings {
            language: self.language,
            aim,
            goal,
            max_size: self.max_size,
            select: self.select.unwrap_or(select),
            method: self.method,
            measure: self.measure,
            schedule: self.schedule,
            covers_positives: self.cover_positives,
            is_patient,
            depth: self.depth,
            seed,
        })
    }

    fn check(&self) -> Result<(), ConfigError> {
        const ONLY_PLAIN: &str = "`method` and `measure` are for EL, without `goal`, `select` or \
            `max_size`; otherwise every symbol counts";
        let refuse = |field, cause| Err(ConfigError::new(format!("problem.{field}"), cause));
        if self.holdout.is_some() && self.folds.is_some() {
            return refuse("folds", "give `holdout` or `folds`, not both");
        }
        if self.class.is_some() && (self.positive.is_some() || self.negative.is_some()) {
            return refuse("class", "give a `class` to define or lists of examples, not both");
        }
        if self.class.is_some() && self.method == Method::Product {
            return refuse("method", "the product method proposes no definition of a `class`");
        }
        if self.depth.is_some() && self.method == Method::Bounded {
            return refuse("depth", "`depth` is for the product method");
        }
        if self.max_size.is_some_and(|size| !SIZES.contains(&size)) {
            return refuse("max_size", "`max_size` is from 1 to 100");
        }
        if self.method == Method::Product && !self.is_plain() {
            return refuse("method", ONLY_PLAIN);
        }
        if self.measure == Measure::Total && !self.is_plain() {
            return refuse("measure", ONLY_PLAIN);
        }
        Ok(())
    }
}
