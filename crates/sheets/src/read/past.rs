//! Known solutions. A past sheet may be of other days and of fewer people, and is then a partial one.

use std::path::Path;

use itertools::Itertools;
use querent_rules::Rule;
use querent_settings::FileError;
use querent_vocabulary::calendar::WEEK;
use querent_vocabulary::{Assignment, Network, Vocabulary, WithLeave};

use super::found::Found;
use super::placement::{Blanks, Placement, Positions};
use super::rows::read_pairs;
use crate::find::Expected;
use crate::roster::Roster;
use crate::values::Values;

/// Nobody may work on a long weekend. More empty days at a sheet's end are not yet filled in.
const LONG_WEEKEND: usize = 3;

/// A known solution.
#[derive(Clone, Debug)]
pub struct Past {
    /// As much as its sheet says.
    pub values: Assignment,
    /// The name of its tab, if it is in a workbook.
    pub tab: Option<String>,
}

/// The solutions in a CSV file or a workbook. One that breaks a `known` constraint is an error.
///
/// A roster is laid on the array so that weekdays agree, and is cropped to fit. What it does not cover is
/// left out, as is anyone who is not in it. So is leave, which bears on no rule as work or a day off would.
pub fn past(path: &Path, vocabulary: &Vocabulary, known: &Network) -> Result<Vec<Past>, FileError> {
    let with_leave = WithLeave::of(vocabulary);
    let as_written = &*with_leave.vocabulary;
    let values = Values::all(as_written);
    let mut solutions = Vec::new();
    for found in Found::all(path, as_written, &Expected::of(as_written))? {
        let solution = with_leave.without_leave(&match &found {
            Found::Row(row) if row.table.is_blank(row.index) => continue,
            Found::Row(row) => row.assignment(as_written, &values, Blanks::TimeOff)?,
            Found::Roster(roster) => of_roster(roster, as_written)?,
        });
        check(&solution, vocabulary, known).map_err(|it| found.table().error(found.spot(), it))?;
        if !solution.is_empty() {
            let tab = found.table().origin.tab().map(str::to_owned);
            solutions.push(Past { values: solution, tab });
        }
    }
    Ok(solutions)
}

/// One solution, from pairs of a variable's name and a value's text. It may be empty.
pub fn solution(
    cells: &[(String, String)],
    vocabulary: &Vocabulary,
    known: &Network,
) -> Result<Assignment, String> {
    let solution = read_pairs(cells, vocabulary)?;
    check(&solution, vocabulary, known)?;
    Ok(solution)
}

fn of_roster(roster: &Roster, vocabulary: &Vocabulary) -> Result<Assignment, FileError> {
    let placement = Placement::likeliest(roster, vocabulary).filter(|_| !roster.entries.is_empty());
    let Some(placement) = placement else { return Ok(Assignment::default()) };
    let mut positions = placement.positions()?;
    if placement.has_days {
        leave_out_the_doubtful(&placement, &mut positions);
    }
    placement.assignment(&positions, Blanks::TimeOff)
}

/// A known solution is never overruled, so it must not say more than its sheet does.
fn leave_out_the_doubtful(placement: &Placement, positions: &mut Positions) {
    let roster = &placement.roster;
    let days = roster.across.len();

    // A part of a longer roster need not keep the limits on a whole one.
    let placed = positions.across.iter().flatten().count();
    let fills_axis = placement.across.as_ref().is_some_and(|axis| axis.len() == placed);
    if fills_axis
        && placed < days
        && let Some(last) = positions.across.iter_mut().rfind(|it| it.is_some())
    {
        *last = None;
    }

    let used_days = roster.entries.iter().map(|entry| entry.across + 1).max().unwrap_or(0);
    if days - used_days > LONG_WEEKEND {
        positions.across[used_days..].fill(None);
    }

    // Someone with nothing at all for more than a week is away, and their row only stayed.
    let in_use = roster.entries.iter().map(|entry| entry.down).counts();
    for (row, position) in positions.down.iter_mut().enumerate() {
        if days > WEEK
            && !in_use.contains_key(&row)
            && placement.down.as_ref().is_some_and(|it| it.is_people)
        {
            *position = None;
        }
    }
}

fn check(solution: &Assignment, vocabulary: &Vocabulary, known: &Network) -> Result<(), String> {
    let Some(broken) = known.breaches(vocabulary, solution).next() else { return Ok(()) };
    let constraint = Rule::of(vocabulary, broken).statement(vocabulary);
    Err(format!("this solution breaks the known constraint `{constraint}`"))
}
