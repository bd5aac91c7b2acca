//! What each term is, by its declaration or else by its use. This is settled before any axiom is read.

use rustc_hash::FxHashSet;

use super::expressions::Nodes;
use super::triples::{Object, Triple};
use super::vocabulary::Word;
use crate::names::{Annotation, ClassId, IndividualId, Names, PropertyId, RoleId, Term, XSD};
use crate::stop::{Poller, Stopped};

/// What is known of the terms, besides the entities that they name.
#[derive(Default)]
pub struct Declarations {
    annotation_properties: FxHashSet<Term>,
    /// What is part of the ontology and not of the data, so that a stray triple on it annotates it.
    schema: FxHashSet<Term>,
}

impl Declarations {
    /// Also adds the entities that are declared, and indexes the parts of expressions in `nodes`.
    pub fn survey(nodes: &mut Nodes, poller: &mut Poller) -> Result<Self, Stopped> {
        let mut declarations = Self::default();
        for &triple in nodes.triples.all() {
            poller.tick()?;
            if declarations.take_in(triple, nodes) {
                declarations.schema.insert(triple.subject);
            }
        }
        declarations.note_double_declarations(nodes);
        // These need no declaration. One that makes them data properties still counts.
        let known = Annotation::ALL.map(|(iri, _)| nodes.knowledge.names.known_term(iri));
        declarations.annotation_properties.extend(known.into_iter().flatten());
        declarations.find_data_properties(nodes, poller)?;
        Ok(declarations)
    }

    /// Whether a triple whose predicate is the user's own states a fact. If not, it annotates.
    pub fn is_fact(&self, triple: Triple, names: &Names) -> bool {
        if is_property(triple.predicate, names) {
            return true;
        }
        let is_on_individual = names.known::<IndividualId>(triple.subject).is_some()
            || !self.schema.contains(&triple.subject);
        is_on_individual && !self.annotation_properties.contains(&triple.predicate)
    }

    pub fn is_annotation_property(&self, term: Term, nodes: &Nodes) -> bool {
        let is_built_in = matches!(nodes.triples.word(term), Some(Word::Label | Word::Other));
        is_built_in
            || self.annotation_properties.contains(&term)
                && !is_property(term, &nodes.knowledge.names)
    }

    /// Says whether the triple shows its subject to be part of the schema.
    fn take_in(&mut self, triple: Triple, nodes: &mut Nodes) -> bool {
        use Word::*;
        let is_facet = || {
            let predicate = nodes.knowledge.names.text(triple.predicate);
            nodes.is_blank(triple.subject) && predicate.starts_with(XSD)
        };
        match nodes.triples.word(triple.predicate) {
            Some(Type) => self.take_in_type(triple.subject, triple.object, nodes),
            Some(SameAs | DifferentFrom | Other | Unknown | Label) => false,
            Some(SubClassOf | SubPropertyOf | Domain | Range | EquivalentClass) => true,
            None if !is_facet() => false,
            _ => {
                nodes.add_part(triple);
                true
            }
        }
    }

    /// The same, for `subject rdf:type class`.
    fn take_in_type(&mut self, subject: Term, class: Object, nodes: &mut Nodes) -> bool {
        use Word::*;
        let Some(class) = class.term().and_then(|class| nodes.triples.word(class)) else {
            return false;
        };
        let is_blank = nodes.is_blank(subject);
        let names = &mut nodes.knowledge.names;
        match class {
            Thing | Nothing | Resource => return false,
            NamedIndividual => {
                names.entity::<IndividualId>(subject);
                return false;
            }
            Class | RdfsClass if !is_blank && nodes.triples.word(subject).is_none() => {
                names.entity::<ClassId>(subject);
            }
            ObjectProperty if !is_blank => {
                names.entity::<RoleId>(subject);
            }
            DatatypeProperty => {
                names.entity::<PropertyId>(subject);
            }
            AnnotationProperty => {
                self.annotation_properties.insert(subject);
            }
            Datatype | DataRange => nodes.add_datatype(subject),
            Unknown => return false,
            _ => {}
        }
        true
    }

    fn note_double_declarations(&self, nodes: &mut Nodes) {
        let knowledge = &mut *nodes.knowledge;
        for &term in &self.schema {
            let kinds = [
                knowledge.names.known::<RoleId>(term).is_some(),
                knowledge.names.known::<PropertyId>(term).is_some(),
                self.annotation_properties.contains(&term),
            ];
            if kinds.into_iter().filter(|&is_declared| is_declared).count() > 1 {
                let iri = knowledge.names.text(term).to_owned();
                knowledge.leave_unread("property declared as two kinds", iri);
            }
        }
    }

    /// An undeclared property is one if it has a literal value or range, or is related to one.
    fn find_data_properties(&self, nodes: &mut Nodes, poller: &mut Poller) -> Result<(), Stopped> {
        let mut related = Vec::new();
        for &triple in nodes.triples.all() {
            poller.tick()?;
            match (nodes.triples.word(triple.predicate), triple.object) {
                (None, Object::Literal(_)) if self.is_fact(triple, &nodes.knowledge.names) => {
                    self.make_data_property(triple.predicate, nodes);
                }
                (Some(Word::Range), range) if nodes.is_datatype(range) => {
                    self.make_data_property(triple.subject, nodes);
                }
                (Some(Word::SubPropertyOf | Word::EquivalentProperty), Object::Term(other)) => {
                    related.extend([(triple.subject, other), (other, triple.subject)]);
                }
                _ => {}
            }
        }

        while let Some(&(_, relative)) = related.iter().find(|&&(property, relative)| {
            nodes.is_data_property(property) && self.is_undeclared(relative, nodes)
        }) {
            poller.poll()?;
            self.make_data_property(relative, nodes);
        }
        Ok(())
    }

    /// Unless it is known to be something else.
    fn make_data_property(&self, term: Term, nodes: &mut Nodes) {
        if self.is_undeclared(term, nodes) {
            nodes.knowledge.names.entity::<PropertyId>(term);
        }
    }

    fn is_undeclared(&self, term: Term, nodes: &Nodes) -> bool {
        !is_property(term, &nodes.knowledge.names) && !self.is_annotation_property(term, nodes)
    }
}

/// Whether it is known as an object property or a data property.
fn is_property(term: Term, names: &Names) -> bool {
    names.known::<RoleId>(term).is_some() || names.known::<PropertyId>(term).is_some()
}
