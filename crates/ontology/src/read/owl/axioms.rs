//! horned-owl's components, as our axioms and facts.

use horned_owl::io::ofn::writer::AsFunctional;
use horned_owl::model::{self as owl, ArcStr, Component};
use itertools::Itertools;

use super::expressions::{Expressions, value};
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Annotation, IndividualId, Names, PropertyId, RoleId};
use crate::read::error::MALFORMED;
use crate::read::header::Header;
use crate::value::{Test, Value};

/// Takes in the components of one document.
pub struct Translation<'a> {
    pub header: Header,
    expressions: Expressions<'a>,
}

impl<'a> Translation<'a> {
    pub fn new(knowledge: &'a mut KnowledgeBase, document: usize) -> Self {
        Self { header: Header::default(), expressions: Expressions { knowledge, document } }
    }

    pub fn prefix(&mut self, prefix: &str, namespace: &str) {
        self.expressions.knowledge.names.add_prefix(prefix, namespace);
    }

    pub fn component(&mut self, component: Component<ArcStr>) {
        use Component::*;
        let knowledge = &mut *self.expressions.knowledge;
        match component {
            OntologyID(id) => {
                self.header.iris.extend(id.iri.iter().chain(&id.viri).map(String::from));
            }
            Import(owl::Import(iri)) => self.header.imports.push(iri.into()),
            DeclareClass(owl::DeclareClass(class)) => {
                knowledge.class(&class.0);
            }
            DeclareObjectProperty(owl::DeclareObjectProperty(role)) => {
                knowledge.names.add::<RoleId>(&role.0);
            }
            DeclareDataProperty(owl::DeclareDataProperty(property)) => {
                knowledge.names.add::<PropertyId>(&property.0);
            }
            DeclareNamedIndividual(owl::DeclareNamedIndividual(individual)) => {
                knowledge.names.add::<IndividualId>(&individual.0);
            }
            AnnotationAssertion(assertion) => annotate(&mut knowledge.names, assertion),
            DocIRI(_)
            | OntologyAnnotation(_)
            | DeclareAnnotationProperty(_)
            | DeclareDatatype(_)
            | SubAnnotationPropertyOf(_)
            | AnnotationPropertyDomain(_)
            | AnnotationPropertyRange(_) => {}
            logical => add_logical(&mut self.expressions, logical),
        }
    }
}

/// Only those that `names` keeps.
fn annotate(names: &mut Names, assertion: owl::AnnotationAssertion<ArcStr>) {
    if let owl::AnnotationSubject::IRI(iri) = assertion.subject
        && let owl::AnnotationValue::Literal(literal) = assertion.ann.av
        && let Some(annotation) = Annotation::of(&assertion.ann.ap)
    {
        let term = names.term(&iri);
        let Value { text, datatype } = value(literal);
        names.annotate(term, annotation, &text, datatype.strip_prefix('@'));
    }
}

/// A fact, or what makes any number of our axioms.
fn add_logical(read: &mut Expressions, component: Component<ArcStr>) {
    use Component::*;
    match component {
        ObjectPropertyAssertion(fact) => {
            let from = read.individual(fact.from);
            let role = read.role(fact.ope);
            let to = read.individual(fact.to);
            read.knowledge.add_link(from, role, to);
        }
        DataPropertyAssertion(fact) => {
            let property = read.knowledge.names.add(&fact.dp.0);
            let individual = read.individual(fact.from);
            read.knowledge.values.push((individual, property, value(fact.to)));
        }
        DisjointUnion(owl::DisjointUnion(class, parts)) => {
            let class = read.knowledge.class(&class.0);
            let parts = read.concepts(parts);
            read.knowledge.add_disjoint_union(class, parts);
        }
        EquivalentObjectProperties(owl::EquivalentObjectProperties(roles)) => {
            let roles = read.roles(roles);
            read.knowledge.add_equivalent_roles(&roles);
        }
        InverseObjectProperties(owl::InverseObjectProperties(role, other)) => {
            let role = Role::from(read.knowledge.names.add::<RoleId>(&role.0));
            let other = Role::from(read.knowledge.names.add::<RoleId>(&other.0));
            read.knowledge.add_equivalent_roles(&[role, !other]);
        }
        EquivalentDataProperties(owl::EquivalentDataProperties(properties)) => {
            let ids = properties.iter().map(|property| read.knowledge.names.add(&property.0));
            for (sub, sup) in ids.collect_vec().into_iter().circular_tuple_windows() {
                read.knowledge.add(Axiom::SubProperty(sub, sup));
            }
        }
        other => match axiom(read, other) {
            Ok(axiom) => read.knowledge.add(axiom),
            Err((kind, text)) => read.knowledge.leave_unread(kind, text),
        },
    }
}

