//! `querent run`.

use std::path::{Path, PathBuf};

use querent_engine::config::Plugin;
use querent_engine::{Error, Experiment, Interface, Model, Options, Plugins, Report, Source};
use querent_terminal::Terminal;
use querent_workbench::Page;

use crate::output::{Output, Style, tell};
use crate::progress::{self, interruption};
use crate::readable::Statements;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: Config,
    /// Answer on a page in the browser
    #[arg(long)]
    web: bool,
    /// Write what was learned to this file, which stands alone. For a person it is beside the config by default
    #[arg(long, value_name = "MODEL")]
    save: Option<PathBuf>,
    /// Print the rules as statements, which `known` takes, and not as sentences
    #[arg(long)]
    statements: bool,
}

/// A config, and what overrides it.
#[derive(clap::Args)]
pub struct Config {
    /// The experiment, in RON; or, for any command but `run`, a saved model
    #[arg(value_name = "CONFIG")]
    pub path: PathBuf,
    /// Keep the answers in this file, and resume from it. For a person it is beside the config by default
    #[arg(long, value_name = "FILE")]
    pub journal: Option<PathBuf>,
    /// Use this seed instead of the config's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use this learner instead of the config's
    #[arg(long, value_name = "NAME")]
    learner: Option<String>,
    /// Use this generator instead of the config's
    #[arg(long, value_name = "PLUGIN")]
    generator: Option<String>,
    /// Stop after this many questions
    #[arg(long, value_name = "N")]
    max_questions: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<f64>,
    /// Set any field of the config, such as oracle.options.teacher=Exact
    #[arg(long, value_name = "FIELD=RON", value_parser = field_and_value)]
    set: Vec<(String, String)>,
}

pub fn run(
    Arguments { config, web, save, statements }: Arguments,
    style: Style,
) -> Result<Output, Error> {
    let mut source = config.source()?;
    if web {
        source.set_value("oracle", &Plugin::named("web"))?;
    }
    let experiment = Experiment::new(source)?;
    let save = save.or_else(|| experiment.default_model());
    if let Some(path) = &save {
        check_place(path, &config.path)?;
    }
    let report = match experiment.interface() {
        Some(interface) => teach(&experiment, interface, config.journal)?,
        None => progress::run(&experiment, config.journal, style)?,
    };

    if let Some(error) = report.error() {
        tell(format_args!("error: {error}"));
    }
    let is_saved = save.is_none_or(|path| keep(&report, &path));
    let code = if is_saved { report.exit_code() } else { 1 };
    Ok(match &report {
        Report::Constraints(it) if statements => {
            style.either(serde_json::json!(it), Statements(it).to_string(), code)
        }
        _ => style.output(&report, code),
    })
}

/// So that no question is answered in vain.
fn check_place(model: &Path, config: &Path) -> Result<(), Error> {
    let folder = Source::new(model, "").folder().to_owned();
    let cause = if !folder.is_dir() {
        "there is no such folder"
    } else if model.is_dir() {
        "it is a folder"
    } else if model
        .canonicalize()
        .is_ok_and(|it| config.canonicalize().is_ok_and(|config| config == it))
    {
        "it is the config"
    } else {
        return Ok(());
    };
    Err(Error::BadInput(format!("cannot save the model as {}: {cause}", model.display())))
}

/// Saves the result, and says whether that worked. It is printed in any case.
fn keep(report: &Report, path: &Path) -> bool {
    let saved = report.save(path);
    match &saved {
        Ok(None) => tell(format_args!("Saved as {}.", path.display())),
        Ok(Some(aside)) => tell(format_args!(
            "Saved as {}. What was there is now {}.",
            path.display(),
            aside.display()
        )),
        Err(error) => tell(format_args!("error: {error}")),
    }
    saved.is_ok()
}

/// Hands the run to a front end.
fn teach(
    experiment: &Experiment,
    interface: Interface,
    journal: Option<PathBuf>,
) -> Result<Report, Error> {
    let plugins = Plugins::from_environment();
    // A mistake in the config is told before there being no front end for it.
    let first_error = |error| experiment.check(&plugins).err().unwrap_or(error);
    let start =
        || experiment.start(Options { plugins: plugins.clone(), journal, ..Options::default() });
    match interface {
        Interface::Terminal => {
            Terminal::new().map_err(first_error)?.attend(start(), &interruption())
        }
        Interface::Web(port) => {
            let page = Page::new(port).map_err(first_error)?;
            let interrupted = interruption();
            let run = start();
            if progress::wait_until_loaded(&run, &interrupted) {
                tell(format_args!("Open {}", page.address()));
            }
            page.attend(run, &interrupted)
        }
    }
}

impl Config {
    /// Whether a flag is given that only a run has a use for.
    pub fn steers_a_run(&self) -> bool {
        let names_a_part =
            self.learner.is_some() || self.generator.is_some() || !self.set.is_empty();
        names_a_part || self.journal.is_some() || self.max_questions.is_some()
    }

    /// The config, with the flags written into it.
    pub fn source(&self) -> Result<Source, Error> {
        let mut source = Source::read(&self.path)?;
        if Model::is_in(&source) {
            let path = self.path.display();
            return Err(Error::BadInput(format!(
                "{path} is a saved model. To teach it more, draft a config: querent init --from {path}"
            )));
        }
        if let Some(seed) = self.seed {
            source.set_value("seed", &seed)?;
        }
        if let Some(name) = &self.learner {
            source.set_value("learner", name)?;
        }
        if let Some(name) = &self.generator {
            source.set_value("generator", &Plugin::named(name))?;
        }
        if let Some(count) = self.max_questions {
            source.set_value("limits.questions", &count)?;
        }
        if let Some(seconds) = self.time_limit {
            source.set_value("limits.seconds", &seconds)?;
        }
        for (field, value) in &self.set {
            source.set(field, value)?;
        }
        Ok(source)
    }
}

fn field_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (field, value) = text.split_once('=').ok_or("expected a field, `=` and a value")?;
    Ok((field.trim().to_owned(), value.to_owned()))
}
