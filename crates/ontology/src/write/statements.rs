//! Axioms and facts for people to read, a line each, with the keywords of Manchester syntax.

use itertools::Itertools;

use super::literals::literal;
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{IndividualId, ShortNames};
use crate::statement::Statement;
use crate::value::Test;

impl ShortNames<'_> {
    /// Such as `pip Type Penguin`, or `Penguin SubClassOf eats some Fish`.
    pub fn statement(&self, statement: Statement, knowledge: &KnowledgeBase) -> String {
        match statement {
            Statement::Type(index) => {
                let (individual, class) = knowledge.types[index];
                format!("{} Type {}", self.of(individual), self.of(class))
            }
            Statement::Link(index) => {
                let (from, role, to) = knowledge.links[index];
                format!("{} {} {}", self.of(from), self.of(role), self.of(to))
            }
            Statement::Value(index) => {
                let (individual, property, value) = &knowledge.values[index];
                format!("{} {} {}", self.of(*individual), self.of(*property), literal(value))
            }
            Statement::Axiom(index) => self.axiom(&knowledge.axioms[index]),
        }
    }

    fn axiom(&self, axiom: &Axiom) -> String {
        let concepts = |all: &[Concept]| all.iter().map(|it| self.manchester(it)).collect_vec();
        let roles = |all: &[Role]| all.iter().map(|&it| self.role(it)).collect_vec();
        let individuals = |all: &[IndividualId]| all.iter().map(|&it| self.of(it)).collect_vec();
        match axiom {
            _ if let Some(role) = axiom.transitive_role() => {
                format!("Transitive: {}", self.role(role))
            }
            Axiom::SubClass(sub, sup) => format!("{} {}", self.premise(sub), self.manchester(sup)),
            Axiom::Equivalent(all) => related(concepts(all), "EquivalentTo", "EquivalentClasses"),
            Axiom::Disjoint(all) => related(concepts(all), "DisjointWith", "DisjointClasses"),
            Axiom::SubRole(chain, role) if *chain == [!*role] => {
                format!("Symmetric: {}", self.of(role.id()))
            }
            Axiom::SubRole(chain, role) => {
                format!("{} SubPropertyOf {}", roles(chain).join(" o "), self.role(*role))
            }
            Axiom::DisjointRoles(all) => related(roles(all), "DisjointWith", "DisjointProperties"),
            Axiom::Reflexive(role) => format!("Reflexive: {}", self.role(*role)),
            Axiom::Irreflexive(role) => format!("Irreflexive: {}", self.role(*role)),
            Axiom::SubProperty(sub, sup) => {
                format!("{} SubPropertyOf {}", self.of(*sub), self.of(*sup))
            }
            Axiom::Instance(individual, concept) => {
                format!("{} Type {}", self.of(*individual), self.manchester(concept))
            }
            Axiom::Same(all) => related(individuals(all), "SameAs", "SameIndividual"),
            Axiom::Different(all) => {
                related(individuals(all), "DifferentFrom", "DifferentIndividuals")
            }
        }
    }

    /// The left of an inclusion, with its keyword.
    fn premise(&self, sub: &Concept) -> String {
        match sub {
            Concept::Some(role, filler) if **filler == Concept::Top => {
                let keyword = if role.is_inverse() { "Range" } else { "Domain" };
                format!("{} {keyword}", self.of(role.id()))
            }
            Concept::Data(property, Test::Any) => format!("{} Domain", self.of(*property)),
            _ => format!("{} SubClassOf", self.manchester(sub)),
        }
    }
}

/// Two have a keyword between them, and any other number one in front.
fn related(members: Vec<String>, between: &str, in_front: &str) -> String {
    match &members[..] {
        [one, other] => format!("{one} {between} {other}"),
        _ => format!("{in_front}: {}", members.join(", ")),
    }
}
