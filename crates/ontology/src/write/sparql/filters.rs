//! Tests on a value, as expressions. SPARQL compares across the types of number, and OWL does not, so
//! each also asks for the datatype.

use itertools::Itertools;

use super::text::string;
use crate::knowledge::KnowledgeBase;
use crate::names::{XSD, bracketed};
use crate::value::{Facet, Part, Shape, Space, Test, Value, datatype};

/// The characters of an XML name but for the colon, as closely as Unicode's categories give them.
const NAME_START: &str = r"\p{L}_";
const NAME_REST: &str = r"\p{L}\p{M}\p{Nd}_.·\-";

pub struct Filter<'a> {
    /// The variable.
    value: &'a str,
    knowledge: &'a KnowledgeBase,
}

impl<'a> Filter<'a> {
    pub fn new(value: &'a str, knowledge: &'a KnowledgeBase) -> Self {
        Self { value, knowledge }
    }

    /// True of the literals that pass `test`.
    pub fn of(&self, test: &Test) -> String {
        let value = self.value;
        let joined = |tests: &[Test], operator, neutral: &str| match tests {
            [] => format!("(isLiteral({value}) && {neutral})"),
            _ => format!("({})", tests.iter().map(|test| self.of(test)).format(operator)),
        };
        match test {
            Test::Any => format!("isLiteral({value})"),
            Test::Is(wanted) => self.equals(wanted).join(" && "),
            Test::Within(kind, bounds) => self.within(kind, bounds).join(" && "),
            Test::And(tests) => joined(tests, " && ", "true"),
            Test::Or(tests) => joined(tests, " || ", "false"),
            // To compare what has no order is an error, and its negation would be one too.
            Test::Not(test) => format!("isLiteral({value}) && !COALESCE({}, false)", self.of(test)),
        }
    }

    fn equals(&self, wanted: &Value) -> Vec<String> {
        let value = self.value;
        let has_text = |text: &str| format!("STR({value}) = {}", string(text));
        if let Some(language) = wanted.datatype.strip_prefix('@') {
            let has_language = format!("LCASE(LANG({value})) = {}", string(language));
            return vec![has_text(&wanted.text), has_language];
        }
        let known = datatype(&wanted.datatype).filter(|_| wanted.is_understood());
        let Some((space, _)) = known else {
            return vec![has_text(&wanted.text), self.has_datatype([&*wanted.datatype])];
        };

        let (_, text) = wanted.canonical();
        let is_equal = match space {
            Space::Float | Space::Double if wanted.number().is_none() => has_text("NaN"),
            Space::Real | Space::Float | Space::Double => {
                format!("{value} = {}", constant(wanted, space))
            }
            Space::DateTime | Space::Date => {
                let instant = constant(wanted, space);
                format!("{value} = {instant} && TZ({value}) = TZ({instant})")
            }
            Space::Boolean => {
                let digit = u8::from(wanted.truth() == Some(true));
                format!("LCASE(STR({value})) IN (\"{text}\", \"{digit}\")")
            }
            Space::Hex => format!("UCASE(STR({value})) = {}", string(&text)),
            Space::Text | Space::Uri | Space::Base64 => has_text(&text),
        };
        vec![self.in_space(space), is_equal]
    }

    fn within(&self, kind: &str, bounds: &[(Facet, Value)]) -> Vec<String> {
        let value = self.value;
        let Some((space, part)) = datatype(kind) else {
            return vec![if bounds.is_empty() {
                self.has_datatype([kind])
            } else {
                "false".into()
            }];
        };
        let is_tagged = format!("LANG({value}) != \"\"");
        let mut conditions = vec![match (space, &part) {
            (Space::Text, Part::Whole) => format!("({is_tagged} || {})", self.in_space(space)),
            (_, Part::Tagged) => is_tagged,
            _ => self.in_space(space),
        }];
        match part {
            Part::Integers(range) => {
                let (least, most) = range.into_inner();
                conditions.push(format!("{value} = FLOOR({value})"));
                conditions.extend((least > i128::MIN).then(|| format!("{value} >= {least}")));
                conditions.extend((most < i128::MAX).then(|| format!("{value} <= {most}")));
            }
            Part::Untagged(shape) => {
                let matches =
                    |pattern: String| format!("REGEX(STR({value}), {})", string(&pattern));
                conditions.extend(pattern(shape).map(matches));
            }
            Part::WithTimezone => conditions.push(format!("TZ({value}) != \"\"")),
            Part::Whole | Part::Tagged => {}
        }
        conditions.extend(bounds.iter().map(|(facet, bound)| self.bounded(space, *facet, bound)));
        conditions
    }

