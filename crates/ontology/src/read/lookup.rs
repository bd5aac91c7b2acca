//! What the names in a typed class expression stand for.

use std::cell::OnceCell;

use querent_settings::{Mistake, unknown_name};

use crate::concept::{Concept, NESTING, Role};
use crate::names::{
    ClassId, Entity, Finder, IndividualId, Names, OWL, PropertyId, RDF, RoleId, XSD, standard_iri,
};
use crate::value::{Facet, Test, Value, known_datatypes};

/// The datatypes of XML Schema whose values we only compare by their text.
const OTHER_DATATYPES: [&str; 9] = [
    "time",
    "duration",
    "dayTimeDuration",
    "yearMonthDuration",
    "gYear",
    "gYearMonth",
    "gMonth",
    "gMonthDay",
    "gDay",
];

/// Looks up names, and keeps the first that is wrong, since a grammar can only say what it expected.
pub struct Lookup<'a> {
    names: &'a Names,
    classes: Finder<'a, ClassId>,
    roles: Finder<'a, RoleId>,
    properties: Finder<'a, PropertyId>,
    individuals: Finder<'a, IndividualId>,
    pub mistake: OnceCell<Mistake>,
    /// Where operators, brackets aside, first nest past the limit.
    pub too_deep: OnceCell<usize>,
}

/// As it was typed, but without quotes or angle brackets.
pub struct Name {
    pub offset: usize,
    pub text: String,
}

impl<'a> Lookup<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self {
            names,
            classes: names.finder(),
            roles: names.finder(),
            properties: names.finder(),
            individuals: names.finder(),
            mistake: OnceCell::new(),
            too_deep: OnceCell::new(),
        }
    }

    pub fn class(&self, name: &Name) -> Concept {
        let iri = self.expanded(name);
        let is_free = || self.classes.matches(&name.text).is_empty();
        match (iri.strip_prefix(OWL), &*name.text) {
            (Some("Thing"), _) => Concept::Top,
            (Some("Nothing"), _) => Concept::Bottom,
            (_, "Thing") if is_free() => Concept::Top,
            (_, "Nothing") if is_free() => Concept::Bottom,
            _ => Concept::Class(self.find(&self.classes, name)),
        }
    }

    pub fn role(&self, name: &Name) -> Role {
        if self.is_data(name) {
            let cause = "this is a data property, which takes `value 3` or `some decimal[> 3]`";
            self.refuse(name.offset, cause);
        }
        self.find(&self.roles, name).into()
    }

    pub fn data_property(&self, name: &Name) -> Option<PropertyId> {
        self.is_data(name).then(|| self.find(&self.properties, name))
    }

    pub fn individual(&self, name: &Name) -> Concept {
        Concept::Individual(self.find(&self.individuals, name))
    }

    pub fn test(&self, kind: &Name, bounds: Vec<(Facet, Value)>) -> Test {
        let iri = self.datatype(kind);
        if bounds.is_empty() {
            return Test::of_datatype(&iri);
        }
        if let Some((facet, bound)) = bounds.iter().find(|(facet, bound)| !facet.suits(&iri, bound))
        {
            let cause = format!("`{} {}` is no bound for this datatype", facet.sign(), bound.text);
            self.refuse(kind.offset, cause);
        }
        Test::Within(iri.into(), bounds)
    }

    /// Its IRI. Those of the standards need no prefix.
    pub fn datatype(&self, name: &Name) -> String {
        let iri = match &*name.text {
            "Literal" => standard_iri("rdfs:Literal").unwrap_or_default(),
            local @ ("real" | "rational") => format!("{OWL}{local}"),
            local @ ("PlainLiteral" | "langString") => format!("{RDF}{local}"),
            local if !local.contains(':') => format!("{XSD}{local}"),
            _ => self.expanded(name),
        };
        let known = || known_datatypes().chain(OTHER_DATATYPES);
        if let Some(local) = iri.strip_prefix(XSD)
            && !known().any(|datatype| datatype == local)
        {
            self.refuse(name.offset, unknown_name("datatype", local, known()));
        }
        iri
    }

    /// Once one place has been too deep, none is shallow, which ends the parsing.
    pub fn is_shallow(&self, depth: usize, offset: usize) -> bool {
        if depth > NESTING {
            self.too_deep.get_or_init(|| offset);
        }
        self.too_deep.get().is_none()
    }

    pub fn refuse(&self, offset: usize, cause: impl Into<String>) {
        self.mistake.get_or_init(|| Mistake::new(offset, cause.into()));
    }

    /// For a name that is wrong it gives any entity, so that parsing can go on.
    fn find<E: Entity>(&self, finder: &Finder<E>, name: &Name) -> E {
        finder.find(&name.text).unwrap_or_else(|cause| {
            self.refuse(name.offset, cause);
            E::from(0)
        })
    }

    fn expanded(&self, name: &Name) -> String {
        let iri = standard_iri(&name.text).or_else(|| self.names.expand(&name.text));
        iri.unwrap_or_else(|| name.text.clone())
    }

    fn is_data(&self, name: &Name) -> bool {
        self.roles.matches(&name.text).is_empty() && !self.properties.matches(&name.text).is_empty()
    }
}
