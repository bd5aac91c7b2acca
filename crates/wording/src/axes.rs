//! Where on a sheet a rule applies.

use itertools::Itertools;
use querent_rules::{Rule, Slice};
use querent_vocabulary::layout::WEEK;
use querent_vocabulary::{Days, Declaration, Layout, Value, VarId, Vocabulary};

use crate::english::{list, plural, words};

const WEEKDAYS: [&str; WEEK] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// "All but" names no more than this many, and no more than it leaves in.
const MOST_LEFT_OUT: usize = 4;

/// A rule, and the array of its first slice.
pub struct Sheet<'a> {
    pub vocabulary: &'a Vocabulary,
    pub rule: &'a Rule,
    pub array: usize,
    pub declaration: &'a Declaration,
    pub layout: Layout,
}

/// What a rule takes of one axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All of it at once.
    Whole,
    /// These positions at once.
    Together(Vec<i64>),
    /// One position at a time: these, or all but these.
    Each(Choice),
    /// Any so many in a row.
    Windows(usize),
    /// One of these stretches at a time.
    Stretches(Vec<Vec<i64>>),
}

/// Some positions, or some values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    AllBut(Vec<i64>),
    Only(Vec<i64>),
}

impl Choice {
    pub fn among(all: impl Iterator<Item = i64>, chosen: &[i64]) -> Self {
        let left_out = all
            .filter(|it| chosen.binary_search(it).is_err())
            .take(MOST_LEFT_OUT + 1)
            .collect_vec();
        if chosen.len() > 1 && left_out.len() <= MOST_LEFT_OUT.min(chosen.len() / 2) {
            Self::AllBut(left_out)
        } else {
            Self::Only(chosen.to_vec())
        }
    }

    pub fn is_all(&self) -> bool {
        *self == Self::AllBut(Vec::new())
    }
}

impl<'a> Sheet<'a> {
    pub fn new(vocabulary: &'a Vocabulary, rule: &'a Rule) -> Self {
        Self::of(vocabulary, rule, rule.condition.slices()[0].array)
    }

    pub fn of(vocabulary: &'a Vocabulary, rule: &'a Rule, array: usize) -> Self {
        let declaration = &vocabulary.arrays()[array].declaration;
        Self { vocabulary, rule, array, declaration, layout: Layout::of(vocabulary, array) }
    }

    /// The array's name, as a noun.
    pub fn noun(&self) -> String {
        self.declaration.name.replace('_', " ")
    }

    pub fn values(&self) -> &[Value] {
        self.vocabulary.domain(self.first()).values()
    }

    pub fn value(&self, value: Value) -> String {
        self.vocabulary.show(self.first(), value)
    }

    pub fn extent(&self, slice: &Slice, axis: usize) -> Extent {
        let span = &slice.spans[axis];
        let length = self.declaration.shape[axis] as i64;
        let Some(range) = span.range else {
            return match *span.offsets {
                _ if span.offsets.len() as i64 == length => Extent::Whole,
                [position] => Extent::Each(Choice::Only(vec![position])),
                _ => Extent::Together(span.offsets.clone()),
            };
        };
        // A range cannot go so far that another slice would leave the array.
        let slices = self.rule.condition.slices();
        let moved = slices.iter().flat_map(|it| &it.spans).filter(|it| it.range == Some(range));
        let (lowest, highest) =
            moved.flat_map(|it| &it.offsets).minmax().into_option().unwrap_or((&0, &0));
        let possible = -lowest..length - highest;
        let numbers = &self.rule.ranges[range].numbers;
        let from = |start: &i64| span.offsets.iter().map(|offset| start + offset).collect_vec();
        match *span.offsets {
            [offset] => {
                let positions = numbers.iter().map(|number| number + offset).collect_vec();
                Extent::Each(Choice::among(possible.map(|number| number + offset), &positions))
            }
            _ if span.is_unbroken() && possible.eq(numbers.iter().copied()) => {
                Extent::Windows(span.offsets.len())
            }
            _ => Extent::Stretches(numbers.iter().map(from).collect()),
        }
    }

    /// Where `slice` is on all axes but the `skipped` ones, such as "on each day, in rows 0 to 2".
    pub fn context(&self, slice: &Slice, skipped: &[usize]) -> String {
        let axes = (0..slice.spans.len()).filter(|axis| !skipped.contains(axis));
        axes.map(|axis| self.place(axis, &self.extent(slice, axis)))
            .filter(|it| !it.is_empty())
            .join(", ")
    }

    /// Such as "on each day but Mon", or "in any 3 days in a row". It is empty for the whole axis.
    pub fn place(&self, axis: usize, extent: &Extent) -> String {
        let preposition = self.preposition(axis);
        let noun = self.axis(axis);
        match extent {
            Extent::Whole => String::new(),
            Extent::Together(positions) => {
                format!("over {}", self.positions(axis, positions, "and"))
            }
            Extent::Each(Choice::AllBut(none)) if none.is_empty() => {
                format!("{preposition} each {noun}")
            }
            Extent::Each(Choice::AllBut(some)) => {
                format!("{preposition} each {noun} but {}", self.positions(axis, some, "and"))
            }
            Extent::Each(Choice::Only(some)) => words([
                preposition,
                if some.len() > 1 { "each of" } else { "" },
                &self.positions(axis, some, "and"),
            ]),
            Extent::Windows(length) => format!("in any {length} {} in a row", plural(&noun)),
            Extent::Stretches(stretches) => match self.period(axis, stretches) {
                Some(period) => format!("in each {period}"),
                None => format!(
                    "in each of {}",
                    list(stretches.iter().map(|it| self.positions(axis, it, "with")), "and")
                ),
            },
        }
    }

