//! Positions on an axis as a set that follows the parameters: all of them, all that leave room for a
//! window, those on some weekdays, or all but a few.

use std::ops::RangeInclusive;

use itertools::Itertools;
use querent_vocabulary::Binary;
use querent_vocabulary::calendar::WEEK;
use querent_wording::plural;

use super::dialect::{Dialect, Loops};
use super::preamble::Preamble;
use crate::spelling::as_range;

/// "All but" leaves out no more than this many, as in a sentence.
const MOST_LEFT_OUT: usize = 4;
const WEEKDAYS: [&str; WEEK] =
    ["mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays"];
const SATURDAY: usize = 5;
const SUNDAY: usize = 6;

/// The positions that a counter runs through.
pub struct Positions<'a> {
    /// The number of the axis.
    pub axis: usize,
    /// Ascending.
    pub numbers: &'a [i64],
    /// What is added to the counter, at least and at most.
    pub reach: RangeInclusive<i64>,
}

impl<D: Dialect> Preamble<'_, D> {
    pub fn positions(&mut self, positions: &Positions) -> String {
        let numbers = positions.numbers;
        let possible = self.possible(positions);
        let left_out = possible.clone().filter(|it| numbers.binary_search(it).is_err());
        let left_out = left_out.collect_vec();
        let is_within = possible.count() == numbers.len() + left_out.len();

        if is_within && left_out.is_empty() {
            return self.all_possible(positions);
        }
        if is_within && let Some(weekdays) = self.on_weekdays(positions) {
            return weekdays;
        }

        let axis = &self.axes.all[positions.axis];
        let stretch = as_range(numbers).filter(|_| axis.members.is_empty());
        if let Some((first, last)) = stretch {
            D::interval(&first.to_string(), "", last)
        } else if is_within && left_out.len() <= MOST_LEFT_OUT.min(numbers.len() / 2) {
            self.all_but(positions, &left_out)
        } else {
            D::set(&numbers.iter().map(|&number| axis.position(number)).collect_vec())
        }
    }

    /// Those from which its reach stays on the axis.
    pub fn possible(&self, Positions { axis, reach, .. }: &Positions) -> RangeInclusive<i64> {
        -reach.start()..=self.axes.all[*axis].length as i64 - 1 - reach.end()
    }

    fn all_possible(&self, Positions { axis, reach, .. }: &Positions) -> String {
        let axis = &self.axes.all[*axis];
        if *reach == (0..=0) {
            axis.sort.set.clone()
        } else {
            D::interval(&(-reach.start()).to_string(), &axis.size, -1 - reach.end())
        }
    }

    fn all_but(&mut self, positions: &Positions, left_out: &[i64]) -> String {
        let axis = &self.axes.all[positions.axis];
        let left_out = left_out.iter().map(|&number| axis.position(number)).collect_vec();
        let wanted = format!("{} but {}", plural(&axis.noun), left_out.join(" "));
        self.subset(&wanted, positions, |it| format!("not ({it} in {})", D::set(&left_out)))
    }

    /// `None` unless they are all the days on some weekdays, and not so by chance.
    fn on_weekdays(&mut self, positions: &Positions) -> Option<String> {
        let days = self.axes.all[positions.axis].days?;
        let weekday = |day: i64| (days.weekday(0) as i64 + day).rem_euclid(WEEK as i64) as usize;
        let numbers = positions.numbers;
        let weekdays = numbers.iter().map(|&day| weekday(day)).sorted().dedup().collect_vec();
        let such_days = self.possible(positions).filter(|&day| weekdays.contains(&weekday(day)));
        let is_weekend = days.first_weekday.is_some() && weekdays == [SATURDAY, SUNDAY];
        let come_again = numbers.len() >= 2 * weekdays.len();
        if !such_days.eq(numbers.iter().copied()) || !(come_again || is_weekend) || numbers[0] < 0 {
            return None;
        }

        let wanted = match (weekdays.as_slice(), *positions.reach.end() as usize + 1) {
            ([SATURDAY], 2) => "weekends".to_owned(),
            ([_], WEEK) => "weeks".to_owned(),
            ([SATURDAY, SUNDAY], _) => "weekend days".to_owned(),
            ([0, 1, 2, 3, 4], _) => "weekdays".to_owned(),
            _ => weekdays.iter().map(|&weekday| WEEKDAYS[weekday]).join(" "),
        };
        let first = self.declare("first_weekday", |name| {
            let number = D::number(name, days.weekday(0) as i64);
            format!("{number}  {}of day 0: Monday is 0, and Sunday is 6", D::COMMENT)
        });
        let weekdays = D::set(&weekdays.iter().map(usize::to_string).collect_vec());
        let modulo = D::operator(Binary::Remainder);
        let test = |day: &str| format!("({first} + {day}) {modulo} {WEEK} in {weekdays}");
        Some(self.subset(&wanted, positions, test))
    }

    /// A parameter with the possible positions that pass a `test`.
    fn subset(
        &mut self,
        wanted: &str,
        positions: &Positions,
        test: impl Fn(&str) -> String,
    ) -> String {
        let axis = &self.axes.all[positions.axis];
        let members_of = axis.sort.is_enum.then(|| axis.sort.set.clone());
        let counter = self.names.local(&axis.noun);
        let mut loops = Loops::one(&counter, self.all_possible(positions));
        loops.filters.push(test(&counter));
        self.declare(wanted, |name| D::named_set(name, members_of.as_deref(), &D::filtered(&loops)))
    }
}
