//! Codes for leave. Nobody chooses those, so they are no values of a roster; but its sheets have them.

use std::borrow::Cow;

use itertools::Itertools;
use querent_settings::loose;

use crate::{Assignment, Declaration, DomainSpec, Roster, Value, VarId, Vocabulary};

/// These need not be declared.
const USUAL_CODES: [&str; 11] = [
    "AL",
    "A/L",
    "annual leave",
    "leave",
    "holiday",
    "vacation",
    "PTO",
    "sick",
    "sick leave",
    "study leave",
    "maternity leave",
];

/// A problem's variables as a sheet has them: a roster's cell may also hold a code for leave.
///
/// An assignment to those is called *written*. The problem's own values keep their numbers in it.
pub struct WithLeave<'a> {
    /// It is the problem's own, unless that is just a roster with a row for each person and a label for time off.
    pub vocabulary: Cow<'a, Vocabulary>,
    added: Option<Added>,
}

#[derive(Clone, Copy)]
struct Added {
    /// The values from this one on are leave.
    first: Value,
    time_off: Value,
}

impl Declaration {
    /// Whether it declares this code as leave, or that is one of the usual ones.
    pub fn is_leave(&self, code: &str) -> bool {
        self.codes_of_leave().any(|it| loose(it) == loose(code))
    }

    /// Its own first.
    fn codes_of_leave(&self) -> impl Iterator<Item = &str> {
        self.leave.iter().map(String::as_str).chain(USUAL_CODES)
    }
}

impl<'a> WithLeave<'a> {
    /// A code that `vocabulary` has as a value stays that.
    pub fn of(vocabulary: &'a Vocabulary) -> Self {
        Self::of_roster(vocabulary)
            .unwrap_or(Self { vocabulary: Cow::Borrowed(vocabulary), added: None })
    }

    /// The codes to offer to a person: those that are declared, or else the most usual one.
    pub fn offered(&self) -> Vec<&str> {
        let Some(added) = self.added else { return Vec::new() };
        let declared = self.vocabulary.arrays()[0].declaration.leave.len();
        let codes = self.vocabulary.labels()[added.first as usize..].iter();
        codes.take(declared.max(1)).map(String::as_str).collect()
    }

    /// The cells that have leave.
    pub fn leave_in(&self, written: &Assignment) -> Assignment {
        written.pairs().iter().filter(|&&(_, value)| self.is_leave(value)).copied().collect()
    }

    /// The other cells.
    pub fn without_leave(&self, written: &Assignment) -> Assignment {
        written.pairs().iter().filter(|&&(_, value)| !self.is_leave(value)).copied().collect()
    }

    /// With time off in place of leave.
    pub fn as_time_off(&self, written: &Assignment) -> Assignment {
        let own = |&(cell, value): &(VarId, Value)| match self.added {
            Some(added) if self.is_leave(value) => (cell, added.time_off),
            _ => (cell, value),
        };
        written.pairs().iter().map(own).collect()
    }

    /// `solution` with the leave that was `written` where it has time off.
    pub fn restored(&self, solution: &Assignment, written: &Assignment) -> Assignment {
        let time_off = self.added.map(|added| added.time_off);
        let as_written = |&(cell, value): &(VarId, Value)| {
            let leave =
                written.get(cell).filter(|&it| self.is_leave(it) && Some(value) == time_off);
            (cell, leave.unwrap_or(value))
        };
        solution.pairs().iter().map(as_written).collect()
    }

    fn is_leave(&self, value: Value) -> bool {
        self.added.is_some_and(|added| value >= added.first)
    }

    fn of_roster(vocabulary: &Vocabulary) -> Option<Self> {
        let [array] = vocabulary.arrays() else { return None };
        let roster = Roster::of(vocabulary).ok().filter(|it| it.layout.people.is_some())?;
        let added =
            Added { first: roster.labels().count() as Value, time_off: roster.layout.idle? };

        let is_value = |code: &&str| roster.labels().any(|(_, label)| loose(label) == loose(code));
        let lacking = array.declaration.codes_of_leave().filter(|code| !is_value(code));
        let own = roster.labels().map(|(_, label)| label);
        let labels = own.chain(lacking.unique_by(|code| loose(code))).map(String::from).collect();
        let declaration =
            Declaration { domain: DomainSpec::Labels(labels), ..array.declaration.clone() };
        Some(Self {
            vocabulary: Cow::Owned(Vocabulary::of([declaration]).ok()?),
            added: Some(added),
        })
    }
}
