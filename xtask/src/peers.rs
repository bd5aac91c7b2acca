//! Runs `xtask/peers`, in an environment of its own.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::docs;
use crate::program::{output, root};

/// PyConA fails on later versions of CPMpy.
const PACKAGES: [&str; 6] =
    ["pycona==0.4.1", "cpmpy==0.9.24", "ortools==9.14.6206", "python-sat", "lxml", "asciitree"];

pub fn run(program: &Path) -> Result<()> {
    let environment = root().join("target/peers");
    let python = || Command::new(environment.join("bin/python"));
    output(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    output(python().args(["-m", "pip", "install", "--quiet"]).args(PACKAGES))?;
    // SPELL is part of Ontolearn, and needs none of the rest's dependencies.
    output(python().args(["-m", "pip", "install", "--quiet", "--no-deps", "ontolearn==0.11.0"]))?;
    let tables = output(python().args(["-B", "xtask/peers/compare.py"]).arg(program))?;
    let tables: BTreeMap<String, Vec<Vec<String>>> = serde_json::from_str(&tables)?;
    tables.iter().try_for_each(|(name, table)| docs::publish(name, table))
}
