//! The totals and runs by which a whole roster is judged at a glance.

use itertools::Itertools;
use querent_vocabulary::calendar::WEEK;
use querent_vocabulary::{Assignment, Data, Of, Per, Quantity, Roster, Vocabulary};
use serde::Serialize;

/// With more shifts than this, a column for each would be wider than the roster.
const MOST_SHIFTS: usize = 8;

/// Of what is filled in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// Their names.
    pub people: Vec<String>,
    /// Whether those are the rows of the grid. Otherwise they are in its squares.
    pub are_rows: bool,
    /// Each has a number for each of the people.
    pub by_person: Vec<Total>,
    /// Each has a number for each day.
    pub by_day: Vec<Total>,
}

/// One column or row of [`Totals`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Total {
    pub heading: String,
    pub numbers: Vec<i64>,
}

impl Totals {
    /// `None` unless it is a roster of labels.
    pub(super) fn of(vocabulary: &Vocabulary, assignment: &Assignment) -> Option<Self> {
        let roster = Roster::of(vocabulary).ok().filter(|it| it.labels().next().is_some())?;
        let value = |it: &Quantity| it.reach(vocabulary, |cell| assignment.get(cell)).at_least;
        let total = |heading: &str, quantities: Vec<Quantity>| Total {
            heading: heading.to_owned(),
            numbers: quantities.iter().map(value).collect(),
        };
        let shifts = Some(roster.shifts()).filter(|it| it.len() <= MOST_SHIFTS).unwrap_or_default();
        let work = roster.shares("work")?;

        let mut by_person = vec![total("Days", work.clone())];
        by_person.extend(shifts.iter().filter_map(|it| Some(total(it, roster.shares(it)?))));
        by_person.extend(data_of_codes(&roster, assignment));
        let runs = work.iter().map(|it| Quantity { of: Of::Run, ..it.clone() });
        by_person.push(total("Longest run", runs.collect()));
        let weeks = roster.days.weeks();
        if weeks.len() > 1 {
            let in_week = |own: &Quantity, start| value(&own.part(start..start + WEEK));
            let busiest = |own| weeks.iter().map(|&start| in_week(own, start)).max().unwrap_or(0);
            let numbers = work.iter().map(busiest).collect();
            by_person.push(Total { heading: "Most in a week".into(), numbers });
            by_person.push(total("Weekends", roster.shares("weekends")?));
        }

        Some(Self {
            people: roster.people().into_iter().map(|(_, name)| name).collect(),
            are_rows: roster.layout.people.is_some(),
            by_person,
            by_day: shifts.iter().filter_map(|it| Some(total(it, roster.cover(it)?))).collect(),
        })
    }
}

/// Such as the hours of each person.
fn data_of_codes(roster: &Roster, assignment: &Assignment) -> Vec<Total> {
    let array = &roster.array.declaration;
    let of_codes = roster.vocabulary.data().iter().filter(|data| {
        roster.layout.people.is_some() && data.per == Per::Value(array.name.clone())
    });
    let codes = roster.labels().map(|(value, _)| value).collect_vec();
    let total = |data: &Data| {
        let worth = |cell| {
            let value = assignment.get(cell)?;
            Some(data.numbers[codes.iter().position(|&code| code == value)?])
        };
        let sum = |(person, _)| roster.cells(person).concat().into_iter().filter_map(worth).sum();
        Total {
            heading: data.name.clone(),
            numbers: roster.people().into_iter().map(sum).collect(),
        }
    };
    of_codes.map(total).collect()
}
