//! Concepts as they are reported.

use querent_ontology::{
    Among, Concept, Definition, Graph, Incomplete, Instance, KnowledgeBase, ROOT, ShortNames,
    Sparql,
};
use serde::Serialize;

/// The caveat of a concept that has `not`, `only` or a count.
pub const CLOSED_WORLD: &str = "It reads the data as a closed world: what is not entailed is false. A \
    reasoner may find fewer instances.";

/// A concept or a query, in each notation that can spell it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notations {
    /// For Protégé.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manchester: Option<String>,
    /// As in papers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dl: Option<String>,
    /// OWL's functional syntax, with full IRIs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub functional: Option<String>,
    /// For a store that holds the entailed facts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sparql: Option<String>,
    /// For a store that holds the ontology and its data as they are stated, and has no reasoner.
    pub sparql_raw: String,
    /// The kinds of axiom that `sparql_raw` does not follow, and that bear on its answers.
    pub sparql_raw_gaps: Incomplete,
    /// With full IRIs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<Instance>,
    #[serde(skip)]
    definition: Option<Definition>,
}

impl Notations {
    /// An ontology that defines the class `iri` as this. `None` for a query with a cycle.
    pub fn definition(&self, iri: &str, remark: &str) -> Option<String> {
        self.definition.as_ref().map(|definition| definition.ontology(iri, remark))
    }

    pub(crate) fn of(concept: &Concept, knowledge: &KnowledgeBase, among: Among) -> Self {
        let names = &knowledge.names;
        let short = ShortNames::new(names);
        let tree = Graph::of(concept).map(|graph| graph.from_root(ROOT));
        let Sparql { entailed, raw, gaps } = Sparql::of(concept, knowledge, among);
        Self {
            manchester: Some(short.manchester(concept)),
            dl: Some(short.dl(concept)),
            functional: Some(names.functional(concept)),
            sparql: Some(entailed),
            sparql_raw: raw,
            sparql_raw_gaps: gaps,
            graph: tree.map(|tree| names.spell(&tree)),
            definition: Some(Definition::of(concept, names)),
        }
    }

    /// A query is a class expression too, if it is a tree.
    pub(crate) fn of_query(query: &Graph, knowledge: &KnowledgeBase) -> Self {
        if let Some(tree) = query.tree() {
            return Self::of(&tree.concept(ROOT), knowledge, Among::Individuals);
        }
        let Sparql { entailed, raw, gaps } = Sparql::of_query(query, knowledge);
        Self {
            manchester: None,
            dl: None,
            functional: None,
            sparql: Some(entailed),
            sparql_raw: raw,
            sparql_raw_gaps: gaps,
            graph: Some(knowledge.names.spell(query)),
            definition: None,
        }
    }
}

/// The caveat that goes with a concept, if there is one.
pub fn unused_axioms(incomplete: &Incomplete) -> Option<String> {
    let caveat = format!(
        "This may be incomplete. These axioms were not fully used: {incomplete}. \
         `querent ontology KB --unused` lists them."
    );
    (!incomplete.is_empty()).then_some(caveat)
}
