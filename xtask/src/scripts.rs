//! The measurements that are written in Python. They share one environment, in the build folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::docs;
use crate::program::{output, root};

/// PyConA fails on later versions of CPMpy.
const PEERS: [&str; 6] =
    ["pycona==0.4.1", "cpmpy==0.9.24", "ortools==9.14.6206", "python-sat", "lxml", "asciitree"];

pub fn peers(program: &Path) -> Result<()> {
    install(&PEERS)?;
    // SPELL is part of Ontolearn, and needs none of the rest's dependencies.
    install(&["--no-deps", "ontolearn==0.11.0"])?;
    publish("xtask/peers/compare.py", program)
}

pub fn timings(program: &Path) -> Result<()> {
    install(&["./python", "playwright"])?;
    publish("xtask/timings/measure.py", program)
}

pub fn labels(program: &Path) -> Result<()> {
    create_environment()?;
    publish("xtask/timings/labels.py", program)
}

fn create_environment() -> Result<String> {
    output(Command::new("python3").args(["-m", "venv", "target/venv"]))
}

fn python() -> Command {
    Command::new(root().join("target/venv/bin/python"))
}

fn install(arguments: &[&str]) -> Result<String> {
    create_environment()?;
    output(python().args(["-m", "pip", "install", "--quiet"]).args(arguments))
}

/// The script prints tables by name, as JSON.
fn publish(script: &str, program: &Path) -> Result<()> {
    let tables: BTreeMap<String, Vec<Vec<String>>> =
        serde_json::from_str(&output(python().args(["-B", script]).arg(program))?)?;
    for (name, table) in &tables {
        docs::publish(name, table)?;
    }
    Ok(())
}
