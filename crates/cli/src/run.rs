//! `querent run`.

use std::path::PathBuf;

use querent_engine::{Conditions, Error, Experiment, Interface, Person, Plugins, Report, Source};
use querent_person::{Terminal, Web};

use crate::progress::{Bar, interruption};
use crate::readable::Statements;
use crate::{Output, Style};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: Config,
    /// Answer on a page in the browser
    #[arg(long)]
    web: bool,
    /// Print the rules as statements, which `known` takes, and not as sentences
    #[arg(long)]
    statements: bool,
}

/// A config, and what overrides it.
#[derive(clap::Args)]
pub struct Config {
    /// The experiment, in RON
    #[arg(value_name = "CONFIG")]
    path: PathBuf,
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
    time_limit: Option<f64>,
    /// Set any field of the config, such as oracle.options.teacher=Exact
    #[arg(long, value_name = "FIELD=RON", value_parser = field_and_value)]
    set: Vec<(String, String)>,
}

pub fn run(
    Arguments { config, web, statements }: Arguments,
    style: Style,
) -> Result<Output, Error> {
    let mut source = config.source()?;
    if web {
        source.set("oracle", r#"(plugin: "web")"#)?;
    }
    let (experiment, plugins) = (Experiment::new(source)?, Plugins::from_environment());
    let mut person = experiment.interface().map(person).transpose().map_err(Error::BadInput)?;
    let mut bar =
        Bar::new(Style { shows_progress: style.shows_progress && person.is_none(), ..style });
    let report = experiment.run_with(Conditions {
        interrupted: interruption(),
        journal: config.journal,
        person: person.as_deref_mut().map(|person| person as _),
        watch: Some(&mut |progress| bar.show(progress)),
        ..Conditions::new(&plugins)
    });
    drop((bar, person));
    let report = report?;
    report.error().iter().for_each(|error| eprintln!("error: {error}"));
    let code = report.exit_code();
    Ok(match &report {
        Report::Constraints(it) if statements => {
            style.either(serde_json::json!(it), Statements(it).to_string(), code)
        }
        _ => style.output(&report, code),
    })
}

fn person(interface: Interface) -> Result<Box<dyn Person>, String> {
    Ok(match interface {
        Interface::Terminal => Box::new(Terminal::new()?),
        Interface::Web(port) => {
            Box::new(Web::new(port).inspect(|web| eprintln!("Open {}", web.address()))?)
        }
    })
}

impl Config {
    /// The config, with the flags written into it.
    pub fn source(&self) -> Result<Source, Error> {
        let mut source = Source::read(&self.path)?;
        let flags = [
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("learner", self.learner.as_ref().map(|name| format!("{name:?}"))),
            ("generator", self.generator.as_ref().map(|name| format!("(plugin: {name:?})"))),
            ("limits.questions", self.max_questions.map(|count| count.to_string())),
            ("limits.seconds", self.time_limit.map(|seconds| format!("{seconds:?}"))),
        ];
        let flags = flags.into_iter().filter_map(|(field, value)| Some((field.to_owned(), value?)));
        flags.chain(self.set.clone()).try_for_each(|(field, value)| source.set(&field, &value))?;
        Ok(source)
    }
}

fn field_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (field, value) = text.split_once('=').ok_or("expected a field, `=` and a value")?;
    Ok((field.trim().to_owned(), value.to_owned()))
}
