//! What horned-owl's grammars need done first: a limit on nesting, absolute IRIs, and mending what
//! the OWL API, and so Protégé and ROBOT, writes against the standard.

use itertools::Itertools;

use super::edits::{Edited, Edits};
use super::error::{AXIOM_LEVELS, ParseError, too_deep};
use super::source::Source;
use super::words::{Word, words};
use crate::concept::NESTING;
use crate::names::{Base, is_absolute};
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
pub fn mend_functional(Source { text, base, stop, .. }: Source) -> Result<Edited, Stopped> {
    let mut poller = Poller::new(stop);
    let mut edits = Edits::new(text);
    // The closing parenthesis of such a chain.
    let mut spare = None;
    for word in words(text) {
        poller.tick()?;
        if word.text == "ObjectPropertyChain"
            && let Some((open, _property, close)) = words(&text[word.end()..]).next_tuple()
            && open.text == "("
            && close.text == ")"
        {
            edits.replace(word.start..word.end() + open.end(), " ");
            spare = Some(word.end() + close.start);
        } else if spare == Some(word.start) {
            edits.replace(word.span(), " ");
        } else if let Some(iri) = resolve(word, base) {
            edits.replace(word.span(), &iri);
        }
    }
    Ok(edits.finish())
}

/// What to write for `word`, if it is a relative IRI.
pub fn resolve(word: Word, base: &Base) -> Option<String> {
    let iri = word.text.strip_prefix('<')?.strip_suffix('>')?;
    (!is_absolute(iri)).then(|| format!("<{}>", base.resolve(iri)))
}
