//! What the text of a literal stands for.

use std::borrow::Cow;
use std::cmp::Ordering;

use itertools::Itertools;
use oxsdatatypes::{Date, DateTime, Decimal};

use super::datatypes::{Part, Shape, Space, datatype};
use crate::names::OWL;

/// The bits that a character of Base64 holds.
const BASE64_BITS: usize = 6;

/// A value of a datatype that we know.
#[derive(Debug)]
pub enum Meaning<'a> {
    /// Its digits, which may be any number: without a plus, and without zeros at either end.
    Real(String),
    Float(f32),
    Double(f64),
    Boolean(bool),
    Text {
        text: Cow<'a, str>,
        language: Option<&'a str>,
    },
    Uri(&'a str),
    /// In upper case.
    Hex(String),
    /// Without spaces.
    Base64(String),
    DateTime(DateTime),
    Date(Date),
}

impl<'a> Meaning<'a> {
    /// `kind` is the IRI of a datatype, or `@` and a language. `None` if we do not know it, or if
    /// `text` spells none of its values.
    pub fn of(text: &'a str, kind: &'a str) -> Option<Self> {
        if let Some(language) = kind.strip_prefix('@') {
            return Some(Self::Text { text: text.into(), language: Some(language) });
        }
        let (space, part) = datatype(kind)?;
        let trimmed = text.trim();
        Some(match space {
            Space::Real if kind.starts_with(OWL) => Self::Real(digits(&quotient(trimmed)?)?),
            Space::Real => Self::Real(digits(trimmed)?),
            Space::Float => Self::Float(trimmed.parse().ok()?),
            Space::Double => Self::Double(trimmed.parse().ok()?),
            Space::Boolean => Self::Boolean(truth(trimmed)?),
            Space::Text => Self::Text { text: spaced(text, &part), language: None },
            Space::Uri => Self::Uri(trimmed),
            Space::Hex => Self::Hex(trimmed.to_ascii_uppercase()),
            Space::Base64 => Self::Base64(text.split_ascii_whitespace().collect()),
            Space::DateTime => Self::DateTime(trimmed.parse().ok()?),
            Space::Date => Self::Date(trimmed.parse().ok()?),
        })
    }

    /// The name of its space, and a text that only the same value has there. As OWL has it, 0 and
    /// -0 are two floats, and one instant in two timezones is two values.
    pub fn canonical(self) -> (&'a str, String) {
        match self {
            Self::Real(digits) => ("decimal", digits),
            Self::Float(number) => ("float", number.to_string()),
            Self::Double(number) => ("double", number.to_string()),
            Self::Boolean(truth) => ("boolean", truth.to_string()),
            Self::Text { text, language: None } => ("string", text.into_owned()),
            Self::Text { text, language: Some(tag) } => ("langString", format!("{text}@{tag}")),
            Self::Uri(uri) => ("anyURI", uri.to_owned()),
            Self::Hex(digits) => ("hexBinary", digits),
            Self::Base64(digits) => ("base64Binary", digits),
            Self::DateTime(instant) => ("dateTime", instant.to_string()),
            Self::Date(day) => ("date", day.to_string()),
        }
    }

    /// Whether it is in this part of this space, as 3 is in `xsd:byte`.
    pub fn is_in(&self, space: Space, part: &Part) -> bool {
        match (self, part) {
            (_, Part::Whole) => self.space() == space,
            (Self::Real(digits), Part::Integers(range)) => {
                let far_end = if digits.starts_with('-') { i128::MIN } else { i128::MAX };
                !digits.contains('.') && range.contains(&digits.parse().unwrap_or(far_end))
            }
            (Self::Text { language, .. }, Part::Tagged) => language.is_some(),
            (Self::Text { text, language: None }, Part::Untagged(shape)) => shape.fits(text),
            (Self::DateTime(instant), Part::WithTimezone) => instant.timezone_offset().is_some(),
            _ => false,
        }
    }

