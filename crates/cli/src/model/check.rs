//! `querent check`.

use std::path::PathBuf;

use itertools::Itertools;
use querent_engine::config::Solutions;
use querent_engine::model::{Checking, Standing};
use querent_engine::{Error, Experiment, Inspection, Model, Plugins};
use querent_terminal::printable;
use serde_json::json;

use super::change::Changes;
use super::subject;
use crate::output::{Output, Style};
use crate::readable::some_of;
use crate::run::Config;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: Config,
    /// Sheets, or folders of them, to check against the model
    sheets: Vec<PathBuf>,
    /// The roster before, with dates. Runs, successions and weeks then reach back into it
    #[arg(long, value_name = "SHEET")]
    after: Option<PathBuf>,
    /// Also check the limits that the model can only guess for a sheet's days and people
    #[arg(long)]
    guess: bool,
    #[command(flatten)]
    changes: Changes,
}

pub fn check(
    Arguments { config, sheets, after, guess, changes }: Arguments,
    style: Style,
) -> Result<Output, Error> {
    if sheets.is_empty() {
        return match subject::saved(&config)? {
            Some(model) => Ok(valid_model(&model, style)),
            None => valid_config(&config, style),
        };
    }
    let (model, code) = subject::model(&config)?;
    let sheets = sheets.into_iter().map(Solutions::File).collect_vec();
    let checking = Checking { change: changes.into(), guess, after: after.map(Solutions::File) };
    let inspections = model.check(&sheets, &checking)?;
    let text = inspections
        .iter()
        .flat_map(|it| inspected(it, code == 0))
        .map(|it| printable(&it))
        .join("\n");
    let code = if inspections.iter().any(|it| !it.breaks.is_empty()) {
        1
    } else if inspections.iter().any(|it| !it.missing.is_empty()) {
        2
    } else if inspections.iter().any(|it| !it.unchecked.is_empty()) {
        3
    } else {
        code
    };
    Ok(style.either(json!({"assignments": inspections}), text, code))
}

fn valid_config(config: &Config, style: Style) -> Result<Output, Error> {
    let sizes = Experiment::new(config.source()?)?.check(&Plugins::from_environment())?;
    let text = sizes.iter().map(|(name, size)| format!("{name:12}{size}")).join("\n");
    let sizes = sizes.into_iter().map(|(name, size)| (name.to_owned(), json!(size)));
    Ok(style.either(
        serde_json::Value::Object(sizes.collect()),
        format!("The config is valid.\n\n{text}"),
        0,
    ))
}

/// Says it back in words, which shows what an edit has made of it.
fn valid_model(model: &Model, style: Style) -> Output {
    let mut parts = Standing::ALL.map(|it| (it.name(), model.sentences(it))).to_vec();
    parts.push(("wishes", model.wish_sentences()));
    let mut text = "The model is valid.\n".to_owned();
    for (title, sentences) in parts.iter().filter(|(_, sentences)| !sentences.is_empty()) {
        text +=
            &format!("\n{title}:\n  {}\n", sentences.iter().map(|it| printable(it)).join("\n  "));
    }
    let parts = parts.into_iter().map(|(title, sentences)| (title.to_owned(), json!(sentences)));
    style.either(serde_json::Value::Object(parts.collect()), text, 0)
}

/// Its lines.
fn inspected(inspection: &Inspection, is_finished: bool) -> Vec<String> {
    let Inspection { place, breaks, missing, unchecked, notes } = inspection;
    let subject = if missing.is_empty() { "it" } else { "what is filled in" };
    let verdict = if !breaks.is_empty() {
        "breaks"
    } else if is_finished && unchecked.is_empty() {
        "breaks nothing"
    } else {
        "breaks nothing that is known so far"
    };
    let mut lines = vec![format!("{place}: {subject} {verdict}")];
    lines.extend(breaks.iter().map(|it| format!("  {it}")));
    if !missing.is_empty() {
        lines.push(format!("{place}: it is not whole. It has no value for {}", some_of(missing)));
    }
    if !unchecked.is_empty() {
        lines.push(format!("{place}: these are only guesses for its days and people, so they were not checked (see --guess)"));
        lines.extend(unchecked.iter().map(|it| format!("  {it}")));
    }
    lines.extend(notes.iter().map(|note| format!("{place}: {note}")));
    lines
}
