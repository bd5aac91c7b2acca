//! The commands that work with what was learned: `why`, `check`, `solve` and `export`.

use std::path::PathBuf;

use itertools::Itertools;
use querent_engine::*;
use serde_json::json;

use crate::progress::interruption;
use crate::run::Config;
use crate::{Output, Style};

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
    let text = |it: &Explanation| {
        let list = |title: &str, items: Vec<&String>| match items.is_empty() {
            true => String::new(),
            false => format!("  {title}\n    {}\n", items.iter().join("\n    ")),
        };
        let examples =
            |all: &[Example]| all.iter().map(|example| example.text.clone()).collect_vec();
        let grounds = [
            list(
                "It is part of a rule that the teacher gave or confirmed:",
                it.rules.iter().collect(),
            ),
            list(
                "These were rejected, and break nothing else:",
                examples(&it.rejected).iter().collect(),
            ),
            list(
                "The rest of the first is fine, as these were accepted:",
                examples(&it.accepted).iter().collect(),
            ),
        ];
        let grounds = Some(grounds.concat())
            .filter(|it| !it.is_empty())
            .unwrap_or("  No single answer is about it alone.\n".into());
        format!("{} ({}): {}\n{grounds}", it.constraint, it.standing, it.text)
    };
    Ok(style.either(
        json!({"explanations": explanations}),
        explanations.iter().map(text).join("\n"),
        code,
    ))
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
    let text = |Inspection { place, breaks }: &Inspection| match breaks.is_empty() {
        true if code != 0 => format!("{place}: it breaks nothing that is known so far"),
        true => format!("{place}: it breaks nothing"),
        false => format!("{place}: it breaks\n  {}", breaks.join("\n  ")),
    };
    let code = if inspections.iter().all(|it| it.breaks.is_empty()) { code } else { 1 };
    Ok(style.either(
        json!({"assignments": inspections}),
        inspections.iter().map(text).join("\n"),
        code,
    ))
}

pub fn solve(Solve { config, variant }: Solve, style: Style) -> Result<Output, Error> {
    let (model, code) = model(&config)?;
    let (solution, grids) = model.solve(variant)?;
    let tables = grids
        .iter()
        .map(|grid| querent_person::table(grid, 120, |cell| cell.text.clone()).join("\n"));
    Ok(style.either(json!({"solution": solution}), { tables }.join("\n\n"), code))
}

pub fn export(Export { config, to, class }: Export, style: Style) -> Result<Output, Error> {
    let report = learned(&config)?;
    let text = report.export(&to, &class)?;
    Ok(style.either(json!({"text": text}), text.clone(), report.exit_code()))
}

/// Runs the config. A person is not asked: their journal is replayed.
fn learned(config: &Config) -> Result<Report, Error> {
    let (experiment, plugins) = (Experiment::new(config.source()?)?, Plugins::from_environment());
    let conditions = Conditions {
        interrupted: interruption(),
        journal: config.journal.clone(),
        ..Conditions::new(&plugins)
    };
    let report = experiment.run_with(conditions)?;
    match (report.error(), report.exit_code()) {
        (Some(error), _) => return Err(Error::Failed(error.to_owned())),
        (_, 0) => {}
        (_, 1) => tracing::warn!(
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
        Report::Constraints(report) => Ok((report.learned.clone(), report.exit_code())),
        _ => Err(Error::BadInput("this command is for a problem of `Constraints`".into())),
    }
}

fn absolute(iri: &str) -> Result<String, &'static str> {
    let is_absolute = iri.contains("://") || iri.starts_with("urn:");
    is_absolute
        .then(|| iri.to_owned())
        .ok_or("expected a full IRI, such as https://example.org/zoo#Fisher")
}
