//! Instances in plain words.

use std::collections::HashMap;

use indexmap::IndexSet;
use itertools::Itertools;
use querent_oracle::Instance;
use serde::Serialize;

/// The root's letter comes first. Those that look like digits, or like the root's, are left out.
const LETTERS: &[u8] = b"XABCDEFGHJKLMNPQRSTUVW";
/// A role that ends in one of these and starts with no verb is read with "is".
const PREPOSITIONS: [&str; 5] = [" of", " by", " in", " to", " with"];

/// An instance, to be drawn or read out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Picture {
    /// The first is the root, X.
    pub nodes: Vec<Node>,
    /// The links between them.
    pub edges: Vec<Edge>,
    /// All of that, a sentence for each node.
    pub sentences: Vec<String>,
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
    /// As a verb.
    pub role: String,
    pub to: usize,
}

/// The short name for each IRI of an ontology, as Manchester syntax spells it.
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
            let role = glossary.roles.get(iri).map_or(iri.clone(), |name| verb(name));
            edges.push(Edge { from, role, to });
        }
        names.extend(instance.classes.iter().map(|[_, node]| node));

        let blank = |index| Node { letter: letter(index), classes: Vec::new() };
        let mut nodes = (0..names.len()).map(blank).collect_vec();
        for [iri, node] in &instance.classes {
            let (index, _) = names.insert_full(node);
            let class = glossary.classes.get(iri).map_or(iri.clone(), |name| unquoted(name));
            nodes[index].classes.push(class);
        }

        let mut sentences =
            (0..nodes.len()).filter_map(|index| sentence(index, &nodes, &edges)).collect_vec();
        if sentences.is_empty() {
            sentences.push("Nothing is known about X.".into());
        }
        Self { nodes, edges, sentences }
    }
}

/// `None` if nothing is said of the node at `index`.
fn sentence(index: usize, nodes: &[Node], edges: &[Edge]) -> Option<String> {
    let Node { letter, classes } = &nodes[index];
    let mut facts = Vec::new();
    if !classes.is_empty() {
        facts.push(format!("is {}", classes.iter().map(|it| with_article(it)).join(" and ")));
    }
    for Edge { role, to, .. } in edges.iter().filter(|edge| edge.from == index) {
        let object = if *to == index { "itself" } else { &nodes[*to].letter };
        facts.push(format!("{role} {object}"));
    }
    (!facts.is_empty()).then(|| format!("{letter} {}.", facts.join(", and ")))
}

fn letter(index: usize) -> String {
    let letter = char::from(LETTERS[index % LETTERS.len()]);
    match index / LETTERS.len() {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

/// `livesIn` gives "lives in". A label that has spaces is left as it is.
pub(super) fn spaced(name: &str) -> String {
    if name.contains(' ') {
        return name.to_owned();
    }
    let mut words = String::new();
    let mut before = ' ';
    for letter in name.chars() {
        if letter == '_' {
            words.push(' ');
        } else if letter.is_uppercase() && before.is_lowercase() {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
        before = letter;
    }
    words
}

/// `livesIn` gives "lives in", and `part_of` gives "is part of".
fn verb(role: &str) -> String {
    let words = spaced(&unquoted(role));
    let starts_with_verb = words.split(' ').next().is_some_and(|first| first.ends_with('s'));
    if !starts_with_verb && PREPOSITIONS.iter().any(|it| words.ends_with(it)) {
        return format!("is {words}");
    }
    words
}

fn with_article(class: &str) -> String {
    let article =
        if class.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) { "an" } else { "a" };
    format!("{article} {class}")
}

fn unquoted(name: &str) -> String {
    match name.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inner) => inner.replace("\\'", "'").replace("\\\\", "\\"),
        None => name.to_owned(),
    }
}
