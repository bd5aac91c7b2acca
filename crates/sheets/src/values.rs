//! Reads the text of one cell as a value, and writes a value as a cell.

use querent_settings::unknown_name;
use querent_vocabulary::{DomainSpec, Layout, Value, VarId, Vocabulary};

use crate::spelling::{Names, are_code_and_name};
use crate::table::Cell;
use crate::words::may_be_time_off;

/// The label that an empty cell of a grid stands for, if the domain has it.
pub const BLANK: &str = "(blank)";

/// The endings that a whole number may have. Three zeros could as well be thousands.
const ZERO_DECIMALS: [&str; 4] = [".0", ",0", ".00", ",00"];
/// Spreadsheets keep fifteen digits, so a larger number in scientific notation has been rounded.
const EXACT_BELOW: f64 = 1e15;
const MINUS_SIGN: char = '\u{2212}';

/// The values of one array.
pub struct Values<'a> {
    vocabulary: &'a Vocabulary,
    labels: &'a [String],
    names: Names,
    layout: Layout,
}

impl<'a> Values<'a> {
    /// Of the array with this number.
    pub fn of(vocabulary: &'a Vocabulary, array: usize) -> Self {
        let labels = labels(&vocabulary.arrays()[array].declaration.domain);
        Self {
            vocabulary,
            labels,
            names: Names::new(labels),
            layout: Layout::of(vocabulary, array),
        }
    }

    /// Of each array.
    pub fn all(vocabulary: &'a Vocabulary) -> Vec<Self> {
        (0..vocabulary.arrays().len()).map(|array| Self::of(vocabulary, array)).collect()
    }

    /// The value of `variable` that `text` stands for.
    pub fn read(&self, variable: VarId, text: &str) -> Result<Value, String> {
        let name = self.vocabulary.name(variable);
        if !self.labels.is_empty() {
            let unknown = || format!("for `{name}`: {}", unknown_name("label", text, self.labels));
            return self.labelled(text).ok_or_else(unknown);
        }

        let Some(number) = number(text) else {
            return Err(format!("`{text}`, for `{name}`, is not a plain whole number"));
        };
        if self.vocabulary.domain(variable).position(number).is_none() {
            return Err(format!("{number} is not in the domain of `{name}`"));
        }
        Ok(number)
    }

    /// The value of a label. If time off is a blank, the usual words for it stand for that.
    pub fn labelled(&self, text: &str) -> Option<Value> {
        let Some(index) = self.names.find(text) else {
            return self.blank().filter(|_| may_be_time_off(text));
        };
        let label = &self.labels[index];
        let may_be_person = self.layout.people.is_none();
        if may_be_person && are_code_and_name(text, label) {
            return None;
        }
        self.vocabulary.value_of_label(label)
    }

    /// `None` if they are numbers.
    pub fn label(&self, value: Value) -> Option<&str> {
        let all = self.vocabulary.labels();
        all.get(value as usize).filter(|_| !self.labels.is_empty()).map(String::as_str)
    }

    /// The value for an empty cell.
    pub fn blank(&self) -> Option<Value> {
        self.names.exactly(BLANK).and_then(|_| self.vocabulary.value_of_label(BLANK))
    }

    /// The value of someone who is not listed for a day.
    pub fn idle(&self) -> Option<Value> {
        self.blank().or(self.layout.idle)
    }
}

/// None, if they are numbers.
pub fn labels(domain: &DomainSpec) -> &[String] {
    match domain {
        DomainSpec::Labels(labels) => labels,
        _ => &[],
    }
}

/// The cell that reads back as `value`.
pub fn written(vocabulary: &Vocabulary, variable: VarId, value: Option<Value>) -> Cell {
    let Some(value) = value else { return Cell::default() };
    match vocabulary.label(variable, value) {
        Some(BLANK) => Cell::default(),
        Some(label) => Cell::text(label),
        None => Cell::number(value),
    }
}

/// A whole number. Spreadsheets also write 300 as 300.0, 300,00 or 3E+02.
pub fn number(cell: &str) -> Option<Value> {
    let text = cell.to_lowercase().replace(MINUS_SIGN, "-");
    if text.contains('e') {
        let real: f64 = text.parse().ok()?;
        let is_whole = real.fract() == 0.0 && real.abs() < EXACT_BELOW;
        return is_whole.then_some(real as Value);
    }

    let without_zeros = ZERO_DECIMALS.into_iter().find_map(|zeros| text.strip_suffix(zeros));
    without_zeros.unwrap_or(&text).parse().ok()
}
