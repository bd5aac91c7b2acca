//! Reads the text of one cell as a value.

use itertools::Itertools;
use querent_settings::{loose, unknown_name};
use querent_vocabulary::{Value, VarId, Vocabulary};

/// The label that an empty cell of a grid stands for, if the domain has it.
pub const BLANK: &str = "(blank)";

/// The endings that a whole number may have. Three zeros could as well be thousands.
const ZERO_DECIMALS: [&str; 4] = [".0", ",0", ".00", ",00"];
/// Spreadsheets keep fifteen digits, so a larger number in scientific notation has been rounded.
const EXACT_BELOW: f64 = 1e15;
const MINUS_SIGN: char = '\u{2212}';

/// The value of `variable` that `cell` stands for.
pub fn value(vocabulary: &Vocabulary, variable: VarId, cell: &str) -> Result<Value, String> {
    let domain = vocabulary.domain(variable);
    let name = vocabulary.name(variable);
    if domain.is_labelled() {
        return labelled_value(vocabulary, domain.values(), cell)
            .map_err(|cause| format!("for `{name}`: {cause}"));
    }

    let Some(number) = number(cell) else {
        return Err(format!("`{cell}`, for `{name}`, is not a plain whole number"));
    };
    if domain.position(number).is_none() {
        return Err(format!("{number} is not in the domain of `{name}`"));
    }
    Ok(number)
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

/// The one of `values` whose label is `cell`, or else the only one that is loosely so.
fn labelled_value(vocabulary: &Vocabulary, values: &[Value], cell: &str) -> Result<Value, String> {
    let label = |value: Value| vocabulary.labels()[value as usize].as_str();
    let values = values.iter().copied();
    if let Some(exact) = values.clone().find(|&value| label(value) == cell) {
        return Ok(exact);
    }

    let wanted = loose(cell);
    let alike = values.clone().filter(|&value| loose(label(value)) == wanted);
    alike.exactly_one().map_err(|_| unknown_name("label", cell, values.map(label)))
}
