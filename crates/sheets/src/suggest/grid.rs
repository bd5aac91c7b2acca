//! The array that grids suggest.

use itertools::Itertools;
use querent_vocabulary::layout::{first_word, weekday};
use querent_vocabulary::{Declaration, DomainSpec};

use super::domain::domain;
use crate::table::{Headings, Table};
use crate::values::BLANK;

/// The first grid gives the axes, and all of them give the domain.
pub fn declaration(tables: &[Table], name: Option<&str>) -> Result<Declaration, String> {
    let [first, second] = axes(tables.first().ok_or("it holds no grid")?);

    let cells = || tables.iter().flat_map(Table::body);
    let mut domain = domain(cells());
    if let DomainSpec::Labels(labels) = &mut domain
        && cells().any(String::is_empty)
    {
        labels.push(BLANK.to_owned());
    }

    Ok(Declaration {
        name: name.unwrap_or("cell").to_owned(),
        shape: vec![first.headings.len(), second.headings.len()],
        axes: vec![first.name, second.name],
        headings: vec![first.headings, second.headings],
        domain,
    })
}

/// If days run across, the first other column has the rows' headings, and the rest are remarks.
pub fn only_days(table: Table) -> Table {
    let days = table.header().positions(|heading| weekday(heading).is_some()).collect_vec();
    let others = table.header().positions(|heading| weekday(heading).is_none()).collect_vec();
    match others.first() {
        Some(&side) if days.len() > others.len() => table.select(side, days),
        _ => table,
    }
}

/// Whether each heading starts with a day of the week.
pub fn are_days(headings: &[String]) -> bool {
    headings.iter().all(|heading| weekday(heading).is_some())
}

struct Axis {
    name: String,
    headings: Vec<String>,
}

/// The days come first, or else the columns. A word in the corner names the rows.
fn axes(table: &Table) -> [Axis; 2] {
    let Headings { across, down } = table.headings();
    let corner = table.corner.to_lowercase();
    let is_word = !corner.is_empty() && corner.chars().all(char::is_alphabetic);
    let columns = Axis { name: "column".into(), headings: across };
    let rows = Axis { name: if is_word { corner } else { "row".into() }, headings: down };

    if are_days(&columns.headings) {
        [days(columns.headings), rows]
    } else if are_days(&rows.headings) {
        [days(rows.headings), columns]
    } else {
        [columns, rows]
    }
}

/// Without their dates, the headings also serve for other weeks.
fn days(dated: Vec<String>) -> Axis {
    let undated = dated.iter().map(|heading| first_word(heading).to_owned()).collect_vec();
    let headings = if undated.iter().all_unique() { undated } else { dated };
    Axis { name: "day".into(), headings }
}
