//! Concepts in OWL's functional syntax.

use itertools::Itertools;

use super::quoted;
use crate::names::{OWL, XSD, bracketed};
use crate::{Concept, Entity, Facet, Names, Role, Test, Value};

impl Names {
    /// The class expression, with full IRIs.
    pub fn functional(&self, concept: &Concept) -> String {
        let parts = || concept.parts().iter().map(|part| self.functional(part)).join(" ");
        let role = |role: &Role| match role.is_inverse() {
            true => format!("ObjectInverseOf({})", self.full(role.id())),
            false => self.full(role.id()),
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

    /// An ontology that defines the class `iri` as `expression`, with a remark on where that is from.
    pub fn definition(iri: &str, expression: &str, remark: &str) -> String {
        let (class, comment) = (bracketed(iri), format!("<{}comment>", crate::names::RDFS));
        format!(
            "Ontology(\nDeclaration(Class({class}))\nAnnotationAssertion({comment} {class} {})\nEquivalentClasses({class} {expression})\n)\n",
            quoted(remark)
        )
    }

    fn full<E: Entity>(&self, entity: E) -> String {
        bracketed(self.iri(entity))
    }
}

fn range(test: &Test) -> String {
    let Test::Within(datatype, bounds) = test else {
        return format!("<{}Literal>", crate::names::RDFS);
    };
    let bound = |(facet, value): &(Facet, Value)| {
        format!("<{XSD}{}> {}", facet.local_name(), literal(value))
    };
    match bounds.is_empty() {
        true => bracketed(datatype),
        false => format!(
            "DatatypeRestriction({} {})",
            bracketed(datatype),
            bounds.iter().map(bound).join(" ")
        ),
    }
}

fn literal(Value { text, datatype }: &Value) -> String {
    match datatype.starts_with('@') {
        true => quoted(text) + datatype,
        false => format!("{}^^{}", quoted(text), bracketed(datatype)),
    }
}
