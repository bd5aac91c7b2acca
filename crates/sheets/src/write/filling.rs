//! An assignment, as seen through the headings of a sheet.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};

use super::page::is_weekend;
use crate::read::{Placement, Positions};
use crate::roster::BOTH;
use crate::words::{between_names, names};

/// What is to be written where.
pub struct Filling<'a> {
    pub placement: &'a Placement<'a>,
    pub positions: Positions,
    pub vocabulary: &'a Vocabulary,
    pub assignment: &'a Assignment,
    between_names: &'a str,
}

impl<'a> Filling<'a> {
    /// `None` if some variable has no column. Rows can be added.
    pub fn new(
        placement: &'a Placement<'a>,
        vocabulary: &'a Vocabulary,
        assignment: &'a Assignment,
    ) -> Option<Self> {
        let positions = placement.exact_positions().ok()?;
        let columns = placement.across.as_ref().map_or(1, |axis| axis.len());
        let has_room =
            vocabulary.arrays().len() == 1 && positions.across.iter().flatten().count() == columns;
        has_room.then_some(Self {
            placement,
            positions,
            vocabulary,
            assignment,
            between_names: separator(placement),
        })
    }

    /// Under one of the roster's `across` headings, at a position on the other axis.
    pub fn variable(&self, across: usize, position: usize) -> Option<VarId> {
        Some(self.placement.variable(self.positions.across[across]?, position))
    }

    /// What each position on the axis that runs down is called.
    pub fn names(&self) -> &[String] {
        self.placement.down.as_ref().map_or(&[], |axis| &axis.names)
    }

    pub fn is_weekend(&self, across: usize) -> bool {
        let roster = &self.placement.roster;
        roster.has_days && is_weekend(&roster.across[across].text)
    }

    /// The positions of the people who have each value on a day. `E+L` counts for both of those, unless
    /// it `is_written` so.
    pub fn people(
        &self,
        day: usize,
        is_written: impl Fn(Value) -> bool,
    ) -> IndexMap<Value, Vec<usize>> {
        let mut people: IndexMap<Value, Vec<usize>> = IndexMap::new();
        for person in 0..self.names().len() {
            let Some(variable) = self.variable(day, person) else { continue };
            let Some(value) = self.assignment.get(variable) else { continue };
            let label = self.vocabulary.show(variable, value);
            let parts: Option<Vec<_>> =
                label.split(BOTH).map(|it| self.placement.values.labelled(it)).collect();
            let can_split = label.split(BOTH).is_sorted() && !is_written(value);
            for value in parts.filter(|_| can_split).unwrap_or_else(|| vec![value]) {
                people.entry(value).or_default().push(person);
            }
        }
        people.sort_keys();
        people
    }

    /// The value that a shift's text stands for.
    pub fn value(&self, text: &str) -> Option<Value> {
        self.placement.values.read(self.placement.variable(0, 0), text).ok()
    }

    /// A name for each of so many `cells`, and the rest in the last one.
    pub fn spread(&self, people: &[usize], cells: usize) -> Vec<String> {
        let mut names = people.iter().map(|&person| &self.names()[person]);
        let mut texts = names.by_ref().take(cells.saturating_sub(1)).cloned().collect_vec();
        texts.push(names.join(self.between_names));
        texts.resize(cells, String::new());
        texts
    }
}

/// What the sheet has between two names in a cell, if that keeps the names apart.
fn separator<'a>(placement: &'a Placement) -> &'a str {
    let has_separator = |name: &String| names(name).nth(1).is_some();
    if placement.down.iter().flat_map(|axis| &axis.names).any(has_separator) {
        return "; ";
    }
    let roster = &placement.roster;
    let mut cells = roster.down.iter().map(|it| roster.table.shown(it.spot.row, it.spot.column));
    cells.find_map(between_names).unwrap_or(", ")
}
