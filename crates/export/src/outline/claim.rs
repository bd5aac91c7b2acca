//! One constraint of an export, with its comment.

use std::collections::BTreeMap;
use std::hash::Hash;

use itertools::Itertools;
use querent_rules::Rule;
use querent_vocabulary::{Value, Vocabulary};

use crate::spelling::one_line;

/// A comment is cut after so many characters. Past that it lists cells, as the constraint does.
const LONGEST_COMMENT: usize = 400;

#[derive(Clone)]
pub struct Claim {
    /// A line each.
    pub comments: Vec<String>,
    pub rule: Rule,
    pub detail: Detail,
}

/// What takes the place of a part of the rule.
#[derive(Clone)]
pub enum Detail {
    None,
    /// For its limits. `noun` says in a few words what they limit.
    Limits {
        least: Option<Limit>,
        most: Option<Limit>,
        noun: String,
    },
    /// For its relation: the values that its cells may have together.
    Allowed(Vec<Vec<Value>>),
}

/// A limit that may depend on some of a rule's ranges.
#[derive(Clone, PartialEq, Eq)]
pub struct Limit {
    pub ranges: Vec<usize>,
    /// By the numbers of those ranges.
    pub numbers: BTreeMap<Vec<i64>, i64>,
}

/// The sentence of `rule`, on one line.
pub fn comment(vocabulary: &Vocabulary, rule: &Rule) -> String {
    shortened(&querent_wording::sentence(vocabulary, rule))
}

/// On one line, and no longer than a comment may be.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_COMMENT) {
        Some((end, _)) => format!("{} ...", one_line(&text[..end])),
        None => one_line(text),
    }
}

/// The `items` that have the same key, in the order of their first. One without a key stays alone.
pub fn grouped<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Option<K>,
) -> Vec<Vec<T>> {
    let numbered = items.into_iter().enumerate();
    let groups = numbered.into_group_map_by(|(number, item)| key(item).ok_or(*number));
    let in_order = groups.into_values().sorted_by_key(|group| group[0].0);
    in_order.map(|group| group.into_iter().map(|(_, item)| item).collect()).collect()
}
