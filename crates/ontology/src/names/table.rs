//! Which IRI and which labels each id has.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::base::Base;
use super::entity::Entity;

/// An IRI or a blank node, whatever it stands for.
pub type Term = u32;

/// IRIs, labels and prefixes. One IRI may name entities of several kinds.
#[derive(Clone, Debug, Default)]
pub struct Names {
    terms: IndexSet<Box<str>, FxBuildHasher>,
    /// By kind of entity.
    tables: [Table; 4],
    labels: FxHashMap<Term, Label>,
    /// The labels that are not shown, but may be typed.
    aliases: FxHashMap<Term, Vec<Box<str>>>,
    /// The namespace of each.
    pub(super) prefixes: BTreeMap<String, String>,
    /// That of each document.
    pub(super) bases: Vec<Base>,
}

/// The entities of one kind.
#[derive(Clone, Debug, Default)]
struct Table {
    /// By entity.
    terms: Vec<Term>,
    by_term: Vec<Option<u32>>,
}

#[derive(Clone, Debug)]
struct Label {
    text: Box<str>,
    /// Whether it is in English, or has no language.
    is_preferred: bool,
}

impl Names {
    /// The entity with this IRI, which is added if it is new.
    pub fn add<E: Entity>(&mut self, iri: &str) -> E {
        let term = self.term(iri);
        self.entity(term)
    }

    /// The entity with exactly this IRI. [`Self::finder`] takes what people type.
    pub fn get<E: Entity>(&self, iri: &str) -> Option<E> {
        self.known(self.terms.get_index_of(iri)? as Term)
    }

    /// How many entities of a kind there are.
    pub fn count<E: Entity>(&self) -> usize {
        self.terms_of::<E>().len()
    }

    /// The entities of a kind.
    pub fn all<E: Entity>(&self) -> impl Iterator<Item = E> + use<E> {
        (0..self.count::<E>()).map(E::from)
    }

    /// An entity's IRI. That of a blank individual starts with `_:`.
    pub fn iri<E: Entity>(&self, entity: E) -> &str {
        self.text(self.terms_of::<E>()[entity.index()])
    }

    /// An entity's `rdfs:label`.
    pub fn label<E: Entity>(&self, entity: E) -> Option<&str> {
        self.label_of_term(self.terms_of::<E>()[entity.index()])
    }

    /// Its other labels.
    pub(super) fn aliases<E: Entity>(&self, entity: E) -> impl Iterator<Item = &str> {
        let aliases = self.aliases.get(&self.terms_of::<E>()[entity.index()]);
        aliases.into_iter().flatten().map(|alias| &**alias)
    }

    /// By entity.
    pub(super) fn terms_of<E: Entity>(&self) -> &[Term] {
        &self.tables[E::TABLE].terms
    }

    pub(super) fn label_of_term(&self, term: Term) -> Option<&str> {
        Some(&self.labels.get(&term)?.text)
    }

    /// It is added if it is new.
    pub(crate) fn term(&mut self, text: &str) -> Term {
        if let Some(known) = self.terms.get_index_of(text) {
            return known as Term;
        }
        let (added, _) = self.terms.insert_full(text.into());
        added as Term
    }

    pub(crate) fn text(&self, term: Term) -> &str {
        &self.terms[term as usize]
    }

    /// All the IRIs and labels.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().chain(self.labels.values().map(|label| &label.text)).map(|text| &**text)
    }

    /// The entity of this kind that `term` names, which is added if it is new.
    pub(crate) fn entity<E: Entity>(&mut self, term: Term) -> E {
        let Table { terms, by_term } = &mut self.tables[E::TABLE];
        if by_term.len() <= term as usize {
            by_term.resize(term as usize + 1, None);
        }
        let index = by_term[term as usize].get_or_insert_with(|| {
            terms.push(term);
            terms.len() as u32 - 1
        });
        E::from(*index as usize)
    }

    pub(crate) fn known<E: Entity>(&self, term: Term) -> Option<E> {
        let index = self.tables[E::TABLE].by_term.get(term as usize).copied().flatten()?;
        Some(E::from(index as usize))
    }

    /// The first preferred label is shown, or else the first of all.
    pub(crate) fn set_label(&mut self, term: Term, label: &str, language: Option<&str>) {
        let is_preferred = language.is_none_or(|tag| tag.split('-').next() == Some("en"));
        let label = Label { text: label.trim().into(), is_preferred };
        let alias = match self.labels.get(&term) {
            Some(shown) if shown.is_preferred || !label.is_preferred => Some(label),
            _ => self.labels.insert(term, label),
        };
        if let Some(alias) = alias {
            self.add_alias(term, &alias.text);
        }
    }

    pub(crate) fn add_alias(&mut self, term: Term, alias: &str) {
        self.aliases.entry(term).or_default().push(alias.into());
    }

    pub(crate) fn add_base(&mut self, base: Base) {
        self.bases.push(base);
    }

    /// The IRI of a name whose prefix a document has declared.
    pub(crate) fn expand(&self, name: &str) -> Option<String> {
        let (prefix, local) = name.split_once(':')?;
        Some(format!("{}{local}", self.prefixes.get(prefix)?))
    }

    /// The first document to define a prefix keeps it.
    pub(crate) fn add_prefix(&mut self, prefix: &str, namespace: &str) {
        self.prefixes.entry(prefix.to_owned()).or_insert_with(|| namespace.to_owned());
    }
}
