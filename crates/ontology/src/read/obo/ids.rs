//! Which IRI an OBO id stands for.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clauses::Stanza;
use crate::names::{OBO, OWL, XSD};

pub struct Ids<'a> {
    /// Its name, which bare ids are relative to.
    pub ontology: &'a str,
    /// The namespace of each prefix that is declared.
    spaces: FxHashMap<&'a str, &'a str>,
    /// By id.
    relations: FxHashMap<&'a str, Relation>,
}

struct Relation {
    iri: String,
    is_annotation: bool,
}

impl<'a> Ids<'a> {
    pub fn new(header: &Stanza<'a>, stanzas: &[Stanza<'a>]) -> Self {
        let declared = header.all("idspace").filter_map(|clause| clause.words().next_tuple());
        let mut ids = Self {
            ontology: header.word("ontology").unwrap_or("TEMP"),
            spaces: [("owl", OWL), ("xsd", XSD)].into_iter().chain(declared).collect(),
            relations: FxHashMap::default(),
        };
        for stanza in stanzas.iter().filter(|stanza| stanza.kind == "Typedef") {
            ids.declare_relation(stanza);
        }
        ids
    }

    pub fn iri(&self, id: &str) -> String {
        if let Some(relation) = self.relations.get(id) {
            return relation.iri.clone();
        }
        match id.split_once(':') {
            Some(("http" | "https" | "urn", _)) => id.to_owned(),
            Some((prefix, local)) => match self.spaces.get(prefix) {
                Some(namespace) => format!("{namespace}{local}"),
                None if local.contains('_') => format!("{OBO}{prefix}#_{local}"),
                None => format!("{OBO}{prefix}_{local}"),
            },
            None => format!("{OBO}{}#{id}", self.ontology),
        }
    }

    /// Whether it is a relation that only annotates.
    pub fn is_annotation(&self, id: &str) -> bool {
        self.relations.get(id).is_some_and(|relation| relation.is_annotation)
    }

    /// A relation with a bare id, such as `part_of`, has the IRI of its cross-reference.
    fn declare_relation(&mut self, stanza: &Stanza<'a>) {
        let Some(id) = stanza.word("id") else { return };
        let is_standard = |xref: &&str| xref.starts_with("BFO:") || xref.starts_with("RO:");
        let xref = stanza.words("xref").find(is_standard).or(stanza.words("xref").next());
        let iri = match xref {
            Some(xref) if !id.contains(':') => self.iri(xref),
            _ => self.iri(id),
        };
        let is_annotation = stanza.word("is_metadata_tag") == Some("true");
        self.relations.insert(id, Relation { iri, is_annotation });
    }
}
