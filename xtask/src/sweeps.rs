//! The project's own sweeps.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use itertools::Itertools;
use querent_sweep::{Group, Summary};

use crate::program::{output, root};
use crate::{docs, table2};

/// A run that fails stops it all, so the docs show only results that were right.
pub fn run(program: &Path, names: &[String]) -> Result<()> {
    let files = root().join("configs/sweeps").read_dir()?.flatten();
    let all = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".ron")?.to_owned()))
        .sorted()
        .collect_vec();
    ensure!(names.iter().all(|name| all.contains(name)), "the sweeps are {}", all.join(", "));
    for name in if names.is_empty() { &all } else { names } {
        std::fs::remove_dir_all(root().join(format!("configs/sweeps/{name}.results"))).ok();
        let mut sweep = Command::new(program);
        sweep.args(["sweep", &format!("configs/sweeps/{name}.ron"), "--json"]);
        let summary: Summary = serde_json::from_str(&output(&mut sweep)?)?;
        docs::publish(
            name,
            &if name == "table2" { table2::beside_the_paper(&summary) } else { pivot(&summary) },
        )?;
        for plot in root().join("docs/plots").read_dir()?.flatten() {
            if let Some(number) =
                plot.file_name().to_string_lossy().strip_prefix(&format!("{name}-"))
            {
                std::fs::copy(summary.folder.join("plots").join(number), plot.path())?;
            }
        }
    }
    Ok(())
}

/// The first figure, with the first axis down and the second across.
fn pivot(Summary { axes, figures, groups, .. }: &Summary) -> Vec<Vec<String>> {
    let columns = groups.iter().map(|group| group.cell[1].clone()).unique().collect_vec();
    let row = |groups: &[Group]| {
        let cells = groups.iter().map(|group| group.figures[&figures[0]].to_string());
        [groups[0].cell[0].clone()].into_iter().chain(cells).collect()
    };
    [[&axes[..1], &columns].concat()]
        .into_iter()
        .chain(groups.chunks(columns.len()).map(row))
        .collect()
}
