//! A concept as an ontology of its own, which defines a class.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::literals::quoted;
use crate::concept::Concept;
use crate::names::{Names, RDF, RDFS, STANDARD_PREFIXES, bracketed};
use crate::value::{Space, Test, Value, datatype};

/// A class expression, ready to define a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    expression: String,
    /// Of its entities. OWL 2 DL asks for them.
    declarations: BTreeSet<String>,
    /// Those that OWL 2 lacks. They are kept, as with any other the class would hold of none of the data.
    foreign_datatypes: BTreeSet<String>,
}

impl Definition {
    /// Of `concept`, with full IRIs.
    pub fn of(concept: &Concept, names: &Names) -> Self {
        let mut definition = Self {
            expression: names.functional(concept),
            declarations: BTreeSet::new(),
            foreign_datatypes: BTreeSet::new(),
        };
        for part in concept.walk() {
            match part {
                Concept::Class(class) => definition.declare("Class", names.iri(*class)),
                Concept::Individual(it) => definition.declare("NamedIndividual", names.iri(*it)),
                Concept::Data(property, test) => {
                    definition.declare("DataProperty", names.iri(*property));
                    definition.declare_datatypes(test);
                }
                _ => {}
            }
            if let Some(role) = part.role() {
                definition.declare("ObjectProperty", names.iri(role.id()));
            }
        }
        definition
    }

    /// An ontology that defines the class `iri` as this, with a remark on where that is from.
    pub fn ontology(&self, iri: &str, remark: &str) -> String {
        let mut declarations = self.declarations.clone();
        declarations.insert(declaration("Class", iri));
        let declarations = declarations.iter().join("\n");

        let mut remark = remark.to_owned();
        if !self.foreign_datatypes.is_empty() {
            let names = self.foreign_datatypes.iter().join(" or ");
            remark += &format!(" OWL 2 has no datatype {names}, so a reasoner may refuse this.");
        }
        let remark = quoted(&remark);
        let class = bracketed(iri);
        let expression = &self.expression;
        format!(
            "Ontology(\n\
             {declarations}\n\
             AnnotationAssertion(<{RDFS}comment> {class} {remark})\n\
             EquivalentClasses({class} {expression})\n\
             )\n"
        )
    }

    /// OWL's own names need no declaration.
    fn declare(&mut self, kind: &str, iri: &str) {
        if !STANDARD_PREFIXES.iter().any(|(_, namespace)| iri.starts_with(namespace)) {
            self.declarations.insert(declaration(kind, iri));
        }
    }

    fn declare_datatypes(&mut self, test: &Test) {
        match test {
            Test::Any => {}
            Test::Is(Value { datatype, .. }) | Test::Within(datatype, _) => {
                if !is_in_owl(datatype) {
                    self.declarations.insert(declaration("Datatype", datatype));
                    self.foreign_datatypes.insert(bracketed(datatype));
                }
            }
            Test::And(parts) | Test::Or(parts) => {
                for part in parts {
                    self.declare_datatypes(part);
                }
            }
            Test::Not(other) => self.declare_datatypes(other),
        }
    }
}

fn declaration(kind: &str, iri: &str) -> String {
    format!("Declaration({kind}({}))", bracketed(iri))
}

/// Whether OWL 2 has this datatype of a [`Value`], which may be a language.
fn is_in_owl(kind: &str) -> bool {
    kind.starts_with('@')
        || kind.strip_prefix(RDF) == Some("XMLLiteral")
        || datatype(kind).is_some_and(|(space, _)| space != Space::Date)
}
