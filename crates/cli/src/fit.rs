//! `querent fit`.

use std::time::Duration;

use querent_engine::config::{
    Among, Document, Examples, Fitting, Goal, Language, Limits, Measure, Method, SEED, Schedule,
    Select, Share,
};
use querent_engine::{Config, Error, Experiment, FitReport, Report};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::output::{Output, Style};
use crate::{arguments, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// The knowledge base, in one or more files or tables; or a task's folder
    #[arg(required = true, value_name = "KB", value_parser = arguments::document())]
    ontology: Vec<Document>,
    /// The positive examples, one a line: IRIs, prefixed names, local names or labels. Or TABLE:COLUMN,
    /// with their names, or with yes and no
    #[arg(long, value_name = "FILE", value_parser = arguments::examples())]
    positive: Option<Examples>,
    /// The negative examples. Without any, the concept describes the positive ones
    #[arg(long, value_name = "FILE", value_parser = arguments::examples())]
    negative: Option<Examples>,
    /// What the examples are: individuals or classes [default: whichever are named]
    #[arg(long, value_name = "KIND", value_parser = variant::<Among>)]
    among: Option<Among>,
    /// Propose a definition for this class, from its members or else its subclasses
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// Which of the learning problems in an SML-Bench folder
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// Go without the imports that are not among the local files
    #[arg(long)]
    skip_missing_imports: bool,
    /// What the concept may be built from: EL, ELI, ELU, ALC, ALCI, ALCQ or ALCQI
    #[arg(long, default_value = "EL", value_parser = |name: &str| variant::<Language>(&name.to_uppercase()))]
    language: Language,
    /// Keep a class or a property out of the concept; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// bounded: the smallest concept; product: the most specific
    #[arg(long, default_value = "bounded", value_parser = variant::<Method>)]
    method: Method,
    /// What "smallest" counts. existentials: those first, then class names; total: both together
    #[arg(long, default_value = "existentials", value_parser = variant::<Measure>)]
    measure: Measure,
    /// The bounds of the rounds. doubling: 1, 2, 4, 8; linear: 1, 2, 3, 4
    #[arg(long, default_value = "doubling", value_parser = variant::<Schedule>)]
    schedule: Schedule,
    /// How large a concept to take if nothing small fits. occam: what should generalise, the default
    /// beyond EL; accuracy: the best on the examples
    #[arg(long, value_parser = variant::<Select>)]
    select: Option<Select>,
    /// What a concept that does not fit is judged by: accuracy, f1 or negative-f1. auto: accuracy, but
    /// the F1 of a label that is rare
    #[arg(long, default_value = "auto", value_parser = variant::<Goal>)]
    goal: Goal,
    /// The most symbols. Beyond EL it is 15 by default, and more for a concept that fits
    #[arg(long, value_name = "N")]
    max_size: Option<usize>,
    /// If nothing fits, still cover every positive example
    #[arg(long)]
    cover_positives: bool,
    /// Cut the product at this depth
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Keep this share of the examples for testing
    #[arg(long, value_name = "SHARE")]
    holdout: Option<Share>,
    /// Also cross-validate, with this many folds
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// The error for which to give the sample size [default: 0.1]
    #[arg(long)]
    epsilon: Option<Share>,
    /// The chance that the guarantee fails [default: 0.05]
    #[arg(long)]
    delta: Option<Share>,
    /// Stop each fit after this long, with the best so far [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Fixes the folds, and the search on noisy examples
    #[arg(long, value_name = "N", default_value_t = SEED)]
    seed: u64,
    /// Print the concept alone, in this notation
    #[arg(long, value_name = "NOTATION")]
    print: Option<Notation>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    Manchester,
    Dl,
    Functional,
    Sparql,
    SparqlRaw,
}

pub fn fit(arguments: Arguments, style: Style) -> Result<Output, Error> {
    let notation = arguments.print;
    let report = Experiment::of(arguments.config())
        .and_then(|experiment| progress::run(&experiment, None, style))
        .map_err(|error| match error {
            // The user gave flags, and has never seen the field.
            Error::Config(error) => Error::BadInput(error.cause),
            other => other,
        })?;
    match (&report, notation) {
        (Report::Fitting(report), Some(notation)) if !style.is_json => {
            concept_alone(report, notation)
        }
        _ => Ok(style.output(&report, report.exit_code())),
    }
}

fn concept_alone(report: &FitReport, notation: Notation) -> Result<Output, Error> {
    for caveat in report.caveats() {
        tracing::warn!("{caveat}");
    }
    let text = match notation {
        Notation::Manchester => &report.concept.manchester,
        Notation::Dl => &report.concept.dl,
        Notation::Functional => &report.concept.functional,
        Notation::Sparql => &report.concept.sparql,
        Notation::SparqlRaw => &Some(report.concept.sparql_raw.clone()),
    };
    let text = text.clone().ok_or(Error::BadInput("this concept has no such form".into()))?;
    Ok(Output { text, code: report.exit_code() })
}

impl Arguments {
    fn config(self) -> Config {
        let problem = Fitting {
            ontology: self.ontology,
            positive: self.positive,
            negative: self.negative,
            among: self.among,
            class: self.class,
            task: self.task,
            skip_missing_imports: self.skip_missing_imports,
            language: self.language,
            exclude: self.exclude,
            method: self.method,
            measure: self.measure,
            schedule: self.schedule,
            select: self.select,
            goal: self.goal,
            max_size: self.max_size,
            cover_positives: self.cover_positives,
            depth: self.depth,
            holdout: self.holdout,
            folds: self.folds,
            epsilon: self.epsilon,
            delta: self.delta,
        };
        let seconds = self.time_limit.map(|limit| limit.as_secs_f64());
        Config {
            seed: Some(self.seed),
            limits: Limits { seconds, ..Limits::default() },
            ..Config::new(problem)
        }
    }
}

/// A config's name for it, in which the first letter may be small.
fn variant<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    let mut letters = name.chars();
    let name: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    T::deserialize(name.into_deserializer())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, 0 or more")
}
