//! Where on a sheet a rule applies: "on each day but Mon", "in rows 1 and 3", "in each weekend".

use itertools::Itertools;
use querent_rules::{Range, Slice};
use querent_vocabulary::Days;
use querent_vocabulary::layout::WEEK;

use crate::english::{clauses, list, plural};
use crate::extent::{Choice, Extent};
use crate::sheet::Sheet;

const WEEKDAYS: [&str; WEEK] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// A stretch of days that comes every week.
#[derive(Clone, Copy)]
pub enum Period {
    Week { first_weekday: usize },
    Weekend,
}

impl Period {
    pub fn singular(self) -> String {
        self.with_ending("")
    }

    pub fn plural(self) -> String {
        self.with_ending("s")
    }

    fn with_ending(self, ending: &str) -> String {
        match self {
            Self::Week { first_weekday } => {
                let first = WEEKDAYS[first_weekday];
                let last = WEEKDAYS[(first_weekday + WEEK - 1) % WEEK];
                format!("week{ending} from {first} to {last}")
            }
            Self::Weekend => format!("weekend{ending}"),
        }
    }
}

impl Sheet<'_> {
    /// Where `slice` is on all axes but the `skipped` ones, such as "on each day, in rows 0 to 2".
    pub fn context(&self, slice: &Slice, skipped: &[usize]) -> String {
        let axes = (0..slice.spans.len()).filter(|axis| !skipped.contains(axis));
        clauses(axes.map(|axis| self.place_of(slice, axis)))
    }

    /// Where `slice` is on one axis.
    pub fn place_of(&self, slice: &Slice, axis: usize) -> String {
        self.place(axis, &self.extent(slice, axis))
    }

    /// Such as "on each day but Mon", or "in any 3 days in a row". It is empty for the whole axis.
    pub fn place(&self, axis: usize, extent: &Extent) -> String {
        let preposition = self.preposition(axis);
        let noun = self.axis(axis);
        let named = |positions| self.positions(axis, positions, "and");
        match extent {
            Extent::Whole => String::new(),
            Extent::Together(some) => format!("over {}", named(some)),
            Extent::Each(Choice::All) => format!("{preposition} each {noun}"),
            Extent::Each(Choice::AllBut(some)) => {
                format!("{preposition} each {noun} but {}", named(some))
            }
            Extent::Each(Choice::Only(some)) if some.len() > 1 => {
                format!("{preposition} each of {}", named(some))
            }
            Extent::Each(Choice::Only(one)) => format!("{preposition} {}", named(one)),
            Extent::Windows(length) => format!("in any {length} {} in a row", plural(&noun)),
            Extent::Stretches(stretches) => match self.period(axis, stretches) {
                Some(period) => format!("in each {}", period.singular()),
                None => format!("in each of {}", self.stretches(axis, stretches)),
            },
        }
    }

    /// The period that `stretches` are all the occurrences of.
    pub fn period(&self, axis: usize, stretches: &[Vec<i64>]) -> Option<Period> {
        let days = self.calendar(axis)?;
        let start = stretches[0][0] as usize;
        let length = stretches[0].len();
        let first_weekday = days.weekday(start);

        let from = |start: usize| (start as i64..).take(length).collect_vec();
        let every_week = days.starts(first_weekday, length).into_iter().map(from).collect_vec();
        if stretches != every_week {
            None
        } else if length == WEEK {
            Some(Period::Week { first_weekday })
        } else if length == 2 && days.is_weekend(start) && days.is_weekend(start + 1) {
            Some(Period::Weekend)
        } else {
            None
        }
    }

    /// Such as "Mon with Tue and Thu with Fri".
    pub fn stretches(&self, axis: usize, stretches: &[Vec<i64>]) -> String {
        list(stretches.iter().map(|stretch| self.positions(axis, stretch, "with")), "and")
    }

    /// Such as "Ann", or "row 3".
    pub fn position(&self, axis: usize, position: i64) -> String {
        self.positions(axis, &[position], "and")
    }

    /// Such as "Mon to Fri", "the Saturdays", or "rows 1 and 3".
    pub fn positions(&self, axis: usize, positions: &[i64], conjunction: &str) -> String {
        if let Some(weekdays) = self.weekdays(axis, positions) {
            return weekdays;
        }

        let names = list(self.shortened(axis, positions), conjunction);
        if self.has_headings(axis) {
            names
        } else if positions.len() == 1 {
            format!("{} {names}", self.axis(axis))
        } else {
            format!("{} {names}", plural(&self.axis(axis)))
        }
    }

    /// One combination of the ranges, such as "Bo with Tue".
    pub fn binding(&self, binding: &[i64]) -> String {
        let name = |(range, &number): (&Range, &i64)| {
            let sheet = self.with_array(range.array);
            match range.axis {
                Some(axis) => sheet.position(axis, number),
                None => sheet.value(number),
            }
        };
        self.rule.ranges.iter().zip(binding).map(name).join(" with ")
    }

    /// The names of `positions`, with "Mon to Fri" for three or more in a row where the order is plain.
    fn shortened(&self, axis: usize, positions: &[i64]) -> Vec<String> {
        let has_headings = self.has_headings(axis);
        let name = |position: i64| {
            if has_headings {
                self.declaration.position(axis, position as usize)
            } else {
                position.to_string()
            }
        };
        let has_plain_order = self.layout.is_ordered(axis) && (!has_headings || self.is_days(axis));

        let mut names = Vec::new();
        for run in positions.chunk_by(|&one, &next| has_plain_order && one + 1 == next) {
            match *run {
                [first, _, .., last] => names.push(format!("{} to {}", name(first), name(last))),
                _ => names.extend(run.iter().map(|&position| name(position))),
            }
        }
        names
    }

    /// Such as "the Saturdays and Sundays", if `positions` are all of some weekdays in several weeks.
    fn weekdays(&self, axis: usize, positions: &[i64]) -> Option<String> {
        let days = self.calendar(axis).filter(|days| days.count > WEEK)?;
        let weekdays = positions.iter().map(|&position| days.weekday(position as usize));
        let weekdays = weekdays.sorted().dedup().collect_vec();

        let such_days =
            (0..days.count).filter(|&day| weekdays.contains(&days.weekday(day))).count();
        if positions.len() != such_days || such_days == weekdays.len() || weekdays.len() == WEEK {
            return None;
        }
        let names = weekdays.iter().map(|&weekday| format!("{}s", WEEKDAYS[weekday]));
        Some(format!("the {}", list(names, "and")))
    }

    fn has_headings(&self, axis: usize) -> bool {
        !self.declaration.headings_of(axis).is_empty()
    }

    /// The days on `axis`, if their headings say which weekday each is.
    fn calendar(&self, axis: usize) -> Option<Days> {
        self.layout.days.filter(|days| days.axis == axis && days.first_weekday.is_some())
    }
}
