//! The array that rosters suggest.

use std::collections::HashSet;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::{Declaration, DomainSpec, Layout, Vocabulary};

use super::account::{Account, quoted};
use super::domain::domain;
use super::shape::{self, Axis, has_people, has_shifts};
use crate::roster::{Form, Roster, texts};
use crate::values::{BLANK, labels};
use crate::words::{is_time_off, may_be_time_off, names};

/// The label for someone who is not listed on a day.
const OFF: &str = "off";

/// Grids of shifts that have several names in a cell are rosters of people, as are those beside a long table.
pub fn as_meant(rosters: Vec<Roster>) -> Vec<Roster> {
    let is_by_shift =
        |roster: &Roster| roster.has_days && !has_people(std::slice::from_ref(roster));
    let by_shift = || rosters.iter().filter(|roster| is_by_shift(roster));
    let cells = by_shift()
        .flat_map(|it| &it.entries)
        .map(|entry| entry.text.as_str())
        .unique()
        .collect_vec();

    // The parts of `Smith, Jo` always go together, unlike the names of two people.
    let uses = cells.iter().flat_map(|cell| names(cell).unique()).counts();
    let mix = 2 * uses.values().filter(|&&count| count > 1).count() > uses.len();
    let has_surnames = !mix && cells.iter().all(|cell| cell.contains(','));
    let has_several = cells.iter().any(|cell| names(cell).nth(1).is_some());
    let are_names = uses.keys().all(|name| name.contains(char::is_alphabetic) || is_time_off(name));
    let are_people =
        has_several && !has_surnames && are_names && (mix || by_shift().any(has_shifts));
    if !are_people && !rosters.iter().any(Roster::lists_names) {
        return rosters;
    }
    rosters
        .iter()
        .map(|it| if is_by_shift(it) { it.by_name(|_| has_surnames) } else { it.clone() })
        .collect()
}

/// The days come first, or else the columns. There is at least one roster.
pub fn declaration(
    rosters: &[Roster],
    name: Option<&str>,
    account: &mut Account,
) -> Result<Declaration, FileError> {
    let first = &rosters[0];
    if rosters.iter().all(|roster| roster.entries.is_empty()) {
        return Err(first.error("no cell of this roster is filled in; a draft needs a past one"));
    }
    account.say(format!("Found {}.", form(rosters)));

    let mut declaration =
        Declaration::new(name.unwrap_or("cell"), &[], DomainSpec::Values(Vec::new()));
    let are_people = has_people(rosters);
    if matches!(first.form, Form::Bare(_)) {
        declaration.shape = vec![first.down.len(), first.across.len()];
        declaration.axes = vec!["row".into(), "column".into()];
    } else {
        for Axis { name, headings } in axes(rosters, are_people, account) {
            declaration.shape.push(headings.len());
            declaration.axes.push(name);
            declaration.headings.push(headings);
        }
    }

    let people: HashSet<&String> = declaration.headings_of(1).iter().collect();
    let may_be_person = |text: &str| !are_people || people.contains(&text.to_owned());
    let cells = rosters.iter().flat_map(|it| &it.entries).map(|it| it.text.as_str()).collect_vec();
    let mut merges = Account::default();
    let mut values = domain(&cells, may_be_person, &mut merges);
    add_time_off(&mut values, rosters, are_people, &mut merges);
    declaration.domain = values;
    if are_people {
        set_leave_apart(&mut declaration);
    }

    describe_values(&declaration, are_people, account);
    account.sentences.extend(merges.sentences);
    describe_asides(rosters, account);
    Ok(declaration)
}

fn form(rosters: &[Roster]) -> String {
    let count = if rosters.len() == 1 {
        "1 solution".to_owned()
    } else {
        format!("{} solutions", rosters.len())
    };
    let first = &rosters[0];
    let form = match first.form {
        Form::List(_) => "a list of days, shifts and people",
        Form::Names { .. } => "a grid of shifts with names in its cells",
        Form::Bare(_) => "a grid with no headings",
        Form::Cells(_) if !first.has_days => "a grid",
        Form::Cells(_) if first.table.is_turned => "a grid with days down the side",
        Form::Cells(_) => "a grid with days across",
    };
    format!("{count}, {} {form}", if rosters.len() == 1 { "as" } else { "the first as" })
}

