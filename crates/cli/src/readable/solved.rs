//! What there is to say of a solution, beside the solution itself; or of there being none.

use std::fmt::{Display, Formatter, Result};

use querent_engine::model::{Clash, Solved};
use querent_terminal::printable;

use super::common::{Readable, counted};

impl Display for Readable<'_, Solved> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(Solved { cost, optimal, bound, unmet, changes, excused, notes, .. }) = self;
        lines(out, "", notes)?;
        let is_optimal = *optimal == Some(true);
        if let Some(changes) = changes {
            let verdict = if is_optimal { ", and there can be no fewer" } else { "" };
            writeln!(out, "{}{verdict}:", counted(changes.len(), "change"))?;
            lines(out, "  ", changes)?;
        }
        if !excused.is_empty() {
            writeln!(out, "Excused by the absence:")?;
            lines(out, "  ", excused)?;
        }
        if let Some(unmet) = unmet.as_ref().filter(|unmet| !unmet.is_empty()) {
            writeln!(out, "Wishes not met, with their costs:")?;
            for wish in unmet {
                writeln!(out, "{:>7}  {}", wish.cost, printable(&wish.text))?;
            }
        }
        match (cost, bound) {
            (Some(0), _) => writeln!(out, "Cost 0: every wish is met."),
            (Some(cost), _) if is_optimal => writeln!(out, "Cost {cost}, which is optimal."),
            (Some(cost), Some(bound)) => {
                writeln!(out, "Cost {cost}: the best that was found. None costs less than {bound}.")
            }
            _ => Ok(()),
        }
    }
}

impl Display for Readable<'_, Clash> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self(Clash { clash, minimal, notes, .. }) = self;
        lines(out, "", notes)?;
        writeln!(out, "There is no solution. These cannot all hold:")?;
        lines(out, "  ", clash)?;
        if !minimal {
            writeln!(out, "Some of them may play no part: the time to tell ran out.")?;
        }
        Ok(())
    }
}

fn lines(out: &mut Formatter, indent: &str, texts: &[String]) -> Result {
    texts.iter().try_for_each(|text| writeln!(out, "{indent}{}", printable(text)))
}
