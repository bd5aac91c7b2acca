//! A RON text without its layout and its comments.

peg::parser! {
    grammar ron() for str {
        pub rule tokens() -> Vec<&'input str> = gap() all:(token() ** gap()) gap() { all }

        rule token() -> &'input str = $(string() / "'" ("\\" [_] / [_]) "'" / word() / [_])

        rule word() = [c if c.is_alphanumeric() || c == '_']+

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

/// The content of each string in `text`, after the name of the last field before it.
pub fn strings(text: &str) -> Vec<(&str, String)> {
    let (tokens, mut field) = (ron::tokens(text).unwrap_or_default(), "");
    let string = |pair: &[&'_ str]| pair[1].contains('"').then(|| crate::parse(pair[1]).ok())?;
    let found = tokens.windows(2).filter_map(|pair| {
        field = if pair[1] == ":" { pair[0] } else { field };
        Some((field, string(pair)?))
    });
    found.collect()
}
