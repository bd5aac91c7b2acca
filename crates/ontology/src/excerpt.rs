//! Copies concepts and statements from one knowledge base to another, in which the ids differ.

use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Entity, Names};
use crate::statement::Statement;

impl KnowledgeBase {
    /// Only `statements`, and only the names in them. So to reason with it costs no more than they do.
    pub fn excerpt(&self, statements: &[Statement]) -> Self {
        let mut excerpt = Self::default();
        let Self { names, axioms, types, links, values, .. } = &mut excerpt;
        let mut copy = Copier { from: &self.names, to: names };
        for &statement in statements {
            match statement {
                Statement::Type(index) => {
                    let (individual, class) = self.types[index];
                    types.push((copy.entity(individual), copy.entity(class)));
                }
                Statement::Link(index) => {
                    let (from, role, to) = self.links[index];
                    links.push((copy.entity(from), copy.entity(role), copy.entity(to)));
                }
                Statement::Value(index) => {
                    let (individual, property, value) = &self.values[index];
                    values.push((copy.entity(*individual), copy.entity(*property), value.clone()));
                }
                Statement::Axiom(index) => axioms.push(copy.axiom(&self.axioms[index])),
            }
        }
        excerpt
    }
}

impl Names {
    /// The same concept as `concept` is among `other`. The IRIs that are new here are added.
    pub fn adopt(&mut self, concept: &Concept, other: &Self) -> Concept {
        Copier { from: other, to: self }.concept(concept)
    }
}

struct Copier<'a> {
    from: &'a Names,
    to: &'a mut Names,
}

impl Copier<'_> {
    fn entity<E: Entity>(&mut self, entity: E) -> E {
        self.to.add(self.from.iri(entity))
    }

    fn role(&mut self, role: &Role) -> Role {
        let forwards = Role::from(self.entity(role.id()));
        if role.is_inverse() { !forwards } else { forwards }
    }

    fn concept(&mut self, concept: &Concept) -> Concept {
        match concept {
            Concept::Top | Concept::Bottom | Concept::Opaque(_) => concept.clone(),
            Concept::Class(class) => Concept::Class(self.entity(*class)),
            Concept::Individual(individual) => Concept::Individual(self.entity(*individual)),
            Concept::Data(property, test) => Concept::Data(self.entity(*property), test.clone()),
            Concept::HasSelf(role) => Concept::HasSelf(self.role(role)),
            Concept::Not(other) => Concept::Not(self.concept(other).into()),
            Concept::And(parts) => Concept::and(self.concepts(parts)),
            Concept::Or(parts) => Concept::or(self.concepts(parts)),
            Concept::Some(role, filler) => Concept::some(self.role(role), self.concept(filler)),
            Concept::Only(role, filler) => Concept::only(self.role(role), self.concept(filler)),
            Concept::AtLeast(count, role, filler) => {
                Concept::AtLeast(*count, self.role(role), self.concept(filler).into())
            }
            Concept::AtMost(count, role, filler) => {
                Concept::AtMost(*count, self.role(role), self.concept(filler).into())
            }
        }
    }

    fn axiom(&mut self, axiom: &Axiom) -> Axiom {
        match axiom {
            Axiom::SubClass(sub, sup) => Axiom::SubClass(self.concept(sub), self.concept(sup)),
            Axiom::Equivalent(all) => Axiom::Equivalent(self.concepts(all)),
            Axiom::Disjoint(all) => Axiom::Disjoint(self.concepts(all)),
            Axiom::SubRole(chain, role) => Axiom::SubRole(self.roles(chain), self.role(role)),
            Axiom::DisjointRoles(all) => Axiom::DisjointRoles(self.roles(all)),
            Axiom::Reflexive(role) => Axiom::Reflexive(self.role(role)),
            Axiom::Irreflexive(role) => Axiom::Irreflexive(self.role(role)),
            Axiom::SubProperty(sub, sup) => {
                Axiom::SubProperty(self.entity(*sub), self.entity(*sup))
            }
            Axiom::Instance(individual, concept) => {
                Axiom::Instance(self.entity(*individual), self.concept(concept))
            }
            Axiom::Same(all) => Axiom::Same(self.entities(all)),
            Axiom::Different(all) => Axiom::Different(self.entities(all)),
        }
    }

    fn entities<E: Entity>(&mut self, all: &[E]) -> Vec<E> {
        all.iter().map(|&entity| self.entity(entity)).collect()
    }

    fn roles(&mut self, all: &[Role]) -> Vec<Role> {
        all.iter().map(|role| self.role(role)).collect()
    }

    fn concepts(&mut self, all: &[Concept]) -> Vec<Concept> {
        all.iter().map(|concept| self.concept(concept)).collect()
    }
}
