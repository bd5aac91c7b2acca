//! What a concept is tried on: individuals, or the classes themselves.

use serde::{Deserialize, Serialize};

use super::entity::{ClassId, IndividualId};
use super::find::Finder;
use super::short::ShortNames;
use super::table::Names;

/// What the examples are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Among {
    /// An individual belongs if it is an instance.
    #[default]
    Individuals,
    /// A class belongs if all its members do.
    Classes,
}

/// One that may belong to a concept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Thing {
    Individual(IndividualId),
    Class(ClassId),
}

/// A [`Finder`] for things of one kind.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum ThingFinder<'a> {
    Individuals(Finder<'a, IndividualId>),
    Classes(Finder<'a, ClassId>),
}

impl Thing {
    /// That of a blank individual starts with `_:`.
    pub fn iri(self, names: &Names) -> &str {
        match self {
            Self::Individual(individual) => names.iri(individual),
            Self::Class(class) => names.iri(class),
        }
    }

    /// As [`Names::label`] gives it.
    pub fn label(self, names: &Names) -> Option<&str> {
        match self {
            Self::Individual(individual) => names.label(individual),
            Self::Class(class) => names.label(class),
        }
    }

    /// Its definition in words, or else its comment.
    pub fn description(self, names: &Names) -> Option<&str> {
        match self {
            Self::Individual(individual) => names.description(individual),
            Self::Class(class) => names.description(class),
        }
    }

    /// Whether it is deprecated, or obsolete.
    pub fn is_deprecated(self, names: &Names) -> bool {
        match self {
            Self::Individual(individual) => names.is_deprecated(individual),
            Self::Class(class) => names.is_deprecated(class),
        }
    }

    /// As [`ShortNames::of`] gives it.
    pub fn short_name(self, short: &ShortNames) -> String {
        match self {
            Self::Individual(individual) => short.of(individual),
            Self::Class(class) => short.of(class),
        }
    }

    /// If it is one.
    pub fn individual(self) -> Option<IndividualId> {
        match self {
            Self::Individual(individual) => Some(individual),
            Self::Class(_) => None,
        }
    }

    /// If it is one.
    pub fn class(self) -> Option<ClassId> {
        match self {
            Self::Individual(_) => None,
            Self::Class(class) => Some(class),
        }
    }
}

impl Names {
    /// All of one kind.
    pub fn things(&self, among: Among) -> Vec<Thing> {
        match among {
            Among::Individuals => self.all().map(Thing::Individual).collect(),
            Among::Classes => self.all().map(Thing::Class).collect(),
        }
    }

    /// Looks up things of one kind, by what people type.
    pub fn thing_finder(&self, among: Among) -> ThingFinder<'_> {
        match among {
            Among::Individuals => ThingFinder::Individuals(self.finder()),
            Among::Classes => ThingFinder::Classes(self.finder()),
        }
    }
}

impl ThingFinder<'_> {
    /// As [`Finder::find`].
    pub fn find(&self, text: &str) -> Result<Thing, String> {
        match self {
            Self::Individuals(finder) => finder.find(text).map(Thing::Individual),
            Self::Classes(finder) => finder.find(text).map(Thing::Class),
        }
    }

    /// As [`Finder::matches`].
    pub fn matches(&self, text: &str) -> Vec<Thing> {
        match self {
            Self::Individuals(finder) => {
                finder.matches(text).into_iter().map(Thing::Individual).collect()
            }
            Self::Classes(finder) => finder.matches(text).into_iter().map(Thing::Class).collect(),
        }
    }
}
