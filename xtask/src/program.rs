//! Builds `querent`, and runs programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The folder of the workspace.
pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The program, and the bundled plugins as libraries.
pub fn build(profile: &str) -> Result<PathBuf> {
    let arguments = [
        "build",
        "--profile",
        profile,
        "--bins",
        "--examples",
        "--message-format=json-render-diagnostics",
    ];
    let output = output(Command::new(env!("CARGO")).args(arguments))?;
    let mut messages = serde_json::Deserializer::from_str(&output).into_iter::<Value>().flatten();
    let program = messages.find(|message| message["target"]["name"] == "querent");
    let path = program.as_ref().and_then(|message| message["executable"].as_str());
    path.map(PathBuf::from).context("the build made no program")
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.current_dir(root()).stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
