//! The triples that stand for a class, a link or a value: in a store with the entailed facts or with
//! the raw data, and among individuals or classes.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::filters::Filter;
use super::hierarchies::{Hierarchies, MAX_STEPS, Owned};
use super::text::{Lines, NOTHING, either, group, union};
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Among, ClassId, Entity, IndividualId, PropertyId, RoleId, bracketed};
use crate::value::Test;

/// From a restriction to what it calls for.
const FILLER: &str = "(owl:someValuesFrom|owl:hasValue)";
/// From a list to its members.
const MEMBERS: &str = "rdf:rest*/rdf:first";
/// The namespaces of RDF, RDFS, OWL and the datatypes, as a regular expression.
const BUILT_IN: &str = "^http://www.w3.org/(1999/02/22-rdf|2000/01/rdf|2002/07/owl|2001/XMLSchema)";

pub struct Steps<'a> {
    pub among: Among,
    knowledge: &'a KnowledgeBase,
    /// Those to follow. With the entailed facts there is no need.
    stated: Option<&'a Hierarchies<'a>>,
    /// From a class to itself and to all above it.
    upwards: String,
    /// Whether the store has each fact under several names of one individual.
    has_synonyms: bool,
    variables: usize,
}

impl<'a> Steps<'a> {
    pub fn new(
        knowledge: &'a KnowledgeBase,
        stated: Option<&'a Hierarchies<'a>>,
        among: Among,
    ) -> Self {
        let is_same = |axiom: &Axiom| matches!(axiom, Axiom::Same(_));
        let has_synonyms = stated.is_none() && knowledge.axioms.iter().any(is_same);
        let upwards = if stated.is_some() { upwards(knowledge) } else { "rdfs:subClassOf?".into() };
        Self { among, knowledge, stated, upwards, has_synonyms, variables: 0 }
    }

    /// A variable that is not in use.
    pub fn fresh(&mut self, stem: &str) -> String {
        self.variables += 1;
        format!("?{stem}{}", self.variables)
    }

    pub fn class(&self, variable: &str, class: ClassId) -> Lines {
        let Self { upwards, .. } = self;
        let iri = self.iri(class);
        match (self.among, self.stated) {
            (Among::Classes, _) => vec![format!("{variable} {upwards} {iri} .")],
            (Among::Individuals, None) => vec![format!("{variable} a {iri} .")],
            (Among::Individuals, Some(stated)) => {
                let mut branches = vec![vec![format!("{variable} a/{upwards} {iri} .")]];
                let owned = stated.with_domain_in(&stated.classes_below([class]));
                if !owned.is_empty() {
                    branches.push(self.owners(variable, owned));
                }
                union(branches)
            }
        }
    }

    pub fn individual(&self, variable: &str, individual: IndividualId) -> Lines {
        let iri = self.iri(individual);
        vec![if self.is_blank(individual) {
            NOTHING.into()
        } else if self.has_synonyms {
            format!("{variable} owl:sameAs? {iri} .")
        } else {
            format!("VALUES {variable} {{ {iri} }}")
        }]
    }

    /// Among classes it is one restriction, even if `role` is transitive.
    pub fn link(&mut self, from: &str, role: Role, to: &str) -> Lines {
        if self.among == Among::Classes {
            return self.restriction(from, &self.restricted(role), FILLER, to);
        }
        let mut lines = vec![format!("{from} {} {to} .", self.path(role))];

        // One IRI may have individuals and literals for values.
        let names = &self.knowledge.names;
        let has_literals = |role: Role| names.get::<PropertyId>(names.iri(role.id())).is_some();
        if self.roles_below(role).into_iter().any(has_literals) {
            lines.push(format!("FILTER(!isLiteral({from}) && !isLiteral({to}))"));
        }
        lines
    }

    pub fn value(&mut self, variable: &str, property: PropertyId, test: &Test) -> Lines {
        let value = self.fresh("value");
        let below = self.stated.map_or(vec![property], |stated| stated.properties_below(property));
        let iris = below.into_iter().map(|property| self.iri(property)).collect_vec();
        let mut lines = match self.among {
            Among::Individuals => vec![format!("{variable} {} {value} .", either(iris))],
            Among::Classes => self.restriction(variable, &iris, "owl:hasValue", &value),
        };
        lines.push(format!("FILTER({})", Filter::new(&value, self.knowledge).of(test)));
        lines
    }

