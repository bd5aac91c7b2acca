//! Instances in plain words. A label may be a noun, a verb or a phrase, so no article or verb is put to it.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use querent_oracle::Instance;
use serde::Serialize;

/// The root's letter comes first. Those that look like digits, or like the root's, are left out.
const LETTERS: &[u8] = b"XABCDEFGHJKLMNPQRSTUVW";
/// It leads from a role to its objects.
pub(super) const ARROW: char = '→';

/// An instance, to be drawn or read out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Picture {
    /// The first is the root, X.
    pub nodes: Vec<Node>,
    /// The links between them.
    pub edges: Vec<Edge>,
    /// All of that, a sentence for each node.
    pub sentences: Vec<String>,
    /// What differs from the instance that was asked about before. It is empty if there is none, or if
    /// too much does.
    pub changes: Vec<String>,
}

/// A thing in a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Node {
    pub letter: String,
    pub classes: Vec<String>,
}

/// A link between the nodes at two positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Edge {
    pub from: usize,
    pub role: String,
    pub to: usize,
}

/// What each IRI of an ontology is shown as.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Glossary {
    pub classes: HashMap<String, String>,
    pub roles: HashMap<String, String>,
}

impl Picture {
    /// An IRI that `glossary` lacks is shown whole.
    pub fn of(instance: &Instance, glossary: &Glossary) -> Self {
        let mut names = IndexSet::from([&instance.root]);
        let mut edges = Vec::new();
        for [iri, from, to] in &instance.roles {
            let (from, _) = names.insert_full(from);
            let (to, _) = names.insert_full(to);
            let role = glossary.roles.get(iri).unwrap_or(iri).clone();
            edges.push(Edge { from, role, to });
        }
        names.extend(instance.classes.iter().map(|[_, node]| node));

        let blank = |index| Node { letter: letter(index), classes: Vec::new() };
        let mut nodes = (0..names.len()).map(blank).collect_vec();
        for [iri, node] in &instance.classes {
            let (index, _) = names.insert_full(node);
            let class = glossary.classes.get(iri).unwrap_or(iri).clone();
            nodes[index].classes.push(class);
        }

        let mut picture = Self { nodes, edges, sentences: Vec::new(), changes: Vec::new() };
        picture.sentences = (0..names.len()).filter_map(|index| picture.sentence(index)).collect();
        if picture.sentences.is_empty() {
            picture.sentences.push("Nothing is known about X.".into());
        }
        picture
    }

    /// What the node `to` is called in a fact about `from`.
    pub(super) fn object(&self, from: usize, to: usize) -> &str {
        if from == to { "itself" } else { &self.nodes[to].letter }
    }

    /// Such as "X: Otter; eats → A, B." `None` if nothing is said of the node at `index`.
    fn sentence(&self, index: usize) -> Option<String> {
        let Node { letter, classes } = &self.nodes[index];
        let mut objects: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for Edge { role, to, .. } in self.edges.iter().filter(|edge| edge.from == index) {
            objects.entry(role).or_default().push(self.object(index, *to));
        }
        let links = objects.iter().map(|(role, all)| format!("{role} {ARROW} {}", all.join(", ")));
        let text = Facts { classes: classes.clone(), links: links.collect() }.text()?;
        Some(format!("{letter}: {text}."))
    }
}

/// Some of what is said of one thing.
#[derive(Default)]
pub(super) struct Facts {
    pub classes: Vec<String>,
    /// Such as "eats → A".
    pub links: Vec<String>,
}

impl Facts {
    /// `None` if there are none.
    pub fn text(&self) -> Option<String> {
        let classes = (!self.classes.is_empty()).then(|| self.classes.join(", "));
        let text = classes.iter().chain(&self.links).join("; ");
        (!text.is_empty()).then_some(text)
    }
}

fn letter(index: usize) -> String {
    let letter = char::from(LETTERS[index % LETTERS.len()]);
    match index / LETTERS.len() {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}
