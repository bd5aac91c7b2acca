//! A sweep in a folder of its own, with a script in place of the program.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use querent_engine::{Error, Plugins};
use querent_sweep::{Done, Rerun, Shard, Sweep, Work};
use tempfile::TempDir;

const CONFIG: &str = r#"(
    problem: Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))]),
    oracle: (plugin: "network", options: (target: ["all_different(x)"])),
)"#;

/// A folder with a base config.
pub struct Study(TempDir);

impl Study {
    pub fn new() -> Self {
        let study = Self(tempfile::tempdir().unwrap());
        study.write("config.ron", CONFIG);
        study
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        std::fs::create_dir_all(path.with_file_name("")).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn result(&self, name: &str) -> String {
        std::fs::read_to_string(self.path("s.results").join(name)).unwrap()
    }

    pub fn read(&self, fields: &str) -> Result<Sweep, Error> {
        self.write("s.ron", &format!("(base: \"config.ron\",\n{fields})"));
        Sweep::read(&self.path("s.ron"), None, Plugins::bundled())
    }

    pub fn sweep(&self, fields: &str) -> Sweep {
        self.read(fields).unwrap()
    }
}

pub fn script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

pub fn run_with(sweep: &Sweep, shard: Shard, rerun: Rerun) -> Result<Done, Error> {
    let program = script("stub-worker");
    let interrupted = AtomicBool::new(false);
    let work = Work { program: &program, jobs: 2, shard, rerun, interrupted: &interrupted };
    sweep.run(work, &|_, _| {})
}

/// How many runs were due.
pub fn run(sweep: &Sweep) -> usize {
    run_with(sweep, Shard::WHOLE, Rerun::None).unwrap().runs
}
