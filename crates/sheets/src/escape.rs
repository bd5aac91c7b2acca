//! Keeps a text in CSV from being run as a formula, by the apostrophe that spreadsheets use for it.

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// `text` as it is written. A lone dash is a common sign for a day off, and no formula.
pub fn escaped(text: &str) -> String {
    if text != "-" && is_like_formula(text) { format!("'{text}") } else { text.to_owned() }
}

/// The text that was [`escaped`].
pub fn unescaped(written: &str) -> &str {
    written.strip_prefix('\'').filter(|text| is_like_formula(text)).unwrap_or(written)
}

/// Apostrophes of its own are looked past, so that they too come back.
fn is_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
