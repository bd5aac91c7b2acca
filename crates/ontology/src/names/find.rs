//! From what people type to entities.

use std::cell::OnceCell;

use itertools::Itertools;
use querent_settings::unknown_name;
use rustc_hash::FxHashMap;

use super::entity::Entity;
use super::iri::{OBO, local_name, obo_iri, standard_iri};
use super::table::Names;

/// The most namesakes that a message lists, so that it stays readable.
const MAX_LISTED: usize = 5;

/// Finds an entity by its IRI, prefixed name, OBO id, local name or label.
#[derive(Debug)]
pub struct Finder<'a, E> {
    names: &'a Names,
    /// By local name and by label, in lower case.
    index: OnceCell<FxHashMap<String, Vec<E>>>,
}

impl Names {
    /// Looks up entities of one kind.
    pub fn finder<E: Entity>(&self) -> Finder<'_, E> {
        Finder { names: self, index: OnceCell::new() }
    }
}

impl<E: Entity> Finder<'_, E> {
    /// The one entity that `text` can mean, or a message with the nearest name.
    pub fn find(&self, text: &str) -> Result<E, String> {
        match self.matches(text)[..] {
            [entity] => Ok(entity),
            [] => Err(self.unknown(unwrapped(text))),
            ref several => {
                let iris = several.iter().take(MAX_LISTED).map(|&entity| self.names.iri(entity));
                Err(format!("`{text}` could be <{}>; give the full IRI", iris.format("> or <")))
            }
        }
    }

    /// All that `text` can mean. Letter case only matters if it tells entities apart.
    pub fn matches(&self, text: &str) -> Vec<E> {
        let text = unwrapped(text);
        if let Some(entity) = self.names.get(text).or_else(|| self.by_prefixed_name(text)) {
            return vec![entity];
        }

        let text = text.strip_prefix(':').unwrap_or(text);
        let index = self.index.get_or_init(|| self.build_index());
        let Some(alike) = index.get(&text.to_lowercase()) else {
            return self.by_relative_iri(text);
        };
        let alike = preferring(alike.clone(), |entity| self.spellings(entity).contains(text));
        // One's alias does not make another's own name ambiguous.
        let lower = text.to_lowercase();
        preferring(alike, |entity| self.own_names(entity).any(|name| name.to_lowercase() == lower))
    }

    /// With a prefix that was declared, or else as an OBO id.
    fn by_prefixed_name(&self, text: &str) -> Option<E> {
        let (prefix, local) = text.split_once(':')?;
        let in_library = [format!("{OBO}{prefix}_{local}"), obo_iri(prefix, local)];
        let mut iris =
            self.names.expand(text).into_iter().chain(standard_iri(text)).chain(in_library);
        iris.find_map(|iri| self.names.get(&iri))
    }

    /// As any of the documents could have written it, such as `#it`.
    fn by_relative_iri(&self, text: &str) -> Vec<E> {
        let found = self.names.bases.iter().filter_map(|base| self.names.get(&base.resolve(text)));
        found.sorted().dedup().collect()
    }

    fn build_index(&self) -> FxHashMap<String, Vec<E>> {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for entity in self.names.all() {
            for key in self.spellings(entity).map(str::to_lowercase).sorted().dedup() {
                index.entry(key).or_default().push(entity);
            }
        }
        index
    }

    fn spellings(&self, entity: E) -> impl Iterator<Item = &str> {
        self.own_names(entity).chain(self.names.aliases(entity))
    }

    fn own_names(&self, entity: E) -> impl Iterator<Item = &str> {
        [local_name(self.names.iri(entity))].into_iter().chain(self.names.label(entity))
    }

    fn unknown(&self, text: &str) -> String {
        let entities = self.names.all::<E>();
        if !text.contains("://") {
            return unknown_name(E::KIND, text, entities.flat_map(|entity| self.spellings(entity)));
        }
        // Comparing whole IRIs is slow, and it is usually one of the two parts that is wrong.
        let local = local_name(text);
        let iris = entities.map(|entity| self.names.iri(entity));
        let nearest = iris.min_by_key(|iri| strsim::levenshtein(local_name(iri), local));
        unknown_name(E::KIND, text, nearest)
    }
}

/// Those that are better, if any is.
fn preferring<E: Entity>(all: Vec<E>, is_better: impl Fn(E) -> bool) -> Vec<E> {
    let better = all.iter().copied().filter(|&entity| is_better(entity)).collect_vec();
    if better.is_empty() { all } else { better }
}

/// Without quotes or angle brackets around it.
fn unwrapped(text: &str) -> &str {
    let mut text = text.trim();
    for (open, close) in [('"', '"'), ('\'', '\''), ('<', '>')] {
        if let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            text = inner;
        }
    }
    text
}