    /// "weekend", or "week from Monday to Sunday", if `stretches` are all of those.
    pub fn period(&self, axis: usize, stretches: &[Vec<i64>]) -> Option<String> {
        let days = self.calendar(axis)?;
        let weekday = days.weekday(stretches[0][0] as usize);
        let length = stretches[0].len();
        let expected = days
            .starts(weekday, length)
            .into_iter()
            .map(|start| (start as i64..).take(length).collect_vec());
        if !expected.eq(stretches.iter().cloned()) {
            None
        } else if length == WEEK {
            Some(format!(
                "week from {} to {}",
                WEEKDAYS[weekday],
                WEEKDAYS[(weekday + WEEK - 1) % WEEK]
            ))
        } else {
            (length == 2 && weekday == WEEK - 2).then(|| "weekend".into())
        }
    }

    /// Such as "Mon to Fri", "the Saturdays", or "rows 1 and 3".
    pub fn positions(&self, axis: usize, positions: &[i64], conjunction: &str) -> String {
        if let Some(days) = self.weekdays(axis, positions) {
            return days;
        }
        let headings = self.declaration.headings.get(axis).filter(|headings| !headings.is_empty());
        let name = |position: i64| {
            headings.map_or(position.to_string(), |all| all[position as usize].clone())
        };
        let shortens = self.layout.is_ordered(axis) && (headings.is_none() || self.is_days(axis));
        let mut names = Vec::new();
        for run in positions.chunk_by(|a, b| shortens && a + 1 == *b) {
            match *run {
                [first, _, .., last] => names.push(format!("{} to {}", name(first), name(last))),
                _ => names.extend(run.iter().map(|&position| name(position))),
            }
        }
        let names = list(names, conjunction);
        match headings {
            Some(_) => names,
            None if positions.len() == 1 => format!("{} {names}", self.axis(axis)),
            None => format!("{} {names}", plural(&self.axis(axis))),
        }
    }

    pub fn axis(&self, axis: usize) -> String {
        let name = self.declaration.axis(axis);
        if self.is_days(axis) {
            "day".into()
        } else if self.layout.people == Some(axis) && matches!(name.as_str(), "row" | "column") {
            "person".into()
        } else {
            name
        }
    }

    pub fn preposition(&self, axis: usize) -> &'static str {
        if self.is_days(axis) {
            "on"
        } else if self.layout.people == Some(axis) || self.declaration.shape.len() == 1 {
            "for"
        } else {
            "in"
        }
    }

    /// One combination of the ranges, such as "Bo with Tue".
    pub fn binding(&self, binding: &[i64]) -> String {
        let name = |(range, &number): (&querent_rules::Range, &i64)| {
            let sheet = Self::of(self.vocabulary, self.rule, range.array);
            range
                .axis
                .map_or_else(|| sheet.value(number), |axis| sheet.positions(axis, &[number], ""))
        };
        self.rule.ranges.iter().zip(binding).map(name).join(" with ")
    }

    fn first(&self) -> VarId {
        self.vocabulary.arrays()[self.array].variables().next().unwrap_or_default()
    }

    fn is_days(&self, axis: usize) -> bool {
        self.layout.days.is_some_and(|days| days.axis == axis)
    }

    /// The days on `axis`, if their headings say which weekday each is.
    fn calendar(&self, axis: usize) -> Option<Days> {
        self.layout.days.filter(|days| days.axis == axis && days.first_weekday.is_some())
    }

    /// Such as "the Saturdays and Sundays", if `positions` are all of some weekdays in several weeks.
    fn weekdays(&self, axis: usize, positions: &[i64]) -> Option<String> {
        let days = self.calendar(axis).filter(|days| days.count > WEEK)?;
        let weekdays =
            positions.iter().map(|&it| days.weekday(it as usize)).sorted().dedup().collect_vec();
        let all = (0..days.count).filter(|&it| weekdays.contains(&days.weekday(it))).count();
        let names = weekdays.iter().map(|&weekday| format!("{}s", WEEKDAYS[weekday]));
        (all == positions.len() && all > weekdays.len())
            .then(|| format!("the {}", list(names, "and")))
    }
}

/// Such as `Mon night`, `camera`, or `the start of job 0, step 1`.
pub fn cell_name(vocabulary: &Vocabulary, variable: VarId) -> String {
    let array = &vocabulary.arrays()[vocabulary.array_of(variable)].declaration;
    let indices = vocabulary.indices(variable);
    let mut positions =
        indices.iter().enumerate().map(|(axis, &index)| array.position(axis, index));
    let name = array.name.replace('_', " ");
    if indices.is_empty() {
        name
    } else if array.headings.len() < indices.len() || array.headings.iter().any(Vec::is_empty) {
        let preposition = if array.axes.is_empty() { "at" } else { "of" };
        format!("the {name} {preposition} {}", positions.join(", "))
    } else if vocabulary.arrays().len() > 1 {
        format!("{name} {}", positions.join(" "))
    } else {
        positions.join(" ")
    }
}
