//! Literals that are safe in all three languages.

use itertools::Itertools;

/// The characters on a line of a list: what an editor shows without scrolling.
const WIDTH: usize = 96;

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

/// With commas between them. A long list is on lines of its own.
pub fn commas(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let line = items.join(", ");
    if line.len() <= WIDTH {
        return line;
    }
    let join = |line: String, item: String| {
        if line.len() + item.len() < WIDTH {
            Ok(format!("{line}, {item}"))
        } else {
            Err((line, item))
        }
    };
    indented(items.into_iter().coalesce(join))
}

/// Each on a line of its own, to go between brackets.
pub fn indented(items: impl IntoIterator<Item = String>) -> String {
    format!("\n    {}\n", items.into_iter().join(",\n    "))
}