    fn bounded(&self, space: Space, facet: Facet, bound: &Value) -> String {
        let value = self.value;
        let length = match space {
            Space::Hex => format!("STRLEN(STR({value})) / 2"),
            Space::Base64 => {
                format!("FLOOR(STRLEN(REPLACE(STR({value}), \"[= ]\", \"\")) * 3 / 4)")
            }
            _ => format!("STRLEN(STR({value}))"),
        };
        let limit = constant(bound, space);
        match facet {
            Facet::Length => format!("{length} = {limit}"),
            Facet::MinLength => format!("{length} >= {limit}"),
            Facet::MaxLength => format!("{length} <= {limit}"),
            Facet::LanguageRange => format!("LANGMATCHES(LANG({value}), {})", string(&bound.text)),
            order => format!("{value} {} {limit}", order.sign()),
        }
    }

    /// For text: without a language.
    fn in_space(&self, space: Space) -> String {
        let value = self.value;
        let main = match space {
            Space::Real => {
                return format!(
                    "isNumeric({value}) && DATATYPE({value}) NOT IN (xsd:float, xsd:double)"
                );
            }
            Space::Float => "float",
            Space::Double => "double",
            Space::Boolean => "boolean",
            Space::Text => "string",
            Space::Uri => "anyURI",
            Space::Hex => "hexBinary",
            Space::Base64 => "base64Binary",
            Space::DateTime => "dateTime",
            Space::Date => "date",
        };
        // Of its subtypes, those that the data has.
        let used =
            self.knowledge.values.iter().map(|(.., value)| &*value.datatype).dedup().unique();
        let subtypes = used.filter(|kind| datatype(kind).is_some_and(|(own, _)| own == space));
        self.has_datatype([&*format!("{XSD}{main}")].into_iter().chain(subtypes).unique())
    }

    fn has_datatype<'k>(&self, kinds: impl IntoIterator<Item = &'k str>) -> String {
        let name = |kind: &str| match kind.strip_prefix(XSD) {
            Some(local) if datatype(kind).is_some() => format!("xsd:{local}"),
            _ => bracketed(kind),
        };
        match kinds.into_iter().map(name).exactly_one() {
            Ok(only) => format!("DATATYPE({}) = {only}", self.value),
            Err(several) => format!("DATATYPE({}) IN ({})", self.value, several.format(", ")),
        }
    }
}

/// A number or a time, to be compared with the values of `space`.
fn constant(value: &Value, space: Space) -> String {
    let (kind, text) = value.canonical();
    let typed = |kind| format!("{}^^xsd:{kind}", string(&text.replace("inf", "INF")));
    match kind {
        // Nothing compares with this.
        _ if !value.is_understood() => "\"NaN\"^^xsd:double".into(),
        "decimal" | "float" | "double" if space == Space::Float => typed("float"),
        "decimal" if value.number().is_some_and(|it| it.abs() < 1.0) => text.replace('.', "0."),
        "decimal" => text,
        _ => typed(kind),
    }
}

fn pattern(shape: Shape) -> Option<String> {
    Some(match shape {
        Shape::Any => return None,
        Shape::Normalized => r"^[^\t\n\r]*$".into(),
        Shape::Token => r"^([^\t\n\r ]+( [^\t\n\r ]+)*)?$".into(),
        Shape::Language => "^[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*$".into(),
        Shape::NameToken => format!("^[:{NAME_REST}]+$"),
        Shape::Name => format!("^[:{NAME_START}][:{NAME_REST}]*$"),
        Shape::NameWithoutColon => format!("^[{NAME_START}][{NAME_REST}]*$"),
    })
}
