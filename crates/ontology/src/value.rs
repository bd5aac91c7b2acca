//! The values of data properties, and tests on them.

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
        let number = is_numeric(&self.datatype).then(|| self.text.trim().parse::<f64>().ok())??;
        let number =
            if self.datatype.ends_with("#float") { f64::from(number as f32) } else { number };
        (!number.is_nan()).then_some(number)
    }

    /// Its truth, if it is a Boolean.
    pub fn truth(&self) -> Option<bool> {
        let is_true = || matches!(self.text.trim(), "true" | "1");
        (self.datatype.strip_prefix(XSD) == Some("boolean")).then(is_true)
    }

    /// Its value space, and a text that is the same for equal values. For a datatype that
    /// [`Self::is_understood`] not, equal values may have different texts.
    pub fn canonical(&self) -> (&str, String) {
        let text = self.text.trim();
        match (self.datatype.strip_prefix(XSD), self.number(), self.truth()) {
            (Some("double" | "float"), Some(number), _) => (&self.datatype, number.to_string()),
            (_, Some(_), _) => {
                let digits = text.trim_start_matches(['+', '-']).trim_start_matches('0');
                let digits = if digits.contains('.') {
                    digits.trim_end_matches('0').trim_end_matches('.')
                } else {
                    digits
                };
                (
                    DECIMAL,
                    if text.starts_with('-') && !digits.is_empty() {
                        format!("-{digits}")
                    } else {
                        digits.into()
                    },
                )
            }
            (.., Some(truth)) => (&self.datatype, truth.to_string()),
            _ => (&self.datatype, self.text.to_string()),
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
                let is_within = |(facet, bound): &(Facet, Value)| {
                    value.number().zip(bound.number()).is_some_and(|(a, b)| facet.holds(a, b))
                };
                let has_type = match (datatype.strip_prefix(XSD), value.canonical()) {
                    (Some("decimal"), (DECIMAL, _)) => true,
                    (Some(name), (DECIMAL, digits)) if let Some(range) = integers(name) => {
                        !digits.contains('.')
                            && value.number().is_some_and(|it| range.contains(&it))
                    }
                    _ => *datatype == value.datatype,
                };
                has_type && bounds.iter().all(is_within)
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

/// The numbers of an integer datatype.
fn integers(name: &str) -> Option<std::ops::RangeInclusive<f64>> {
    let (half, endless) = (|bits: i32| 2_f64.powi(bits - 1), f64::INFINITY);
    let bits = [("byte", 8), ("short", 16), ("int", 32), ("long", 64)]
        .into_iter()
        .find(|it| name.trim_start_matches("unsigned").eq_ignore_ascii_case(it.0));
    Some(match (name, bits) {
        (_, Some((_, bits))) if name.starts_with("unsigned") => 0.0..=2.0 * half(bits) - 1.0,
        (_, Some((_, bits))) => -half(bits)..=half(bits) - 1.0,
        ("integer", _) => -endless..=endless,
        ("positiveInteger", _) => 1.0..=endless,
        ("nonNegativeInteger", _) => 0.0..=endless,
        ("negativeInteger", _) => -endless..=-1.0,
        ("nonPositiveInteger", _) => -endless..=0.0,
        _ => return None,
    })
}

pub(crate) fn is_numeric(datatype: &str) -> bool {
    datatype.strip_prefix(XSD).is_some_and(|name| {
        matches!(name, "double" | "float" | "decimal") || integers(name).is_some()
    })
}
