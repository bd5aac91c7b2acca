//! What horned-owl's grammars need done first: a limit on nesting, and mending what the OWL API, and so
//! Protégé and ROBOT, writes against the standard. Offsets stay as they are.

use std::borrow::Cow;
use std::ops::Range;

use querent_settings::Mistake;

use super::NESTING;
use crate::Incomplete;

/// The parsers recurse without a limit.
pub fn check_nesting(text: &str) -> Result<(), Mistake> {
    // The depth at each open parenthesis. In Manchester syntax, restrictions nest without one.
    let (mut opened, mut depth) = (vec![0], 0);
    for word in words(text) {
        match &text[word.clone()] {
            "(" => {
                depth = depth.max(opened.last().map_or(0, |outer| outer + 1));
                opened.push(depth);
            }
            ")" => depth = opened.pop().and(opened.last().copied()).unwrap_or(0),
            "some" | "only" | "not" | "min" | "max" | "exactly" => depth += 1,
            "and" | "or" | "that" | "," => depth = opened.last().copied().unwrap_or(0),
            keyword if keyword.ends_with(':') => depth = opened.last().copied().unwrap_or(0),
            _ => {}
        }
        // The ontology and the axiom are two levels.
        if depth > NESTING + 2 {
            return Err(Mistake::new(
                word.start,
                format!("this is nested more than {NESTING} deep"),
            ));
        }
    }
    Ok(())
}

/// A chain of one property becomes that property.
pub fn mend_functional(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::from(text);
    for (start, _) in text.match_indices("ObjectPropertyChain(") {
        let words: Vec<_> = words(&text[start..]).take(4).collect();
        if let [_, open, _, close] = &words[..]
            && text[start + close.start..].starts_with(')')
        {
            blank(&mut mended, start..start + open.end);
            blank(&mut mended, start + close.start..start + close.end);
        }
    }
    mended
}

/// `some Self` becomes `Self`. Rules are counted and taken out. The instances that a class
/// lists are taken out too, since the OWL API gives each again under `Types:`.
pub fn mend_manchester<'a>(text: &'a str, unread: &mut Incomplete) -> Cow<'a, str> {
    let (mut mended, words) = (Cow::from(text), words(text).collect::<Vec<_>>());
    let word = |index: usize| words.get(index).map_or("", |it| &text[it.clone()]);
    for (index, here) in words.iter().enumerate() {
        match (word(index), word(index + 1)) {
            ("some", "Self") => blank(&mut mended, here.clone()),
            (keyword @ ("Rule:" | "Individuals:"), _) => {
                let is_keyword = |&next: &usize| {
                    word(next).ends_with(':')
                        && !(keyword == "Rule:" && word(next) == "Annotations:")
                };
                let end = (index + 1..words.len()).find(is_keyword).unwrap_or(words.len());
                blank(&mut mended, here.start..words[end - 1].end);
                if keyword == "Rule:" {
                    unread.note("DLSafeRule");
                }
            }
            _ => {}
        }
    }
    mended
}

fn blank(text: &mut Cow<str>, part: Range<usize>) {
    text.to_mut().replace_range(part.clone(), &" ".repeat(part.len()));
}

/// Names, keywords, literals, IRIs, commas and parentheses, without the comments.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(|byte| !byte.is_ascii_whitespace())?;
            let (rest, mut is_escaped) = (&bytes[start + 1..], false);
            let length = match bytes[start] {
                b'(' | b')' | b',' => Some(0),
                b'#' => rest.iter().position(|&byte| byte == b'\n'),
                b'<' if rest.first().is_some_and(u8::is_ascii_alphabetic) => {
                    rest.iter().position(|&it| it == b'>').map(|it| it + 1)
                }
                b'"' => rest
                    .iter()
                    .position(|&byte| {
                        let was_escaped = is_escaped;
                        is_escaped = !was_escaped && byte == b'\\';
                        !was_escaped && byte == b'"'
                    })
                    .map(|it| it + 1),
                _ => rest
                    .iter()
                    .position(|byte| byte.is_ascii_whitespace() || b"(),\"<".contains(byte)),
            };
            end = start + 1 + length.unwrap_or(rest.len());
            if bytes[start] != b'#' {
                return Some(start..end);
            }
        }
    })
}
