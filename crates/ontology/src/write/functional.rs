//! Concepts in OWL's functional syntax.

use itertools::Itertools;

use super::literals::quoted;
use crate::concept::{Concept, Role};
use crate::names::{Entity, Names, OWL, RDFS, bracketed};
use crate::value::{Facet, Test, Value};

impl Names {
    /// The class expression, with full IRIs.
    pub fn functional(&self, concept: &Concept) -> String {
        let parts = || concept.parts().iter().map(|part| self.functional(part)).join(" ");
        let role = |role: &Role| {
            let property = self.full(role.id());
            if role.is_inverse() { format!("ObjectInverseOf({property})") } else { property }
        };
        match concept {
            Concept::Top | Concept::Opaque(_) => format!("<{OWL}Thing>"),
            Concept::Bottom => format!("<{OWL}Nothing>"),
            Concept::Class(class) => self.full(*class),
            Concept::Not(_) => format!("ObjectComplementOf({})", parts()),
            Concept::And(_) => format!("ObjectIntersectionOf({})", parts()),
            Concept::Or(_) => format!("ObjectUnionOf({})", parts()),
            Concept::Some(along, _) => format!("ObjectSomeValuesFrom({} {})", role(along), parts()),
            Concept::Only(along, _) => format!("ObjectAllValuesFrom({} {})", role(along), parts()),
            Concept::AtLeast(count, along, _) => {
                format!("ObjectMinCardinality({count} {} {})", role(along), parts())
            }
            Concept::AtMost(count, along, _) => {
                format!("ObjectMaxCardinality({count} {} {})", role(along), parts())
            }
            Concept::Individual(individual) => format!("ObjectOneOf({})", self.full(*individual)),
            Concept::HasSelf(along) => format!("ObjectHasSelf({})", role(along)),
            Concept::Data(property, Test::Is(value)) => {
                format!("DataHasValue({} {})", self.full(*property), literal(value))
            }
            Concept::Data(property, test) => {
                format!("DataSomeValuesFrom({} {})", self.full(*property), range(test))
            }
        }
    }

    fn full<E: Entity>(&self, entity: E) -> String {
        bracketed(self.iri(entity))
    }
}

fn range(test: &Test) -> String {
    let bound = |(facet, value): &(Facet, Value)| format!("<{}> {}", facet.iri(), literal(value));
    match test {
        Test::Any => format!("<{RDFS}Literal>"),
        Test::Is(value) => format!("DataOneOf({})", literal(value)),
        Test::Within(datatype, bounds) if bounds.is_empty() => bracketed(datatype),
        Test::Within(datatype, bounds) => {
            let bounds = bounds.iter().map(bound).join(" ");
            format!("DatatypeRestriction({} {bounds})", bracketed(datatype))
        }
        Test::And(parts) => format!("DataIntersectionOf({})", parts.iter().map(range).join(" ")),
        Test::Or(parts) => format!("DataUnionOf({})", parts.iter().map(range).join(" ")),
        Test::Not(other) => format!("DataComplementOf({})", range(other)),
    }
}

fn literal(value: &Value) -> String {
    if value.datatype.starts_with('@') {
        quoted(&value.text) + &value.datatype
    } else {
        format!("{}^^{}", quoted(&strict_text(value)), bracketed(&value.datatype))
    }
}

/// We read values with stray spaces, and `inf`. OWL has neither.
fn strict_text(value: &Value) -> String {
    if !value.is_understood() {
        return value.text.to_string();
    }
    match value.canonical() {
        ("string", text) => text,
        ("float" | "double", text) if !value.number().is_some_and(f64::is_finite) => {
            text.replace("inf", "INF")
        }
        _ => value.text.trim().to_owned(),
    }
}
