//! Builds `querent`, and runs it over seeds.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Program {
    executable: PathBuf,
}

/// The JSON results of one experiment, a run for each seed.
pub struct Runs(Vec<Value>);

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

impl Program {
    pub fn build() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]);
        let output = cargo.current_dir(root()).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "the build failed");
        let mut messages =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
        let executable =
            messages.find_map(|message| message["executable"].as_str().map(PathBuf::from));
        Ok(Self { executable: executable.context("the build made no program")? })
    }

    /// Runs `configs/NAME.ron` with further arguments.
    pub fn run(&self, name: &str, arguments: &[&str], seeds: u32) -> Result<Runs> {
        let run = |seed: u32| {
            let mut command = Command::new(&self.executable);
            command.args([
                "run",
                &format!("configs/{name}.ron"),
                "--json",
                "--seed",
                &seed.to_string(),
            ]);
            let output =
                command.args(arguments).current_dir(root()).stderr(Stdio::inherit()).output()?;
            serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} failed"))
        };
        (1..=seeds).map(run).collect::<Result<_>>().map(Runs)
    }
}

impl Runs {
    /// The mean number of questions, and how many runs collapsed or were not verified.
    pub fn questions(&self) -> String {
        let is_right = |run: &&Value| {
            run["status"] != "collapsed"
                && ["equivalent", "sound"]
                    .iter()
                    .any(|&verdict| run["verification"]["verdict"] == verdict)
        };
        let (mean, wrong) =
            (self.mean("/questions/total"), self.0.len() - self.0.iter().filter(is_right).count());
        if wrong == 0 { format!("{mean:.0}") } else { format!("{mean:.0} ({wrong} wrong)") }
    }

    /// The mean of the number at a JSON pointer, or of the length of the list there.
    pub fn mean(&self, pointer: &str) -> f64 {
        let figure =
            |value: &Value| value.as_f64().or(value.as_array().map(|list| list.len() as f64));
        let figures =
            self.0.iter().map(|run| run.pointer(pointer).and_then(figure).unwrap_or(f64::NAN));
        figures.sum::<f64>() / self.0.len() as f64
    }
}
