//! What the tests share.

mod case;
mod program;

pub use case::Case;
pub use program::{Sandbox, built, library, root};

pub const CLASSIC: [&str; 5] = ["quacq", "mquacq", "mquacq2", "mquacq2-om1", "mquacq2-om2"];
pub const LEARNERS: [&str; 6] =
    ["guided", "quacq", "mquacq", "mquacq2", "mquacq2-om1", "mquacq2-om2"];
pub const GENERATORS: [&str; 5] = ["even-odds", "first", "min", "max", "max-b"];
