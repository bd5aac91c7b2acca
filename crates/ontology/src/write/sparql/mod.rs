//! Concepts and conjunctive queries as SPARQL 1.1.
//!
//! `patterns` has the shape of a query, `steps` the triples that it looks for, and `filters` its
//! tests on values. For raw data the steps follow the `hierarchies`, and `gaps` counts the other
//! axioms that bear on the answers.

mod filters;
mod gaps;
mod hierarchies;
mod patterns;
mod steps;
mod text;

use self::hierarchies::Hierarchies;
use self::patterns::Patterns;
use self::steps::Steps;
use super::instance::variable;
use crate::concept::Concept;
use crate::graph::Graph;
use crate::knowledge::{Incomplete, KnowledgeBase};
use crate::names::Among;

/// One query, for two kinds of store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sparql {
    /// For a store that holds the entailed facts.
    pub entailed: String,
    /// For a store that holds the ontology and the data as they are stated. It opens with a comment
    /// on its `gaps`.
    pub raw: String,
    /// The kinds of axiom that `raw` does not follow, and that bear on its answers.
    pub gaps: Incomplete,
}

impl Sparql {
    /// Selects the members of `concept`, in the closed world.
    pub fn of(concept: &Concept, knowledge: &KnowledgeBase, among: Among) -> Self {
        Self::both(concept, knowledge, among, |steps| Patterns::new(steps).members(concept))
    }

    /// Selects the individuals that are answers to `query`.
    pub fn of_query(query: &Graph, knowledge: &KnowledgeBase) -> Self {
        let classes = query.all_classes().map(|(_, class)| Concept::Class(class));
        let edges = query.all_edges().flat_map(|(_, role, _)| [role, !role]);
        let symbols = classes.chain(edges.map(|role| Concept::some(role, Concept::Top)));

        Self::both(&Concept::and(symbols), knowledge, Among::Individuals, |mut steps| {
            let name = |node| format!("?{}", variable(node));
            let mut lines = Vec::new();
            for node in query.nodes() {
                for &class in query.classes(node) {
                    lines.extend(steps.class(&name(node), class));
                }
                for &(role, to) in query.edges(node) {
                    lines.extend(steps.link(&name(node), role, &name(to)));
                }
            }
            if lines.is_empty() { steps.everything(text::ANSWER) } else { lines }
        })
    }

    fn both(
        concept: &Concept,
        knowledge: &KnowledgeBase,
        among: Among,
        body: impl Fn(Steps) -> text::Lines,
    ) -> Self {
        let stated = Hierarchies::of(knowledge);
        let gaps = gaps::of(concept, knowledge, &stated, among);
        let entailed = text::query(body(Steps::new(knowledge, None, among)));
        let raw = text::query(body(Steps::new(knowledge, Some(&stated), among)));
        Self { entailed, raw: comment(&gaps, among) + &raw, gaps }
    }
}

fn comment(gaps: &Incomplete, among: Among) -> String {
    let mut lines =
        String::from("# For a store with the ontology and its data, and no reasoner.\n");
    if !gaps.is_empty() {
        lines += &format!("# Its answers may differ, since it does not follow these: {gaps}.\n");
    }
    if among == Among::Classes {
        lines += "# It does not leave out the classes that can have no members.\n";
    }
    lines
}
