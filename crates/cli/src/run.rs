//! `querent run`.

use std::path::PathBuf;

use querent_engine::{Error, Experiment, Plugins, Source};

use crate::terminal::{Bar, interruption};
use crate::{Output, Style};

#[derive(clap::Args)]
pub struct Arguments {
    /// The experiment, in RON
    config: PathBuf,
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

pub fn run(arguments: Arguments, style: Style) -> Result<Output, Error> {
    let (experiment, mut bar) = (Experiment::new(arguments.source()?)?, Bar::new(style));
    let report = experiment.run(&Plugins::from_environment(), interruption(), |it| bar.show(it))?;
    drop(bar);
    report.error().iter().for_each(|error| eprintln!("error: {error}"));
    Ok(style.output(&report, report.exit_code()))
}

impl Arguments {
    /// The config, with the flags written into it.
    fn source(self) -> Result<Source, Error> {
        let mut source = Source::read(&self.config)?;
        let flags = [
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("learner", self.learner.map(|name| format!("{name:?}"))),
            ("generator", self.generator.map(|name| format!("(plugin: {name:?})"))),
            ("limits.questions", self.max_questions.map(|count| count.to_string())),
            ("limits.seconds", self.time_limit.map(|seconds| format!("{seconds:?}"))),
        ];
        let flags = flags.into_iter().filter_map(|(field, value)| Some((field.to_owned(), value?)));
        flags.chain(self.set).try_for_each(|(field, value)| source.set(&field, &value))?;
        Ok(source)
    }
}

fn field_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (field, value) = text.split_once('=').ok_or("expected a field, `=` and a value")?;
    Ok((field.trim().to_owned(), value.to_owned()))
}
