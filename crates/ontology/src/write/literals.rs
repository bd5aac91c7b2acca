//! Values and bounds, as people read them.

use itertools::Itertools;

use crate::names::{XSD, bracketed};
use crate::value::{Facet, Value};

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
    let bounds = bounds.iter().map(|(facet, bound)| format!("{} {}", sign(*facet), spell(bound)));
    format!("[{}]", bounds.format(", "))
}

pub fn datatype_name(iri: &str) -> String {
    match iri.strip_prefix(XSD) {
        Some(name) if name.chars().all(char::is_alphanumeric) => format!("xsd:{name}"),
        _ => bracketed(iri),
    }
}

fn sign(facet: Facet) -> &'static str {
    match facet {
        Facet::AtLeast => ">=",
        Facet::Above => ">",
        Facet::AtMost => "<=",
        Facet::Below => "<",
    }
}
