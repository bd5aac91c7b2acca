//! The syntax of what follows a tag: `value {qualifiers} ! comment`.

use std::borrow::Cow;

/// A value of ids and quotations, with its qualifiers. All are as written, with their escapes.
pub struct Fields<'a> {
    /// A quotation keeps its quotes.
    pub words: Vec<&'a str>,
    qualifiers: Vec<Qualifier<'a>>,
}

/// A clause does not have the parts that its tag calls for.
pub struct Malformed;

struct Qualifier<'a> {
    name: &'a str,
    value: &'a str,
}

impl<'a> Fields<'a> {
    pub fn parse(rest: &'a str) -> Result<Self, Malformed> {
        grammar::fields(rest).map_err(|_| Malformed)
    }

    /// There have to be just this many.
    pub fn ids<const COUNT: usize>(&self) -> Result<[&'a str; COUNT], Malformed> {
        if self.words.iter().any(|word| word.starts_with('"')) {
            return Err(Malformed);
        }
        self.words[..].try_into().map_err(|_| Malformed)
    }

    pub fn id(&self) -> Result<&'a str, Malformed> {
        self.ids::<1>().map(|[id]| id)
    }

    pub fn truth(&self) -> Result<bool, Malformed> {
        self.id()?.to_ascii_lowercase().parse().map_err(|_| Malformed)
    }

    pub fn qualifier(&self, name: &str) -> Option<&'a str> {
        let qualifier = self.qualifiers.iter().find(|qualifier| qualifier.name == name)?;
        Some(qualifier.value)
    }
}

/// A value that is free text, in which quotes and braces need not match.
pub fn text(rest: &str) -> Cow<'_, str> {
    if !rest.contains(['!', '{']) {
        return unescape(rest);
    }
    unescape(grammar::text(rest).unwrap_or(rest))
}

/// Whether a quotation that `rest` starts with, if any, is closed.
pub fn is_closed(rest: &str) -> bool {
    !rest.starts_with('"') || closing_quote(rest).is_some()
}

fn closing_quote(rest: &str) -> Option<usize> {
    let is_escaped = |quote: usize| {
        let backslashes = rest[..quote].bytes().rev().take_while(|&byte| byte == b'\\').count();
        backslashes % 2 == 1
    };
    rest.match_indices('"').skip(1).map(|(quote, _)| quote).find(|&quote| !is_escaped(quote))
}

/// What the quotation that `rest` starts with says. Without one, all of it counts.
pub fn quotation(rest: &str) -> Cow<'_, str> {
    match closing_quote(rest) {
        Some(end) if rest.starts_with('"') => unescape(&rest[1..end]),
        _ => text(rest),
    }
}

/// What a word says, be it a quotation or not.
pub fn unquoted(word: &str) -> Cow<'_, str> {
    let inner = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unescape(inner.unwrap_or(word))
}

pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            plain.push(c);
        } else if let Some(escaped) = chars.next() {
            plain.push(match escaped {
                'n' => '\n',
                't' => '\t',
                'W' => ' ',
                other => other,
            });
        }
    }
    plain.into()
}

peg::parser! {
    grammar grammar() for str {
        #[no_eof]
        pub rule fields() -> Fields<'input>
            = words:(_ one:word() { one })* _ qualifiers:ending() { Fields { words, qualifiers } }
        #[no_eof]
        pub rule text() -> &'input str = text:$((!ending() (escape() / [_] {}))*) { text.trim_end() }

        rule ending() -> Vec<Qualifier<'input>>
            = blocks:(one:block() _ { one })* ("!" / ![_]) { blocks.into_iter().flatten().collect() }
        rule block() -> Vec<Qualifier<'input>> = "{" _ all:(one:qualifier() _ ","? _ { one })* "}" { all }
        rule qualifier() -> Qualifier<'input>
            = name:bare() _ "=" _ value:(quoted() / bare()) { Qualifier { name, value } }

        rule word() -> &'input str = $(quoted() {} / ([^ ' ' | '\t' | '!' | '{' | '"' | '\\'] {} / escape())+ {})
        rule bare() -> &'input str = $(([^ ' ' | '\t' | '=' | ',' | '{' | '}' | '"' | '\\'] {} / escape())+)
        rule quoted() -> &'input str = "\"" text:$(([^ '"' | '\\'] {} / escape())*) "\"" { text }
        rule escape() = "\\" [_]
        rule _ = [' ' | '\t']*
    }
}
