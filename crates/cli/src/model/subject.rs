//! What these commands work on: a saved model, or the result of a config.

use querent_engine::{Error, Experiment, Model, Report, Source};

use crate::output::Style;
use crate::progress;
use crate::run::Config;

/// The model in `config`'s file, if that is a saved one.
pub fn saved(config: &Config) -> Result<Option<Model>, Error> {
    let source = Source::read(&config.path)?;
    if !Model::is_in(&source) {
        return Ok(None);
    }
    if config.steers_a_run() {
        let cause = "is a saved model, so there is no run for these flags to steer";
        return Err(Error::BadInput(format!("{} {cause}", config.path.display())));
    }
    Ok(Some(Model::read(&source)?))
}

/// Runs the config. A person is not asked: their journal is replayed.
pub fn learned(config: &Config) -> Result<Report, Error> {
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

/// With the exit status of its run. The user is told what it does not promise.
pub fn model(config: &Config) -> Result<(Model, u8), Error> {
    if let Some(model) = saved(config)? {
        return Ok(announced(model));
    }
    let Report::Constraints(report) = learned(config)? else {
        return Err(Error::BadInput("this command is for a problem of `Constraints`".into()));
    };
    let code = report.exit_code();
    // An unfinished run has had its warning.
    let (model, _) =
        if report.learned.is_finished { announced(report.learned) } else { (report.learned, code) };
    Ok((model, code))
}

/// Warns of its reservations, and gives the exit status that goes with it.
pub fn announced(model: Model) -> (Model, u8) {
    for reservation in model.reservations() {
        tracing::warn!("{reservation}");
    }
    let code = if model.is_finished { 0 } else { 3 };
    (model, code)
}
