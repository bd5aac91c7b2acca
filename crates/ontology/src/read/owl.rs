//! horned-owl's components, as our axioms.

use horned_owl::model::{self as owl, ArcStr, ClassExpression as Expression, Component};
use itertools::Itertools;

use super::header::Header;
use crate::names::RDFS;
use crate::*;

pub struct Translation<'a> {
    pub knowledge: &'a mut KnowledgeBase,
    pub file: usize,
    pub header: Header,
}

impl<'a> Translation<'a> {
    pub fn new(knowledge: &'a mut KnowledgeBase, file: usize) -> Self {
        Self { knowledge, file, header: Header::default() }
    }

    pub fn prefix(&mut self, prefix: &str, namespace: &str) {
        self.knowledge.names.add_prefix(prefix, namespace);
    }

    pub fn component(&mut self, component: Component<ArcStr>) {
        use Component::*;
        let names = &mut self.knowledge.names;
        match component {
            OntologyID(id) => {
                self.header.iris.extend(id.iri.iter().chain(&id.viri).map(String::from))
            }
            Import(import) => self.header.imports.push(import.0.into()),
            DeclareClass(class) => _ = self.knowledge.class(&class.0.0),
            DeclareObjectProperty(role) => _ = names.add::<RoleId>(&role.0.0),
            DeclareDataProperty(property) => _ = names.add::<PropertyId>(&property.0.0),
            DeclareNamedIndividual(individual) => _ = names.add::<IndividualId>(&individual.0.0),
            AnnotationAssertion(owl::AnnotationAssertion { subject, ann }) => {
                if let (owl::AnnotationSubject::IRI(iri), owl::AnnotationValue::Literal(label)) =
                    (subject, ann.av)
                    && ann.ap.0.strip_prefix(RDFS) == Some("label")
                {
                    let (term, Value { text, datatype }) = (names.term(&iri), value(label));
                    names.set_label(term, &text, datatype.strip_prefix('@'));
                }
            }
            ObjectPropertyAssertion(it) => {
                let (from, role, to) =
                    (self.individual(it.from), self.role(it.ope), self.individual(it.to));
                self.knowledge.add_link(from, role, to);
            }
            DataPropertyAssertion(it) => {
                let property = names.add(&it.dp.0);
                let fact = (self.individual(it.from), property, value(it.to));
                self.knowledge.values.push(fact);
            }
            DisjointUnion(it) => {
                let (class, parts) = (self.knowledge.class(&it.0.0), self.concepts(it.1));
                self.knowledge.add_disjoint_union(class, parts);
            }
            EquivalentObjectProperties(it) => {
                let roles = self.roles(it.0);
                self.knowledge.add_equivalent_roles(&roles);
            }
            InverseObjectProperties(it) => {
                let [role, other] = [it.0, it.1].map(|it| Role::from(names.add::<RoleId>(&it.0)));
                self.knowledge.add_equivalent_roles(&[role, !other]);
            }
            EquivalentDataProperties(it) => {
                let properties = it.0.iter().map(|it| names.add(&it.0)).collect_vec();
                let pairs = properties.into_iter().circular_tuple_windows();
                pairs.for_each(|(sub, sup)| self.knowledge.add(Axiom::SubProperty(sub, sup)));
            }
            DocIRI(_)
            | OntologyAnnotation(_)
            | DeclareAnnotationProperty(_)
            | DeclareDatatype(_)
            | SubAnnotationPropertyOf(_)
            | AnnotationPropertyDomain(_)
            | AnnotationPropertyRange(_) => {}
            other => match self.axiom(other) {
                Ok(axiom) => self.knowledge.add(axiom),
                Err(kind) => self.knowledge.unread.note(kind),
            },
        }
    }

