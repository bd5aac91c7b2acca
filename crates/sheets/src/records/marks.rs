//! A column that says yes or no of each row.

use itertools::Itertools;
use querent_settings::FileError;

use super::header::Records;

const YES: [&str; 11] =
    ["yes", "y", "true", "1", "1.0", "x", "+", "positive", "pos", "\u{2713}", "\u{2714}"];
const NO: [&str; 8] = ["no", "n", "false", "0", "0.0", "-", "negative", "neg"];
const OPEN: [&str; 3] = ["unknown", "maybe", "unsure"];

impl Records {
    /// The rows that say yes or no, or `None` if this is no such column. Where no row says no, the
    /// yeses are ticks, and an empty cell is a no.
    pub fn marks(&self, column: usize) -> Result<Option<Vec<(usize, bool)>>, FileError> {
        let is_open = |text: &str| OPEN.iter().any(|word| word.eq_ignore_ascii_case(text));
        let cells = self.cells(column).filter(|(_, text)| !is_open(text));
        let (marked, others): (Vec<_>, Vec<_>) = cells.partition(|(_, text)| mark(text).is_some());
        let has = |letter| marked.iter().any(|(_, text)| text.eq_ignore_ascii_case(letter));
        let are_chromosomes = has("x") && has("y");
        if marked.len() <= others.len() || are_chromosomes {
            return Ok(None);
        }
        if let Some(&(row, text)) = others.first() {
            return Err(self.error(row, column, format!("`{text}` is neither yes nor no")));
        }

        let texts = self.rows().iter().map(|&row| (row, self.text(row, column))).collect_vec();
        let are_ticks = texts.iter().all(|(_, text)| mark(text) != Some(false));
        let read = |text: &str| if text.is_empty() && are_ticks { Some(false) } else { mark(text) };
        Ok(Some(texts.into_iter().filter_map(|(row, text)| Some((row, read(text)?))).collect()))
    }
}

pub fn mark(text: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_among(&YES) { Some(true) } else { is_among(&NO).then_some(false) }
}
