//! What the arrays and the labels are called in an export.

use std::collections::HashSet;

use itertools::Itertools;
use querent_vocabulary::Vocabulary;

use crate::format::Format;
use crate::reserved::{is_in_family, is_word};

/// Safe and distinct identifiers. A name that is safe is kept, and an array's comes before a label's.
pub struct Identifiers {
    pub arrays: Vec<String>,
    pub labels: Vec<String>,
    format: Format,
    taken: HashSet<String>,
}

impl Identifiers {
    pub fn new(vocabulary: &Vocabulary, format: Format) -> Self {
        let arrays = vocabulary.arrays().iter().map(|array| &array.declaration.name);
        let names = arrays.chain(vocabulary.labels()).collect_vec();
        let mut this =
            Self { arrays: Vec::new(), labels: Vec::new(), format, taken: HashSet::new() };

        // These are settled first, so that no changed name takes the place of one.
        let mut are_kept = Vec::new();
        for &name in &names {
            let is_kept = plain(name) == *name && this.is_free(name);
            if is_kept {
                this.taken.insert(name.clone());
            }
            are_kept.push(is_kept);
        }

        for (name, is_kept) in names.into_iter().zip(are_kept) {
            let identifier = if is_kept { name.clone() } else { this.unused(&plain(name)) };
            this.taken.insert(identifier.clone());
            this.arrays.push(identifier);
        }
        this.labels = this.arrays.split_off(vocabulary.arrays().len());
        this
    }

    /// `name`, with a number after it if need be. Our own variables give way to the user's by this.
    pub fn unused(&self, name: &str) -> String {
        if self.is_free(name) {
            return name.to_owned();
        }
        let mut numbered = (1..).map(|number: usize| format!("{name}_{number}"));
        numbered.find(|it| !self.taken.contains(it)).expect("there are always more numbers")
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
