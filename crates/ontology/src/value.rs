//! The values of data properties, and tests on them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::names::{RDF, RDFS, XSD};

/// The value space of all the numbers that are not floating.
const DECIMAL: &str = "decimal";

/// A literal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    /// As it was written.
    pub text: Box<str>,
    /// The IRI of its datatype, or `@` and its language.
    pub datatype: Arc<str>,
}

/// What a value has to be.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    /// Anything.
    Any,
    /// This value.
    Is(Value),
    /// Of this datatype, and within these bounds.
    Within(Arc<str>, Vec<(Facet, Value)>),
}

/// A bound on a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Facet {
    AtLeast,
    Above,
    AtMost,
    Below,
}

impl Value {
    /// Its number, if it has a numeric datatype.
    pub fn number(&self) -> Option<f64> {
        if !is_numeric(&self.datatype) {
            return None;
        }
        let mut number = self.text.trim().parse::<f64>().ok()?;
        if self.datatype.ends_with("#float") {
            number = f64::from(number as f32);
        }
        (!number.is_nan()).then_some(number)
    }

    /// Its truth, if it is a Boolean.
    pub fn truth(&self) -> Option<bool> {
        let is_boolean = self.datatype.strip_prefix(XSD) == Some("boolean");
        is_boolean.then(|| matches!(self.text.trim(), "true" | "1"))
    }

    /// Its value space, and a text that is the same for equal values. Equal values of a datatype
    /// that we do not know, such as dates, may have different texts.
    pub fn canonical(&self) -> (&str, String) {
        let is_floating = matches!(self.datatype.strip_prefix(XSD), Some("double" | "float"));
        match (self.number(), self.truth()) {
            (Some(number), _) if is_floating => (&self.datatype, number.to_string()),
            (Some(_), _) => (DECIMAL, canonical_decimal(self.text.trim())),
            (None, Some(truth)) => (&self.datatype, truth.to_string()),
            (None, None) => (&self.datatype, self.text.to_string()),
        }
    }

    /// Whether it is in the value space of `datatype`, as 3 is in that of `xsd:byte`.
    fn is_of(&self, datatype: &str) -> bool {
        match (datatype.strip_prefix(XSD), self.canonical()) {
            (Some("decimal"), (DECIMAL, _)) => true,
            (Some(name), (DECIMAL, digits)) if let Some(range) = integers(name) => {
                !digits.contains('.') && self.number().is_some_and(|number| range.contains(&number))
            }
            _ => *datatype == *self.datatype,
        }
    }

    /// Whether we know when two values of its datatype are equal.
    pub(crate) fn is_understood(&self) -> bool {
        let is_plain =
            matches!(self.datatype.strip_prefix(XSD), Some("string" | "boolean" | "anyURI"));
        is_plain || is_numeric(&self.datatype) || self.datatype.starts_with('@')
    }

    pub(crate) fn datatype_of(datatype: Option<&str>, language: Option<&str>) -> String {
        match (language, datatype) {
            (Some(language), _) => format!("@{}", language.to_lowercase()),
            (_, Some(iri)) if iri.strip_prefix(RDF) != Some("PlainLiteral") => iri.to_owned(),
            _ => format!("{XSD}string"),
        }
    }
}

impl Test {
    /// Whether `value` passes.
    pub fn holds(&self, value: &Value) -> bool {
        match self {
            Self::Any => true,
            Self::Is(wanted) => wanted.canonical() == value.canonical(),
            Self::Within(datatype, bounds) => {
                let is_within =
                    |(facet, bound): &(Facet, Value)| match (value.number(), bound.number()) {
                        (Some(number), Some(bound)) => facet.holds(number, bound),
                        _ => false,
                    };
                value.is_of(datatype) && bounds.iter().all(is_within)
            }
        }
    }

    /// Whether we find all that follows from it.
    pub(crate) fn is_understood(&self) -> bool {
        match self {
            Self::Any => true,
            Self::Is(value) => value.is_understood(),
            Self::Within(..) => false,
        }
    }

    pub(crate) fn of_datatype(iri: &str) -> Self {
        match iri.strip_prefix(RDFS) {
            Some("Literal") => Self::Any,
            _ => Self::Within(iri.into(), Vec::new()),
        }
    }
}

impl Facet {
    /// Whether `number` is on the right side of `bound`.
    pub fn holds(self, number: f64, bound: f64) -> bool {
        match self {
            Self::AtLeast => number >= bound,
            Self::Above => number > bound,
            Self::AtMost => number <= bound,
            Self::Below => number < bound,
        }
    }

    pub(crate) fn named(iri: &str) -> Option<Self> {
        let all = [Self::AtLeast, Self::Above, Self::AtMost, Self::Below];
        all.into_iter().find(|facet| iri.strip_prefix(XSD) == Some(facet.local_name()))
    }

    pub(crate) fn local_name(self) -> &'static str {
        match self {
            Self::AtLeast => "minInclusive",
            Self::Above => "minExclusive",
            Self::AtMost => "maxInclusive",
            Self::Below => "maxExclusive",
        }
    }
}

/// Without a plus, and without zeros at either end.
fn canonical_decimal(text: &str) -> String {
    let mut digits = text.trim_start_matches(['+', '-']).trim_start_matches('0');
    if digits.contains('.') {
        digits = digits.trim_end_matches('0').trim_end_matches('.');
    }
    if text.starts_with('-') && !digits.is_empty() { format!("-{digits}") } else { digits.into() }
}

/// The numbers of an integer datatype.
fn integers(name: &str) -> Option<RangeInclusive<f64>> {
    Some(match name {
        "integer" => f64::NEG_INFINITY..=f64::INFINITY,
        "positiveInteger" => 1.0..=f64::INFINITY,
        "nonNegativeInteger" => 0.0..=f64::INFINITY,
        "negativeInteger" => f64::NEG_INFINITY..=-1.0,
        "nonPositiveInteger" => f64::NEG_INFINITY..=0.0,
        _ => return machine_integers(name),
    })
}

fn machine_integers(name: &str) -> Option<RangeInclusive<f64>> {
    let signed_name = name.trim_start_matches("unsigned");
    let mut widths = [("byte", 8), ("short", 16), ("int", 32), ("long", 64)].into_iter();
    let (_, bits) = widths.find(|(name, _)| name.eq_ignore_ascii_case(signed_name))?;
    let count = 2_f64.powi(bits);
    let least = if name.starts_with("unsigned") { 0.0 } else { -count / 2.0 };
    Some(least..=least + count - 1.0)
}

pub(crate) fn is_numeric(datatype: &str) -> bool {
    datatype.strip_prefix(XSD).is_some_and(|name| {
        matches!(name, "double" | "float" | "decimal") || integers(name).is_some()
    })
}
