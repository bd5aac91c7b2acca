//! Axioms and facts, from the triples that state them.

use super::declarations::Declarations;
use super::expressions::Nodes;
use super::triples::{Object, Triple, Triples};
use super::vocabulary::Word;
use crate::concept::Concept;
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Term, bracketed};
use crate::read::error::MALFORMED;
use crate::stop::{Poller, Stop, Stopped};
use crate::value::Test;

pub fn translate(
    triples: &Triples,
    knowledge: &mut KnowledgeBase,
    stop: &Stop,
) -> Result<(), Stopped> {
    let poller = &mut Poller::new(stop);
    let mut nodes = Nodes::new(triples, knowledge);
    let declarations = Declarations::survey(&mut nodes, poller)?;

    // Axioms go first, since they show which terms are classes and properties.
    for &triple in triples.all() {
        poller.tick()?;
        let Triple { subject, predicate, object } = triple;
        let Some(word) = triples.word(predicate) else { continue };
        match statement(&mut nodes, &declarations, subject, word, object) {
            Some(Statement::Axiom(axiom)) => nodes.knowledge.add(axiom),
            Some(Statement::Unread(kind)) => leave_unread(&mut nodes, kind, triple),
            Some(Statement::NothingMore) => {}
            None => leave_unread(&mut nodes, MALFORMED, triple),
        }
    }

    for &triple in triples.all() {
        poller.tick()?;
        if triples.word(triple.predicate).is_none()
            && declarations.is_fact(triple, &nodes.knowledge.names)
        {
            add_fact(&mut nodes, triple);
        }
    }
    Ok(())
}

