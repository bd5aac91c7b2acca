//! The summary of a sweep.

use std::fmt::{Display, Formatter, Result};

use querent_sweep::Summary;

use super::common::Readable;

/// The page has them all.
const ERRORS: usize = 5;

impl Display for Readable<'_, Summary> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(summary) = self;
        for line in querent_terminal::aligned(&summary.table()) {
            writeln!(out, "{line}")?;
        }
        for (error, count) in summary.errors.iter().take(ERRORS) {
            writeln!(out, "\n{count} × {error}")?;
        }
        if summary.missing < summary.runs {
            writeln!(
                out,
                "\nThe plots are in {}, beside results.csv and results.jsonl.",
                summary.folder.join("report.html").display()
            )?;
        }
        if summary.builds.len() > 1 {
            writeln!(
                out,
                "The rows are from {} builds of Querent; `--again` repeats those of the others.",
                summary.builds.len()
            )?;
        }
        write!(out, "{}", summary.tally())
    }
}
