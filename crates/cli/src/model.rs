//! The commands that work with what was learned: `why`, `check`, `solve` and `export`.

use std::path::PathBuf;

use itertools::Itertools;
use querent_engine::{
    Error, Example, Experiment, Explanation, Inspection, Model, Plugins, Report, export,
};
use serde_json::json;

use crate::output::{Output, Style};
use crate::progress;
use crate::readable::some_of;
use crate::run::Config;

/// A solution is printed for a file or a wide terminal. Past this its columns go on below.
const TABLE_WIDTH: usize = 120;

#[derive(clap::Args)]
pub struct Why {
    #[command(flatten)]
    config: Config,
    /// A learned constraint, or any statement on the same variables
    constraint: String,
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    config: Config,
    /// CSV files, or folders of them, to check against the learned model
    assignments: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    config: Config,
    /// Another number gives another solution
    #[arg(long, value_name = "N", default_value_t = 1)]
    variant: u64,
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    config: Config,
    /// For constraints one of the first three, and for a concept one of the others
    #[arg(long, value_name = "FORMAT", value_parser = export::FORMATS)]
    to: String,
    /// The IRI of the class that `owl` defines
    #[arg(long, value_name = "IRI", default_value = export::CLASS, value_parser = absolute)]
    class: String,
}

pub fn why(Why { config, constraint }: Why, style: Style) -> Result<Output, Error> {
    let (model, code) = model(&config)?;
    let explanations = model.explain(&constraint)?;
    let text = explanations.iter().map(explained).join("\n");
    Ok(style.either(json!({"explanations": explanations}), text, code))
}

fn explained(explanation: &Explanation) -> String {
    let Explanation { constraint, text, standing, rules, rejected, accepted } = explanation;
    let texts = |examples: &[Example]| examples.iter().map(|it| it.text.clone()).collect_vec();
    let mut grounds = String::new();
    for (title, items) in [
        ("It is part of a rule that the teacher gave or confirmed:", rules),
        ("These were rejected, and break nothing else:", &texts(rejected)),
        ("The rest of the first is fine, as these were accepted:", &texts(accepted)),
    ] {
        if !items.is_empty() {
            grounds += &format!("  {title}\n    {}\n", items.join("\n    "));
        }
    }
    if grounds.is_empty() {
        grounds = "  No single answer is about it alone.\n".into();
    }
    format!("{constraint} ({standing}): {text}\n{grounds}")
}

pub fn check(Check { config, assignments }: Check, style: Style) -> Result<Output, Error> {
    if assignments.is_empty() {
        let sizes = Experiment::new(config.source()?)?.check(&Plugins::from_environment())?;
        let text = sizes.iter().map(|(name, size)| format!("{name:12}{size}")).join("\n");
        let sizes = sizes.into_iter().map(|(name, size)| (name.to_owned(), json!(size)));
        return Ok(style.either(
            serde_json::Value::Object(sizes.collect()),
            format!("The config is valid.\n\n{text}"),
            0,
        ));
    }
    let (model, code) = model(&config)?;
    let inspections = model.inspect(&assignments)?;
    let text = inspections.iter().map(|it| inspected(it, code == 0)).join("\n");
    let code = if inspections.iter().any(|it| !it.breaks.is_empty()) {
        1
    } else if inspections.iter().any(|it| !it.missing.is_empty()) {
        2
    } else {
        code
    };
    Ok(style.either(json!({"assignments": inspections}), text, code))
}

fn inspected(Inspection { place, breaks, missing }: &Inspection, is_finished: bool) -> String {
    let subject = if missing.is_empty() { "it" } else { "what is filled in" };
    let mut text = if !breaks.is_empty() {
        format!("{place}: {subject} breaks\n  {}", breaks.join("\n  "))
    } else if is_finished {
        format!("{place}: {subject} breaks nothing")
    } else {
        format!("{place}: {subject} breaks nothing that is known so far")
    };
    if !missing.is_empty() {
        text += &format!("\n{place}: it is not whole. It has no value for {}", some_of(missing));
    }
    text
}

pub fn solve(Solve { config, variant }: Solve, style: Style) -> Result<Output, Error> {
    let (model, code) = model(&config)?;
    let (solution, grids) = model.solve(variant)?;
    let table = |grid| querent_terminal::table(grid, TABLE_WIDTH, |it| it.text.clone()).join("\n");
    Ok(style.either(json!({"solution": solution}), grids.iter().map(table).join("\n\n"), code))
}

pub fn export(Export { config, to, class }: Export, style: Style) -> Result<Output, Error> {
    let report = learned(&config)?;
    let text = report.export(&to, &class)?;
    Ok(style.either(json!({"text": text}), text.clone(), report.exit_code()))
}

/// Runs the config. A person is not asked: their journal is replayed.
fn learned(config: &Config) -> Result<Report, Error> {
    let quietly = Style { is_json: false, shows_progress: false };
    let report =
        progress::run(&Experiment::new(config.source()?)?, config.journal.clone(), quietly)?;
    if let Some(error) = report.error() {
        return Err(Error::Failed(error.to_owned()));
    }
    match report.exit_code() {
        0 => {}
        1 => tracing::warn!(
            "no model agrees with all the answers, so constraints are missing; see `querent run`"
        ),
        _ => tracing::warn!(
            "learning has not finished, so this rests on the answers so far; see `querent run`"
        ),
    }
    Ok(report)
}

/// With the exit status of its run.
fn model(config: &Config) -> Result<(Model, u8), Error> {
    match learned(config)? {
        Report::Constraints(report) => {
            // An unfinished run has had its warning.
            if report.learned.is_complete() {
                for caveat in report.learned.reservations() {
                    tracing::warn!("{caveat}");
                }
            }
            Ok((report.learned.clone(), report.exit_code()))
        }
        _ => Err(Error::BadInput("this command is for a problem of `Constraints`".into())),
    }
}

fn absolute(iri: &str) -> Result<String, &'static str> {
    if iri.contains("://") || iri.starts_with("urn:") {
        return Ok(iri.to_owned());
    }
    Err("expected a full IRI, such as https://example.org/zoo#Fisher")
}