    fn axiom(&mut self, component: Component<ArcStr>) -> Result<Axiom, &'static str> {
        use Component::*;
        Ok(match component {
            SubClassOf(it) => Axiom::SubClass(self.concept(it.sub), self.concept(it.sup)),
            EquivalentClasses(it) => Axiom::Equivalent(self.concepts(it.0)),
            DisjointClasses(it) => Axiom::Disjoint(self.concepts(it.0)),
            SubObjectPropertyOf(it) => {
                let chain = match it.sub {
                    owl::SubObjectPropertyExpression::ObjectPropertyChain(chain) => chain,
                    owl::SubObjectPropertyExpression::ObjectPropertyExpression(role) => vec![role],
                };
                if chain.is_empty() {
                    return Err("malformed or too deeply nested axiom");
                }
                Axiom::SubRole(self.roles(chain), self.role(it.sup))
            }
            DisjointObjectProperties(it) => Axiom::DisjointRoles(self.roles(it.0)),
            ObjectPropertyDomain(it) => Axiom::domain(self.role(it.ope), self.concept(it.ce)),
            ObjectPropertyRange(it) => Axiom::range(self.role(it.ope), self.concept(it.ce)),
            ReflexiveObjectProperty(it) => Axiom::Reflexive(self.role(it.0)),
            IrreflexiveObjectProperty(it) => Axiom::Irreflexive(self.role(it.0)),
            SymmetricObjectProperty(it) => Axiom::symmetric(self.role(it.0)),
            AsymmetricObjectProperty(it) => Axiom::asymmetric(self.role(it.0)),
            TransitiveObjectProperty(it) => Axiom::transitive(self.role(it.0)),
            SubDataPropertyOf(it) => {
                let [sub, sup] = [it.sub, it.sup].map(|it| self.knowledge.names.add(&it.0));
                Axiom::SubProperty(sub, sup)
            }
            DataPropertyDomain(it) => {
                Axiom::SubClass(self.data(it.dp, Some(Test::Any)), self.concept(it.ce))
            }
            SameIndividual(it) => Axiom::Same(self.individuals(it.0)),
            DifferentIndividuals(it) => Axiom::Different(self.individuals(it.0)),
            ClassAssertion(it) => Axiom::Instance(self.individual(it.i), self.concept(it.ce)),
            NegativeObjectPropertyAssertion(it) => {
                let denied =
                    Concept::some(self.role(it.ope), Concept::Individual(self.individual(it.to)));
                Axiom::Instance(self.individual(it.from), !denied)
            }
            FunctionalObjectProperty(_) => return Err("FunctionalObjectProperty"),
            InverseFunctionalObjectProperty(_) => return Err("InverseFunctionalObjectProperty"),
            DisjointDataProperties(_) => return Err("DisjointDataProperties"),
            DataPropertyRange(_) => return Err("DataPropertyRange"),
            FunctionalDataProperty(_) => return Err("FunctionalDataProperty"),
            DatatypeDefinition(_) => return Err("DatatypeDefinition"),
            HasKey(_) => return Err("HasKey"),
            NegativeDataPropertyAssertion(_) => return Err("NegativeDataPropertyAssertion"),
            _ => return Err("DLSafeRule"),
        })
    }

    fn concept(&mut self, expression: Expression<ArcStr>) -> Concept {
        use Expression::*;
        match expression {
            Class(class) => self.knowledge.class(&class.0),
            // Without a datatype after it, Manchester syntax does not show that it is about data.
            ObjectMinCardinality { n, ope, .. }
                if let Some(property) = self.data_property(&ope) =>
            {
                Concept::data(property, (n == 1).then_some(Test::Any))
            }
            ObjectMaxCardinality { ope, .. } | ObjectExactCardinality { ope, .. }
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
        let (iri, names) = (&role.as_property()?.0, &self.knowledge.names);
        names.get(iri).filter(|_| names.get::<RoleId>(iri).is_none())
    }

    fn data(&mut self, property: owl::DataProperty<ArcStr>, test: Option<Test>) -> Concept {
        Concept::data(self.knowledge.names.add(&property.0), test)
    }

    fn role(&mut self, role: owl::ObjectPropertyExpression<ArcStr>) -> Role {
        let mut named = |iri: &str| Role::from(self.knowledge.names.add::<RoleId>(iri));
        match role {
            owl::ObjectPropertyExpression::ObjectProperty(role) => named(&role.0),
            owl::ObjectPropertyExpression::InverseObjectProperty(role) => !named(&role.0),
        }
    }

    fn individual(&mut self, individual: owl::Individual<ArcStr>) -> IndividualId {
        match individual {
            owl::Individual::Named(named) => self.knowledge.names.add(&named.0),
            owl::Individual::Anonymous(blank) => {
                self.knowledge.names.add(&format!("_:{}:{}", self.file, blank.0))
            }
        }
    }

    fn concepts(&mut self, all: Vec<Expression<ArcStr>>) -> Vec<Concept> {
        all.into_iter().map(|it| self.concept(it)).collect()
    }

    fn roles(&mut self, all: Vec<owl::ObjectPropertyExpression<ArcStr>>) -> Vec<Role> {
        all.into_iter().map(|it| self.role(it)).collect()
    }

    fn individuals(&mut self, all: Vec<owl::Individual<ArcStr>>) -> Vec<IndividualId> {
        all.into_iter().map(|it| self.individual(it)).collect()
    }
}

fn test(range: owl::DataRange<ArcStr>) -> Option<Test> {
    match range {
        owl::DataRange::Datatype(datatype) => Some(Test::of_datatype(&datatype.0)),
        owl::DataRange::DatatypeRestriction(datatype, bounds) => {
            let bounds =
                bounds.into_iter().map(|it| Some((Facet::named(it.f.as_ref())?, value(it.l))));
            Some(Test::Within((*datatype.0).into(), bounds.collect::<Option<_>>()?))
        }
        _ => None,
    }
}

fn value(literal: owl::Literal<ArcStr>) -> Value {
    let datatype = match &literal {
        owl::Literal::Simple { .. } => Value::datatype_of(None, None),
        owl::Literal::Language { lang, .. } => Value::datatype_of(None, Some(lang)),
        owl::Literal::Datatype { datatype_iri, .. } => Value::datatype_of(Some(datatype_iri), None),
    };
    Value { text: literal.literal().as_str().into(), datatype: datatype.into() }
}
