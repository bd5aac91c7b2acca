//! Reads a sheet as a roster: which people and which work its slices and values stand for.

use itertools::Itertools;
use querent_rules::{Counted, Slice};
use querent_vocabulary::{DomainSpec, Value};

use super::duty::{Duty, Who, Work};
use crate::extent::{Choice, Extent};
use crate::sheet::Sheet;

/// A sheet with days, people and labels, and a rule that is about no other array.
#[derive(Clone, Copy)]
pub struct Roster<'a> {
    pub sheet: &'a Sheet<'a>,
    /// The axis of days.
    pub days: usize,
    /// The axis of people or of slots, if there is one.
    pub side: Option<usize>,
}

impl<'a> Roster<'a> {
    pub fn of(sheet: &'a Sheet<'a>) -> Option<Self> {
        let days = sheet.layout.days?.axis;
        let side = match sheet.declaration.shape.len() {
            1 => None,
            2 => Some(1 - days),
            _ => return None,
        };

        let has_people = sheet.layout.people.is_some() || sheet.layout.values_are_people;
        let has_labels = matches!(sheet.declaration.domain, DomainSpec::Labels(_));
        let slices = sheet.rule.condition.slices();
        let is_one_array = slices.iter().all(|slice| slice.array == sheet.array);
        (has_people && has_labels && is_one_array).then_some(Self { sheet, days, side })
    }

    /// Whether every value is a person. A label for an empty slot would count as one.
    pub fn has_only_names(self) -> bool {
        self.sheet.layout.values_are_people && self.sheet.layout.idle.is_none()
    }

    /// Whether one of the `values` stands for no duty.
    pub fn has_idle(self, values: &[Value]) -> bool {
        self.sheet.layout.idle.is_some_and(|idle| values.contains(&idle))
    }

    /// Such as "on each day". It is empty if `slice` takes all the days at once.
    pub fn when(self, slice: &Slice) -> String {
        self.sheet.place_of(slice, self.days)
    }

    /// What it means that `slice` has one of the `counted` values, if that is about one person at a time.
    pub fn duty(self, slice: &Slice, counted: &Counted) -> Option<Duty> {
        match self.sheet.layout.people {
            Some(people) => self.duty_from_codes(people, slice, counted),
            None => self.duty_from_names(slice, counted),
        }
    }

    /// The work that some codes stand for.
    pub fn work_of_codes(self, codes: &[Value]) -> Work {
        let sheet = self.sheet;
        let others = sheet.values().iter().copied().filter(|code| !codes.contains(code));
        let others = others.collect_vec();
        match sheet.layout.idle {
            Some(idle) if codes == [idle] => Work::Off,
            Some(idle) if others == [idle] => Work::Any,
            Some(idle) if codes.contains(&idle) => Work::NotOn(sheet.value_list(&others, "or")),
            _ => Work::On(sheet.value_list(codes, "or")),
        }
    }

    /// The work that the slots of `slice` stand for, if they are the same throughout the rule.
    pub fn work_of_slots(self, slice: &Slice) -> Option<Work> {
        let Some(side) = self.side else { return Some(Work::Any) };
        let span = &slice.spans[side];
        if span.range.is_some() {
            None
        } else if span.offsets.len() == self.sheet.declaration.shape[side] {
            Some(Work::Any)
        } else {
            Some(Work::On(self.sheet.positions(side, &span.offsets, "or")))
        }
    }

    fn duty_from_codes(self, people: usize, slice: &Slice, counted: &Counted) -> Option<Duty> {
        let Extent::Each(choice) = self.sheet.extent(slice, people) else { return None };
        let Counted::Listed(codes) = counted else { return None };
        let who = Who::new(choice, |position| self.sheet.position(people, position));
        Some(Duty { who, work: self.work_of_codes(codes) })
    }

    fn duty_from_names(self, slice: &Slice, counted: &Counted) -> Option<Duty> {
        let sheet = self.sheet;
        let chosen = match counted {
            Counted::Each(range) => sheet.numbers(*range),
            Counted::Listed(names) if names.len() == 1 => names,
            Counted::Listed(_) => return None,
        };
        if self.has_idle(chosen) {
            return None;
        }

        let everyone = sheet.values().iter().copied().filter(|&name| !self.has_idle(&[name]));
        let who = Who::new(Choice::among(everyone, chosen), |name| sheet.value(name));
        Some(Duty { who, work: self.work_of_slots(slice)? })
    }
}
