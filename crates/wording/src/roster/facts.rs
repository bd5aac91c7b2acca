//! What the cells of a roster say, as a ward would put it: "Bo works E on Wed 5, the day after N".

use querent_rules::{Counted, Slice};
use querent_vocabulary::{Value, VarId};

use super::duty::{Number, Work};
use super::pairs::after;
use super::reading::Roster;
use crate::english::{list, words};
use crate::sheet::Sheet;

/// What some cells say.
pub struct Facts {
    pub text: String,
    /// Whether it is two duties of one person, so that the text itself tells how they clash.
    pub is_one_persons_pair: bool,
}

/// `None` if they are no roster's.
pub fn cells(sheet: &Sheet, cells: &[(VarId, Value)]) -> Option<Facts> {
    let roster = Roster::of(sheet)?;
    let entries = cells.iter().map(|&(variable, value)| Entry::new(roster, variable, value));
    let mut entries: Vec<Entry> = entries.collect::<Option<_>>()?;
    entries.sort_by_key(|entry| entry.day);

    let on = |entry: &Entry| format!("on {}", sheet.position(roster.days, entry.day));
    let said = |entry: &Entry| {
        let who = entry.who.as_deref().unwrap_or("nobody");
        words([who, &entry.work.verb(Number::Singular), &on(entry)])
    };

    if let [first, second] = entries.as_slice()
        && let Some(who) = &first.who
        && first.who == second.who
    {
        let earlier = first.work.noun();
        let text = match second.day - first.day {
            0 => format!("{who} works both {earlier} and {} {}", second.work.noun(), on(first)),
            gap => format!("{}, {} {earlier}", said(second), after(gap)),
        };
        return Some(Facts { text, is_one_persons_pair: true });
    }
    Some(Facts { text: list(entries.iter().map(said), "and"), is_one_persons_pair: false })
}

/// One cell.
struct Entry {
    /// `None` for an empty slot.
    who: Option<String>,
    work: Work,
    day: i64,
}

impl Entry {
    fn new(roster: Roster, variable: VarId, value: Value) -> Option<Self> {
        let cell = Slice::of(roster.sheet.vocabulary, variable);
        let day = cell.spans[roster.days].offsets[0];
        Some(match roster.duty(&cell, &Counted::Listed(vec![value])) {
            Some(duty) => Self { who: Some(duty.who.phrase("", "and")), work: duty.work, day },
            None => Self { who: None, work: roster.work_of_slots(&cell)?, day },
        })
    }
}