/// One axiom, or the kind and the text of one for which we have no place.
fn axiom(
    read: &mut Expressions,
    component: Component<ArcStr>,
) -> Result<Axiom, (&'static str, String)> {
    use Component::*;
    Ok(match component {
        SubClassOf(axiom) => Axiom::SubClass(read.concept(axiom.sub), read.concept(axiom.sup)),
        EquivalentClasses(axiom) => Axiom::Equivalent(read.concepts(axiom.0)),
        DisjointClasses(axiom) => Axiom::Disjoint(read.concepts(axiom.0)),
        SubObjectPropertyOf(axiom) => {
            let chain = match axiom.sub {
                owl::SubObjectPropertyExpression::ObjectPropertyChain(chain) => chain,
                owl::SubObjectPropertyExpression::ObjectPropertyExpression(role) => vec![role],
            };
            if chain.is_empty() {
                return Err((MALFORMED, "ObjectPropertyChain()".into()));
            }
            Axiom::SubRole(read.roles(chain), read.role(axiom.sup))
        }
        DisjointObjectProperties(axiom) => Axiom::DisjointRoles(read.roles(axiom.0)),
        ObjectPropertyDomain(axiom) => Axiom::domain(read.role(axiom.ope), read.concept(axiom.ce)),
        ObjectPropertyRange(axiom) => Axiom::range(read.role(axiom.ope), read.concept(axiom.ce)),
        ReflexiveObjectProperty(axiom) => Axiom::Reflexive(read.role(axiom.0)),
        IrreflexiveObjectProperty(axiom) => Axiom::Irreflexive(read.role(axiom.0)),
        SymmetricObjectProperty(axiom) => Axiom::symmetric(read.role(axiom.0)),
        AsymmetricObjectProperty(axiom) => Axiom::asymmetric(read.role(axiom.0)),
        TransitiveObjectProperty(axiom) => Axiom::transitive(read.role(axiom.0)),
        SubDataPropertyOf(axiom) => {
            let sub = read.knowledge.names.add(&axiom.sub.0);
            let sup = read.knowledge.names.add(&axiom.sup.0);
            Axiom::SubProperty(sub, sup)
        }
        DataPropertyDomain(axiom) => {
            Axiom::SubClass(read.data(axiom.dp, Some(Test::Any)), read.concept(axiom.ce))
        }
        SameIndividual(axiom) => Axiom::Same(read.individuals(axiom.0)),
        DifferentIndividuals(axiom) => Axiom::Different(read.individuals(axiom.0)),
        ClassAssertion(axiom) => Axiom::Instance(read.individual(axiom.i), read.concept(axiom.ce)),
        NegativeObjectPropertyAssertion(axiom) => {
            let denied =
                Concept::some(read.role(axiom.ope), Concept::Individual(read.individual(axiom.to)));
            Axiom::Instance(read.individual(axiom.from), !denied)
        }
        other => return Err((unread_kind(&other), other.as_functional().to_string())),
    })
}

fn unread_kind(component: &Component<ArcStr>) -> &'static str {
    use Component::*;
    match component {
        FunctionalObjectProperty(_) => "FunctionalObjectProperty",
        InverseFunctionalObjectProperty(_) => "InverseFunctionalObjectProperty",
        DisjointDataProperties(_) => "DisjointDataProperties",
        DataPropertyRange(_) => "DataPropertyRange",
        FunctionalDataProperty(_) => "FunctionalDataProperty",
        DatatypeDefinition(_) => "DatatypeDefinition",
        HasKey(_) => "HasKey",
        NegativeDataPropertyAssertion(_) => "NegativeDataPropertyAssertion",
        _ => "DLSafeRule",
    }
}
