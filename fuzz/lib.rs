//! What the targets share. Each passes unless it panics, hangs or runs out of memory.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use querent_engine::{Conditions, Experiment, Plugins, Source};

/// A path among the example configs.
pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../configs").join(name)
}

/// A file with this content, which the next call with its name replaces.
pub fn file(name: &str, content: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join(name);
    std::fs::write(&path, content).unwrap();
    path
}

/// A config that stands beside the examples.
pub fn experiment(text: &str) -> Option<Experiment> {
    Experiment::new(Source::new(example("fuzz.ron"), text)).ok()
}

/// A few questions at most.
pub fn briefly(plugins: &Plugins) -> Conditions<'_> {
    Conditions { questions: Some(8), ..Conditions::new(plugins) }
}
