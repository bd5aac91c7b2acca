//! Splits functional and Manchester syntax into words, without parsing it.

use std::ops::Range;

/// A name, keyword, literal, IRI, comma or parenthesis.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Word<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end()
    }
}

/// The words of `text`, without the comments.
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(|byte| !byte.is_ascii_whitespace())?;
            let rest = &bytes[start + 1..];
            end = start + 1 + length_after(bytes[start], rest).unwrap_or(rest.len());
            if bytes[start] != b'#' {
                return Some(Word { text: &text[start..end], start });
            }
        }
    })
}

/// How much of `rest` belongs to the word or comment that starts with `first`. `None` for all.
fn length_after(first: u8, rest: &[u8]) -> Option<usize> {
    match first {
        b'(' | b')' | b',' => Some(0),
        b'#' => rest.iter().position(|&byte| byte == b'\n' || byte == b'\r'),
        // Before anything else, `<` is a comparison.
        b'<' if rest.first().is_some_and(|&next| next.is_ascii_alphabetic() || next == b'#') => {
            Some(rest.iter().position(|&byte| byte == b'>')? + 1)
        }
        b'"' => Some(closing_quote(rest)? + 1),
        _ => rest.iter().position(|byte| byte.is_ascii_whitespace() || b"(),\"<".contains(byte)),
    }
}

fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut position = 0;
    loop {
        match bytes.get(position)? {
            b'"' => return Some(position),
            b'\\' => position += 2,
            _ => position += 1,
        }
    }
}
