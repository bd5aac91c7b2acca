//! The best few concepts, and the things that tell them apart.

use std::fmt::{Formatter, Result};

use querent_engine::{Difference, Rival};

/// A table, unless the first has no rival.
pub fn rivals(out: &mut Formatter, rivals: &[Rival]) -> Result {
    if rivals.len() < 2 {
        return Ok(());
    }
    writeln!(out, "\n    Covers  The best concepts, and how each differs from the first")?;
    for (place, Rival { manchester, covers, differs_on }) in (1..).zip(rivals) {
        writeln!(out, "{place:>2}  {covers:<6}  {manchester}")?;
        if place > 1 {
            writeln!(out, "{:14}{}", "", differences(differs_on))?;
        }
    }
    Ok(())
}

fn differences(differences: &[Difference]) -> String {
    if differences.is_empty() {
        return "the same members here".into();
    }
    let clause = |Difference { name, covered, .. }: &Difference| {
        format!("{} {name}", if *covered { "takes in" } else { "leaves out" })
    };
    differences.iter().map(clause).collect::<Vec<_>>().join("; ")
}
