//! Data from the columns beside a roster, such as each person's grade.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{Data, Declaration, Per, is_name, limits};

use super::account::{Account, quoted};
use crate::data::OR_ABOVE;
use crate::roster::{Aside, Form, Roster};
use crate::spelling::{Names, loose};
use crate::values::number;
use crate::words::{IDENTITY, NOTE, PERSON, RANK, is_amount};

/// A column with more different words does not sort people into groups.
const MAX_GROUPS: usize = 8;

/// A column of numbers gives those, unless they are ranks. One of words gives a list for each word, with 1 for those who have it.
pub fn data(rosters: &[Roster], declaration: &Declaration, account: &mut Account) -> Vec<Data> {
    let people = declaration.headings_of(1);
    let mut data: Vec<Data> = Vec::new();
    for Column { heading, cells } in columns(rosters, people).into_values() {
        let texts: Option<Vec<&str>> = cells
            .iter()
            .map(|own| own.iter().copied().unique_by(|it| loose(it)).exactly_one().ok())
            .collect();
        let Some(texts) = texts else {
            if cells.iter().any(|own| !own.is_empty()) {
                account.say(format!("No data from `{heading}`: someone has none, or it changes."));
            }
            continue;
        };

        let before = data.len();
        for List { name, numbers } in lists(heading, &texts) {
            let is_free = name != declaration.name && data.iter().all(|other| other.name != name);
            if is_free && is_name(&name) && !numbers.iter().all_equal() {
                data.push(Data { name, per: Per::Position(declaration.axis(1)), numbers });
            }
        }
        account.list(
            &format!("Data from `{heading}`"),
            data[before..].iter().map(|it| quoted(&it.name)),
        );
    }
    data
}

struct Column<'a> {
    heading: &'a str,
    /// What each person has in it, in all the rosters.
    cells: Vec<Vec<&'a str>>,
}

struct List {
    name: String,
    numbers: Vec<i64>,
}

fn columns<'a>(rosters: &'a [Roster], people: &[String]) -> IndexMap<String, Column<'a>> {
    let names = Names::new(people);
    let may_be_data = |Aside { heading, is_total, .. }: &&Aside| {
        !(*is_total
            || heading.is_empty()
            || NOTE.start(heading)
            || IDENTITY.are_in(heading)
            || PERSON.make_up(heading))
    };

    let mut columns = IndexMap::new();
    for roster in rosters {
        let rows = match roster.form {
            Form::Cells(_) => roster.down.iter().map(|it| (&it.text, it.spot.row)).collect_vec(),
            Form::List(_) => {
                roster.entries.iter().map(|it| (&roster.down[it.down].text, it.spot.row)).collect()
            }
            Form::Bare(_) | Form::Names { .. } => continue,
        };
        for Aside { index, heading, .. } in roster.other_columns().iter().filter(may_be_data) {
            let column = columns
                .entry(loose(heading))
                .or_insert_with(|| Column { heading, cells: vec![Vec::new(); people.len()] });
            for &(name, row) in &rows {
                let text = roster.table.shown(row, *index);
                if let Some(person) = names.find(name).filter(|_| !text.is_empty()) {
                    column.cells[person].push(text);
                }
            }
        }
    }
    columns
}

fn lists(heading: &str, texts: &[&str]) -> Vec<List> {
    let small = |text: &&str| number(text).filter(|it| it.unsigned_abs() <= limits::DATUM);
    if let Some(numbers) = texts.iter().map(small).collect::<Option<Vec<_>>>() {
        if RANK.are_in(heading) && numbers.iter().unique().count() <= MAX_GROUPS {
            return ranks(heading, &numbers);
        }
        return vec![List { name: name(heading), numbers }];
    }

    let words = texts.iter().unique_by(|text| loose(text)).collect_vec();
    let are_groups = words.len() <= MAX_GROUPS && (words.len() < texts.len() || words.len() == 2);
    if !are_groups || texts.iter().all(|text| is_amount(text)) {
        return Vec::new();
    }
    let list = |word: &&str| List {
        name: name(&format!("{heading} {word}")),
        numbers: texts.iter().map(|text| (loose(text) == loose(word)).into()).collect(),
    };
    words.into_iter().map(list).collect()
}

/// Nobody adds up bands. Rules ask for so many people of a band or above.
fn ranks(heading: &str, numbers: &[i64]) -> Vec<List> {
    let list = |least: &i64| List {
        name: name(&format!("{heading} {least}")) + OR_ABOVE,
        numbers: numbers.iter().map(|it| (it >= least).into()).collect(),
    };
    numbers.iter().sorted().dedup().skip(1).map(list).collect()
}

/// Such as `grade_rn` for `Grade RN`.
fn name(text: &str) -> String {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(loose)
        .dedup()
        .join("_")
}
