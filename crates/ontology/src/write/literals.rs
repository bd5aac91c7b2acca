//! Values and bounds, as people read them.

use itertools::Itertools;

use crate::names::{XSD, bracketed};
use crate::value::{Facet, Test, Value};

/// As in Manchester syntax.
pub fn literal(value: &Value) -> String {
    match value.datatype.strip_prefix(XSD) {
        Some("integer" | "boolean" | "string") => plain(value),
        _ if value.datatype.starts_with('@') => quoted(&value.text) + &value.datatype,
        _ => format!("{}^^{}", quoted(&value.text), datatype_name(&value.datatype)),
    }
}

/// Without its datatype.
pub fn plain(value: &Value) -> String {
    match (value.number(), value.truth()) {
        (Some(_), _) => value.text.trim().to_owned(),
        (_, Some(truth)) => truth.to_string(),
        _ => quoted(&value.text),
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Such as `[>= 1, < 3]`, with each value as `spell` has it.
pub fn interval(bounds: &[(Facet, Value)], spell: fn(&Value) -> String) -> String {
    let bounds = bounds.iter().map(|(facet, bound)| format!("{} {}", facet.sign(), spell(bound)));
    format!("[{}]", bounds.format(", "))
}

/// As in Manchester syntax, in parentheses if it has parts.
pub fn data_range(test: &Test) -> String {
    match test {
        Test::Any => "rdfs:Literal".into(),
        Test::Is(value) => format!("{{{}}}", literal(value)),
        Test::Within(datatype, bounds) if bounds.is_empty() => datatype_name(datatype),
        Test::Within(datatype, bounds) => datatype_name(datatype) + &interval(bounds, literal),
        Test::And(parts) => format!("({})", parts.iter().map(data_range).format(" and ")),
        Test::Or(parts) => format!("({})", parts.iter().map(data_range).format(" or ")),
        Test::Not(other) => format!("(not {})", data_range(other)),
    }
}

fn datatype_name(iri: &str) -> String {
    match iri.strip_prefix(XSD) {
        Some(name) if name.chars().all(char::is_alphanumeric) => format!("xsd:{name}"),
        _ => bracketed(iri),
    }
}