    /// Keeps one name of each individual, so that they can be counted.
    pub fn without_synonyms(&mut self, variable: &str) -> Option<String> {
        self.has_synonyms.then(|| {
            let other = self.fresh("same");
            let is_earlier = format!("FILTER(STR({other}) < STR({variable}))");
            format!("FILTER NOT EXISTS {{ {variable} owl:sameAs {other} . {is_earlier} }}")
        })
    }

    /// Binds `from` to the classes that have `role` to one that `fillers` binds `to` to.
    ///
    /// No path can ask for the property of each restriction that it passes. So a transitive role takes
    /// a subquery for each step, which adds to what the one before has found.
    pub fn classes_leading_to(
        &mut self,
        from: &str,
        role: Role,
        to: &str,
        fillers: Lines,
    ) -> Lines {
        let distinct = |variable: &str, body| {
            group(&format!("{{ SELECT DISTINCT {variable} WHERE {{"), body, "} }")
        };
        let transitive = self.stated.filter(|stated| stated.is_transitive(role));
        let steps = transitive.map_or(1, |stated| stated.longest_walk(role).clamp(1, MAX_STEPS));
        let mut found = (1..steps).map(|_| self.fresh("x")).collect_vec();
        found.push(from.into());

        let mut lines = distinct(&found[0], [fillers, self.link(&found[0], role, to)].concat());
        for (earlier, later) in found.iter().tuple_windows() {
            let step = self.fresh("restriction");
            let is_on_role = self.on_property(&step, &self.restricted(role));
            lines.extend([
                format!("{step} owl:someValuesFrom? {earlier} ."),
                format!("FILTER({step} = {earlier} || EXISTS {{ {is_on_role} }})"),
                format!("{later} {} {step} .", self.upwards),
            ]);
            lines = distinct(later, lines);
        }
        lines
    }

    /// Binds `variable` to all that `role` leads to, and maybe to more.
    pub fn targets(&self, role: Role, variable: &str) -> Lines {
        match self.among {
            Among::Classes => vec![format!("[] {FILLER} {variable} .")],
            Among::Individuals => {
                self.owners(variable, self.roles_below(!role).into_iter().map(Owned::Role))
            }
        }
    }

    /// Binds `variable` to each individual, or to each class. Neither has to be declared.
    pub fn everything(&mut self, variable: &str) -> Lines {
        let is_own = |term: &str| format!("!REGEX(STR({term}), \"{BUILT_IN}\")");
        if self.among == Among::Classes {
            let both_ways = "rdfs:subClassOf|owl:equivalentClass|owl:disjointWith";
            let targets = "a|rdfs:domain|rdfs:range|owl:someValuesFrom|owl:allValuesFrom";
            let lists = "owl:intersectionOf|owl:unionOf";
            let mut lines = union(vec![
                vec![format!("{variable} a owl:Class .")],
                vec![format!("{variable} a rdfs:Class .")],
                vec![format!("{variable} {both_ways} [] .")],
                vec![format!("[] {both_ways}|{targets}|({lists})/{MEMBERS} {variable} .")],
            ]);
            lines.push(format!("FILTER({})", is_own(variable)));
            return lines;
        }

        let class = self.fresh("class");
        let is_general = format!("{class} IN (owl:Thing, owl:NamedIndividual)");
        let mut branches = vec![vec![
            format!("{variable} a {class} ."),
            format!("FILTER(isBlank({class}) || {is_general} || {})", is_own(&class)),
        ]];
        let KnowledgeBase { links, values, .. } = self.knowledge;
        let roles: BTreeSet<RoleId> = links.iter().map(|&(_, role, _)| role).dedup().collect();
        let properties: BTreeSet<_> = values.iter().map(|&(_, it, _)| it).dedup().collect();
        let roles = roles.into_iter().map(Role::from).flat_map(|role| [role, !role]);
        let owned = roles.map(Owned::Role).chain(properties.into_iter().map(Owned::Value));
        if !links.is_empty() || !values.is_empty() {
            branches.push(self.owners(variable, owned));
        }
        let listed = self.only_in_axioms().map(|individual| self.iri(individual)).join(" ");
        if !listed.is_empty() {
            branches.push(vec![format!("VALUES {variable} {{ {listed} }}")]);
        }
        let mut lines = union(branches);
        lines.push(format!("FILTER(!isLiteral({variable}))"));
        lines
    }

