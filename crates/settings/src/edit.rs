//! Changes one field of a RON text, and leaves the rest as it is written.

use std::fmt;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use crate::{Mistake, parse};

/// `text` with the field at a dotted `path` set to the RON `value`. Missing fields are added.
///
/// ```
/// let text = querent_settings::set("(oracle: (plugin: \"a\"))", "oracle.options.rate", "0.2");
/// assert_eq!(text.unwrap(), "(oracle: (options: (rate: 0.2), plugin: \"a\"))");
/// ```
pub fn set(text: &str, path: &str, value: &str) -> Result<String, Mistake> {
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
        let (before, after) = text.split_at(offset(within) + parenthesis + 1);
        return Ok(format!("{before}{name}: {value}, {after}"));
    }
    Ok(format!("{}{value}{}", &text[..offset(within)], &text[offset(within) + within.len()..]))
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
