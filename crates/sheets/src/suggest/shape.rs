//! The axes that rosters suggest: whose days stand for all, and who the people are.

use itertools::Itertools;
use querent_vocabulary::calendar::{self, WEEK, first_word};

use super::account::{Account, quoted};
use super::merging::merged;
use crate::days::align::{are_alike, are_dates};
use crate::days::hint::{WEEKDAYS, short};
use crate::roster::{Roster, texts};
use crate::spelling::Names;
use crate::words::{PERSON, SHIFT, SHIFT_NAME, is_time_off};

/// An axis of the array.
pub struct Axis {
    pub name: String,
    pub headings: Vec<String>,
}

/// Those of the longest roster, and the latest of those. Weeks that are all alike lose their dates.
pub fn days(rosters: &[Roster], account: &mut Account) -> Axis {
    let all = rosters.iter().map(|roster| texts(&roster.across)).collect_vec();
    let merit = |days: &&Vec<String>| (days.len(), days.first().and_then(|it| calendar::date(it)));
    let mut headings = all.iter().rev().max_by_key(merit).cloned().unwrap_or_default();
    let are_all_alike = all.iter().all(|days| are_alike(days, &headings, headings.len()));

    let name = |day: &String| match (calendar::weekday(day)?, first_word(day)) {
        (weekday, "") => Some(short(weekday).to_owned()),
        (_, word) => Some(word.to_owned()),
    };
    let names: Option<Vec<String>> = headings.iter().map(name).collect();
    if let Some(names) =
        names.filter(|it| are_all_alike && it.len() <= WEEK && it.iter().all_unique())
    {
        headings = names;
    }

    let (first, last) = (&headings[0], &headings[headings.len() - 1]);
    let start = match calendar::weekday(first) {
        Some(weekday) if are_dates(&headings) => {
            format!(", which start on a {}", WEEKDAYS[weekday])
        }
        Some(_) => String::new(),
        None => "; their weekdays are not known, so the first is taken for a Monday".to_owned(),
    };
    account.say(format!("Days: {}, from {first} to {last}{start}.", headings.len()));
    if !are_all_alike {
        account.say("Rosters of other days are laid on those so that weekdays agree, and count as partial solutions.");
    }
    Axis { name: "day".into(), headings }
}

/// Everyone who is in some roster.
pub fn people(rosters: &[Roster], account: &mut Account) -> Axis {
    let mut merges = Account::default();
    let written = rosters.iter().flat_map(|roster| &roster.down).map(|it| it.text.as_str());
    let mut headings = merged(written, |_| true, &mut merges);
    if rosters.iter().all(Roster::lists_names) {
        headings.sort();
    }
    account.list("People", headings.iter().map(quoted));
    account.sentences.extend(merges.sentences);

    let present = rosters.iter().map(|roster| Names::new(texts(&roster.down))).collect_vec();
    let absent = headings.iter().filter(|name| !present.iter().all(|names| names.has(name)));
    account.list("Not in every roster, and left open where they are not", absent.map(quoted));

    let name = PERSON.find(rosters[0].corner_text()).filter(|&word| word != "who");
    Axis { name: name.unwrap_or("person").to_owned(), headings }
}

/// Rows that are not people are those of the roster that has the most. A word in the corner names them.
pub fn rows(rosters: &[Roster], unnamed: &str) -> Axis {
    let roster = rosters.iter().rev().max_by_key(|it| it.down.len()).unwrap_or(&rosters[0]);
    let corner = roster.corner_text().to_lowercase();
    let is_word = !corner.is_empty() && corner.chars().all(char::is_alphabetic);
    // Where the days run down, the corner is above those.
    let name = if is_word && !roster.table.is_turned { corner } else { unnamed.to_owned() };
    Axis { name, headings: texts(&roster.down) }
}

/// Whether the rows of a grid are shifts.
pub fn has_shifts(roster: &Roster) -> bool {
    let corner = roster.corner_text();
    let named = roster.down.iter().filter(|heading| SHIFT_NAME.start(&heading.text)).count();
    !roster.lists_names()
        && !PERSON.make_up(corner)
        && (SHIFT.make_up(corner) || 2 * named >= roster.down.len())
}

/// Whether they are people. Unless the corner tells, they are if most cells look like codes.
pub fn has_people(rosters: &[Roster]) -> bool {
    /// The letters in the longest of the usual codes.
    const CODE_LENGTH: usize = 4;

    let roster = &rosters[0];
    let cells = || rosters.iter().flat_map(|it| &it.entries).map(|entry| entry.text.as_str());
    let is_code = |text: &&str| {
        text.len() <= CODE_LENGTH
            && !text.contains(char::is_lowercase)
            && text.contains(char::is_alphabetic)
            || SHIFT_NAME.make_up(text)
            || is_time_off(text)
    };
    let has_codes = 2 * cells().filter(is_code).count() > cells().count();
    roster.lists_names()
        || roster.has_days
            && !has_shifts(roster)
            && (PERSON.are_in(roster.corner_text()) || has_codes)
}
