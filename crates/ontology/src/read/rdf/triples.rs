//! The triples of all the RDF documents, with their terms as numbers.

use std::sync::Arc;

use oxrdf::{BlankNode, NamedOrBlankNode};
use rustc_hash::FxHashSet;

use super::vocabulary::Word;
use crate::names::{Annotation, Names, Term};
use crate::read::header::Header;
use crate::stop::{Poller, Stopped};
use crate::value::Value;

#[derive(Clone, Copy, Debug)]
pub struct Triple {
    pub subject: Term,
    pub predicate: Term,
    pub object: Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Term(Term),
    /// An index into the literals.
    Literal(u32),
}

#[derive(Default)]
pub struct Triples {
    triples: Vec<Triple>,
    literals: Vec<Value>,
    /// The literals share these.
    datatypes: FxHashSet<Arc<str>>,
    /// By term.
    words: Vec<Option<Word>>,
}

impl Object {
    pub fn term(self) -> Option<Term> {
        match self {
            Self::Term(term) => Some(term),
            Self::Literal(_) => None,
        }
    }
}

impl Triples {
    pub fn all(&self) -> &[Triple] {
        &self.triples
    }

    pub fn literals(&self) -> &[Value] {
        &self.literals
    }

    /// `None` for a term that is the user's own.
    pub fn word(&self, term: Term) -> Option<Word> {
        self.words[term as usize]
    }

    /// Labels and descriptions go straight to `names`. OWL's other annotations are dropped.
    pub fn add(
        &mut self,
        triple: oxrdf::Triple,
        document: usize,
        names: &mut Names,
        header: &mut Header,
    ) {
        let blank = |node: &BlankNode| format!("_:{document}:{}", node.as_str());
        let subject = match &triple.subject {
            NamedOrBlankNode::NamedNode(iri) => self.term(iri.as_str(), names),
            NamedOrBlankNode::BlankNode(node) => self.term(&blank(node), names),
        };
        let predicate = self.term(triple.predicate.as_str(), names);
        let object = match &triple.object {
            oxrdf::Term::NamedNode(iri) => self.term(iri.as_str(), names),
            oxrdf::Term::BlankNode(node) => self.term(&blank(node), names),
            oxrdf::Term::Literal(literal) => {
                return self.add_literal(subject, predicate, literal, names);
            }
        };

        match (self.word(predicate), self.word(object)) {
            (Some(Word::Imports), _) => header.imports.push(names.text(object).into()),
            (Some(Word::VersionIri), _) => header.iris.push(names.text(object).into()),
            (Some(Word::Type), Some(Word::Ontology)) => {
                header.iris.push(names.text(subject).into());
            }
            _ => {}
        }
        self.triples.push(Triple { subject, predicate, object: Object::Term(object) });
    }

    /// Of the triples from `start` on. Several graphs may have the same one.
    pub fn drop_repeats(&mut self, start: usize, poller: &mut Poller) -> Result<(), Stopped> {
        let mut seen = FxHashSet::default();
        for triple in self.triples.split_off(start) {
            poller.tick()?;
            let value = match triple.object {
                Object::Literal(index) => Some(&self.literals[index as usize]),
                Object::Term(_) => None,
            };
            if seen.insert((triple.subject, triple.predicate, triple.object.term(), value)) {
                self.triples.push(triple);
            }
        }
        Ok(())
    }

    fn add_literal(
        &mut self,
        subject: Term,
        predicate: Term,
        literal: &oxrdf::Literal,
        names: &mut Names,
    ) {
        if let Some(annotation) = Annotation::of(names.text(predicate)) {
            names.annotate(subject, annotation, literal.value(), literal.language());
        }
        match self.word(predicate) {
            Some(Word::Label | Word::Other) => {}
            _ => {
                let object = Object::Literal(self.literals.len() as u32);
                let value = self.shared_value(literal);
                self.literals.push(value);
                self.triples.push(Triple { subject, predicate, object });
            }
        }
    }

    fn shared_value(&mut self, literal: &oxrdf::Literal) -> Value {
        let datatype = literal.datatype().as_str();
        let mut value = Value::new(literal.value(), Some(datatype), literal.language());
        if let Some(known) = self.datatypes.get(&value.datatype) {
            value.datatype = known.clone();
        } else {
            self.datatypes.insert(value.datatype.clone());
        }
        value
    }

    fn term(&mut self, text: &str, names: &mut Names) -> Term {
        let term = names.term(text);
        // Documents in other formats add terms too.
        let unseen = self.words.len() as Term..=term;
        self.words.extend(unseen.map(|term| Word::of(names.text(term))));
        term
    }
}
