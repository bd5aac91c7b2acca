//! Literals that are safe in all three languages.

/// The two ends, if `values` are all the numbers between them.
pub fn as_range(values: &[i64]) -> Option<(i64, i64)> {
    let least = *values.iter().min()?;
    let most = *values.iter().max()?;
    (most.abs_diff(least) == values.len() as u64 - 1).then_some((least, most))
}

/// A string literal that both languages read as `text`. Control characters become spaces.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// With a space for each character that could end a comment, or that XML forbids.
pub fn one_line(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
