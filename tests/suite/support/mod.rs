//! What the tests share.

mod case;
pub mod lesson;
mod program;
pub mod rota;
mod screen;

pub use case::Case;
use querent_engine::{Experiment, Plugins, Source};

pub use program::{Finished, Sandbox, built, library, root};
pub use screen::converse;

pub const CLASSIC: [&str; 5] = ["quacq", "mquacq", "mquacq2", "mquacq2-om1", "mquacq2-om2"];
pub const LEARNERS: [&str; 6] =
    ["guided", "quacq", "mquacq", "mquacq2", "mquacq2-om1", "mquacq2-om2"];
pub const GENERATORS: [&str; 5] = ["even-odds", "first", "min", "max", "max-b"];

/// The JSON result of a config, through the engine.
pub fn run(source: Source) -> serde_json::Value {
    let report =
        Experiment::new(source).unwrap().run(&Plugins::bundled(), Default::default(), |_| {});
    serde_json::json!(report.unwrap())
}
