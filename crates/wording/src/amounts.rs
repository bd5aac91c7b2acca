//! Limits and `all_different` on any array, in terms of its name and its axes.

use itertools::Itertools;
use querent_rules::{Amount, Counted, Parts, Slice};
use querent_vocabulary::{Interval, Of};

use crate::english::{Phrase, capitalised, framed, interval, list, plural, spoken, words};
use crate::extent::Choice;
use crate::groups::{Group, TwoLines, in_brackets};
use crate::sheet::Sheet;

/// What a least for a run leaves out.
pub const AT_THE_ENDS: &str = "though it may be shorter at the very start or end";
const EACH_STRETCH: &str = "the length of each unbroken stretch of";

/// `None`, here and below, if the ranges are too tangled.
pub fn sentence(sheet: &Sheet, amount: &Amount, limits: Interval) -> Option<String> {
    let subject = Subject::new(sheet, amount)?;
    let mut claim = subject.is(&interval(limits));
    if amount.of == Of::Run && limits.least.is_some() {
        claim = format!("{claim}, {AT_THE_ENDS}");
    }
    Some(framed(&subject.context, &claim))
}

/// Such as "The sum of the weights in each row".
pub fn heading(sheet: &Sheet, amount: &Amount) -> Option<String> {
    let subject = Subject::new(sheet, amount)?;
    Some(capitalised(&words([&subject.with_asides(), &subject.context])))
}

/// Such as "In row 2, the sum of the weights is 7". For a run, the `value` is of one stretch.
pub fn reading(sheet: &Sheet, amount: &Amount, value: &str) -> Option<String> {
    let mut subject = Subject::new(sheet, amount)?;
    if let Some(units) = subject.noun.strip_prefix(EACH_STRETCH) {
        subject.noun = format!("the length of an unbroken stretch of{units}");
    }
    Some(framed(&subject.context, &subject.is(value)))
}

pub fn all_different(sheet: &Sheet, slices: &[Slice]) -> Option<String> {
    let Group { context, members } = Group::of_slices(sheet, slices)?;
    Some(framed(&context, &format!("{members} are all different")))
}

/// A quantity in words.
struct Subject {
    /// Such as "in each row".
    context: String,
    /// Such as "the number of different values".
    noun: String,
    /// Such as "each times its grade". Each stands between commas.
    asides: Vec<String>,
}

impl Subject {
    fn new(sheet: &Sheet, amount: &Amount) -> Option<Self> {
        let group = match &amount.parts {
            Parts::Pairs(sides) => return Self::agreement(sheet, amount, sides),
            Parts::Cells(slices) => Group::of_slices(sheet, slices)?,
            Parts::Steps { first, axis, steps } => Group::of_steps(sheet, first, *axis, steps)?,
            Parts::Units(units) => Group::of_units(sheet, units)?,
        };

        Some(match amount.of {
            Of::Distinct => {
                let noun = format!("the number of different values among {}", group.members);
                Self::plain(group.context, noun)
            }
            Of::Run => {
                let units = holding(sheet, amount, &group.members.bare);
                Self::plain(group.context, format!("{EACH_STRETCH} {units}"))
            }
            Of::Count if amount.totalled(sheet.vocabulary).is_none() => {
                Self::count(sheet, amount, group)
            }
            Of::Count | Of::Sum | Of::Agree => Self::sum(sheet, amount, group),
        })
    }

    fn plain(context: String, noun: String) -> Self {
        Self { context, noun, asides: Vec::new() }
    }

    /// A count that is weighted by some data is the total of that data.
    fn count(sheet: &Sheet, amount: &Amount, group: Group) -> Self {
        if let Some((data, axis)) = amount.weight_data(sheet.vocabulary)
            && !amount.none
            && sheet.rule.condition.slices()[0].spanned() == [axis]
        {
            let units = Phrase::the(&holding(sheet, amount, &plural(&sheet.axis(axis))));
            let noun = format!("the total {} of {units}", spoken(&data.name));
            return Self::plain(group.context, noun);
        }

        Self {
            context: group.context,
            noun: format!("the number of {}", holding(sheet, amount, &group.members.bare)),
            asides: Vec::from_iter(weights(sheet, amount)),
        }
    }