fn axes(rosters: &[Roster], are_people: bool, account: &mut Account) -> [Axis; 2] {
    let first = &rosters[0];
    let across = if first.has_days {
        shape::days(rosters, account)
    } else {
        account.list("Columns", first.across.iter().map(|heading| quoted(&heading.text)));
        Axis { name: "column".into(), headings: texts(&first.across) }
    };
    if are_people {
        return [across, shape::people(rosters, account)];
    }
    let down = shape::rows(rosters, if first.table.is_turned { "column" } else { "row" });
    account
        .list(if has_shifts(first) { "Shifts" } else { "Rows" }, down.headings.iter().map(quoted));
    [across, down]
}

/// Blanks are time off, unless that is mostly written out. Then they are left open.
fn add_time_off(
    domain: &mut DomainSpec,
    rosters: &[Roster],
    are_people: bool,
    account: &mut Account,
) {
    let used = || rosters.iter().filter(|roster| !roster.entries.is_empty());
    let blanks: usize = used().map(|it| it.across.len() * it.down.len() - it.entries.len()).sum();
    if blanks == 0 {
        return;
    }
    let entries = || used().flat_map(|roster| &roster.entries);
    if are_people && !matches!(domain, DomainSpec::Labels(_)) {
        // Numbers cannot stand beside a blank, so they are codes.
        *domain =
            DomainSpec::Labels(entries().map(|it| it.text.clone()).sorted().dedup().collect());
    }
    let DomainSpec::Labels(labels) = domain else {
        return account.say("Empty cells are left open.");
    };

    let written = entries().filter(|entry| is_time_off(&entry.text)).count();
    if rosters.iter().all(Roster::lists_names) {
        labels.extend((written == 0).then(|| OFF.to_owned()));
    } else if written > blanks {
        account.say(format!(
            "Empty cells are left open, as time off is written out. There are {blanks}."
        ));
    } else {
        let merged =
            labels.extract_if(.., |label| is_time_off(label) || label == BLANK).collect_vec();
        account.list("Merged with the blanks", merged.iter().map(quoted));
        labels.push(BLANK.to_owned());
    }
}

/// Leave is filled in as time off is, so it stays a code where there is none for that.
fn set_leave_apart(declaration: &mut Declaration) {
    if time_off(declaration).is_some() {
        let all = labels(&declaration.domain).iter().cloned();
        let (leave, others) = all.partition(|label| declaration.is_leave(label));
        declaration.leave = leave;
        declaration.domain = DomainSpec::Labels(others);
    }
}

fn time_off(declaration: &Declaration) -> Option<String> {
    let vocabulary = Vocabulary::of([declaration.clone()]).ok()?;
    Layout::of(&vocabulary, 0).idle.map(|value| vocabulary.labels()[value as usize].clone())
}

fn describe_values(declaration: &Declaration, are_people: bool, account: &mut Account) {
    match &declaration.domain {
        DomainSpec::Range(least, most) => {
            account.say(format!("Values: the numbers from {least} to {most}."))
        }
        DomainSpec::Values(values) => account.list("Values", values),
        DomainSpec::Labels(labels) => {
            account.list(if are_people { "Codes" } else { "Values" }, labels.iter().map(quoted))
        }
    }

    if are_people {
        let idle = time_off(declaration);
        account.say(idle.as_ref().map_or("No code was taken for time off.".to_owned(), |it| {
            format!("Time off: `{it}`.")
        }));
        account.list("Leave", declaration.leave.iter().map(quoted));
        let others = labels(&declaration.domain)
            .iter()
            .filter(|it| may_be_time_off(it) && Some(*it) != idle.as_ref());
        account.list("Taken for work, though they may be time off", others.map(quoted));
    }
}

fn describe_asides(rosters: &[Roster], account: &mut Account) {
    let asides = || rosters.iter().flat_map(|it| it.other_rows().iter().chain(it.other_columns()));
    for (what, is_total) in [("Passed over as totals", true), ("Not a part of the roster", false)] {
        let own = asides().filter(|aside| aside.is_total == is_total && !aside.heading.is_empty());
        account.list(what, own.map(|aside| quoted(&aside.heading)));
    }
}
