//! What a person sees and does while a run goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use querent_engine::Progress;

use crate::Style;

/// One line of progress, which goes away with this value.
pub struct Bar {
    is_shown: bool,
    bar: Option<ProgressBar>,
}

impl Bar {
    pub fn new(style: Style) -> Self {
        Self { is_shown: style.shows_progress, bar: None }
    }

    pub fn show(&mut self, progress: Progress) {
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
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        })
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// The first Ctrl-C stops the run with what it has. The second ends the program.
pub fn interruption() -> Arc<AtomicBool> {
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
