//! From what people type to entities.

use std::cell::OnceCell;
use std::marker::PhantomData;

use itertools::Itertools;
use querent_settings::unknown_name;
use rustc_hash::FxHashMap;

use super::{Entity, Names, OBO, local_name};

/// Finds an entity by its IRI, prefixed name, OBO id, local name or label.
#[derive(Debug)]
pub struct Finder<'a, E> {
    pub(super) names: &'a Names,
    /// By local name and by label, in lower case.
    pub(super) index: OnceCell<FxHashMap<String, Vec<E>>>,
    pub(super) kind: PhantomData<E>,
}

impl<E: Entity> Finder<'_, E> {
    /// The one entity that `text` can mean, or a message with the nearest name.
    pub fn find(&self, text: &str) -> Result<E, String> {
        match self.matches(text)[..] {
            [entity] => Ok(entity),
            [] => Err(self.unknown(unwrapped(text))),
            ref several => {
                let iris = several.iter().take(5).map(|&entity| self.names.iri(entity));
                Err(format!("`{text}` could be <{}>; give the full IRI", { iris }.join("> or <")))
            }
        }
    }

    /// All that `text` can mean. Letter case only matters if it tells entities apart.
    pub fn matches(&self, text: &str) -> Vec<E> {
        let (names, text) = (self.names, unwrapped(text));
        let prefixed = || {
            let (prefix, local) = text.split_once(':')?;
            let declared = names.prefixes.get(prefix);
            let declared = declared.and_then(|start| names.get(&format!("{start}{local}")));
            declared.or_else(|| names.get(&format!("{OBO}{prefix}_{local}")))
        };
        if let Some(entity) = names.get(text).or_else(prefixed) {
            return vec![entity];
        }
        let index = self.index.get_or_init(|| {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            for entity in names.all() {
                for key in self.spellings(entity).map(str::to_lowercase).sorted().dedup() {
                    index.entry(key).or_default().push(entity);
                }
            }
            index
        });
        let text = text.strip_prefix(':').unwrap_or(text);
        let alike = index.get(&text.to_lowercase()).cloned().unwrap_or_default();
        let exact = alike.iter().copied().filter(|&entity| self.spellings(entity).contains(text));
        Some(exact.collect_vec()).filter(|exact| !exact.is_empty()).unwrap_or(alike)
    }

    fn spellings(&self, entity: E) -> impl Iterator<Item = &str> {
        let aliases = self.names.aliases.get(&self.names.tables[E::TABLE].terms[entity.index()]);
        let labels = self
            .names
            .label(entity)
            .into_iter()
            .chain(aliases.into_iter().flatten().map(|it| &**it));
        [local_name(self.names.iri(entity))].into_iter().chain(labels)
    }

    fn unknown(&self, text: &str) -> String {
        let Self { names, .. } = self;
        if !text.contains("://") {
            return unknown_name(E::KIND, text, names.all().flat_map(|it| self.spellings(it)));
        }
        // Comparing whole IRIs is slow, and it is usually one of the two parts that is wrong.
        let (local, iris) = (local_name(text), || names.all::<E>().map(|it| names.iri(it)));
        let likeness = |iri: &&str| strsim::levenshtein(local_name(iri), local);
        unknown_name(E::KIND, text, iris().min_by_key(likeness))
    }
}

fn unwrapped(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('<', '>')];
    pairs.into_iter().fold(text.trim(), |text, (open, close)| {
        text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).unwrap_or(text)
    })
}
