//! RDF: collects triples, and maps them to axioms after "OWL 2 Mapping to RDF Graphs".
//!
//! Unlike that mapping, it needs no declarations: a property that has none is known by its use.

mod axioms;
mod expressions;
mod vocabulary;

use std::io::Read;
use std::sync::Arc;

use oxrdf::{BlankNode, NamedOrBlankNode, Triple};
use oxrdfxml::RdfXmlParser;
use oxttl::TurtleParser;
use querent_settings::Mistake;
use rustc_hash::FxHashSet;

use super::Header;
use super::xml::Checked;
use crate::names::Term;
use crate::{KnowledgeBase, Names, Value};
use vocabulary::Word;

/// What relative IRIs are resolved against in a file that names no base.
const BASE: &str = "file:///";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Object {
    Term(Term),
    /// An index into the literals.
    Literal(u32),
}

#[derive(Default)]
pub struct Triples {
    triples: Vec<(Term, Term, Object)>,
    literals: Vec<Value>,
    datatypes: FxHashSet<Arc<str>>,
    /// By term.
    words: Vec<Option<Word>>,
}

impl Triples {
    pub fn read_xml(
        &mut self,
        text: &Checked,
        file: usize,
        names: &mut Names,
    ) -> Result<Header, Mistake> {
        let parser = RdfXmlParser::new().lenient().with_base_iri(BASE).expect("it is an IRI");
        let mut parser = parser.for_reader(text.prolog.as_bytes().chain(text.body.as_bytes()));
        let (mut header, mut is_first) = (Header::default(), true);
        while let Some(triple) = parser.next() {
            let place = parser.buffer_position() as usize;
            let triple = triple.map_err(|error| Mistake::new(place, error.to_string()))?;
            if std::mem::take(&mut is_first) {
                parser.prefixes().for_each(|(prefix, iri)| names.add_prefix(prefix, iri));
            }
            self.add(triple, file, names, &mut header);
        }
        Ok(header)
    }

    pub fn read_turtle(
        &mut self,
        text: &str,
        file: usize,
        names: &mut Names,
    ) -> Result<Header, Mistake> {
        let parser = TurtleParser::new().lenient().with_base_iri(BASE).expect("it is an IRI");
        let (mut parser, mut header) = (parser.for_slice(text), Header::default());
        for triple in &mut parser {
            let triple = triple.map_err(|error| {
                Mistake::new(error.location().start.offset as usize, error.message())
            })?;
            self.add(triple, file, names, &mut header);
        }
        parser.prefixes().for_each(|(prefix, iri)| names.add_prefix(prefix, iri));
        Ok(header)
    }

    pub fn translate(self, knowledge: &mut KnowledgeBase) {
        axioms::translate(&self, knowledge);
    }

    fn add(&mut self, triple: Triple, file: usize, names: &mut Names, header: &mut Header) {
        let blank = |node: &BlankNode| format!("_:{file}:{}", node.as_str());
        let subject = match &triple.subject {
            NamedOrBlankNode::NamedNode(iri) => self.term(iri.as_str(), names),
            NamedOrBlankNode::BlankNode(node) => self.term(&blank(node), names),
        };
        let predicate = self.term(triple.predicate.as_str(), names);
        let object = match &triple.object {
            oxrdf::Term::NamedNode(iri) => self.term(iri.as_str(), names),
            oxrdf::Term::BlankNode(node) => self.term(&blank(node), names),
            oxrdf::Term::Literal(literal) => {
                match self.word(predicate) {
                    Some(Word::Label) => {
                        names.set_label(subject, literal.value(), literal.language())
                    }
                    Some(Word::Other) => {}
                    _ => self.add_literal(subject, predicate, literal),
                }
                return;
            }
        };
        match (self.word(predicate), self.word(object)) {
            (Some(Word::Imports), _) => header.imports.push(names.text(object).into()),
            (Some(Word::VersionIri), _) => header.iris.push(names.text(object).into()),
            (Some(Word::Type), Some(Word::Ontology)) => {
                header.iris.push(names.text(subject).into())
            }
            _ => {}
        }
        self.triples.push((subject, predicate, Object::Term(object)));
    }

    fn add_literal(&mut self, subject: Term, predicate: Term, literal: &oxrdf::Literal) {
        let datatype = Value::datatype_of(Some(literal.datatype().as_str()), literal.language());
        let datatype = self.datatypes.get(&*datatype).cloned().unwrap_or_else(|| {
            let datatype = Arc::<str>::from(datatype);
            self.datatypes.insert(datatype.clone());
            datatype
        });
        self.triples.push((subject, predicate, Object::Literal(self.literals.len() as u32)));
        self.literals.push(Value { text: literal.value().into(), datatype });
    }

    fn term(&mut self, text: &str, names: &mut Names) -> Term {
        let term = names.term(text);
        // Files in other formats add terms too.
        let unseen = self.words.len() as Term..=term;
        self.words.extend(unseen.map(|term| Word::of(names.text(term))));
        term
    }

    fn word(&self, term: Term) -> Option<Word> {
        self.words[term as usize]
    }
}
