//! Someone who cannot work on some days, and the rules of their own that this excuses them from.

use std::ops::Range;

use querent_vocabulary::{
    Assignment, Binary, Bound, Enforced, Expr, Ground, Interval, Of, Person, Roster, Value, VarId,
};
use serde::{Deserialize, Serialize};

use crate::conditions::compared;
use crate::leave::runs_between;

/// Stands in a cell that an absent person has had to leave. No rule looks for it.
const SOMEONE_ELSE: Value = Value::MIN;

/// Someone who cannot work on some days.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    /// Their name.
    pub person: String,
    /// A day, as `Tue 4` or `2027-02-04`; or the first and the last, as `Tue 4..Thu 6`. An end may be left open.
    pub days: String,
}

/// An absence, in a roster's terms.
pub struct Absent<'a> {
    roster: &'a Roster<'a>,
    person: Person,
    pub days: Range<usize>,
    /// Those in which they could have worked on these days.
    pub cells: Vec<VarId>,
}

impl<'a> Absent<'a> {
    pub fn new(roster: &'a Roster<'a>, absence: &Absence) -> Result<Self, String> {
        let person = roster.person(&absence.person)?;
        if matches!(person, Person::Row { .. }) && roster.layout.idle.is_none() {
            return Err("the roster has no label for time off, such as `off`".into());
        }
        if absence.days.trim().is_empty() {
            return Err(format!(
                "say on which days {} is absent; `..` is all of them",
                absence.person
            ));
        }
        let day = |text: &str, open: usize| {
            if text.trim().is_empty() {
                Ok(open)
            } else {
                roster.array.declaration.find(roster.days.axis, text.trim())
            }
        };
        let (first, last) = absence.days.split_once("..").unwrap_or((&absence.days, &absence.days));
        let days = day(first, 0)?..day(last, roster.days.count - 1)? + 1;
        if days.is_empty() {
            return Err(format!("`{}` ends before it begins", absence.days));
        }
        Ok(Self { roster, person, cells: roster.cells(person)[days.clone()].concat(), days })
    }

    /// Whether they could have worked in `cell`.
    pub fn has(&self, cell: VarId) -> bool {
        self.cells.contains(&cell)
    }

    /// That they do not work then.
    pub fn conditions(&self) -> impl Iterator<Item = Expr> {
        let (operator, value) = match self.person {
            Person::Row { .. } => (Binary::Equal, self.roster.layout.idle.unwrap_or_default()),
            Person::Name(value) => (Binary::NotEqual, value),
        };
        self.cells.iter().map(move |&cell| compared(self.roster.vocabulary, cell, operator, value))
    }

    /// What takes the place of a `rule` of their own that the absence gets in the way of, given the `roster`
    /// as it was. A total may fall short by what they miss, and a run ends where they are away.
    pub fn excused(&self, rule: &Enforced, roster: &Assignment) -> Option<Vec<Ground>> {
        let variables = rule.ground.variables();
        if !variables.iter().any(|it| self.cells.contains(it))
            || !self.is_own(&rule.ground, &variables)
        {
            return None;
        }
        let vocabulary = self.roster.vocabulary;
        let before = |variable| roster.get(variable);
        let after = |variable| self.value_after(variable, roster);
        let Ground::Bound(Bound { quantity, limits }) = &rule.ground else {
            let is_fixed_duty = matches!(self.person, Person::Name(_));
            return (is_fixed_duty || rule.test.excess(vocabulary, after) > 0).then(Vec::new);
        };
        if quantity.of == Of::Run {
            return Some(runs_between(quantity, *limits, |cell| self.has(cell)));
        }
        let rise = quantity.reach(vocabulary, after).at_least
            - quantity.reach(vocabulary, before).at_least;
        let limits = Interval {
            least: limits.least.map(|least| least.saturating_add(rise.min(0))),
            most: limits.most.map(|most| most.saturating_add(rise.max(0))),
        };
        Some(vec![Ground::Bound(Bound { quantity: quantity.clone(), limits })])
    }

    /// Whether a constraint on these `variables` is about nobody else.
    fn is_own(&self, ground: &Ground, variables: &[VarId]) -> bool {
        match (self.person, ground) {
            (Person::Row { axis, position }, _) => variables.iter().all(|&variable| {
                self.roster.day_of(variable).is_some()
                    && self.roster.vocabulary.indices(variable)[axis] == position
            }),
            (Person::Name(value), Ground::Bound(bound)) => bound.quantity.values == [value],
            (Person::Name(value), Ground::Condition(condition)) => {
                *condition == compared(self.roster.vocabulary, variables[0], Binary::Equal, value)
            }
        }
    }

    /// What becomes of a cell of the `roster`.
    pub fn value_after(&self, variable: VarId, roster: &Assignment) -> Option<Value> {
        let value = roster.get(variable);
        match self.person {
            _ if !self.cells.contains(&variable) => value,
            Person::Row { .. } => self.roster.layout.idle,
            Person::Name(own) if value == Some(own) => Some(SOMEONE_ELSE),
            Person::Name(_) => value,
        }
    }
}
