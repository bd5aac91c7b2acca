//! The checks that `.ci/run` leaves out.

use std::path::{Path, absolute};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::program::root;

pub fn run(program: &Path, referees: Option<&Path>) -> Result<()> {
    let mut scripts = vec![Command::new(root().join(".ci/install"))];
    if let Some(referees) = referees {
        let mut script = Command::new(root().join(".ci/referee"));
        script.arg(absolute(referees)?).arg(program).arg("all");
        scripts.push(script);
    }
    for mut script in scripts {
        ensure!(script.current_dir(root()).status()?.success(), "{script:?} failed");
    }
    Ok(())
}
