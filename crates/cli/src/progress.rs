//! What a person sees and does while a run goes on.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use querent_engine::model::{Outcome, Request};
use querent_engine::{Conditions, Error, Experiment, Model, Phase, Plugins, Progress, Report, Run};

use crate::output::Style;

/// How often the line of progress is drawn: enough to look alive.
const REDRAW: Duration = Duration::from_millis(200);
/// How often Ctrl-C is looked for while a problem loads.
const TICK: Duration = Duration::from_millis(20);

/// Runs an experiment that asks no person, with a line of progress and until Ctrl-C.
pub fn run(
    experiment: &Experiment,
    journal: Option<PathBuf>,
    style: Style,
) -> Result<Report, Error> {
    let mut bar = Bar { is_shown: style.shows_progress, bar: None };
    experiment.run_with(Conditions {
        interrupted: interruption(),
        journal,
        watch: Some(&mut |progress| bar.show(progress)),
        ..Conditions::new(&Plugins::from_environment())
    })
}

/// Solves a model, with a line of progress.
pub fn solve(model: &Model, request: &Request, style: Style) -> Result<Outcome, Error> {
    let mut bar = Bar { is_shown: style.shows_progress, bar: None };
    let line = bar.is_shown.then(|| bar.styled("{spinner} {elapsed}: {msg}"));
    let show = |text: String| {
        tracing::info!("{text}");
        if let Some(line) = line {
            line.set_message(text);
        }
    };
    show("looking for a solution".into());
    Ok(model.solve(request, &|it| {
        show(format!("best so far {}, and none below {} (Ctrl-C takes it)", it.cost, it.bound))
    })?)
}

/// Says whether the run goes on.
pub fn wait_until_loaded(run: &Run, interrupted: &AtomicBool) -> bool {
    while !interrupted.load(Ordering::Relaxed) {
        match run.wait_at_most(TICK).phase {
            Phase::Loading => {}
            phase => return phase != Phase::Ended,
        }
    }
    false
}

/// One line of progress, which goes away with this value.
struct Bar {
    is_shown: bool,
    bar: Option<ProgressBar>,
}

impl Bar {
    fn show(&mut self, progress: Progress) {
        match progress {
            _ if !self.is_shown => {}
            Progress::Constraints(it) => {
                let bar = self.styled("{bar:30} {pos}/{len} settled, {msg} questions");
                bar.set_message(it.questions.to_string());
                bar.set_length(it.scopes as u64);
                bar.set_position(it.settled as u64);
            }
            Progress::Fitting(it) => {
                let bar = self.styled("{spinner} {elapsed}: best so far {msg} (Ctrl-C takes it)");
                bar.set_message(format!(
                    "has accuracy {:.3} and size {}",
                    it.accuracy,
                    it.size.total()
                ));
            }
        }
    }

    fn styled(&mut self, template: &str) -> &ProgressBar {
        self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::no_length().with_style(style);
            bar.enable_steady_tick(REDRAW);
            bar
        })
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// The first Ctrl-C stops the run with what it has. The second ends the program.
pub fn interruption() -> Arc<AtomicBool> {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let handler = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        handler.unwrap_or_else(|error| {
            tracing::warn!("Ctrl-C will not give a partial result: {error}")
        });
        Arc::default()
    });
    INTERRUPTED.clone()
}
