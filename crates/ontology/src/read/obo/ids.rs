//! Which IRI an OBO id stands for, and what kind of relation.

use std::borrow::Cow;

use querent_settings::Mistake;
use rustc_hash::FxHashMap;

use super::clauses::{Document, Kind, Stanza};
use super::values::{Malformed, unescape, unquoted};
use crate::names::{Names, OBO, is_absolute, obo_iri, standard_iri};

pub struct Ids<'a> {
    /// What comes before a bare id.
    own_space: String,
    /// The namespace of each prefix that is declared.
    spaces: FxHashMap<&'a str, Cow<'a, str>>,
    /// By id.
    relations: FxHashMap<&'a str, Relation>,
}

pub struct Relation {
    iri: String,
    pub is_annotation: bool,
    /// Whether it leads to a class itself, and not to one of its instances.
    pub is_class_level: bool,
    pub is_transitive: bool,
}

impl<'a> Ids<'a> {
    /// The prefixes that the document declares are added to `names`.
    pub fn new(document: &Document<'a>, names: &mut Names) -> Result<Self, Mistake> {
        // The OWL API has this name for an ontology that has none.
        let ontology = document.header.words("ontology").next().unwrap_or("TEMP");
        let library = if is_absolute(ontology) { "" } else { OBO };
        let mut ids = Self {
            own_space: format!("{library}{ontology}#"),
            spaces: FxHashMap::default(),
            relations: FxHashMap::default(),
        };

        for clause in document.header.all("idspace") {
            let (prefix, namespace) = clause.read(|fields| match fields.words[..] {
                [prefix, namespace, ..] => Ok((prefix, unquoted(namespace))),
                _ => Err(Malformed),
            })?;
            names.add_prefix(prefix, &namespace);
            ids.spaces.insert(prefix, namespace);
        }
        for (key, frame) in &document.frames {
            if key.kind == Kind::Typedef {
                ids.declare_relation(key.id, frame);
            }
        }
        Ok(ids)
    }

    pub fn iri(&self, id: &str) -> String {
        if let Some(relation) = self.relations.get(id) {
            return relation.iri.clone();
        }
        let plain = unescape(id);
        if plain.contains("://") || plain.starts_with("urn:") {
            return plain.into_owned();
        }

        let colon = id.match_indices(':').find(|&(colon, _)| !id[..colon].ends_with('\\'));
        let Some((colon, _)) = colon else { return format!("{}{plain}", self.own_space) };
        let prefix = &id[..colon];
        let local = unescape(&id[colon + 1..]);
        match self.spaces.get(prefix) {
            Some(namespace) => format!("{namespace}{local}"),
            None => standard_iri(&plain).unwrap_or_else(|| obo_iri(&unescape(prefix), &local)),
        }
    }

    /// Whether `id` is a relation of which the document says `this`.
    pub fn is(&self, id: &str, this: fn(&Relation) -> bool) -> bool {
        self.relations.get(id).is_some_and(this)
    }

    /// A relation with a bare id, such as `part_of`, has the IRI of its cross-reference.
    fn declare_relation(&mut self, id: &'a str, frame: &Stanza<'a>) {
        let is_standard = |xref: &&str| xref.starts_with("BFO:") || xref.starts_with("RO:");
        let xref = frame.words("xref").find(is_standard).or(frame.words("xref").next());
        let relation = Relation {
            iri: self.iri(xref.filter(|_| !id.contains(':')).unwrap_or(id)),
            is_annotation: frame.is_set("is_metadata_tag"),
            is_class_level: frame.is_set("is_class_level") || frame.is_set("is_class_level_tag"),
            is_transitive: frame.is_set("is_transitive"),
        };
        self.relations.insert(id, relation);
    }
}
