//! What the formats in JSON share: telling them apart, and a limit on nesting.

use querent_settings::Mistake;

use super::error::ParseError;
use crate::stop::Poller;

/// The parsers recurse, so deeper arrays and objects could overflow the stack.
const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    LinkedData,
    OboGraphs,
}

/// Turtle may start with `[` too, and TriG with `{`, but neither goes on like this.
pub fn is_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    matches!((signs.next(), signs.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{')))
}

/// OBO Graphs has the key `graphs` at the top. A text that is nested too deeply is refused.
pub fn survey(text: &str, poller: &mut Poller) -> Result<Dialect, ParseError> {
    let mut dialect = Dialect::LinkedData;
    let mut depth = 0_usize;
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => {
                let cause = format!("this JSON is nested more than {MAX_DEPTH} deep");
                return Err(Mistake::new(offset, cause).into());
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                poller.tick()?;
                if depth == 1 && is_key(&text[offset..], "\"graphs\"") {
                    dialect = Dialect::OboGraphs;
                }
                skip_string(&mut bytes);
            }
            _ => {}
        }
    }
    Ok(dialect)
}

/// With the line and the column of serde's message as an offset.
pub fn mistake(text: &str, error: &serde_json::Error) -> Mistake {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    if error.is_eof() {
        return Mistake::new(offset, "the JSON ends too early; is the file cut off?");
    }
    let message = error.to_string();
    Mistake::new(offset, message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
}

fn is_key(rest: &str, quoted: &str) -> bool {
    rest.strip_prefix(quoted).is_some_and(|after| after.trim_start().starts_with(':'))
}

fn skip_string(bytes: &mut impl Iterator<Item = (usize, u8)>) {
    while let Some((_, byte)) = bytes.next() {
        match byte {
            b'"' => return,
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
}
