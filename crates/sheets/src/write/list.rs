//! Fills in a long table. A row that still holds stays as it is, with its other columns.

use std::collections::HashSet;

use itertools::Itertools;
use querent_vocabulary::Value;

use super::filling::Filling;
use super::page::{Field, Page, Role, at};
use crate::roster::{List, split};
use crate::spelling::Names;
use crate::table::Cell;
use crate::values::written;

pub fn page(filling: &Filling, list: &List, is_alone: bool) -> Page {
    let roster = &filling.placement.roster;
    let mut page = Page::of(&roster.table);
    let old = std::mem::take(&mut page.rows);
    let writer = Writer::new(filling, list, &old);

    page.rows = old[..=roster.corner.row].to_vec();
    for field in &mut page.rows[roster.corner.row] {
        field.role = Role::Heading;
    }
    page.rows.extend((0..list.rows.len()).flat_map(|day| writer.day(day)));

    let end = list.rows.iter().flatten().max().map_or(old.len(), |last| last + 1);
    let is_remark = |&row: &usize| is_alone && roster.table.filled(row).count() <= 1;
    page.rows.extend((end..old.len()).filter(is_remark).map(|row| old[row].clone()));
    page
}

struct Writer<'a> {
    filling: &'a Filling<'a>,
    list: &'a List,
    old: &'a [Vec<Field>],
    names: Names,
    /// Whether a row has all the people of a shift, and not one.
    is_grouped: bool,
    /// The values that the sheet has rows for.
    values: HashSet<Value>,
}

impl<'a> Writer<'a> {
    fn new(filling: &'a Filling<'a>, list: &'a List, old: &'a [Vec<Field>]) -> Self {
        let names = Names::new(filling.names());
        let mut writer =
            Self { filling, list, old, names, is_grouped: false, values: HashSet::new() };
        let rows = || list.rows.iter().flatten().copied();
        writer.is_grouped = list.keys.len() > 1 || rows().any(|row| writer.people(row).len() > 1);
        writer.values = rows().filter_map(|row| writer.value(row)).collect();
        writer
    }

    /// In the order of the old rows. A day on which nobody works keeps a row, so that it stays a day.
    fn day(&self, day: usize) -> Vec<Vec<Field>> {
        let old_rows = &self.list.rows[day];
        let idle = self.filling.placement.values.idle();
        let mut people = self.filling.people(day, |value| self.values.contains(&value));
        let place =
            |value: &Value| old_rows.iter().position(|&row| self.value(row) == Some(*value));
        people.sort_by_cached_key(|value, _| place(value).unwrap_or(usize::MAX));

        let mut rows = Vec::new();
        for (value, people) in
            people.iter().filter(|(value, _)| Some(**value) != idle || self.values.contains(*value))
        {
            let size = if self.is_grouped { people.len() } else { 1 };
            rows.extend(people.chunks(size).map(|people| self.row(day, *value, people)));
        }
        if rows.is_empty() {
            rows.push(Vec::new());
        }
        for row in &mut rows {
            self.put_day(row, day);
        }
        rows
    }

    fn row(&self, day: usize, value: Value, people: &[usize]) -> Vec<Field> {
        let same_shift =
            || self.list.rows[day].iter().copied().filter(|&row| self.value(row) == Some(value));
        let same = same_shift().find(|&row| self.people(row) == people);
        let unfilled = same_shift().find(|&row| self.people(row).is_empty());
        let mut fields = same.or(unfilled).map_or_else(Vec::new, |row| self.old[row].clone());

        let mut shift =
            written(self.filling.vocabulary, self.filling.placement.variable(0, 0), Some(value));
        if shift.text.is_empty() {
            shift = Cell::text("off");
        }
        *at(&mut fields, self.list.value) = Field::new(shift, Role::Other);
        if same.is_none() {
            for (&column, text) in
                self.list.keys.iter().zip(self.filling.spread(people, self.list.keys.len()))
            {
                *at(&mut fields, column) = Field::new(Cell::text(text), Role::Other);
            }
        }
        fields
    }

    /// As the day's first row has it.
    fn put_day(&self, fields: &mut Vec<Field>, day: usize) {
        let roster = &self.filling.placement.roster;
        for &column in &self.list.days {
            let cell = match self.list.rows[day].first() {
                Some(&row) => roster.table.cell(row, column).clone(),
                None => Cell::text(&roster.across[day].text),
            };
            *at(fields, column) = Field {
                is_weekend: self.filling.is_weekend(day),
                ..Field::new(cell, Role::Heading)
            };
        }
    }

    fn value(&self, row: usize) -> Option<Value> {
        self.filling.value(self.filling.placement.roster.table.shown(row, self.list.value))
    }

    /// Their positions, in order.
    fn people(&self, row: usize) -> Vec<usize> {
        let table = &self.filling.placement.roster.table;
        let names = self
            .list
            .keys
            .iter()
            .flat_map(|&it| split(table.shown(row, it), |text| self.names.has(text)));
        names.filter_map(|name| self.names.find(name)).sorted().collect()
    }
}
