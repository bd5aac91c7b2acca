//! What things are called in an export.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use querent_vocabulary::Vocabulary;

use crate::format::Format;
use crate::reserved::{is_in_family, is_word};

/// Safe and distinct identifiers. A user's name that is safe is kept: an array's first, then a
/// label's, then that of some data. Whatever is claimed later gives way to those.
pub struct Identifiers {
    pub arrays: Vec<String>,
    pub labels: Vec<String>,
    pub data: Vec<String>,
    format: Format,
    taken: HashSet<String>,
    /// The last number that was put after each name.
    numbers: HashMap<String, usize>,
    locals: HashMap<String, String>,
}

impl Identifiers {
    pub fn new(vocabulary: &Vocabulary, format: Format) -> Self {
        let mut this = Self {
            arrays: Vec::new(),
            labels: Vec::new(),
            data: Vec::new(),
            format,
            taken: HashSet::new(),
            numbers: HashMap::new(),
            locals: HashMap::new(),
        };
        let arrays = vocabulary.arrays().iter().map(|array| &array.declaration.name);
        let data = vocabulary.data().iter().map(|data| &data.name);
        this.arrays = this.claim_all(arrays.chain(vocabulary.labels()).chain(data));
        this.labels = this.arrays.split_off(vocabulary.arrays().len());
        this.data = this.labels.split_off(vocabulary.labels().len());
        this
    }

    /// An identifier for each name. No changed name takes the place of one that can stay.
    pub fn claim_all<'n>(&mut self, names: impl IntoIterator<Item = &'n String>) -> Vec<String> {
        let names = names.into_iter().collect_vec();
        let mut kept = Vec::new();
        for &name in &names {
            let can_stay = plain(name) == *name && self.is_free(name);
            kept.push(can_stay.then(|| self.claim(name)));
        }
        let both = names.into_iter().zip(kept);
        both.map(|(name, kept)| kept.unwrap_or_else(|| self.claim(name))).collect()
    }

    /// A new identifier: `name`, made plain, and with a number after it if need be.
    pub fn claim(&mut self, name: &str) -> String {
        let name = plain(name);
        let mut identifier = name.clone();
        let mut is_free = self.is_free(&identifier);
        while !is_free {
            let number = self.numbers.entry(name.clone()).or_default();
            *number += 1;
            identifier = format!("{name}_{number}");
            is_free = !self.taken.contains(&identifier);
        }
        self.taken.insert(identifier.clone());
        identifier
    }

    /// The identifier of a loop's counter. It hides nothing, and is the same in every rule.
    pub fn local(&mut self, name: &str) -> String {
        if let Some(identifier) = self.locals.get(name) {
            return identifier.clone();
        }
        let identifier = self.claim(name);
        self.locals.insert(name.to_owned(), identifier.clone());
        identifier
    }

    fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name)
            && !is_word(self.format, name)
            && !is_in_family(self.format, name)
    }
}

/// With only ASCII letters, digits and underscores, and a letter first.
fn plain(name: &str) -> String {
    let plain = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if plain.starts_with(|first: char| first.is_ascii_alphabetic()) {
        plain
    } else {
        format!("v{plain}")
    }
}