/// What a triple with a predicate of RDF or OWL says. In its place, `None` means malformed.
enum Statement {
    Axiom(Axiom),
    /// An axiom of this kind, for which we have no place.
    Unread(&'static str),
    /// It is a declaration or a part of something larger, or its axioms have been added.
    NothingMore,
}

/// It is shown as its main triple.
fn leave_unread(nodes: &mut Nodes, kind: &'static str, triple: Triple) {
    let text = |object: Object| match object.term() {
        Some(term) if nodes.is_blank(term) => "[…]".to_owned(),
        Some(term) => bracketed(nodes.knowledge.names.text(term)),
        None => format!("{:?}", nodes.value(object).map(|value| value.text).unwrap_or_default()),
    };
    let terms = [Object::Term(triple.subject), Object::Term(triple.predicate), triple.object];
    let text = terms.map(text).join(" ");
    nodes.knowledge.leave_unread(kind, text);
}

fn add_fact(nodes: &mut Nodes, triple: Triple) {
    let Triple { subject, predicate, object } = triple;
    if object.term().is_some_and(|node| nodes.get(node, Word::First).is_some()) {
        leave_unread(nodes, "RDF list as a value", triple);
    }
    let value = nodes.value(object);
    let KnowledgeBase { names, links, values, .. } = &mut *nodes.knowledge;
    let individual = names.entity(subject);
    if let Some(other) = object.term() {
        links.push((individual, names.entity(predicate), names.entity(other)));
    } else if let Some(value) = value {
        values.push((individual, names.entity(predicate), value));
    }
}

fn statement(
    nodes: &mut Nodes,
    declarations: &Declarations,
    node: Term,
    word: Word,
    object: Object,
) -> Option<Statement> {
    use Word::*;
    let subject = Object::Term(node);
    let axiom = match word {
        Type => return typed(nodes, node, object),
        SubPropertyOf | EquivalentProperty | PropertyDisjointWith | Domain | Range | InverseOf
        | PropertyChain => return on_property(nodes, declarations, node, word, object),
        EquivalentClass if nodes.is_datatype(subject) => return unread("DatatypeDefinition"),
        SubClassOf => Axiom::SubClass(nodes.concept(subject)?, nodes.concept(object)?),
        EquivalentClass => Axiom::Equivalent(vec![nodes.concept(subject)?, nodes.concept(object)?]),
        DisjointWith => Axiom::Disjoint(vec![nodes.concept(subject)?, nodes.concept(object)?]),
        DisjointUnionOf => {
            let class = nodes.concept(subject)?;
            let parts = nodes.list(object, Nodes::concept)?;
            nodes.knowledge.add_disjoint_union(class, parts);
            return Some(Statement::NothingMore);
        }
        // OWL 1 puts a definition on the class itself.
        IntersectionOf | UnionOf | ComplementOf | OneOf | OnProperty
            if !nodes.is_blank(node) && !nodes.is_datatype(subject) =>
        {
            Axiom::Equivalent(vec![nodes.concept(subject)?, nodes.spelled(node, 0)?])
        }
        SameAs => Axiom::Same(vec![nodes.entity(subject)?, nodes.entity(object)?]),
        DifferentFrom => Axiom::Different(vec![nodes.entity(subject)?, nodes.entity(object)?]),
        HasKey => return unread("HasKey"),
        Unknown => return unread("unknown OWL vocabulary"),
        _ => return Some(Statement::NothingMore),
    };
    Some(Statement::Axiom(axiom))
}

/// `node rdf:type class`
fn typed(nodes: &mut Nodes, node: Term, class: Object) -> Option<Statement> {
    let subject = Object::Term(node);
    let members =
        |nodes: &Nodes| nodes.get(node, Word::Members).or(nodes.get(node, Word::DistinctMembers));
    let axiom = match nodes.triples.word(class.term()?) {
        None | Some(Word::Thing | Word::Nothing) => {
            Axiom::Instance(nodes.entity(subject)?, nodes.concept(class)?)
        }
        Some(Word::Transitive) => Axiom::transitive(nodes.role(subject)?),
        Some(Word::Symmetric) => Axiom::symmetric(nodes.role(subject)?),
        Some(Word::Asymmetric) => Axiom::asymmetric(nodes.role(subject)?),
        Some(Word::Reflexive) => Axiom::Reflexive(nodes.role(subject)?),
        Some(Word::Irreflexive) => Axiom::Irreflexive(nodes.role(subject)?),
        Some(Word::AllDisjointClasses) => {
            Axiom::Disjoint(nodes.list(members(nodes)?, Nodes::concept)?)
        }
        Some(Word::AllDifferent) => Axiom::Different(nodes.list(members(nodes)?, Nodes::entity)?),
        Some(Word::AllDisjointProperties) => {
            let list = members(nodes)?;
            let first = nodes.get(list.term()?, Word::First)?;
            if nodes.is_data_property(first.term()?) {
                return unread("DisjointDataProperties");
            }
            Axiom::DisjointRoles(nodes.list(list, Nodes::role)?)
        }
        Some(Word::NegativeAssertion) => return negative_assertion(nodes, node),
        Some(Word::Functional) if nodes.is_data_property(node) => {
            return unread("FunctionalDataProperty");
        }
        Some(Word::Functional) => return unread("FunctionalObjectProperty"),
        Some(Word::InverseFunctional) => return unread("InverseFunctionalObjectProperty"),
        Some(Word::Rule) => return unread("DLSafeRule"),
        Some(Word::Unknown) => return unread("unknown OWL vocabulary"),
        _ => return Some(Statement::NothingMore),
    };
    Some(Statement::Axiom(axiom))
}

fn negative_assertion(nodes: &mut Nodes, node: Term) -> Option<Statement> {
    let Some(target) = nodes.get(node, Word::TargetIndividual) else {
        return unread("NegativeDataPropertyAssertion");
    };
    let role = nodes.role(nodes.get(node, Word::AssertionProperty)?)?;
    let denied = Concept::some(role, Concept::Individual(nodes.entity(target)?));
    let source = nodes.entity(nodes.get(node, Word::SourceIndividual)?)?;
    Some(Statement::Axiom(Axiom::Instance(source, !denied)))
}

fn on_property(
    nodes: &mut Nodes,
    declarations: &Declarations,
    node: Term,
    word: Word,
    object: Object,
) -> Option<Statement> {
    let is_expression = word == Word::InverseOf && nodes.is_blank(node);
    if is_expression || declarations.is_annotation_property(node, nodes) {
        Some(Statement::NothingMore)
    } else if nodes.is_data_property(node) || word == Word::Range && nodes.is_datatype(object) {
        on_data_property(nodes, node, word, object)
    } else {
        on_role(nodes, node, word, object)
    }
}

fn on_role(nodes: &mut Nodes, node: Term, word: Word, object: Object) -> Option<Statement> {
    let role = nodes.role(Object::Term(node))?;
    let axiom = match word {
        Word::Domain => Axiom::domain(role, nodes.concept(object)?),
        Word::Range => Axiom::range(role, nodes.concept(object)?),
        Word::SubPropertyOf => Axiom::SubRole(vec![role], nodes.role(object)?),
        Word::PropertyDisjointWith => Axiom::DisjointRoles(vec![role, nodes.role(object)?]),
        Word::PropertyChain => {
            let chain = nodes.list(object, Nodes::role)?;
            if chain.is_empty() {
                return None;
            }
            Axiom::SubRole(chain, role)
        }
        _ => {
            let other = nodes.role(object)?;
            let other = if word == Word::InverseOf { !other } else { other };
            nodes.knowledge.add_equivalent_roles(&[role, other]);
            return Some(Statement::NothingMore);
        }
    };
    Some(Statement::Axiom(axiom))
}

fn on_data_property(
    nodes: &mut Nodes,
    node: Term,
    word: Word,
    object: Object,
) -> Option<Statement> {
    let property = nodes.entity(Object::Term(node))?;
    let axiom = match word {
        Word::Domain => Axiom::SubClass(Concept::Data(property, Test::Any), nodes.concept(object)?),
        Word::SubPropertyOf => Axiom::SubProperty(property, nodes.entity(object)?),
        Word::EquivalentProperty => {
            let other = nodes.entity(object)?;
            nodes.knowledge.add(Axiom::SubProperty(other, property));
            Axiom::SubProperty(property, other)
        }
        Word::Range => return unread("DataPropertyRange"),
        Word::PropertyDisjointWith => return unread("DisjointDataProperties"),
        _ => return None,
    };
    Some(Statement::Axiom(axiom))
}

fn unread(kind: &'static str) -> Option<Statement> {
    Some(Statement::Unread(kind))
}
