//! Recognises a quantity as a workload, a run, the cover of a day, or two people working together.

use querent_rules::{Amount, Counted, Parts, Slice};
use querent_vocabulary::Of;

use super::duty::{Duty, Work};
use super::reading::Roster;
use crate::english::{capitalised, list, spoken};
use crate::extent::Extent;
use crate::groups::{Steps, TwoLines, Unit};

/// A quantity, as a ward would see it. A `when` is empty if it is over all the days.
pub enum Tally {
    Load(Load),
    /// How many days in a row one person does something.
    Run(Duty),
    Cover(Cover),
    Together(Together),
}

/// How often one person does something.
pub struct Load {
    pub duty: Duty,
    /// Days or periods. `None` if each slot counts.
    pub unit: Option<Unit>,
    pub when: String,
}

/// How many of some people do something on one day.
pub struct Cover {
    /// `None` for all.
    pub among: Option<String>,
    pub work: Work,
    pub when: String,
}

/// On how many days two people do the same.
pub struct Together {
    pub who: String,
    /// `None` if it does not matter what.
    pub work: Option<Work>,
    pub when: String,
}

impl Load {
    /// Such as "Days on N".
    pub fn noun(&self) -> String {
        let units = self.unit.as_ref().map_or("shifts".into(), Unit::plural);
        format!("{} {}", capitalised(&units), self.duty.work.of_days())
    }
}

impl Tally {
    /// `None` if it is none of these.
    pub fn new(roster: Roster, amount: &Amount) -> Option<Self> {
        match (amount.of, &amount.parts) {
            (Of::Count | Of::Run, Parts::Steps { first, axis, steps }) if *axis == roster.days => {
                let steps = Steps::new(roster.sheet, first, roster.days, steps)?;
                Self::along_days(roster, amount, first, steps)
            }
            (Of::Run, Parts::Cells(slices)) if let [slice] = slices.as_slice() => {
                Self::run(roster, amount, slice)
            }
            (Of::Count, Parts::Cells(slices)) if let [slice] = slices.as_slice() => {
                Self::count(roster, amount, slice)
            }
            (Of::Agree, Parts::Pairs(sides)) => Self::together(roster, amount, sides),
            _ => None,
        }
    }

    fn along_days(roster: Roster, amount: &Amount, first: &Slice, steps: Steps) -> Option<Self> {
        let duty = duty(roster, amount, first)?;
        let are_days = matches!(steps.unit, Unit::Position(_));
        if amount.of == Of::Run {
            return (are_days && steps.extent == Extent::Whole).then_some(Self::Run(duty));
        }

        // "Off on a weekend" would not say whether that is on both days, or on either.
        let is_presence = !amount.none && matches!(duty.work, Work::Any | Work::On(_));
        if !are_days && !is_presence {
            return None;
        }
        let when = roster.sheet.place(roster.days, &steps.extent);
        Some(Self::Load(Load { duty, unit: Some(steps.unit), when }))
    }

    fn run(roster: Roster, amount: &Amount, slice: &Slice) -> Option<Self> {
        let has_all_days = roster.sheet.extent(slice, roster.days) == Extent::Whole;
        if slice.spanned() != [roster.days] || !has_all_days {
            return None;
        }
        duty(roster, amount, slice).map(Self::Run)
    }

    fn count(roster: Roster, amount: &Amount, slice: &Slice) -> Option<Self> {
        let Some(duty) = duty(roster, amount, slice) else {
            return Self::cover(roster, amount, slice);
        };

        let unit = if slice.spanned() == [roster.days] {
            Some(Unit::Position("day".into()))
        } else if amount.none {
            return None;
        } else {
            None
        };
        Some(Self::Load(Load { duty, unit, when: roster.when(slice) }))
    }

    fn cover(roster: Roster, amount: &Amount, slice: &Slice) -> Option<Self> {
        let sheet = roster.sheet;
        let people = sheet.layout.people?;
        if slice.spanned() != [people] || amount.none {
            return None;
        }

        let among = match sheet.extent(slice, people) {
            _ if !amount.weights.is_empty() => Some(marked(roster, amount, slice, people)?),
            Extent::Whole => None,
            Extent::Together(some) => Some(sheet.positions(people, &some, "and")),
            _ => return None,
        };
        let work = match &amount.counted {
            Counted::Listed(codes) => roster.work_of_codes(codes),
            Counted::Each(range) if roster.has_idle(sheet.numbers(*range)) => return None,
            Counted::Each(range) => {
                Work::On(format!("each of {}", sheet.value_list(sheet.numbers(*range), "and")))
            }
        };
        Some(Self::Cover(Cover { among, work, when: roster.when(slice) }))
    }

    fn together(roster: Roster, amount: &Amount, sides: &[Vec<Slice>; 2]) -> Option<Self> {
        let lines = TwoLines::new(roster.sheet, sides)?;
        if !roster.sheet.is_people(lines.axis) {
            return None;
        }

        let work = match &amount.counted {
            Counted::Listed(codes) if codes.is_empty() => None,
            Counted::Listed(codes) if codes.len() == 1 => Some(roster.work_of_codes(codes)),
            _ => return None,
        };
        Some(Self::Together(Together { who: lines.name, work, when: roster.when(&sides[0][0]) }))
    }
}

/// What it means that the unit `slice` of `amount` holds. A duty has no words for weights.
fn duty(roster: Roster, amount: &Amount, slice: &Slice) -> Option<Duty> {
    if !amount.weights.is_empty() {
        return None;
    }
    let Duty { who, work } = roster.duty(slice, &amount.counted)?;
    Some(Duty { who, work: if amount.none { work.opposite() } else { work } })
}

/// Such as "Ann and Di (senior)", if the weights are data that marks some people with a 1.
fn marked(roster: Roster, amount: &Amount, slice: &Slice, people: usize) -> Option<String> {
    let (data, _) = amount.weight_data(roster.sheet.vocabulary)?;

    let mut names = Vec::new();
    for (&position, weight) in slice.spans[people].offsets.iter().zip(&amount.weights) {
        match weight {
            0 => {}
            1 => names.push(roster.sheet.position(people, position)),
            _ => return None,
        }
    }
    Some(format!("{} ({})", list(names, "and"), spoken(&data.name)))
}
