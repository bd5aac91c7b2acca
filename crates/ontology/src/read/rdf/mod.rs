//! RDF: collects triples, and maps them to axioms after "OWL 2 Mapping to RDF Graphs".
//!
//! Unlike that mapping, it needs no declarations: a property that has none is known by its use.

mod axioms;
mod expressions;
mod vocabulary;

use std::io::Read;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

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

/// How many triples pass between the threads at once.
const BATCH: usize = 512;

type Prefixes = Vec<(String, String)>;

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
        self.read(file, names, |emit| {
            let bytes = text.prolog.as_bytes().chain(text.body.as_bytes());
            let (mut parser, mut prefixes) =
                (RdfXmlParser::new().lenient().for_reader(bytes), None);
            while let Some(triple) = parser.next() {
                let place = parser.buffer_position() as usize;
                emit(triple.map_err(|error| Mistake::new(place, error.to_string()))?);
                // They go out of scope with the root element.
                prefixes.get_or_insert_with(|| owned(parser.prefixes()));
            }
            Ok(prefixes.unwrap_or_default())
        })
    }

    pub fn read_turtle(
        &mut self,
        text: &str,
        file: usize,
        names: &mut Names,
    ) -> Result<Header, Mistake> {
        self.read(file, names, |emit| {
            let mut parser = TurtleParser::new().lenient().for_slice(text);
            for triple in &mut parser {
                emit(triple.map_err(|it| {
                    Mistake::new(it.location().start.offset as usize, it.message())
                })?);
            }
            Ok(owned(parser.prefixes()))
        })
    }

    /// Runs `parse` on a second thread, and takes in its triples meanwhile.
    fn read(
        &mut self,
        file: usize,
        names: &mut Names,
        parse: impl FnOnce(&mut dyn FnMut(Triple)) -> Result<Prefixes, Mistake> + Send,
    ) -> Result<Header, Mistake> {
        let ((sender, batches), mut header) = (sync_channel(8), Header::default());
        let parsed = std::thread::scope(|scope| {
            let parser = scope.spawn(move || {
                let mut batch = Vec::new();
                let parsed = parse(&mut |triple| {
                    batch.push(triple);
                    if batch.len() == BATCH {
                        sender.send(std::mem::replace(&mut batch, Vec::with_capacity(BATCH))).ok();
                    }
                });
                sender.send(batch).ok();
                parsed
            });
            batches
                .into_iter()
                .flatten()
                .for_each(|triple| self.add(triple, file, names, &mut header));
            parser.join().unwrap_or_else(|_| Err(Mistake::new(0, "the parser failed")))
        });
        parsed?.iter().for_each(|(prefix, iri)| names.add_prefix(prefix, iri));
        Ok(header)
    }

    pub fn literals(&self) -> &[Value] {
        &self.literals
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

fn owned<'a>(prefixes: impl Iterator<Item = (&'a str, &'a str)>) -> Prefixes {
    prefixes.map(|(prefix, iri)| (prefix.to_owned(), iri.to_owned())).collect()
}
