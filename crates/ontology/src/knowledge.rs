//! A knowledge base as it was read: axioms and facts, in one form for all formats.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use crate::concept::{Concept, Role};
use crate::names::{ClassId, IndividualId, Names, OWL, PropertyId, RoleId};
use crate::value::Value;

/// An ontology and its data.
#[derive(Clone, Debug, Default)]
pub struct KnowledgeBase {
    /// What the ids stand for.
    pub names: Names,
    /// All that is not one of the plain facts below.
    pub axioms: Vec<Axiom>,
    /// Which individuals are said to be in which classes.
    pub types: Vec<(IndividualId, ClassId)>,
    /// Object property assertions.
    pub links: Vec<(IndividualId, RoleId, IndividualId)>,
    /// Data property assertions.
    pub values: Vec<(IndividualId, PropertyId, Value)>,
    /// What has no place above.
    pub unread: Incomplete,
    /// Those of them that can be shown, each with its kind.
    pub unread_texts: Vec<(&'static str, String)>,
    /// The files that it was read from: those given, their imports, and the catalogs that led to these.
    pub files: Vec<PathBuf>,
}

/// An axiom. Domains, ranges, inverses and transitivity are written as inclusions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axiom {
    /// The first is below the second.
    SubClass(Concept, Concept),
    /// All have the same instances.
    Equivalent(Vec<Concept>),
    /// No two share an instance.
    Disjoint(Vec<Concept>),
    /// The chain, of one or more roles, is below the role.
    SubRole(Vec<Role>, Role),
    /// No two link the same pair.
    DisjointRoles(Vec<Role>),
    /// It links everything to itself.
    Reflexive(Role),
    /// It links nothing to itself.
    Irreflexive(Role),
    /// The first data property is below the second.
    SubProperty(PropertyId, PropertyId),
    /// The individual is an instance.
    Instance(IndividualId, Concept),
    /// All are one individual.
    Same(Vec<IndividualId>),
    /// No two are one individual.
    Different(Vec<IndividualId>),
}

/// The kinds of axiom that were not fully used, with their counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Incomplete(pub BTreeMap<&'static str, usize>);

impl KnowledgeBase {
    /// Adds an axiom. One that is a plain fact is stored as such.
    pub fn add(&mut self, axiom: Axiom) {
        match axiom {
            Axiom::Instance(individual, Concept::Class(class)) => {
                self.types.push((individual, class));
            }
            Axiom::Instance(_, Concept::Top) | Axiom::SubClass(_, Concept::Top) => {}
            Axiom::SubRole(_, role) if self.is_built_in(role, "topObjectProperty") => {}
            axiom => self.axioms.push(axiom),
        }
    }

    /// Counts an axiom for which there is no place, and keeps a `text` to show for it.
    pub(crate) fn leave_unread(&mut self, kind: &'static str, text: String) {
        self.unread.note(kind);
        self.unread_texts.push((kind, text));
    }

    /// Whether `role` is `owl:{name}`.
    pub(crate) fn is_built_in(&self, role: Role, name: &str) -> bool {
        self.names.iri(role.id()).strip_prefix(OWL) == Some(name)
    }

    /// The class with this IRI, which may be `owl:Thing` or `owl:Nothing`.
    pub(crate) fn class(&mut self, iri: &str) -> Concept {
        match iri.strip_prefix(OWL) {
            Some("Thing") => Concept::Top,
            Some("Nothing") => Concept::Bottom,
            _ => Concept::Class(self.names.add(iri)),
        }
    }

    pub(crate) fn add_link(&mut self, from: IndividualId, role: Role, to: IndividualId) {
        let (from, role, to) = role.forwards(from, to);
        self.links.push((from, role.id(), to));
    }

    pub(crate) fn add_equivalent_roles(&mut self, roles: &[Role]) {
        for (&role, &next) in roles.iter().circular_tuple_windows() {
            self.add(Axiom::SubRole(vec![role], next));
        }
    }

    pub(crate) fn add_disjoint_union(&mut self, class: Concept, parts: Vec<Concept>) {
        self.add(Axiom::Equivalent(vec![class, Concept::or(parts.clone())]));
        self.add(Axiom::Disjoint(parts));
    }
}

impl Axiom {
    /// Whatever has a `role` is a `class`.
    pub fn domain(role: Role, class: Concept) -> Self {
        Self::SubClass(Concept::some(role, Concept::Top), class)
    }

    /// Whatever `role` leads to is a `class`.
    pub fn range(role: Role, class: Concept) -> Self {
        Self::domain(!role, class)
    }

    /// `role` is transitive.
    pub fn transitive(role: Role) -> Self {
        Self::SubRole(vec![role, role], role)
    }

    /// `role` always runs both ways.
    pub fn symmetric(role: Role) -> Self {
        Self::SubRole(vec![role], !role)
    }

    /// `role` never runs both ways.
    pub fn asymmetric(role: Role) -> Self {
        Self::DisjointRoles(vec![role, !role])
    }

    /// The role that it says is transitive.
    pub fn transitive_role(&self) -> Option<Role> {
        let Self::SubRole(chain, role) = self else { return None };
        (*chain == [*role, *role]).then_some(*role)
    }

    /// The individuals in it, at any depth.
    pub fn individuals(&self) -> Vec<IndividualId> {
        let mut found = match self {
            Self::Same(all) | Self::Different(all) => all.clone(),
            Self::Instance(individual, _) => vec![*individual],
            _ => Vec::new(),
        };
        found.extend(self.concepts().into_iter().flat_map(Concept::individuals));
        found
    }

    /// The class expressions in it.
    pub fn concepts(&self) -> Vec<&Concept> {
        match self {
            Self::SubClass(sub, sup) => vec![sub, sup],
            Self::Equivalent(concepts) | Self::Disjoint(concepts) => concepts.iter().collect(),
            Self::Instance(_, concept) => vec![concept],
            _ => Vec::new(),
        }
    }

    /// The roles in it, at any depth.
    pub fn roles(&self) -> Vec<Role> {
        match self {
            Self::SubRole(chain, role) => chain.iter().chain([role]).copied().collect(),
            Self::DisjointRoles(roles) => roles.clone(),
            Self::Reflexive(role) | Self::Irreflexive(role) => vec![*role],
            _ => {
                let parts = self.concepts().into_iter().flat_map(Concept::walk);
                parts.filter_map(Concept::role).collect()
            }
        }
    }
}

impl Incomplete {
    /// Counts one more axiom of a kind.
    pub fn note(&mut self, kind: &'static str) {
        *self.0.entry(kind).or_default() += 1;
    }

    /// Whether every axiom was fully used.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Incomplete {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kinds = self.0.iter().map(|(kind, count)| format!("{kind} ({count})"));
        write!(out, "{}", kinds.format(", "))
    }
}
