//! The limits that a person types in the terminal: a line for all, and one for each that is set apart.

use crossterm::event::KeyCode;
use querent_engine::Interval;
use querent_engine::scene::{Apart, Reply, SubsetOffer};

/// A number has at most this many characters, so that it fits in 64 bits.
const DIGITS: usize = 18;

/// What has been typed so far.
pub struct Form<'a> {
    subsets: &'a [SubsetOffer],
    /// The first is for all.
    rows: Vec<Row>,
    /// The row times two, plus one for the most.
    field: usize,
}

#[derive(Default)]
struct Row {
    subset: Option<usize>,
    numbers: [String; 2],
}

impl<'a> Form<'a> {
    pub fn new(subsets: &'a [SubsetOffer]) -> Self {
        Self { subsets, rows: vec![Row::default()], field: 0 }
    }

    /// The keys that do something, and what.
    pub fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let mut keys = vec![("Tab", "next field"), ("Enter", "done")];
        if !self.subsets.is_empty() {
            keys.push(("a", "set one apart"));
        }
        if self.field >= 2 {
            keys.push(("↑↓", "choose which"));
        }
        keys
    }

    /// It passes over the keys that are not its own.
    pub fn press(&mut self, key: KeyCode) {
        let fields = 2 * self.rows.len();
        let count = self.subsets.len();
        let row = &mut self.rows[self.field / 2];
        let number = &mut row.numbers[self.field % 2];
        match key {
            KeyCode::Char(digit @ '0'..='9') if number.len() < DIGITS => number.push(digit),
            KeyCode::Char('-') if number.is_empty() => number.push('-'),
            KeyCode::Backspace if !number.is_empty() => number.truncate(number.len() - 1),
            KeyCode::Tab | KeyCode::Right | KeyCode::Char(' ') => {
                self.field = (self.field + 1) % fields
            }
            KeyCode::BackTab | KeyCode::Left => self.field = (self.field + fields - 1) % fields,
            KeyCode::Down => row.subset = row.subset.map(|subset| (subset + 1) % count),
            KeyCode::Up => row.subset = row.subset.map(|subset| (subset + count - 1) % count),
            KeyCode::Char('a') if count > 0 => {
                self.rows.push(Row { subset: Some(0), ..Row::default() });
                self.field = fields;
            }
            KeyCode::Backspace | KeyCode::Esc if self.field >= 2 => {
                self.rows.remove(self.field / 2);
                self.field = 0;
            }
            _ => {}
        }
    }

    /// The limits as a rule, or with a `weight` as a wish.
    pub fn reply(&self, weight: Option<i64>) -> Reply {
        let limits =
            |row: &Row| Interval::from(row.numbers.each_ref().map(|number| number.parse().ok()));
        let apart = self
            .rows
            .iter()
            .filter_map(|row| Some(Apart { subset: row.subset?, limits: limits(row) }));
        let common = limits(&self.rows[0]);
        match weight {
            Some(weight) => Reply::Wish { weight, common, apart: apart.collect() },
            None => Reply::Limits { common, apart: apart.collect() },
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |(position, row): (usize, &Row)| {
            let field = |side: usize| {
                let cursor = if self.field == 2 * position + side { "_" } else { "" };
                format!("[{:4}]", format!("{}{cursor}", row.numbers[side]))
            };
            let whose = match row.subset.map(|subset| &self.subsets[subset]) {
                Some(SubsetOffer { name, so_far }) if so_far.is_empty() => format!("for {name}"),
                Some(SubsetOffer { name, so_far }) => format!("for {name} ({so_far})"),
                None if self.rows.len() > 1 => "for the others".into(),
                None => String::new(),
            };
            format!("At least {}   at most {}   {whose}", field(0), field(1))
        };
        self.rows.iter().enumerate().map(line).collect()
    }
}
