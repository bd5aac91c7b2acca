//! A RON text without its layout and its comments.

peg::parser! {
    grammar ron() for str {
        pub rule tokens() -> Vec<&'input str> = gap() all:(token() ** gap()) gap() { all }

        rule token() -> &'input str = $(string() / "'" ("\\" [_] / [_]) "'" / [_])

        rule string() = "\"" ("\\" [_] / [^ '"'])* "\""
            / "r" marks:$("#"*) "\"" (!closing(marks.len()) [_])* closing(marks.len())

        rule closing(marks: usize) = "\"" "#"*<{marks}>

        rule gap() = ([c if c.is_whitespace()] / "//" [^ '\n']* / comment())*

        rule comment() = "/*" (comment() / !"*/" [_])* "*/"
    }
}

/// `text` on one line, without spaces or comments. It has to be valid RON.
///
/// ```
/// let text = "(a: \"x // y\", // why\n b: [1, /* no */ 2,])";
/// assert_eq!(querent_settings::compact(text), r#"(a:"x // y",b:[1,2])"#);
/// ```
pub fn compact(text: &str) -> String {
    let tokens = ron::tokens(text).unwrap_or_default();
    let is_trailing =
        |at: usize| tokens[at] == "," && matches!(tokens.get(at + 1), Some(&(")" | "]" | "}")));
    (0..tokens.len()).filter(|&at| !is_trailing(at)).map(|at| tokens[at]).collect()
}

/// The content of each string in `text`.
pub fn strings(text: &str) -> Vec<String> {
    let tokens = ron::tokens(text).unwrap_or_default().into_iter();
    tokens
        .filter(|token| token.contains('"'))
        .filter_map(|token| crate::parse(token).ok())
        .collect()
}
