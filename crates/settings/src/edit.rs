//! Changes one field of a RON text, and leaves the rest as it is written.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use crate::{Mistake, parse};

/// The part of `text` to replace, and what with, to set the field at a dotted `path` to the RON
/// `value`. Missing fields are added.
///
/// ```
/// let mut text = "(oracle: (plugin: \"a\"))".to_owned();
/// let (part, new) = querent_settings::set(&text, "oracle.options.rate", "0.2").unwrap();
/// text.replace_range(part, &new);
/// assert_eq!(text, "(oracle: (options: (rate: 0.2), plugin: \"a\"))");
/// ```
pub fn set(text: &str, path: &str, value: &str) -> Result<(Range<usize>, String), Mistake> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut within = parse::<&RawValue>(text)?.trim().get_ron();
    let mut names = path.split('.');
    while let Some(name) = names.next() {
        let fields = parse::<Fields>(within).ok().zip(within.find('('));
        let no_fields =
            || Mistake::new(offset(within), format!("this has no field `{name}` to set"));
        let (Fields(fields), parenthesis) = fields.ok_or_else(no_fields)?;
        if let Some((_, found)) = fields.iter().find(|(field, _)| field == name) {
            within = found.trim().get_ron();
            continue;
        }
        let value = names.rev().fold(value.to_owned(), |inner, name| format!("({name}: {inner})"));
        let start = offset(within) + parenthesis + 1;
        return Ok((start..start, format!("{name}: {value}, ")));
    }
    Ok((offset(within)..offset(within) + within.len(), value.to_owned()))
}

/// The fields of any struct, unread.
struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Fields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("fields in parentheses")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