    /// The named individuals that axioms mention, and no plain fact does.
    fn only_in_axioms(&self) -> impl Iterator<Item = IndividualId> {
        let KnowledgeBase { axioms, types, links, values, .. } = self.knowledge;
        let mut found: BTreeSet<_> = axioms.iter().flat_map(Axiom::individuals).collect();
        let typed = types.iter().map(|&(individual, _)| individual);
        let linked = links.iter().flat_map(|&(from, _, to)| [from, to]);
        for individual in typed.chain(linked).chain(values.iter().map(|&(it, ..)| it)) {
            found.remove(&individual);
        }
        found.into_iter().filter(|&individual| !self.is_blank(individual))
    }

    /// Binds `variable` to whatever has one of `owned`.
    fn owners(&self, variable: &str, owned: impl IntoIterator<Item = Owned>) -> Lines {
        let paths = owned.into_iter().map(|owned| match owned {
            Owned::Role(role) => self.predicate(role),
            Owned::Value(property) => self.iri(property),
        });
        vec![format!(
            "{{ SELECT DISTINCT {variable} WHERE {{ {variable} {} [] }} }}",
            either(paths)
        )]
    }

    /// The class `from` is below a restriction on one of `properties`, whose `filler` is `to`.
    fn restriction(&mut self, from: &str, properties: &[String], filler: &str, to: &str) -> Lines {
        let restriction = self.fresh("restriction");
        vec![
            format!("{restriction} {filler} {to} ."),
            self.on_property(&restriction, properties),
            format!("{from} {} {restriction} .", self.upwards),
        ]
    }

    fn on_property(&mut self, restriction: &str, properties: &[String]) -> String {
        if let [only] = properties {
            return format!("{restriction} owl:onProperty {only} .");
        }
        let property = self.fresh("property");
        let listed = properties.join(", ");
        format!("{restriction} owl:onProperty {property} . FILTER({property} IN ({listed}))")
    }

    /// The properties on which a restriction is one on `role`.
    fn restricted(&self, role: Role) -> Vec<String> {
        let forwards = self.roles_below(role).into_iter().filter(|it| !it.is_inverse());
        forwards.map(|it| self.iri(it.id())).collect()
    }

    /// Between individuals.
    fn path(&self, role: Role) -> String {
        let transitive = self.stated.map_or(Vec::new(), |stated| stated.transitive_below(role));
        let mut single = self.roles_below(role);
        let mut paths = Vec::new();
        for repeated in transitive {
            let below = self.roles_below(repeated);
            single.retain(|it| !below.contains(it));
            paths.push(format!("({})+", below.iter().map(|&it| self.predicate(it)).format("|")));
        }
        either(single.into_iter().map(|it| self.predicate(it)).chain(paths))
    }

    fn roles_below(&self, role: Role) -> Vec<Role> {
        self.stated.map_or(vec![role], |stated| stated.roles_below(role))
    }

    fn predicate(&self, role: Role) -> String {
        format!("{}{}", if role.is_inverse() { "^" } else { "" }, self.iri(role.id()))
    }

    fn is_blank(&self, individual: IndividualId) -> bool {
        self.knowledge.names.iri(individual).starts_with("_:")
    }

    fn iri<E: Entity>(&self, entity: E) -> String {
        bracketed(self.knowledge.names.iri(entity))
    }
}

/// With only those ways up that the knowledge base has.
fn upwards(knowledge: &KnowledgeBase) -> String {
    let mut has_equivalence = false;
    let mut has_intersection = false;
    let mut has_union = false;
    for axiom in &knowledge.axioms {
        has_equivalence |= matches!(axiom, Axiom::Equivalent(_));
        for part in axiom.concepts().into_iter().flat_map(Concept::walk) {
            has_intersection |= matches!(part, Concept::And(_));
            has_union |= matches!(part, Concept::Or(_));
        }
    }
    let ways = [
        (true, "rdfs:subClassOf".to_owned()),
        (has_equivalence, "owl:equivalentClass".to_owned()),
        (has_equivalence, "^owl:equivalentClass".to_owned()),
        (has_intersection, format!("(owl:intersectionOf/{MEMBERS})")),
        (has_union, format!("^((owl:unionOf|owl:disjointUnionOf)/{MEMBERS})")),
    ];
    either(ways.into_iter().filter_map(|(is_used, way)| is_used.then_some(way))) + "*"
}
