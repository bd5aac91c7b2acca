//! horned-owl's expressions, individuals and literals, as ours.

use horned_owl::model::{self as owl, ArcStr, ClassExpression as Expression};

use crate::concept::{Concept, Role};
use crate::knowledge::KnowledgeBase;
use crate::names::{IndividualId, PropertyId, RoleId, XSD};
use crate::value::{Facet, Test, Value};

/// It adds the names that it meets.
pub struct Expressions<'a> {
    pub knowledge: &'a mut KnowledgeBase,
    /// Its number, which keeps its blank nodes apart from those of others.
    pub document: usize,
}

impl Expressions<'_> {
    pub fn concept(&mut self, expression: Expression<ArcStr>) -> Concept {
        use Expression::*;
        match expression {
            Class(class) => self.knowledge.class(&class.0),
            // Without a standard datatype after it, Manchester syntax does not show that it is about data.
            ObjectMinCardinality { n, ope, bce }
                if let Some(property) = self.data_property(&ope) =>
            {
                let is_bare = matches!(&*bce, Class(class) if class.is_thing());
                Concept::data(property, (n == 1 && is_bare).then_some(Test::Any))
            }
            ObjectMaxCardinality { ope, .. }
            | ObjectExactCardinality { ope, .. }
            | ObjectSomeValuesFrom { ope, .. }
            | ObjectAllValuesFrom { ope, .. }
                if let Some(property) = self.data_property(&ope) =>
            {
                Concept::data(property, None)
            }
            ObjectIntersectionOf(parts) => Concept::and(self.concepts(parts)),
            ObjectUnionOf(parts) => Concept::or(self.concepts(parts)),
            ObjectComplementOf(other) => !self.concept(*other),
            ObjectOneOf(members) => {
                Concept::or(self.individuals(members).into_iter().map(Concept::Individual))
            }
            ObjectSomeValuesFrom { ope, bce } => Concept::some(self.role(ope), self.concept(*bce)),
            ObjectAllValuesFrom { ope, bce } => Concept::only(self.role(ope), self.concept(*bce)),
            ObjectHasValue { ope, i } => {
                Concept::some(self.role(ope), Concept::Individual(self.individual(i)))
            }
            ObjectHasSelf(role) => Concept::HasSelf(self.role(role)),
            ObjectMinCardinality { n, ope, bce } => {
                Concept::at_least(n, self.role(ope), self.concept(*bce))
            }
            ObjectMaxCardinality { n, ope, bce } => {
                Concept::AtMost(n, self.role(ope), self.concept(*bce).into())
            }
            ObjectExactCardinality { n, ope, bce } => {
                Concept::exactly(n, self.role(ope), self.concept(*bce))
            }
            DataHasValue { dp, l } => self.data(dp, Some(Test::Is(value(l)))),
            DataSomeValuesFrom { dp, dr } | DataMinCardinality { n: 1, dp, dr } => {
                self.data(dp, test(dr))
            }
            DataAllValuesFrom { dp, .. }
            | DataMinCardinality { dp, .. }
            | DataMaxCardinality { dp, .. }
            | DataExactCardinality { dp, .. } => self.data(dp, None),
        }
    }

    fn data_property(&self, role: &owl::ObjectPropertyExpression<ArcStr>) -> Option<PropertyId> {
        let owl::ObjectProperty(iri) = role.as_property()?;
        let names = &self.knowledge.names;
        if names.get::<RoleId>(iri).is_some() { None } else { names.get(iri) }
    }

    pub fn data(&mut self, property: owl::DataProperty<ArcStr>, test: Option<Test>) -> Concept {
        Concept::data(self.knowledge.names.add(&property.0), test)
    }

    pub fn role(&mut self, role: owl::ObjectPropertyExpression<ArcStr>) -> Role {
        let mut named = |iri: &str| Role::from(self.knowledge.names.add::<RoleId>(iri));
        match role {
            owl::ObjectPropertyExpression::ObjectProperty(role) => named(&role.0),
            owl::ObjectPropertyExpression::InverseObjectProperty(role) => !named(&role.0),
        }
    }

    pub fn individual(&mut self, individual: owl::Individual<ArcStr>) -> IndividualId {
        match individual {
            owl::Individual::Named(named) => self.knowledge.names.add(&named.0),
            owl::Individual::Anonymous(blank) => {
                self.knowledge.names.add(&format!("_:{}:{}", self.document, blank.0))
            }
        }
    }

    pub fn concepts(&mut self, all: Vec<Expression<ArcStr>>) -> Vec<Concept> {
        all.into_iter().map(|expression| self.concept(expression)).collect()
    }

    pub fn roles(&mut self, all: Vec<owl::ObjectPropertyExpression<ArcStr>>) -> Vec<Role> {
        all.into_iter().map(|role| self.role(role)).collect()
    }

    pub fn individuals(&mut self, all: Vec<owl::Individual<ArcStr>>) -> Vec<IndividualId> {
        all.into_iter().map(|individual| self.individual(individual)).collect()
    }
}

/// `None` if `range` is no test that we know.
fn test(range: owl::DataRange<ArcStr>) -> Option<Test> {
    match range {
        owl::DataRange::Datatype(datatype) => Some(Test::of_datatype(&datatype.0)),
        owl::DataRange::DatatypeRestriction(datatype, bounds) => {
            let bounds = bounds
                .into_iter()
                .map(|bound| Some((Facet::named(bound.f.as_ref())?, value(bound.l))));
            Some(Test::Within((*datatype.0).into(), bounds.collect::<Option<_>>()?))
        }
        owl::DataRange::DataOneOf(members) => Some(Test::one_of(members.into_iter().map(value))),
        owl::DataRange::DataIntersectionOf(parts) => tests(parts).map(Test::and),
        owl::DataRange::DataUnionOf(parts) => tests(parts).map(Test::or),
        owl::DataRange::DataComplementOf(other) => Some(Test::Not(test(*other)?.into())),
    }
}

fn tests(ranges: Vec<owl::DataRange<ArcStr>>) -> Option<Vec<Test>> {
    ranges.into_iter().map(test).collect()
}

pub fn value(literal: owl::Literal<ArcStr>) -> Value {
    match &literal {
        owl::Literal::Simple { literal } => Value::new(literal, None, None),
        owl::Literal::Language { literal, lang } => Value::new(literal, None, Some(lang)),
        owl::Literal::Datatype { literal, datatype_iri } => {
            Value::new(without_float_mark(literal, datatype_iri), Some(datatype_iri), None)
        }
    }
}

/// horned-owl keeps the `f` of Manchester syntax's `2.5f`.
fn without_float_mark<'a>(text: &'a str, datatype: &str) -> &'a str {
    let is_float = datatype.strip_prefix(XSD) == Some("float");
    match text.strip_suffix(['f', 'F']) {
        Some(number) if is_float && number.ends_with(|c: char| c.is_ascii_digit()) => number,
        _ => text,
    }
}
