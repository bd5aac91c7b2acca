//! The variables and their domains, from past solutions.

mod columns;
mod domain;
mod grid;

use itertools::Itertools;
use querent_settings::loose;
use querent_vocabulary::Declaration;

use self::grid::are_days;
use crate::table::Table;
use crate::values::number;

/// How solutions are laid out in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// A grid for each solution, with headings across the top and down the side.
    Grids,
    /// A row for each solution, under a header of variables.
    Rows,
}

/// The variables that the solutions in `texts` are about, each with the values that were seen.
///
/// With no `arrangement`, the headings tell which it is. `name` is what to call the array that grids
/// make. There is at least one declaration; [`Vocabulary::declare`] has the last word on each.
///
/// [`Vocabulary::declare`]: querent_vocabulary::Vocabulary::declare
pub fn suggest(
    texts: &[&str],
    arrangement: Option<Arrangement>,
    name: Option<&str>,
) -> Result<Vec<Declaration>, String> {
    let tables = texts.iter().flat_map(|text| Table::all(text)).map(grid::only_days).collect_vec();
    let arrangement = match arrangement {
        Some(given) => given,
        None => guess_arrangement(&tables)?,
    };

    match arrangement {
        Arrangement::Grids => Ok(vec![grid::declaration(&tables, name)?]),
        Arrangement::Rows => columns::declarations(texts),
    }
}

/// A grid has headings down the side, which are the same in every solution.
fn guess_arrangement(tables: &[Table]) -> Result<Arrangement, String> {
    let Some(first) = tables.first() else { return Ok(Arrangement::Rows) };
    if first.columns.iter().any(|heading| heading.contains('[')) {
        return Ok(Arrangement::Rows);
    }
    if first.corner.is_empty() {
        return Ok(Arrangement::Grids);
    }
    if !may_have_side(first) {
        return Ok(Arrangement::Rows);
    }

    let headings = first.headings();
    let side_repeats = tables.len() > 1 && tables.iter().map(sorted_side).all_equal();
    if side_repeats || are_days(&headings.across) || are_days(&headings.down) {
        return Ok(Arrangement::Grids);
    }
    Err("this could be one solution as a grid, or a solution in each row; \
         say which with `--grid` or `--rows`"
        .into())
}

/// Whether the first column could be headings. Those are not values, and only repeat in a roster,
/// where a shift may have several rows.
fn may_have_side(table: &Table) -> bool {
    let side = sorted_side(table);
    let body = table.body().map(|cell| loose(cell)).collect_vec();
    let is_value = |cell: &String| number(cell).is_some() || body.contains(cell);
    !side.iter().any(is_value) && (side.iter().all_unique() || are_days(&table.columns))
}

fn sorted_side(table: &Table) -> Vec<String> {
    table.side().map(|cell| loose(cell)).sorted().collect()
}
