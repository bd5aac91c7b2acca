//! What a workload, a run or the cover of a day comes to in a roster that is filled in.

use itertools::Itertools;
use querent_rules::{Amount, Parts, Slice};
use querent_vocabulary::{Data, Of};

use super::counts::SAME_ENTRY;
use super::duty::{Duty, Number};
use super::reading::Roster;
use super::tally::{Cover, Tally, Together};
use crate::english::{capitalised, framed, plural, spoken, words};
use crate::finding::Finding;
use crate::groups::Unit;

/// Days and people are listed only up to this many. A longer list hides the number and the limit.
const MAX_LISTED: usize = 8;

/// `amount` is of a rule without ranges. `None` if a ward has no words of its own for it.
pub fn found(roster: Roster, amount: &Amount, finding: &Finding) -> Option<String> {
    let found = Found { roster, amount, finding };
    if let Some(Total { who, data, slice }) = Total::new(roster, amount) {
        let days = roster.sheet.positions(roster.days, &slice.spans[roster.days].offsets, "and");
        return Some(format!("{who}'s {} add up to {}, {days}", totals(data), finding.number()));
    }

    Some(match Tally::new(roster, amount)? {
        Tally::Run(duty) => found.run(&duty),
        Tally::Cover(cover) => found.cover(&cover),
        Tally::Together(pair) => found.together(&pair),
        Tally::Load(load) => {
            let how_often = match &load.unit {
                Some(unit @ Unit::Period(_)) => {
                    format!("on {}", found.so_many(&unit.singular(), &unit.plural()))
                }
                Some(Unit::Position(_)) => found.on_days(),
                None => words([&found.so_many("time", "times"), &load.when]),
            };
            words([&load.duty.affirmed(), &how_often])
        }
    })
}

/// Such as "Days on N", or "Hours", if `amount` is one person's.
pub fn workload(roster: Roster, amount: &Amount) -> Option<String> {
    if let Some(Total { data, slice, .. }) = Total::new(roster, amount) {
        return Some(words([&capitalised(&totals(data)), &roster.when(slice)]));
    }
    let Tally::Load(load) = Tally::new(roster, amount)? else { return None };
    Some(words([&load.noun(), &load.when]))
}

/// Some data, added up over one person's duties.
struct Total<'a> {
    who: String,
    data: &'a Data,
    slice: &'a Slice,
}

impl<'a> Total<'a> {
    fn new(roster: Roster<'a>, amount: &'a Amount) -> Option<Self> {
        let sheet = roster.sheet;
        let Parts::Cells(slices) = &amount.parts else { return None };
        let [slice] = slices.as_slice() else { return None };

        if let Some(people) = sheet.layout.people {
            let [person] = *slice.spans[people].offsets else { return None };
            let is_plain = amount.of == Of::Count || amount.weights.is_empty();
            let data = amount.totalled(sheet.vocabulary).filter(|_| is_plain)?;
            return Some(Self { who: sheet.position(people, person), data, slice });
        }

        let (data, _) = amount.weight_data(sheet.vocabulary)?;
        let who = roster.duty(slice, &amount.counted)?.who.phrase("", "and");
        let has_all_slots = roster.side.is_none_or(|side| sheet.place_of(slice, side).is_empty());
        (amount.of == Of::Count && !amount.none && has_all_slots).then_some(Self {
            who,
            data,
            slice,
        })
    }
}

fn totals(data: &Data) -> String {
    plural(&spoken(&data.name))
}

struct Found<'a> {
    roster: Roster<'a>,
    amount: &'a Amount,
    finding: &'a Finding,
}

impl Found<'_> {
    /// Such as "Bo works 6 days running, Tue 4 to Sun 9".
    fn run(&self, duty: &Duty) -> String {
        let Roster { sheet, days, .. } = self.roster;
        let does = duty.affirmed();
        match *self.places(days) {
            [first, .., last] => {
                let first = sheet.position(days, first);
                let last = sheet.position(days, last);
                format!("{does} {} days running, {first} to {last}", self.finding.value)
            }
            ref day => format!("{does} for a single day, {}", sheet.positions(days, day, "and")),
        }
    }

    /// Such as "On Tue 4, 1 person works E (Ann)".
    fn cover(&self, Cover { among, work, when }: &Cover) -> String {
        let value = self.finding.value;
        let people = match among {
            None if value == 0 => "nobody".into(),
            None => self.so_many("person", "people"),
            Some(names) if value == 0 => format!("none of {names}"),
            Some(names) => format!("{} of {names}", self.finding.number()),
        };
        let number = if value <= 1 { Number::Singular } else { Number::Plural };
        let names = self.roster.sheet.layout.people.map(|axis| self.listed(axis));
        framed(when, &words([&people, &work.verb(number), &names.unwrap_or_default()]))
    }

    /// Such as "Ann and Bo are both off on 1 day (Tue 4)".
    fn together(&self, Together { who, work, .. }: &Together) -> String {
        let verb = match work {
            Some(work) => work.verb_with("both", Number::Plural),
            None => SAME_ENTRY.into(),
        };
        words([who, &verb, &self.on_days()])
    }

    /// Such as "on 2 days (Tue 4 and Fri 7)", or "on 3 of the days Mon 3 to Thu 6 (..)".
    fn on_days(&self) -> String {
        let Roster { sheet, days, .. } = self.roster;
        let slices = self.amount.parts.units().concat();
        let counted = slices.iter().flat_map(|slice| &slice.spans[days].offsets).copied();
        let counted = counted.sorted().dedup().collect_vec();

        let how_many = if counted.len() == sheet.declaration.shape[days] {
            self.so_many("day", "days")
        } else {
            format!("{} of {}", self.finding.number(), sheet.positions(days, &counted, "and"))
        };
        let is_each_day = self.places(days) == counted;
        words(["on", &how_many, &if is_each_day { String::new() } else { self.listed(days) }])
    }

    fn so_many(&self, singular: &str, plural: &str) -> String {
        let noun = if self.finding.value == 1 { singular } else { plural };
        format!("{} {noun}", self.finding.number())
    }

    /// Such as "(Ann and Bo)". It is empty if there are none, or too many.
    fn listed(&self, axis: usize) -> String {
        let places = self.places(axis);
        if places.is_empty() || places.len() > MAX_LISTED {
            return String::new();
        }
        format!("({})", self.roster.sheet.positions(axis, &places, "and"))
    }

    /// Where on `axis` the units are that make up the finding.
    fn places(&self, axis: usize) -> Vec<i64> {
        let vocabulary = self.roster.sheet.vocabulary;
        let variables = self.finding.units.iter().flatten();
        variables.map(|&it| vocabulary.indices(it)[axis] as i64).sorted().dedup().collect()
    }
}
