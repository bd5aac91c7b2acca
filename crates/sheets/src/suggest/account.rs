//! What a user is told of how their sheets were understood.

use std::fmt::Display;

use itertools::Itertools;

/// A longer list is cut short, to stay within a few lines.
const LISTED: usize = 40;

/// Sentences, in the order in which they are read.
#[derive(Default)]
pub struct Account {
    pub sentences: Vec<String>,
}

impl Account {
    /// On one line, whatever the cells that it quotes hold.
    pub fn say(&mut self, sentence: impl AsRef<str>) {
        self.sentences.push(sentence.as_ref().replace(char::is_control, " "));
    }

    /// Says nothing if there are no `items`.
    pub fn list(&mut self, what: &str, items: impl IntoIterator<Item = impl Display>) {
        let items = items.into_iter().map(|item| item.to_string()).unique().collect_vec();
        let more = match items.len().saturating_sub(LISTED) {
            0 => String::new(),
            rest => format!(", and {rest} more"),
        };
        if !items.is_empty() {
            self.say(format!("{what}: {}{more}.", items.iter().take(LISTED).join(", ")));
        }
    }
}

pub fn quoted(text: impl Display) -> String {
    format!("`{text}`")
}
