//! Statements in Turtle, each once.

use indexmap::IndexSet;
use oxrdf::vocab::{rdf, rdfs, xsd};
use oxrdf::{Literal, NamedNodeRef};
use querent_sheets::Datatype;

use crate::lexicon::Kind;

const OWL: &str = "http://www.w3.org/2002/07/owl#";

/// What is said of an entity in words.
#[derive(Clone, Copy)]
pub enum Wording {
    Label,
    /// It is shown if there is no label.
    Name,
    Description,
}

#[derive(Default)]
pub struct Turtle(IndexSet<String>);

impl Turtle {
    pub fn declare(&mut self, iri: &str, kind: Kind) {
        let class = match kind {
            Kind::Individual => "NamedIndividual",
            Kind::Class => "Class",
            Kind::Relation => "ObjectProperty",
            Kind::Value => "DatatypeProperty",
        };
        self.instance(iri, &format!("{OWL}{class}"));
    }

    pub fn word(&mut self, iri: &str, wording: Wording, text: &str) {
        let property = match wording {
            Wording::Label => rdfs::LABEL.as_str(),
            Wording::Name => "http://www.w3.org/2004/02/skos/core#prefLabel",
            Wording::Description => rdfs::COMMENT.as_str(),
        };
        self.add(iri, property, &Literal::new_simple_literal(text).to_string());
    }

    pub fn instance(&mut self, individual: &str, class: &str) {
        self.link(individual, rdf::TYPE.as_str(), class);
    }

    pub fn link(&mut self, from: &str, relation: &str, to: &str) {
        self.add(from, relation, &bracketed(to));
    }

    /// `individual` is a `relation some class`.
    pub fn some(&mut self, individual: &str, relation: &str, class: &str) {
        let (relation, class) = (bracketed(relation), bracketed(class));
        let restriction =
            format!("[ <{OWL}onProperty> {relation} ; <{OWL}someValuesFrom> {class} ]");
        self.add(individual, rdf::TYPE.as_str(), &restriction);
    }

    pub fn value(&mut self, individual: &str, property: &str, text: &str, datatype: NamedNodeRef) {
        self.add(individual, property, &Literal::new_typed_literal(text, datatype).to_string());
    }

    pub fn text(self) -> String {
        self.0.into_iter().collect()
    }

    fn add(&mut self, subject: &str, predicate: &str, object: &str) {
        self.0.insert(format!("{} {} {object} .\n", bracketed(subject), bracketed(predicate)));
    }
}

/// The one in XML Schema for a column.
pub fn datatype(datatype: Datatype, values: &[(usize, String)]) -> NamedNodeRef<'static> {
    match datatype {
        Datatype::Number if values.iter().any(|(_, text)| text.contains('.')) => xsd::DECIMAL,
        Datatype::Number => xsd::INTEGER,
        Datatype::Date => xsd::DATE,
        Datatype::Truth => xsd::BOOLEAN,
        Datatype::Text => xsd::STRING,
    }
}

/// An ontology may have IRIs with any signs, and they have to come back the same.
fn bracketed(iri: &str) -> String {
    format!("<{}>", iri.replace('\\', "\\u005C").replace('>', "\\u003E"))
}