    pub fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Real(digits) => digits.parse().ok()?,
            Self::Float(number) => f64::from(*number),
            Self::Double(number) => *number,
            _ => return None,
        };
        (!number.is_nan()).then_some(number)
    }

    /// How it lies to `bound`. A number of another type is taken as one of this value's type.
    pub fn compare(&self, bound: &Self) -> Option<Ordering> {
        match (self, bound) {
            (Self::Real(digits), Self::Real(bound)) => Some(compare_digits(digits, bound)),
            (Self::Float(number), _) => number.partial_cmp(&(bound.number()? as f32)),
            (Self::DateTime(instant), Self::DateTime(bound)) => instant.partial_cmp(bound),
            (Self::Date(day), Self::Date(bound)) => day.partial_cmp(bound),
            _ => self.number()?.partial_cmp(&bound.number()?),
        }
    }

    /// In characters, or in bytes if it is binary.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text { text, .. } => Some(text.chars().count()),
            Self::Uri(uri) => Some(uri.chars().count()),
            Self::Hex(digits) => Some(digits.len() / 2),
            Self::Base64(digits) => {
                Some(digits.trim_end_matches('=').len() * BASE64_BITS / u8::BITS as usize)
            }
            _ => None,
        }
    }

    pub fn space(&self) -> Space {
        match self {
            Self::Real(_) => Space::Real,
            Self::Float(_) => Space::Float,
            Self::Double(_) => Space::Double,
            Self::Boolean(_) => Space::Boolean,
            Self::Text { .. } => Space::Text,
            Self::Uri(_) => Space::Uri,
            Self::Hex(_) => Space::Hex,
            Self::Base64(_) => Space::Base64,
            Self::DateTime(_) => Space::DateTime,
            Self::Date(_) => Space::Date,
        }
    }
}

fn truth(text: &str) -> Option<bool> {
    // Python and spreadsheets write these with capitals.
    match &*text.to_ascii_lowercase() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// With its white space as the datatype of this part reads it.
fn spaced<'a>(text: &'a str, part: &Part) -> Cow<'a, str> {
    match part {
        Part::Untagged(Shape::Any) | Part::Whole | Part::Tagged => text.into(),
        Part::Untagged(Shape::Normalized) => text.replace(['\t', '\n', '\r'], " ").into(),
        _ => text.split_ascii_whitespace().join(" ").into(),
    }
}

/// See [`Meaning::Real`].
fn digits(text: &str) -> Option<String> {
    // A decimal has no exponent, but programs write one all the same.
    if text.contains(['e', 'E']) {
        return digits(&text.parse::<f64>().ok()?.to_string());
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let mut written = whole.bytes().chain(fraction.bytes());
    if whole.is_empty() && fraction.is_empty() || !written.all(|byte| byte.is_ascii_digit()) {
        return None;
    }

    let whole = whole.trim_start_matches('0');
    let fraction = fraction.trim_end_matches('0');
    if whole.is_empty() && fraction.is_empty() {
        return Some("0".into());
    }
    let sign = if text.starts_with('-') { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    Some([sign, whole, point, fraction].concat())
}

/// A fraction such as `1/4` as a decimal, if it is one.
fn quotient(text: &str) -> Option<String> {
    let (numerator, denominator) = text.split_once('/')?;
    let numerator = Decimal::from(numerator.parse::<i64>().ok()?);
    let denominator = Decimal::from(denominator.parse::<i64>().ok()?);
    let quotient = numerator.checked_div(denominator)?;
    (quotient.checked_mul(denominator)? == numerator).then(|| quotient.to_string())
}

fn compare_digits(one: &str, other: &str) -> Ordering {
    /// Orders numbers that have no sign.
    fn magnitude(digits: &str) -> (usize, &str) {
        let digits = digits.trim_start_matches('0');
        (digits.find('.').unwrap_or(digits.len()), digits)
    }
    match (one.strip_prefix('-'), other.strip_prefix('-')) {
        (None, None) => magnitude(one).cmp(&magnitude(other)),
        (Some(one), Some(other)) => magnitude(other).cmp(&magnitude(one)),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
    }
}
