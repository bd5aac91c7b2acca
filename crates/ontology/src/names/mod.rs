//! The IRIs of a knowledge base, as small numbers.

mod find;
mod short;

use std::collections::BTreeMap;
use std::marker::PhantomData;

pub use find::Finder;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
pub use short::ShortNames;
pub(crate) use short::bracketed;

pub(crate) const OWL: &str = "http://www.w3.org/2002/07/owl#";
pub(crate) const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
pub(crate) const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
/// The namespace of the datatypes of XML Schema.
pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
pub(crate) const OBO: &str = "http://purl.obolibrary.org/obo/";

/// A kind of thing that has an IRI. The ids of each kind count from 0.
pub trait Entity: Copy + Ord + From<usize> {
    /// What messages call it.
    const KIND: &'static str;
    #[doc(hidden)]
    const TABLE: usize;

    /// Its number.
    fn index(self) -> usize;
}

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident = $table:literal, $kind:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl Entity for $name {
            const KIND: &'static str = $kind;
            const TABLE: usize = $table;

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

entities! {
    /// A named class other than `owl:Thing` and `owl:Nothing`.
    ClassId = 0, "class";
    /// An object property.
    RoleId = 1, "object property";
    /// A data property.
    PropertyId = 2, "data property";
    /// An individual, named or blank.
    IndividualId = 3, "individual";
}

/// An IRI or a blank node, whatever it stands for.
pub(crate) type Term = u32;

/// IRIs, labels and prefixes. One IRI may name entities of several kinds.
#[derive(Clone, Debug, Default)]
pub struct Names {
    terms: IndexSet<Box<str>, FxBuildHasher>,
    tables: [Table; 4],
    /// With whether it is in English or has no language, which is preferred.
    labels: FxHashMap<Term, (Box<str>, bool)>,
    /// The labels that are not shown, but may be typed.
    aliases: FxHashMap<Term, Vec<Box<str>>>,
    prefixes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
struct Table {
    terms: Vec<Term>,
    by_term: Vec<Option<u32>>,
}

impl Names {
    /// The entity with this IRI, which is added if it is new.
    pub fn add<E: Entity>(&mut self, iri: &str) -> E {
        let term = self.term(iri);
        self.entity(term)
    }

    /// The entity with exactly this IRI. [`Finder`] takes what people type.
    pub fn get<E: Entity>(&self, iri: &str) -> Option<E> {
        self.known(self.terms.get_index_of(iri)? as Term)
    }

    /// How many entities of a kind there are.
    pub fn count<E: Entity>(&self) -> usize {
        self.tables[E::TABLE].terms.len()
    }

    /// The entities of a kind.
    pub fn all<E: Entity>(&self) -> impl Iterator<Item = E> + use<E> {
        (0..self.count::<E>()).map(E::from)
    }

    /// An entity's IRI. That of a blank individual starts with `_:`.
    pub fn iri<E: Entity>(&self, entity: E) -> &str {
        self.text(self.tables[E::TABLE].terms[entity.index()])
    }

    /// An entity's `rdfs:label`.
    pub fn label<E: Entity>(&self, entity: E) -> Option<&str> {
        self.labels.get(&self.tables[E::TABLE].terms[entity.index()]).map(|(label, _)| &**label)
    }

    /// Looks up entities of one kind.
    pub fn finder<E: Entity>(&self) -> Finder<'_, E> {
        Finder { names: self, index: Default::default(), kind: PhantomData }
    }

    pub(crate) fn term(&mut self, text: &str) -> Term {
        let known = self.terms.get_index_of(text);
        known.unwrap_or_else(|| self.terms.insert_full(text.into()).0) as Term
    }

    pub(crate) fn text(&self, term: Term) -> &str {
        &self.terms[term as usize]
    }

    /// All the IRIs and labels.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().chain(self.labels.values().map(|(label, _)| label)).map(|text| &**text)
    }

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

    pub(crate) fn set_label(&mut self, term: Term, label: &str, language: Option<&str>) {
        let is_preferred = language.is_none_or(|tag| tag.split('-').next() == Some("en"));
        let is_better =
            self.labels.get(&term).is_none_or(|&(_, was_preferred)| is_preferred && !was_preferred);
        let label = (label.trim().into(), is_preferred);
        if let Some((alias, _)) =
            if is_better { self.labels.insert(term, label) } else { Some(label) }
        {
            self.aliases.entry(term).or_default().push(alias);
        }
    }

    /// The first file to define a prefix keeps it.
    pub(crate) fn add_prefix(&mut self, prefix: &str, namespace: &str) {
        self.prefixes.entry(prefix.to_owned()).or_insert_with(|| namespace.to_owned());
    }
}

/// What follows the last `#`, `/` or `:`.
pub(crate) fn local_name(iri: &str) -> &str {
    let start = iri.rfind(['#', '/']).or(iri.rfind(':')).map_or(0, |at| at + 1);
    &iri[start..]
}
