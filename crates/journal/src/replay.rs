//! The answers that count, and which of them the learner has been given in this pass.

use std::collections::HashMap;

use querent_oracle::{Exchange, Question};

/// An answer that counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// It is never given to another answer.
    pub number: u64,
    /// Its place in the history: its own number, or the place of the answer that it was changed from.
    pub place: u64,
    /// The question, and what was said.
    pub exchange: Exchange,
}

#[derive(Default)]
pub struct Replay {
    entries: Vec<Entry>,
    /// For each entry.
    is_used: Vec<bool>,
    unused: usize,
    /// The positions of the entries, by their questions without text.
    positions: HashMap<Question, Vec<usize>>,
    /// The first so many are given to the learner at its start.
    earlier: usize,
    last_number: u64,
}

impl Replay {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn earlier(&self) -> &[Entry] {
        &self.entries[..self.earlier]
    }

    pub fn get(&self, number: u64) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.number == number)
    }

    /// For an answer that is stored, and does not count.
    pub fn reserve(&mut self, number: u64) {
        self.last_number = self.last_number.max(number);
    }

    pub fn next_number(&self) -> u64 {
        self.last_number.saturating_add(1)
    }

    pub fn has_unused(&self) -> bool {
        self.unused > 0
    }

    pub fn has_answered(&self, question: &Question) -> bool {
        self.positions.get(&question.without_text()).is_some_and(|all| !all.is_empty())
    }

    /// It counts as used until the next rewind.
    pub fn push(&mut self, entry: Entry) {
        let question = entry.exchange.question.without_text();
        self.positions.entry(question).or_default().push(self.entries.len());
        self.reserve(entry.number);
        self.entries.push(entry);
        self.is_used.push(true);
    }

    pub fn remove(&mut self, number: u64) {
        let Some(gone) = self.entries.iter().position(|entry| entry.number == number) else {
            return;
        };
        self.entries.remove(gone);
        if !self.is_used.remove(gone) {
            self.unused -= 1;
        }
        if gone < self.earlier {
            self.earlier -= 1;
        }
        for positions in self.positions.values_mut() {
            positions.retain(|&position| position != gone);
            for later in positions.iter_mut().filter(|position| **position > gone) {
                *later -= 1;
            }
        }
    }

    /// From the next pass on, the learner is given all the answers so far at its start.
    pub fn make_all_earlier(&mut self) {
        self.earlier = self.entries.len();
    }

    /// Starts a pass.
    pub fn rewind(&mut self) {
        self.is_used.fill(false);
        self.is_used[..self.earlier].fill(true);
        self.unused = self.entries.len() - self.earlier;
    }

    /// Each answer is replayed once. After that it still answers anything but a deliberate check.
    pub fn recall(&mut self, question: &Question, is_check: bool) -> Option<&Entry> {
        let positions = self.positions.get(&question.without_text())?;
        if !is_check && let Some(&known) = positions.iter().rfind(|&&it| self.is_used[it]) {
            return Some(&self.entries[known]);
        }
        let &next = positions.iter().find(|&&it| !self.is_used[it])?;
        self.is_used[next] = true;
        self.unused -= 1;
        Some(&self.entries[next])
    }
}
