//! Instances in plain words.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_ontology::{ClassId, Instance, RoleId, ShortNames};
use serde::Serialize;

/// An instance, to be drawn or read out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Picture {
    /// Each with its letter and its classes. The first is the root, X.
    pub nodes: Vec<(String, Vec<String>)>,
    /// From a node, by a role, to a node.
    pub edges: Vec<(usize, String, usize)>,
    /// All of that, a sentence for each node.
    pub sentences: Vec<String>,
}

pub fn picture(instance: &Instance, short: &ShortNames) -> Picture {
    let (mut nodes, names) = (IndexMap::from([(&instance.root, Vec::new())]), short.names());
    let mut node = |name| {
        let entry = nodes.entry(name);
        let index = entry.index();
        entry.or_default();
        index
    };
    let role =
        |iri: &str| names.get::<RoleId>(iri).map_or(iri.into(), |role| verb(&short.of(role)));
    let edges = instance
        .roles
        .iter()
        .map(|[iri, from, to]| (node(from), role(iri), node(to)))
        .collect_vec();
    for [iri, at] in &instance.classes {
        let class =
            names.get::<ClassId>(iri).map_or(iri.clone(), |class| unquoted(&short.of(class)));
        nodes.entry(at).or_default().push(class);
    }
    let nodes = nodes
        .into_values()
        .enumerate()
        .map(|(index, classes)| (letter(index), classes))
        .collect_vec();
    let sentences = nodes.iter().enumerate().filter_map(|(index, (letter, classes))| {
        let is = (!classes.is_empty())
            .then(|| format!("is {}", classes.iter().map(|it| with_article(it)).join(" and ")));
        let has =
            edges.iter().filter(|edge| edge.0 == index).map(|(_, role, to)| match *to == index {
                true => format!("{role} itself"),
                false => format!("{role} {}", nodes[*to].0),
            });
        let facts = is.into_iter().chain(has).join(", and ");
        (!facts.is_empty()).then(|| format!("{letter} {facts}."))
    });
    let mut sentences = sentences.collect_vec();
    sentences.extend(sentences.is_empty().then(|| "Nothing is known about X.".into()));
    Picture { nodes, edges, sentences }
}

fn letter(index: usize) -> String {
    const LETTERS: &[u8] = b"XABCDEFGHJKLMNPQRSTUVW";
    let round = Some(index / LETTERS.len()).filter(|&round| round > 0);
    format!("{}{}", char::from(LETTERS[index % LETTERS.len()]), round.iter().join(""))
}

/// `livesIn` gives "lives in", and `part_of` gives "is part of".
fn verb(role: &str) -> String {
    let role = unquoted(role);
    let letters = role.chars().zip([' '].into_iter().chain(role.chars())).map(
        |(letter, before)| match letter {
            '_' => " ".into(),
            _ if letter.is_uppercase() && before.is_lowercase() => {
                format!(" {}", letter.to_lowercase())
            }
            _ => letter.to_string(),
        },
    );
    let words: String = letters.collect();
    let first = words.split(' ').next().unwrap_or_default();
    let needs_is = !first.ends_with('s')
        && [" of", " by", " in", " to", " with"].iter().any(|it| words.ends_with(it));
    if needs_is { format!("is {words}") } else { words }
}

fn with_article(class: &str) -> String {
    format!(
        "{} {class}",
        if class.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) { "an" } else { "a" }
    )
}

fn unquoted(name: &str) -> String {
    let inner = name.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inner.map_or(name.to_owned(), |inner| inner.replace("\\'", "'").replace("\\\\", "\\"))
}
