//! Who has joined a model's people, and who has left.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_rules::Likeness;
use querent_vocabulary::{Data, DomainSpec, Layout, Vocabulary, position_of_person};
use querent_wording::list;

/// Each newcomer in `like`, and whom they are like, as the vocabularies spell them.
pub fn likenesses(
    old: &Vocabulary,
    new: &Vocabulary,
    like: &BTreeMap<String, String>,
) -> Result<Vec<Likeness>, String> {
    let before = people(old);
    let now = people(new);
    let mut likenesses = Vec::new();
    for (newcomer, model) in like {
        let newcomer = now[position_of_person(&now, newcomer)?].clone();
        if before.contains(&newcomer) {
            return Err(format!("{newcomer} is in the model already, and keeps their own rules"));
        }
        likenesses.push(Likeness {
            newcomer,
            model: before[position_of_person(&before, model)?].clone(),
        });
    }
    Ok(likenesses)
}

/// A sentence for each change.
pub fn comings_and_goings(
    old: &Vocabulary,
    new: &Vocabulary,
    likenesses: &[Likeness],
) -> Vec<String> {
    let before = people(old);
    let now = people(new);
    let mut notes = Vec::new();
    let leavers = before.iter().filter(|name| !now.contains(name)).cloned().collect_vec();
    if !leavers.is_empty() && !now.is_empty() {
        notes.push(format!("Taken to have left: {}.", list(leavers, "and")));
    }
    for name in now.iter().filter(|name| !before.is_empty() && !before.contains(name)) {
        notes.push(match likenesses.iter().find(|it| it.newcomer == *name) {
            Some(likeness) => format!("{name} is new, and has the rules of {}.", likeness.model),
            None => format!("{name} is new, and has the rules that hold for everyone."),
        });
    }
    let codes =
        new.labels().iter().filter(|it| !now.contains(it) && old.value_of_label(it).is_none());
    notes
        .extend(codes.map(|code| format!("{code} is new, and no rule of the model speaks of it.")));
    notes
}

/// A sentence for each person who is there still, and has other data.
pub fn changed_data(old: &Vocabulary, new: &Vocabulary) -> Vec<String> {
    let numbers = |data: &Data, vocabulary| {
        data.keys(vocabulary).into_iter().flatten().zip(data.numbers.clone()).collect_vec()
    };
    let mut notes = Vec::new();
    for before in old.data() {
        let now = new.data_named(&before.name).map(|data| numbers(data, new)).unwrap_or_default();
        for (name, was) in numbers(before, old) {
            if let Some((_, is)) = now.iter().find(|(other, is)| *other == name && *is != was) {
                notes.push(format!(
                    "By the sheet, `{}` is {is} for {name}, and not {was} as in the model.",
                    before.name
                ));
            }
        }
    }
    notes
}

/// The names of all who are positions or values.
fn people(vocabulary: &Vocabulary) -> Vec<String> {
    let mut people = Vec::new();
    for (number, array) in vocabulary.arrays().iter().enumerate() {
        let layout = Layout::of(vocabulary, number);
        people
            .extend(layout.people.into_iter().flat_map(|axis| array.declaration.headings_of(axis)));
        if let DomainSpec::Labels(labels) = &array.declaration.domain
            && layout.values_are_people
        {
            people.extend(labels);
        }
    }
    people.into_iter().unique().cloned().collect()
}
