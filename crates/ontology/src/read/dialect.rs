//! What horned-owl's grammars need done first: a limit on nesting, and mending what the OWL API,
//! and so Protégé and ROBOT, writes against the standard. Offsets stay as they are.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::error::{AXIOM_LEVELS, ParseError, too_deep};
use super::words::words;
use crate::concept::NESTING;
use crate::knowledge::Incomplete;
use crate::stop::{Poller, Stopped};

/// The parsers recurse without a limit.
pub fn check_nesting(text: &str, poller: &mut Poller) -> Result<(), ParseError> {
    // The depth at each open parenthesis. In Manchester syntax, restrictions nest without one.
    let mut opened = vec![0];
    let mut depth = 0;
    let innermost = |opened: &[usize]| opened.last().copied().unwrap_or(0);
    for word in words(text) {
        poller.tick()?;
        match word.text {
            "(" => {
                if let Some(outer) = opened.last() {
                    depth = depth.max(outer + 1);
                }
                opened.push(depth);
            }
            ")" => {
                opened.pop();
                depth = innermost(&opened);
            }
            "some" | "only" | "not" | "min" | "max" | "exactly" => depth += 1,
            "and" | "or" | "that" | "," => depth = innermost(&opened),
            keyword if keyword.ends_with(':') => depth = innermost(&opened),
            _ => {}
        }
        if depth > NESTING + AXIOM_LEVELS {
            return Err(too_deep(word.start).into());
        }
    }
    Ok(())
}

/// A chain of one property becomes that property.
pub fn mend_functional(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::from(text);
    for (start, _) in text.match_indices("ObjectPropertyChain(") {
        if let Some((_keyword, open, _property, close)) = words(&text[start..]).next_tuple()
            && close.text == ")"
        {
            blank(&mut mended, start..start + open.end());
            blank(&mut mended, start + close.start..start + close.end());
        }
    }
    mended
}

/// `some Self` becomes `Self`. Rules are counted and taken out. The instances that a class
/// lists are taken out too, since the OWL API gives each again under `Types:`.
pub fn mend_manchester<'a>(
    text: &'a str,
    unread: &mut Incomplete,
    poller: &mut Poller,
) -> Result<Cow<'a, str>, Stopped> {
    let mut mended = Cow::from(text);
    let mut words = words(text).peekable();
    while let Some(word) = words.next() {
        poller.tick()?;
        let is_rule = word.text == "Rule:";
        if word.text == "some" && words.peek().is_some_and(|next| next.text == "Self") {
            blank(&mut mended, word.span());
        } else if is_rule || word.text == "Individuals:" {
            let is_inside = |next: &str| !next.ends_with(':') || is_rule && next == "Annotations:";
            let mut end = word.end();
            while let Some(inside) = words.next_if(|next| is_inside(next.text)) {
                poller.tick()?;
                end = inside.end();
            }
            blank(&mut mended, word.start..end);
            if is_rule {
                unread.note("DLSafeRule");
            }
        }
    }
    Ok(mended)
}

fn blank(text: &mut Cow<str>, part: Range<usize>) {
    text.to_mut().replace_range(part.clone(), &" ".repeat(part.len()));
}
