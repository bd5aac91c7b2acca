//! The datatypes that we know, and how they lie within each other.

use std::ops::RangeInclusive;

use crate::names::{OWL, RDF, XSD};

/// The values that a family of datatypes draws on. No two spaces share a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Real,
    Float,
    Double,
    Boolean,
    /// With a language or without.
    Text,
    Uri,
    Hex,
    Base64,
    DateTime,
    Date,
}

/// A part of a space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    /// The ends of `i128` stand for no end.
    Integers(RangeInclusive<i128>),
    Tagged,
    Untagged(Shape),
    WithTimezone,
}

/// What a string without a language has to look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Any,
    Normalized,
    Token,
    Language,
    NameToken,
    Name,
    NameWithoutColon,
}

/// The most letters in one part of a language tag.
const MAX_SUBTAG_BYTES: usize = 8;

/// Each by its namespace and its local name.
macro_rules! datatypes {
    ($($namespace:ident { $($local:literal $space:ident $part:expr;)* })*) => {
        /// The space of the datatype `iri`, and its part of that.
        pub fn datatype(iri: &str) -> Option<(Space, Part)> {
            use Part::*;
            $(if let Some(local) = iri.strip_prefix($namespace) {
                return match local {
                    $($local => Some((Space::$space, $part)),)*
                    _ => None,
                };
            })*
            None
        }

        /// Their local names.
        pub fn known_datatypes() -> impl Iterator<Item = &'static str> {
            [$($($local,)*)*].into_iter()
        }
    };
}

datatypes! {
    XSD {
        "decimal" Real Whole;
        "integer" Real Integers(i128::MIN..=i128::MAX);
        "positiveInteger" Real Integers(1..=i128::MAX);
        "nonNegativeInteger" Real Integers(0..=i128::MAX);
        "negativeInteger" Real Integers(i128::MIN..=-1);
        "nonPositiveInteger" Real Integers(i128::MIN..=0);
        "long" Real Integers(i64::MIN.into()..=i64::MAX.into());
        "int" Real Integers(i32::MIN.into()..=i32::MAX.into());
        "short" Real Integers(i16::MIN.into()..=i16::MAX.into());
        "byte" Real Integers(i8::MIN.into()..=i8::MAX.into());
        "unsignedLong" Real Integers(0..=u64::MAX.into());
        "unsignedInt" Real Integers(0..=u32::MAX.into());
        "unsignedShort" Real Integers(0..=u16::MAX.into());
        "unsignedByte" Real Integers(0..=u8::MAX.into());
        "float" Float Whole;
        "double" Double Whole;
        "boolean" Boolean Whole;
        "string" Text Untagged(Shape::Any);
        "normalizedString" Text Untagged(Shape::Normalized);
        "token" Text Untagged(Shape::Token);
        "language" Text Untagged(Shape::Language);
        "NMTOKEN" Text Untagged(Shape::NameToken);
        "Name" Text Untagged(Shape::Name);
        "NCName" Text Untagged(Shape::NameWithoutColon);
        "anyURI" Uri Whole;
        "hexBinary" Hex Whole;
        "base64Binary" Base64 Whole;
        "dateTime" DateTime Whole;
        "dateTimeStamp" DateTime WithTimezone;
        "date" Date Whole;
    }
    OWL {
        "real" Real Whole;
        "rational" Real Whole;
    }
    RDF {
        "PlainLiteral" Text Whole;
        "langString" Text Tagged;
    }
}

/// The ways in which a facet can look at a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Order,
    Length,
    Language,
}

/// Whether the values of the datatype `iri` have this aspect.
pub fn has_aspect(iri: &str, aspect: Aspect) -> bool {
    use Space::*;
    datatype(iri).is_some_and(|(space, _)| match aspect {
        Aspect::Order => matches!(space, Real | Float | Double | DateTime | Date),
        Aspect::Length => matches!(space, Text | Uri | Hex | Base64),
        Aspect::Language => space == Text,
    })
}

impl Shape {
    pub fn fits(self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Normalized => !text.contains(['\t', '\n', '\r']),
            Self::Token => {
                let is_spaced_once = text.is_empty() || !text.split(' ').any(str::is_empty);
                Self::Normalized.fits(text) && is_spaced_once
            }
            Self::Language => is_language_tag(text),
            Self::NameToken => !text.is_empty() && text.chars().all(continues_name),
            Self::Name => text.starts_with(starts_name) && Self::NameToken.fits(text),
            Self::NameWithoutColon => Self::Name.fits(text) && !text.contains(':'),
        }
    }
}

fn is_language_tag(text: &str) -> bool {
    text.split('-').enumerate().all(|(index, subtag)| {
        let is_allowed = |c: char| c.is_ascii_alphabetic() || index > 0 && c.is_ascii_digit();
        (1..=MAX_SUBTAG_BYTES).contains(&subtag.len()) && subtag.chars().all(is_allowed)
    })
}

/// XML's `NameStartChar`.
fn starts_name(c: char) -> bool {
    matches!(c, ':' | '_' | 'A'..='Z' | 'a'..='z' | '\u{C0}'..='\u{D6}' | '\u{D8}'..='\u{F6}'
        | '\u{F8}'..='\u{2FF}' | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFF}'
        | '\u{200C}'..='\u{200D}' | '\u{2070}'..='\u{218F}' | '\u{2C00}'..='\u{2FEF}'
        | '\u{3001}'..='\u{D7FF}' | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}'
        | '\u{10000}'..='\u{EFFFF}')
}

/// XML's `NameChar`.
fn continues_name(c: char) -> bool {
    starts_name(c)
        || matches!(c, '-' | '.' | '0'..='9' | '\u{B7}' | '\u{300}'..='\u{36F}' | '\u{203F}'..='\u{2040}')
}
