//! A grid's totals after it is filled in. Each is counted again if it is plain what it counts, or else emptied.

use std::collections::HashSet;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Value, VarId};

use super::filling::Filling;
use super::page::{Field, Page};
use crate::read::{Blanks, Placement};
use crate::roster::{Aside, Frame, Heading};
use crate::table::{Cell, Spot};
use crate::values::number;
use crate::words::{TOTAL, is_amount};

/// Fewer totals than this, other than 0, could agree with some count by chance.
const MIN_EVIDENCE: usize = 3;

pub fn renew(page: &mut Page, filling: &Filling, frame: &Frame) {
    let Filling { placement, positions, .. } = filling;
    let roster = &placement.roster;
    let old = placement.assignment(positions, Blanks::Open).unwrap_or_default();
    let renew = |page: &mut Page, aside: &Aside, totals: Vec<Total>| {
        let Some(counted) = counted(&aside.heading, &totals, filling, &old) else { return false };
        for Total { spot, variables } in totals {
            page.at(spot.row, spot.column).cell =
                Cell::number(count(&counted, &variables, filling.assignment));
        }
        true
    };

    for aside in frame.other_columns.iter().filter(|aside| aside.is_total) {
        for row in frame.header.end..frame.rows.end {
            empty(page, row, aside.index);
        }
        let total = |(heading, position): (&Heading, &Option<usize>)| {
            let variables =
                (0..roster.across.len()).filter_map(|it| filling.variable(it, (*position)?));
            Total {
                spot: Spot { row: heading.spot.row, column: aside.index },
                variables: variables.collect(),
            }
        };
        if !roster.lists_names() {
            renew(page, aside, roster.down.iter().zip(&positions.down).map(total).collect());
        }
    }

    for aside in frame.other_rows.iter().filter(|aside| aside.is_total) {
        for column in frame.columns.clone().filter(|&column| column != roster.corner.column) {
            empty(page, aside.index, column);
        }
        let total = |across: usize| {
            let variables =
                (0..filling.names().len()).filter_map(|it| filling.variable(across, it));
            Total {
                spot: Spot { row: aside.index, column: roster.across[across].spot.column },
                variables: variables.collect(),
            }
        };
        let is_renewed = renew(page, aside, (0..roster.across.len()).map(total).collect());
        // Without this word, an empty row would read back as someone's.
        if !is_renewed && !TOTAL.are_in(&aside.heading) {
            page.at(aside.index, roster.corner.column).cell =
                Field::heading(format!("{} total", aside.heading)).cell;
        }
    }
}

/// A cell, and what it is a total of.
struct Total {
    spot: Spot,
    variables: Vec<VarId>,
}

/// Words stay.
fn empty(page: &mut Page, row: usize, column: usize) {
    let cell = &mut page.at(row, column).cell;
    if cell.is_computed || is_amount(&cell.text) {
        *cell = Cell::default();
    }
}

/// The values that `totals` count: the one that heads them, or all that are work. Their old numbers have to agree.
fn counted(
    heading: &str,
    totals: &[Total],
    filling: &Filling,
    old: &Assignment,
) -> Option<HashSet<Value>> {
    let table = &filling.placement.roster.table;
    let written = |total: &Total| table.text(total.spot.row, total.spot.column);
    let agrees = |values: &HashSet<Value>| {
        let is_right =
            |it: &Total| number(written(it)) == Some(count(values, &it.variables, old) as i64);
        totals.iter().all(|total| written(total).is_empty() || is_right(total))
    };
    if let Some(value) = filling.placement.values.labelled(heading) {
        return Some(HashSet::from([value])).filter(agrees);
    }

    let is_work = |value: &Value| {
        let Placement { values, array, .. } = &filling.placement;
        let is_leave = values.label(*value).is_some_and(|it| array.declaration.is_leave(it));
        Some(*value) != values.idle() && !is_leave
    };
    let at_work = |all: &Assignment| -> HashSet<Value> {
        all.pairs().iter().map(|pair| pair.1).filter(is_work).collect()
    };
    let seen = at_work(old);
    // Whether a code that the sheet did not have counts as work is not known.
    let all_work = at_work(filling.assignment).is_subset(&seen).then(|| seen.clone());
    let each = seen.iter().filter(|_| seen.len() > 1).map(|&value| HashSet::from([value]));
    let evidence = totals.iter().filter(|it| number(written(it)).is_some_and(|it| it != 0)).count();
    each.chain(all_work).filter(agrees).exactly_one().ok().filter(|_| evidence >= MIN_EVIDENCE)
}

fn count(values: &HashSet<Value>, variables: &[VarId], assignment: &Assignment) -> usize {
    variables.iter().filter_map(|&it| assignment.get(it)).filter(|it| values.contains(it)).count()
}
