//! The variables, their domains and their data, from past solutions.

mod account;
mod attributes;
mod columns;
mod domain;
mod grids;
mod merging;
mod shape;

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::{Data, Declaration};

use self::account::{Account, quoted};
use crate::find::{self, Expected};
use crate::load;
use crate::roster::{Form, Roster};
use crate::spelling::loose;
use crate::table::Table;
use crate::values::number;
use crate::words::is_amount;

/// How solutions are laid out in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// A grid for each solution, or a long table that stands for one.
    Grids,
    /// A row for each solution, under a header of variables.
    Rows,
}

/// The problem that some sheets suggest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// There is at least one. `Vocabulary::declare` has the last word on each.
    pub declarations: Vec<Declaration>,
    /// From the columns beside a roster that are the same for a person in every sheet.
    pub data: Vec<Data>,
    /// What was taken for what, what was passed over and which spellings were merged, in sentences.
    pub account: Vec<String>,
}

/// The variables that the solutions in the files at `paths` are about, each with the values that were seen.
///
/// With no `arrangement`, the headings tell which it is. `name` is what to call the array that grids make.
pub fn suggest(
    paths: &[PathBuf],
    arrangement: Option<Arrangement>,
    name: Option<&str>,
) -> Result<Suggestion, FileError> {
    let files: Vec<_> = paths.iter().map(|path| load::tables(path)).try_collect()?;
    let tables = files.iter().flat_map(|tables| find::likely(tables)).collect_vec();
    let unsuited =
        |cause: &str| FileError::unsuited(paths.first().unwrap_or(&PathBuf::new()), cause);
    let mut account = Account::default();

    let has_indices = |table: &&Arc<Table>| columns::has_indices(table);
    let is_rows = arrangement.map_or(tables.iter().any(has_indices), |it| it == Arrangement::Rows);
    let rosters = if is_rows { Vec::new() } else { rosters(&tables)? };
    if is_rows || arrangement.is_none() && !are_grids(&rosters).map_err(unsuited)? {
        let declarations =
            columns::declarations(&tables, &mut account).map_err(|it| unsuited(&it))?;
        return Ok(Suggestion { declarations, data: Vec::new(), account: account.sentences });
    }
    if rosters.is_empty() {
        return Err(unsuited("it holds no grid"));
    }

    let is_used =
        |table: &Table| rosters.iter().any(|it| Arc::ptr_eq(&it.table.origin, &table.origin));
    let unused = files
        .iter()
        .flatten()
        .filter(|table| !is_used(table))
        .map(|it| quoted(it.origin.place()))
        .collect_vec();
    let rosters = grids::as_meant(rosters);
    let declaration = grids::declaration(&rosters, name, &mut account)?;
    let data = attributes::data(&rosters, &declaration, &mut account);
    account.list("Passed over, as it holds no roster", unused);
    Ok(Suggestion { declarations: vec![declaration], data, account: account.sentences })
}

/// Those with days, if there are any. Beside rosters of codes, a grid of numbers is a summary.
fn rosters(tables: &[&Arc<Table>]) -> Result<Vec<Roster>, FileError> {
    let nothing = Expected::default();
    let mut rosters: Vec<Roster> =
        tables.iter().map(|it| find::with_days(it, &nothing)).flatten_ok().try_collect()?;
    if rosters.is_empty() {
        rosters = tables.iter().flat_map(|table| find::without_days(table, &nothing)).collect();
    }

    let has_words = |roster: &Roster| roster.entries.iter().any(|entry| !is_amount(&entry.text));
    let worded_rows = rosters
        .iter()
        .filter(|it| has_words(it))
        .flat_map(|it| &it.down)
        .map(|it| it.text.clone())
        .counts();
    let is_summary = |roster: &Roster| {
        !worded_rows.is_empty()
            && !has_words(roster)
            && !roster.down.iter().any(|it| worded_rows.contains_key(&it.text))
    };
    rosters.retain(|roster| !is_summary(roster));
    Ok(rosters)
}

/// A grid has headings down the side, which are the same in every solution.
fn are_grids(rosters: &[Roster]) -> Result<bool, &'static str> {
    let Some(first) = rosters.first() else { return Ok(false) };
    let side =
        |roster: &Roster| roster.down.iter().map(|it| loose(&it.text)).sorted().collect_vec();
    if first.has_days || first.corner_text().is_empty() || matches!(first.form, Form::Bare(_)) {
        return Ok(true);
    }

    // Headings are not values, and do not repeat.
    let written = first
        .down
        .iter()
        .map(|it| loose(first.table.text(it.spot.row, it.spot.column)))
        .collect_vec();
    let values = first.entries.iter().map(|entry| loose(&entry.text)).counts();
    if !written.iter().all_unique()
        || written.iter().any(|it| number(it).is_some() || values.contains_key(it))
    {
        return Ok(false);
    }
    if rosters.len() > 1 && rosters.iter().map(side).all_equal() {
        return Ok(true);
    }
    Err(
        "this could be one solution as a grid, or a solution in each row; say which (`--grid` or `--rows`)",
    )
}
