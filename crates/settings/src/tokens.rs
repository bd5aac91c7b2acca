//! A RON text without its layout and its comments.

use crate::notation::parse;
use crate::syntax::tokens;

/// `text` on one line, without spaces or comments. It has to be valid RON.
///
/// ```
/// let text = "(a: \"x // y\", // why\n b: [1, /* no */ 2,])";
/// assert_eq!(querent_settings::compact(text), r#"(a:"x // y",b:[1,2])"#);
/// ```
pub fn compact(text: &str) -> String {
    let tokens = tokens(text).unwrap_or_default();
    let is_trailing_comma =
        |at: usize| tokens[at] == "," && matches!(tokens.get(at + 1), Some(&(")" | "]" | "}")));
    (0..tokens.len()).filter(|&at| !is_trailing_comma(at)).map(|at| tokens[at]).collect()
}

/// The content of each string in `text`, after the name of the last field before it.
pub fn strings(text: &str) -> Vec<(&str, String)> {
    let mut found = Vec::new();
    let mut field = "";
    for &[before, token] in tokens(text).unwrap_or_default().array_windows() {
        if token == ":" {
            field = before;
        } else if token.contains('"')
            && let Ok(content) = parse(token)
        {
            found.push((field, content));
        }
    }
    found
}
