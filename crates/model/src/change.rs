//! Other days and other people, as a user asks for them.

use std::collections::BTreeMap;

use querent_vocabulary::calendar::{self, Date, WEEK};
use querent_vocabulary::{Declaration, DomainSpec, Layout, Vocabulary, limits, position_of_person};
use serde::Deserialize;

/// How the days and the people differ from a model's. By default they do not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    /// A month, as `2027-02`.
    pub month: Option<String>,
    /// The first day, as `2027-02-01`.
    pub start: Option<String>,
    /// How many days. By default as many as the model has.
    pub days: Option<usize>,
    /// Newcomers.
    pub join: Vec<String>,
    /// Those who have left.
    pub leave: Vec<String>,
    /// For a newcomer: the one in the model whose rules and data they have.
    pub like: BTreeMap<String, String>,
}

impl Change {
    /// Makes the change to `declarations`, which are those of `vocabulary` or come of them.
    pub(crate) fn apply(
        &self,
        vocabulary: &Vocabulary,
        declarations: &mut [Declaration],
    ) -> Result<(), String> {
        let mut has_days = false;
        let mut has_people = false;
        for (array, declaration) in declarations.iter_mut().enumerate() {
            let layout = Layout::of(vocabulary, array);
            if let Some(days) = layout.days {
                has_days = true;
                self.change_days(declaration, days.axis)?;
            }
            if self.changes_people() {
                has_people |= self.change_people(declaration, &layout)?;
            }
        }
        if self.changes_days() && !has_days {
            return Err("the model has no axis of days".into());
        }
        if self.changes_people() && !has_people {
            return Err("the model has no people with names".into());
        }
        Ok(())
    }

    fn changes_days(&self) -> bool {
        self.month.is_some() || self.start.is_some() || self.days.is_some()
    }

    fn changes_people(&self) -> bool {
        !self.join.is_empty() || !self.leave.is_empty() || !self.like.is_empty()
    }

    fn change_days(&self, declaration: &mut Declaration, axis: usize) -> Result<(), String> {
        if !self.changes_days() {
            return Ok(());
        }
        let own = declaration.headings_of(axis).first();
        let (first, usual) = match (&self.month, &self.start) {
            (Some(_), Some(_)) => return Err("give a `month` or a `start`, not both".into()),
            (Some(month), None) => {
                let first = date(&format!("{month}-01"), month, "a month, as in 2027-02")?;
                (Some(first), first.days_in_month() as usize)
            }
            (None, Some(start)) => {
                (Some(date(start, start, "a date, as in 2027-02-01")?), declaration.shape[axis])
            }
            (None, None) => (own.and_then(|it| calendar::date(it)), declaration.shape[axis]),
        };
        let count = self.days.unwrap_or(usual);
        if !(1..=limits::VARIABLES).contains(&count) {
            return Err(format!("`days` is from 1 to {}", limits::VARIABLES));
        }

        let headings = match (first, own.and_then(|it| calendar::weekday(it))) {
            (Some(first), _) => calendar::headings(first, count),
            (None, Some(weekday)) => (0..count).map(|day| undated(weekday, day)).collect(),
            (None, None) => Vec::new(),
        };
        declaration.set_axis(axis, count, headings);
        Ok(())
    }

    /// Says whether `declaration` has people with names.
    fn change_people(
        &self,
        declaration: &mut Declaration,
        layout: &Layout,
    ) -> Result<bool, String> {
        if let Some(axis) = layout.people.filter(|&axis| !declaration.headings_of(axis).is_empty())
        {
            let names = self.changed(declaration.headings_of(axis).to_vec())?;
            declaration.set_axis(axis, names.len(), names);
            Ok(true)
        } else if let DomainSpec::Labels(names) = &mut declaration.domain
            && layout.values_are_people
        {
            *names = self.changed(names.clone())?;
            Ok(true)
        } else {
            Ok(false)
        }
    }

    fn changed(&self, mut names: Vec<String>) -> Result<Vec<String>, String> {
        for leaver in &self.leave {
            names.remove(position_of_person(&names, leaver)?);
        }
        for newcomer in self.join.iter().chain(self.like.keys()) {
            if position_of_person(&names, newcomer).is_err() {
                names.push(newcomer.clone());
            }
        }
        Ok(names)
    }
}

fn date(text: &str, given: &str, expected: &str) -> Result<Date, String> {
    calendar::date(text).ok_or_else(|| format!("`{given}` is not {expected}"))
}

/// Such as `Tue`, and in the second week `Tue 2`.
fn undated(first_weekday: usize, day: usize) -> String {
    let name = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][(first_weekday + day) % WEEK];
    if day < WEEK { name.to_owned() } else { format!("{name} {}", day / WEEK + 1) }
}
