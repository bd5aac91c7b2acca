//! A generator that asks about one open cell at a time.

use querent_plugin::*;

/// Read from `options` in the config.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    bold: bool,
}

struct OneCell {
    options: Options,
    proposals: u32,
}

impl Plugin for OneCell {
    const ABOUT: &str = "Asks about one open cell at a time";
    const OPTIONS: &[(&str, &str)] = &[("bold", "start where a \"no\" is most likely")];
    type Options = Options;

    fn start(options: Options, _: Setup) -> Result<Self, Mistake> {
        Ok(Self { options, proposals: 0 })
    }

    fn figures(&self) -> Vec<(&'static str, f64)> {
        vec![("proposals", self.proposals.into())]
    }
}

impl Generator for OneCell {
    fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        let sign = if self.options.bold { -1.0 } else { 1.0 };
        let chances = (0..).zip(view.open_cells().iter().map(|cell| sign * cell.probability));
        let Some((open, _)) = chances.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        self.proposals += 1;
        tracing::debug!(open, "proposing");
        Ok(view.isolate(Target { open, nth: 0 }))
    }
}

export!(generator: OneCell);
