//! Reads RON as people write it, and says where a mistake is.
//!
//! Configs and plugin options both go through here, so their errors read alike.
//!
//! ```
//! #[derive(serde::Deserialize, Debug)]
//! #[serde(deny_unknown_fields)]
//! struct Options { effort: Option<u32> }
//!
//! assert_eq!(querent_settings::parse::<Options>("(effort: 3)").unwrap().effort, Some(3));
//! let mistake = querent_settings::parse::<Options>("(efort: 3)").unwrap_err();
//! assert!(mistake.message.contains("did you mean `effort`?"));
//! ```

mod edit;
mod located;
mod loose;
mod tokens;

pub use edit::set;
pub use located::{Located, Raw};
pub use loose::loose;
pub use tokens::{compact, strings};

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::Deserialize;

/// Something wrong at one place in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    /// Bytes from the start of the text.
    pub offset: usize,
    /// The cause.
    pub message: String,
}

impl Mistake {
    /// A mistake `offset` bytes into a text.
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    /// The line and the column in `text`, both from 1.
    pub fn line_and_column(&self, text: &str) -> (usize, usize) {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// Reads `text`. Optional fields need no `Some(..)`, and a variant needs no double parentheses.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Mistake> {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .from_str(text)
        .map_err(|error| explain(text, error))
}

/// The message for a name that is not one of `valid`. It offers the nearest that is.
pub fn unknown_name(
    what: &str,
    found: &str,
    valid: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    const LISTED: usize = 12;
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &found.to_lowercase())
    };
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => String::new(),
        Some(name) if likeness(name) >= 0.5 || valid.len() > LISTED => {
            format!("; did you mean `{name}`?")
        }
        Some(_) => format!("; expected one of `{}`", valid.join("`, `")),
    };
    format!("unknown {what} `{found}`{advice}")
}

fn explain(text: &str, error: SpannedError) -> Mistake {
    let message = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => unknown_name("field", found, *expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown_name("name", found, *expected),
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExpectedString => "expected a string in double quotes".to_owned(),
        Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
            "expected fields in parentheses, as in `(name: value)`".to_owned()
        }
        other => other.to_string(),
    };
    Mistake::new(offset_of(text, error.span.start), message)
}

fn offset_of(text: &str, position: Position) -> usize {
    let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let mut rest = text[start..].char_indices().skip(position.col.saturating_sub(1));
    rest.find(|(_, c)| !c.is_whitespace()).map_or(text.len(), |(at, _)| start + at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        names: Vec<Located<String>>,
    }

    #[test]
    fn an_unknown_field_has_its_place_and_the_nearest_name() {
        let text = "(\r\n  // é\r\n  nmaes: [],\r\n)";
        let mistake = parse::<Sample>(text).unwrap_err();
        assert_eq!(mistake.message, "unknown field `nmaes`; did you mean `names`?");
        assert_eq!(mistake.line_and_column(text), (3, 3));
    }

    #[test]
    fn a_mistake_inside_a_string_is_placed_in_the_file() {
        let text = "(names: [\n  /* first */ \"ab\\\"cd\", r#\"xyz\"#])";
        let names = parse::<Sample>(text).unwrap().names;
        let place = |name: &Located<String>, at| {
            name.relocate(text, Mistake::new(at, "")).line_and_column(text)
        };
        assert_eq!(place(&names[0], 1), (2, 17));
        assert_eq!(place(&names[1], 2), (2, 30));
    }
}