    fn sum(sheet: &Sheet, amount: &Amount, Group { context, members }: Group) -> Self {
        let has_people = sheet.layout.people.is_some();
        let data = amount.totalled(sheet.vocabulary).map(|data| spoken(&data.name));
        let noun = match &data {
            Some(name) if has_people => format!("the total of {}", Phrase::the(name)),
            Some(name) => format!("the total {name} of {members}"),
            None => format!("the sum of {members}"),
        };

        let mut asides = Vec::new();
        if data.is_none() {
            asides.extend(worths(sheet, amount));
        }
        if amount.of == Of::Sum {
            asides.extend(weights(sheet, amount));
        }
        let is_list = matches!(&amount.parts, Parts::Cells(slices) if slices.len() > 1);
        if has_people && is_list && data.is_some() {
            asides.push(format!("over {members}"));
        }
        Self { context, noun, asides }
    }

    fn agreement(sheet: &Sheet, amount: &Amount, sides: &[Vec<Slice>; 2]) -> Option<Self> {
        let same = match &amount.counted {
            Counted::Listed(values) if values.is_empty() => format!("the same {}", sheet.noun()),
            Counted::Listed(values) if values.len() > 1 => {
                format!("the same one of {}", sheet.value_list(values, "and"))
            }
            counted => values(sheet, counted),
        };

        let Some(lines) = TwoLines::new(sheet, sides) else {
            let pairs = in_brackets(sheet, &amount.parts.units())?;
            let noun = format!("the number of pairs among {pairs} in which both have {same}");
            return Some(Self::plain(String::new(), noun));
        };

        let line = &sides[0][0];
        let places = match *line.spanned() {
            [axis] => plural(&sheet.axis(axis)),
            _ => "places".into(),
        };
        let noun = format!("the number of {places} where {} both have {same}", lines.name);
        Some(Self::plain(sheet.context(line, &[lines.axis]), noun))
    }

    fn is(&self, value: &str) -> String {
        let closing_comma = if self.asides.is_empty() { "" } else { "," };
        format!("{}{closing_comma} is {value}", self.with_asides())
    }

    /// Without the comma that closes the last, which a heading does not need.
    fn with_asides(&self) -> String {
        let asides = self.asides.iter().map(|aside| format!(", {aside}")).join(",");
        format!("{}{asides}", self.noun)
    }
}

/// Such as "days without the value N".
fn holding(sheet: &Sheet, amount: &Amount, units: &str) -> String {
    let preposition = if amount.none { "without" } else { "with" };
    format!("{units} {preposition} {}", values(sheet, &amount.counted))
}

/// Such as "the value 1", "a value of E or L", or "any one value".
fn values(sheet: &Sheet, counted: &Counted) -> String {
    match counted {
        Counted::Listed(values) => {
            let start = if values.len() == 1 { "the value" } else { "a value of" };
            words([start, &sheet.value_list(values, "or")])
        }
        Counted::Each(range) => {
            match Choice::among(sheet.values().iter().copied(), sheet.numbers(*range)) {
                Choice::All => "any one value".into(),
                Choice::AllBut(some) => {
                    format!("any one value but {}", sheet.value_list(&some, "and"))
                }
                Choice::Only(some) => {
                    format!("any one of the values {}", sheet.value_list(&some, "and"))
                }
            }
        }
    }
}

fn weights(sheet: &Sheet, amount: &Amount) -> Option<String> {
    if amount.weights.is_empty() {
        return None;
    }
    Some(match amount.weight_data(sheet.vocabulary) {
        Some((data, _)) => format!("each times its {}", spoken(&data.name)),
        None => format!("weighted {} in turn", list(&amount.weights, "and")),
    })
}

fn worths(sheet: &Sheet, amount: &Amount) -> Option<String> {
    if amount.worth.is_empty() {
        return None;
    }
    let worths =
        amount.worth.iter().map(|&(value, worth)| format!("{} as {worth}", sheet.value(value)));
    Some(format!("counting {}", list(worths, "and")))
}
