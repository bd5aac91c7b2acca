//! Chooses one spelling for each name, and says so.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;

use super::account::Account;
use crate::spelling::{is_capitalised, is_known_code, loose};

/// The names among `texts`, in the order in which they first come. Of the spellings of one, the most common
/// stands. Those such as `AL` and `Al` both do, if the latter `may_be_person`.
pub fn merged<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    may_be_person: impl Fn(&str) -> bool,
    account: &mut Account,
) -> Vec<String> {
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    for text in texts {
        *counts.entry(text).or_default() += 1;
    }
    let mut groups: IndexMap<String, Vec<&str>> = IndexMap::new();
    for &text in counts.keys() {
        groups.entry(loose(text)).or_default().push(text);
    }

    // Two capitals are a code if they come again, unless longer names are typed in capitals too.
    let is_in_capitals = |text: &str| text.chars().all(|c| c.is_ascii_uppercase());
    let mut respelled = groups.values().filter(|all| all.len() > 1).flatten();
    let are_capitals_a_habit = respelled.any(|text| text.len() > 2 && is_in_capitals(text));
    let is_like_code = |text: &str| {
        is_known_code(text)
            || text.len() == 2 && is_in_capitals(text) && counts[text] > 1 && !are_capitals_a_habit
    };

    let mut names = Vec::new();
    let mut merges = Vec::new();
    for mut spellings in groups.into_values() {
        spellings.sort_by_key(|text| (Reverse(counts[text]), *text));
        let code = spellings.iter().find(|text| is_like_code(text));
        let person = spellings.iter().find(|text| is_capitalised(text) && may_be_person(text));
        if let Some((code, person)) = code.zip(person) {
            account.say(format!(
                "Kept apart, as they may be a code and a person: `{code}` and `{person}`."
            ));
            // A third spelling could be either.
            names.extend(spellings.into_iter().map(String::from));
        } else {
            merges.extend(
                spellings[1..].iter().map(|other| format!("`{other}` as `{}`", spellings[0])),
            );
            names.push(spellings[0].to_owned());
        }
    }
    account.list("Merged spellings", merges.iter().sorted());
    names
}
