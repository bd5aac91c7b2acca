//! The axioms and facts that each stanza states.

use itertools::Itertools;
use querent_settings::Mistake;

use super::clauses::{Clause, Malformed, Stanza};
use super::ids::Ids;
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Entity, IndividualId, RoleId};
use crate::value::Value;

pub struct Translation<'a> {
    pub knowledge: &'a mut KnowledgeBase,
    pub ids: &'a Ids<'a>,
}

impl Translation<'_> {
    pub fn stanza(&mut self, stanza: &Stanza) -> Result<(), Mistake> {
        let wrong = |cause| Err(Mistake::new(stanza.offset, cause));
        let Some(id) = stanza.word("id") else { return wrong("this stanza has no `id`") };
        let translate = match stanza.kind {
            "Term" => Self::about_term,
            "Typedef" if self.ids.is_annotation(id) => return Ok(()),
            "Typedef" => Self::about_relation,
            "Instance" => Self::about_instance,
            _ => return wrong("expected [Term], [Typedef] or [Instance]"),
        };

        for clause in &stanza.clauses {
            if clause.tag == "name" {
                let term = self.knowledge.names.term(&self.ids.iri(id));
                self.knowledge.names.set_label(term, &clause.text(), None);
            } else if let Err(Malformed) = translate(self, id, clause) {
                let cause = format!("this `{}` is malformed", clause.tag);
                return Err(Mistake::new(clause.offset, cause));
            }
        }

        if stanza.kind == "Term" {
            self.define(id, stanza.all("intersection_of"), Concept::and);
            self.define(id, stanza.all("union_of"), Concept::or);
        }
        Ok(())
    }

    /// A definition has a clause for each of its parts.
    fn define<'c>(
        &mut self,
        id: &str,
        clauses: impl Iterator<Item = &'c Clause<'c>>,
        join: fn(Vec<Concept>) -> Concept,
    ) {
        let parts = clauses.filter_map(|clause| self.expression(clause).ok()).collect_vec();
        if !parts.is_empty() {
            let class = self.class(id);
            self.knowledge.add(Axiom::Equivalent(vec![class, join(parts)]));
        }
    }

    fn about_term(&mut self, id: &str, clause: &Clause) -> Result<(), Malformed> {
        let relate: fn(Concept, Concept) -> Axiom = match clause.tag {
            "relationship" if self.ids.is_annotation(clause.word(0)?) => return Ok(()),
            "relationship" if clause.word(1).is_err() => return Err(Malformed),
            "relationship" | "is_a" => Axiom::SubClass,
            "equivalent_to" => |class, other| Axiom::Equivalent(vec![class, other]),
            "disjoint_from" => |class, other| Axiom::Disjoint(vec![class, other]),
            // By themselves, these only declare their names.
            "id" | "intersection_of" | "union_of" => return self.expression(clause).map(drop),
            _ => return Ok(()),
        };

        let mut class = self.class(id);
        if let Some(role) = clause.qualifier("gci_relation")
            && let Some(filler) = clause.qualifier("gci_filler")
        {
            class = Concept::and([class, Concept::some(self.role(role), self.class(filler))]);
        }
        let other = self.expression(clause)?;
        self.knowledge.add(relate(class, other));
        Ok(())
    }

    fn about_relation(&mut self, id: &str, clause: &Clause) -> Result<(), Malformed> {
        let role = self.role(id);
        let is_true = clause.words().next() == Some("true");
        let axiom = match clause.tag {
            "is_transitive" if is_true => Axiom::transitive(role),
            "is_symmetric" if is_true => Axiom::symmetric(role),
            "is_asymmetric" if is_true => Axiom::asymmetric(role),
            "is_reflexive" if is_true => Axiom::Reflexive(role),
            "is_functional" if is_true => return self.skip("FunctionalObjectProperty"),
            "is_inverse_functional" if is_true => {
                return self.skip("InverseFunctionalObjectProperty");
            }
            "intersection_of" | "union_of" => return self.skip("OBO relation expression"),
            "domain" => Axiom::domain(role, self.class(clause.word(0)?)),
            "range" => Axiom::range(role, self.class(clause.word(0)?)),
            "is_a" => Axiom::SubRole(vec![role], self.role(clause.word(0)?)),
            "disjoint_from" => Axiom::DisjointRoles(vec![role, self.role(clause.word(0)?)]),
            "transitive_over" => Axiom::SubRole(vec![role, self.role(clause.word(0)?)], role),
            "holds_over_chain" | "equivalent_to_chain" => {
                Axiom::SubRole(vec![self.role(clause.word(0)?), self.role(clause.word(1)?)], role)
            }
            "inverse_of" | "equivalent_to" => {
                let other = self.role(clause.word(0)?);
                let other = if clause.tag == "inverse_of" { !other } else { other };
                self.knowledge.add_equivalent_roles(&[role, other]);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.knowledge.add(axiom);
        Ok(())
    }

    fn about_instance(&mut self, id: &str, clause: &Clause) -> Result<(), Malformed> {
        let individual: IndividualId = self.entity(id);
        match clause.tag {
            "instance_of" => {
                let class = self.class(clause.word(0)?);
                self.knowledge.add(Axiom::Instance(individual, class));
            }
            "relationship" | "property_value" if self.ids.is_annotation(clause.word(0)?) => {}
            "property_value" if clause.word(1)?.starts_with('"') => {
                let (text, datatype) = clause.quoted()?;
                let datatype = datatype.map(|id| self.ids.iri(id));
                let datatype = Value::datatype_of(datatype.as_deref(), None);
                let value = Value { text: text.into(), datatype: datatype.into() };
                let property = self.entity(clause.word(0)?);
                self.knowledge.values.push((individual, property, value));
            }
            "relationship" | "property_value" => {
                let role = self.role(clause.word(0)?);
                let other = self.entity(clause.word(1)?);
                self.knowledge.add_link(individual, role, other);
            }
            _ => {}
        }
        Ok(())
    }

    /// A class, or a relation and a class.
    fn expression(&mut self, clause: &Clause) -> Result<Concept, Malformed> {
        let mut words = clause.words();
        let first = words.next().ok_or(Malformed)?;
        Ok(match words.next() {
            Some(filler) => restriction(clause, self.role(first), self.class(filler)),
            None => self.class(first),
        })
    }

    fn class(&mut self, id: &str) -> Concept {
        self.knowledge.class(&self.ids.iri(id))
    }

    fn role(&mut self, id: &str) -> Role {
        self.entity::<RoleId>(id).into()
    }

    fn entity<E: Entity>(&mut self, id: &str) -> E {
        self.knowledge.names.add(&self.ids.iri(id))
    }

    fn skip(&mut self, kind: &'static str) -> Result<(), Malformed> {
        self.knowledge.unread.note(kind);
        Ok(())
    }
}

/// It is existential, unless the qualifiers of `clause` say otherwise.
fn restriction(clause: &Clause, role: Role, filler: Concept) -> Concept {
    let count = |name| clause.qualifier(name).and_then(|count| count.parse::<u32>().ok());
    let is_set = |name| clause.qualifier(name) == Some("true");

    let mut parts = Vec::new();
    if is_set("all_only") {
        parts.push(Concept::only(role, filler.clone()));
    }
    if let Some(least) = count("cardinality").or(count("minCardinality")) {
        parts.push(Concept::at_least(least, role, filler.clone()));
    }
    if let Some(most) = count("cardinality").or(count("maxCardinality")) {
        parts.push(Concept::AtMost(most, role, filler.clone().into()));
    }
    if parts.is_empty() || is_set("all_some") {
        parts.push(Concept::some(role, filler));
    }
    Concept::and(parts)
}
