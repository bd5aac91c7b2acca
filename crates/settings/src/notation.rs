//! Values from RON and to RON. Optional fields need no `Some(..)`, and a variant no double parentheses.

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::mistake::{Mistake, unknown_name};

/// Reads `text`.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Mistake> {
    dialect().from_str(text).map_err(|error| explain(text, error))
}

/// For RON that is a part of some other source of values.
pub fn reader(text: &str) -> Result<ron::Deserializer<'_>, Mistake> {
    ron::Deserializer::from_str_with_options(text, &dialect()).map_err(|error| explain(text, error))
}

/// Writes `value`, with a line for each member down to `depth`. It fails on what RON cannot spell, such
/// as a path that is not Unicode.
pub fn write(value: &impl Serialize, depth: usize) -> Result<String, ron::Error> {
    let text =
        dialect().to_string_pretty(value, PrettyConfig::new().depth_limit(depth).new_line("\n"))?;
    // RON needs no backslash before an apostrophe in a string, and statements are full of those.
    let pieces: Vec<_> = text.split(r"\\").map(|piece| piece.replace(r"\'", "'")).collect();
    Ok(pieces.join(r"\\"))
}

fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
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
