//! Which IRI and which labels and description each id has.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::annotation::{Annotation, is_english};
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
    labels: FxHashMap<Term, Ranked>,
    /// The labels that are not shown, but may be typed.
    aliases: FxHashMap<Term, Vec<Box<str>>>,
    descriptions: FxHashMap<Term, Ranked>,
    deprecated: FxHashSet<Term>,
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

/// Of several texts, the first with the highest rank is shown.
#[derive(Clone, Debug)]
struct Ranked {
    text: Box<str>,
    /// Two merits, of which the first counts more.
    rank: (bool, bool),
}

impl Names {
    /// The entity with this IRI, which is added if it is new.
    pub fn add<E: Entity>(&mut self, iri: &str) -> E {
        let term = self.term(iri);
        self.entity(term)
    }

    /// The entity with exactly this IRI. [`Self::finder`] takes what people type.
    pub fn get<E: Entity>(&self, iri: &str) -> Option<E> {
        self.known(self.known_term(iri)?)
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

    /// An entity's `rdfs:label`, or else its `skos:prefLabel`. English is preferred.
    pub fn label<E: Entity>(&self, entity: E) -> Option<&str> {
        self.label_of_term(self.terms_of::<E>()[entity.index()])
    }

    /// An entity's definition in words, or else its comment. English is preferred.
    pub fn description<E: Entity>(&self, entity: E) -> Option<&str> {
        Some(&self.descriptions.get(&self.terms_of::<E>()[entity.index()])?.text)
    }

    /// Whether it is `owl:deprecated`, which OBO calls obsolete.
    pub fn is_deprecated<E: Entity>(&self, entity: E) -> bool {
        self.deprecated.contains(&self.terms_of::<E>()[entity.index()])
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

    /// The term with this text, if there is one.
    pub(crate) fn known_term(&self, text: &str) -> Option<Term> {
        Some(self.terms.get_index_of(text)? as Term)
    }

    pub(crate) fn known<E: Entity>(&self, term: Term) -> Option<E> {
        let index = self.tables[E::TABLE].by_term.get(term as usize).copied().flatten()?;
        Some(E::from(index as usize))
    }

    pub(crate) fn annotate(
        &mut self,
        term: Term,
        annotation: Annotation,
        text: &str,
        language: Option<&str>,
    ) {
        let text = text.trim();
        match annotation {
            Annotation::Label | Annotation::PreferredLabel => {
                self.add_label(term, text, (is_english(language), annotation == Annotation::Label));
            }
            Annotation::Alias => self.add_alias(term, text),
            Annotation::Definition | Annotation::Comment => {
                let rank = (annotation == Annotation::Definition, is_english(language));
                let is_better = self.descriptions.get(&term).is_none_or(|kept| kept.rank < rank);
                if is_better && !text.is_empty() {
                    self.descriptions.insert(term, Ranked { text: text.into(), rank });
                }
            }
            Annotation::Deprecated => {
                if text == "1" || text.eq_ignore_ascii_case("true") {
                    self.deprecated.insert(term);
                }
            }
        }
    }

    /// The labels that are not shown become aliases.
    fn add_label(&mut self, term: Term, text: &str, rank: (bool, bool)) {
        let label = Ranked { text: text.into(), rank };
        let alias = match self.labels.get(&term) {
            Some(shown) if shown.rank >= rank => Some(label),
            _ => self.labels.insert(term, label),
        };
        if let Some(alias) = alias {
            self.add_alias(term, &alias.text);
        }
    }

    pub(crate) fn add_alias(&mut self, term: Term, alias: &str) {
        self.aliases.entry(term).or_default().push(alias.into());
    }

    /// How many have been read.
    pub(crate) fn documents(&self) -> usize {
        self.bases.len()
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
