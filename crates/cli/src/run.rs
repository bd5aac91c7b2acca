//! `querent run`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use querent_engine::{Error, Experiment, Plugins, Progress, Source};

use crate::Output;
use crate::readable::Readable;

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

pub fn run(arguments: Arguments, json: bool, shows_progress: bool) -> Result<Output, Error> {
    let experiment = Experiment::new(arguments.source()?)?;
    let bar = if shows_progress { progress_bar() } else { ProgressBar::hidden() };
    let report = experiment.run(
        &Plugins::from_environment(),
        interruption(),
        |Progress { questions, settled, scopes }| {
            if shows_progress {
                bar.set_message(questions.to_string());
                bar.set_length(scopes as u64);
                bar.set_position(settled as u64);
            }
        },
    );
    bar.finish_and_clear();
    let report = report?;
    if let Some(error) = &report.error {
        eprintln!("error: {error}");
    }
    let text =
        if json { serde_json::json!(report).to_string() } else { Readable(&report).to_string() };
    Ok(Output { text, code: report.exit_code() })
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

fn progress_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} scopes settled, {msg} questions");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// The first Ctrl-C stops the run with what it has. The second ends the program.
fn interruption() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    let handler = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    handler
        .unwrap_or_else(|error| tracing::warn!("Ctrl-C will not give a partial result: {error}"));
    interrupted
}
