//! The project's own sweeps.

use std::fs::DirEntry;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use itertools::Itertools;
use querent_sweep::Summary;

use crate::program::{output, root};
use crate::{docs, table2};

/// A run that fails stops it all, so the docs show only results that were right.
pub fn run(program: &Path, names: &[String]) -> Result<()> {
    let all = all_names()?;
    ensure!(names.iter().all(|name| all.contains(name)), "the sweeps are {}", all.join(", "));
    for name in if names.is_empty() { &all } else { names } {
        let summary = sweep(program, name)?;
        let table =
            if name == "table2" { table2::beside_the_paper(&summary) } else { pivot(&summary) };
        docs::publish(name, &table)?;
        update_plots(name, &summary)?;
    }
    Ok(())
}

fn all_names() -> Result<Vec<String>> {
    let files = root().join("configs/sweeps").read_dir()?.flatten();
    let name = |file: DirEntry| Some(file.file_name().to_str()?.strip_suffix(".ron")?.to_owned());
    Ok(files.filter_map(name).sorted().collect())
}

/// Runs one afresh.
fn sweep(program: &Path, name: &str) -> Result<Summary> {
    std::fs::remove_dir_all(root().join(format!("configs/sweeps/{name}.results"))).ok();
    let config = format!("configs/sweeps/{name}.ron");
    let json = output(Command::new(program).args(["sweep", &config, "--json"]))?;
    Ok(serde_json::from_str(&json)?)
}

/// Replaces those of the sweep's plots that the docs have.
fn update_plots(name: &str, summary: &Summary) -> Result<()> {
    let prefix = format!("{name}-");
    for plot in root().join("docs/plots").read_dir()?.flatten() {
        if let Some(file) = plot.file_name().to_string_lossy().strip_prefix(&prefix) {
            std::fs::copy(summary.folder.join("plots").join(file), plot.path())?;
        }
    }
    Ok(())
}

/// The first figure, with the first axis down and the second across.
fn pivot(summary: &Summary) -> Vec<Vec<String>> {
    let Summary { axes, figures, groups, .. } = summary;
    let columns = groups.iter().map(|group| group.cell[1].clone()).unique().collect_vec();
    let mut table = vec![[&axes[..1], &columns].concat()];
    for across in groups.chunks(columns.len()) {
        let mut row = vec![across[0].cell[0].clone()];
        row.extend(across.iter().map(|group| group.figures[&figures[0]].to_string()));
        table.push(row);
    }
    table
}
