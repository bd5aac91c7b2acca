//! `querent export`.

use std::path::PathBuf;

use itertools::Itertools;
use querent_engine::model::WishList;
use querent_engine::{Error, Report, export};
use serde_json::json;

use super::change::Changes;
use super::subject;
use crate::output::{Output, Style};
use crate::run::Config;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: Config,
    /// For constraints one of the first three, and for a concept one of the others
    #[arg(long, value_name = "FORMAT", value_parser = export::FORMATS)]
    to: String,
    /// The IRI of the class that `owl` defines
    #[arg(long, value_name = "IRI", default_value = export::CLASS, value_parser = export::class_iri)]
    class: String,
    /// Wishes for the objective, beside the model's own: a list in RON, or a sheet of requests
    #[arg(long, value_name = "FILE")]
    wishes: Vec<PathBuf>,
    /// Take the limits that the model can only guess for other days and people
    #[arg(long)]
    guess: bool,
    #[command(flatten)]
    changes: Changes,
}

pub fn export(arguments: Arguments, style: Style) -> Result<Output, Error> {
    let Arguments { config, to, class, wishes, guess, changes } = arguments;
    let output = |text: String, code| style.either(json!({"text": text}), text, code);
    let (model, code) = match subject::saved(&config)? {
        Some(model) => subject::announced(model),
        None => match subject::learned(&config)? {
            Report::Constraints(report) => (report.learned.clone(), report.exit_code()),
            concept => return Ok(output(concept.export(&to, &class)?, concept.exit_code())),
        },
    };

    let (model, notes) = model.adapted_to_sheet(None, None, &changes.into())?.settled(guess)?;
    for note in notes {
        tracing::warn!("{note}");
    }
    let wishes = wishes.into_iter().map(WishList::File).collect_vec();
    Ok(output(model.export(export::model_format(&to)?, &wishes)?, code))
}
