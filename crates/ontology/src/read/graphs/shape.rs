//! The parts of an OBO Graphs document that we use. Other keys only annotate.

use serde::{Deserialize, Deserializer};

use crate::names::{OBO, is_absolute, obo_iri, standard_iri};

#[derive(Deserialize)]
pub struct Document {
    pub graphs: Vec<Graph>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a graph")]
pub struct Graph {
    pub id: Option<String>,
    #[serde(deserialize_with = "nullable")]
    pub meta: Meta,
    #[serde(deserialize_with = "nullable")]
    pub nodes: Vec<Node>,
    #[serde(deserialize_with = "nullable")]
    pub edges: Vec<Edge>,
    #[serde(deserialize_with = "nullable")]
    pub equivalent_nodes_sets: Vec<Equivalence>,
    #[serde(deserialize_with = "nullable")]
    pub logical_definition_axioms: Vec<Definition>,
    #[serde(deserialize_with = "nullable")]
    pub domain_range_axioms: Vec<DomainAndRange>,
    #[serde(deserialize_with = "nullable")]
    pub property_chain_axioms: Vec<Chain>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a node")]
pub struct Node {
    pub id: Id,
    pub lbl: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<Kind>,
    pub property_type: Option<PropertyKind>,
    #[serde(default, deserialize_with = "nullable")]
    pub meta: Meta,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Kind {
    Class,
    Individual,
    Property,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum PropertyKind {
    Annotation,
    Object,
    Data,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object with annotations")]
pub struct Meta {
    pub definition: Option<PropertyValue>,
    #[serde(deserialize_with = "nullable")]
    pub comments: Vec<String>,
    #[serde(deserialize_with = "nullable")]
    pub basic_property_values: Vec<PropertyValue>,
    pub deprecated: Option<bool>,
    pub version: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `val`")]
pub struct PropertyValue {
    pub pred: Option<Id>,
    pub val: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an edge")]
pub struct Edge {
    #[serde(alias = "subj")]
    pub sub: Id,
    pub pred: Id,
    pub obj: Id,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `nodeIds`")]
pub struct Equivalence {
    pub node_ids: Vec<Id>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a logical definition")]
pub struct Definition {
    pub defined_class_id: Id,
    #[serde(default, deserialize_with = "nullable")]
    pub genus_ids: Vec<Id>,
    /// Older writers leave `null` for a part that the format cannot say.
    #[serde(default, deserialize_with = "nullable")]
    pub restrictions: Vec<Option<Restriction>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a restriction")]
pub struct Restriction {
    pub property_id: Id,
    pub filler_id: Id,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `predicateId`")]
pub struct DomainAndRange {
    pub predicate_id: Id,
    #[serde(default, deserialize_with = "nullable")]
    pub domain_class_ids: Vec<Id>,
    #[serde(default, deserialize_with = "nullable")]
    pub range_class_ids: Vec<Id>,
    #[serde(default, deserialize_with = "nullable")]
    pub all_values_from_edges: Vec<Edge>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a property chain")]
pub struct Chain {
    pub predicate_id: Id,
    pub chain_predicate_ids: Vec<Id>,
}

/// An IRI. It may have been written as an OBO id, or as one of the format's own words.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Id(pub String);

impl From<String> for Id {
    fn from(id: String) -> Self {
        let name = match &*id {
            "is_a" | "subClassOf" => "rdfs:subClassOf",
            "subPropertyOf" => "rdfs:subPropertyOf",
            "inverseOf" => "owl:inverseOf",
            "type" | "instance_of" => "rdf:type",
            _ if is_absolute(&id) && (id.contains("://") || id.starts_with("urn:")) => {
                return Self(id);
            }
            other => other,
        };
        Self(match name.split_once(':') {
            Some((prefix, local)) => standard_iri(name).unwrap_or_else(|| obo_iri(prefix, local)),
            // As in an OBO file that does not name its ontology.
            None => format!("{OBO}TEMP#{name}"),
        })
    }
}

/// Some writers put `null` for what is empty.
fn nullable<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}
