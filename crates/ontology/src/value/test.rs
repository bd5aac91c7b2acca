//! Data ranges, as tests on a value.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;

use super::datatypes::{Aspect, Space, datatype, has_aspect};
use super::literal::Value;
use super::meaning::Meaning;
use crate::names::{RDF, RDFS, XSD};

/// What a value has to be.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    /// Anything.
    Any,
    /// This value.
    Is(Value),
    /// Of this datatype, and within these bounds.
    Within(Arc<str>, Vec<(Facet, Value)>),
    /// It passes each of these.
    And(Vec<Test>),
    /// It passes one of these.
    Or(Vec<Test>),
    /// It fails this.
    Not(Box<Test>),
}

/// A bound on a value, on its length or on its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Facet {
    AtLeast,
    Above,
    AtMost,
    Below,
    Length,
    MinLength,
    MaxLength,
    LanguageRange,
}

impl Test {
    /// Whether `value` is sure to pass.
    pub fn holds(&self, value: &Value) -> bool {
        self.verdict(value) == Some(true)
    }

    /// `None` if that depends on a datatype that we do not know.
    pub(crate) fn verdict(&self, value: &Value) -> Option<bool> {
        match self {
            Self::Any => Some(true),
            Self::Is(wanted) if wanted.canonical() == value.canonical() => Some(true),
            Self::Is(wanted) => {
                let is_sure = wanted.is_understood() && value.is_understood();
                is_sure.then_some(false)
            }
            Self::Within(kind, bounds) => match (datatype(kind), value.meaning()) {
                (Some((space, part)), Some(meaning)) => {
                    let within = bounds.iter().map(|(facet, bound)| facet.verdict(&meaning, bound));
                    all(within.chain([Some(meaning.is_in(space, &part))]))
                }
                _ => (*kind == value.datatype && bounds.is_empty()).then_some(true),
            },
            Self::And(tests) => all(tests.iter().map(|test| test.verdict(value))),
            Self::Or(tests) => {
                opposite(all(tests.iter().map(|test| opposite(test.verdict(value)))))
            }
            Self::Not(test) => opposite(test.verdict(value)),
        }
    }

    /// Whether we find all that follows from it.
    pub(crate) fn is_understood(&self) -> bool {
        match self {
            Self::Any => true,
            Self::Is(value) => value.is_understood(),
            _ => false,
        }
    }

    pub(crate) fn of_datatype(iri: &str) -> Self {
        match iri.strip_prefix(RDFS) {
            Some("Literal") => Self::Any,
            _ => Self::Within(iri.into(), Vec::new()),
        }
    }

    pub(crate) fn and(tests: Vec<Self>) -> Self {
        tests.into_iter().exactly_one().unwrap_or_else(|tests| Self::And(tests.collect()))
    }

    pub(crate) fn or(tests: Vec<Self>) -> Self {
        tests.into_iter().exactly_one().unwrap_or_else(|tests| Self::Or(tests.collect()))
    }

    pub(crate) fn one_of(values: impl IntoIterator<Item = Value>) -> Self {
        Self::or(values.into_iter().map(Self::Is).collect())
    }
}

impl Facet {
    pub(crate) const ALL: [Self; 8] = [
        Self::AtLeast,
        Self::Above,
        Self::AtMost,
        Self::Below,
        Self::Length,
        Self::MinLength,
        Self::MaxLength,
        Self::LanguageRange,
    ];

    pub(crate) fn named(iri: &str) -> Option<Self> {
        let local = iri.strip_prefix(XSD).or(iri.strip_prefix(RDF))?;
        Self::ALL.into_iter().find(|facet| facet.local_name() == local)
    }

    pub(crate) fn iri(self) -> String {
        let namespace = if self == Self::LanguageRange { RDF } else { XSD };
        format!("{namespace}{}", self.local_name())
    }

    /// As in Manchester syntax.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::AtLeast => ">=",
            Self::Above => ">",
            Self::AtMost => "<=",
            Self::Below => "<",
            _ => self.local_name(),
        }
    }

    /// Whether it can restrict the datatype `iri` with this bound.
    pub(crate) fn suits(self, iri: &str, bound: &Value) -> bool {
        let (Some((space, _)), Some(bound)) = (datatype(iri), bound.meaning()) else {
            return false;
        };
        let is_bound = match self.aspect() {
            Aspect::Order if matches!(space, Space::DateTime | Space::Date) => {
                bound.space() == space
            }
            Aspect::Order | Aspect::Length => bound.number().is_some(),
            Aspect::Language => bound.space() == Space::Text,
        };
        is_bound && has_aspect(iri, self.aspect())
    }

    fn verdict(self, value: &Meaning, bound: &Value) -> Option<bool> {
        let bound = bound.meaning()?;
        let order = match self.aspect() {
            Aspect::Order => value.compare(&bound),
            Aspect::Length => (value.length()? as f64).partial_cmp(&bound.number()?),
            Aspect::Language => return Some(is_in_language(value, &bound)),
        };
        let holds = match self {
            Self::AtLeast | Self::MinLength => Ordering::is_ge,
            Self::Above => Ordering::is_gt,
            Self::AtMost | Self::MaxLength => Ordering::is_le,
            Self::Below => Ordering::is_lt,
            Self::Length | Self::LanguageRange => Ordering::is_eq,
        };
        Some(order.is_some_and(holds))
    }

    fn aspect(self) -> Aspect {
        match self {
            Self::AtLeast | Self::Above | Self::AtMost | Self::Below => Aspect::Order,
            Self::Length | Self::MinLength | Self::MaxLength => Aspect::Length,
            Self::LanguageRange => Aspect::Language,
        }
    }

    fn local_name(self) -> &'static str {
        match self {
            Self::AtLeast => "minInclusive",
            Self::Above => "minExclusive",
            Self::AtMost => "maxInclusive",
            Self::Below => "maxExclusive",
            Self::Length => "length",
            Self::MinLength => "minLength",
            Self::MaxLength => "maxLength",
            Self::LanguageRange => "langRange",
        }
    }
}

/// By the basic filtering of RFC 4647.
fn is_in_language(value: &Meaning, range: &Meaning) -> bool {
    let (Meaning::Text { language: Some(tag), .. }, Meaning::Text { text: range, .. }) =
        (value, range)
    else {
        return false;
    };
    range == "*" || format!("{tag}-").starts_with(&format!("{}-", range.to_lowercase()))
}

/// One that is false decides it, whatever is unknown of the others.
fn all(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut whole = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(false) => return Some(false),
            Some(true) => {}
            None => whole = None,
        }
    }
    whole
}

fn opposite(verdict: Option<bool>) -> Option<bool> {
    verdict.map(|holds| !holds)
}
