//! The axioms and facts that each frame states. The numbers are sections of the specification.

use itertools::Itertools;
use querent_settings::Mistake;

use super::clauses::{Clause, Key, Kind, Stanza};
use super::ids::Ids;
use super::values::{Fields, Malformed, quotation, text, unescape, unquoted};
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Annotation, Entity, IndividualId, RoleId};
use crate::value::Value;

/// What `incomplete` calls a clause that stands for others.
pub const MACRO: &str = "OBO macro";
/// The same for the definition of a relation, of which OWL can only say one direction.
const RELATION_EXPRESSION: &str = "OBO relation expression";
const UNKNOWN_TAG: &str = "unknown OBO tag";

pub struct Translation<'a> {
    pub knowledge: &'a mut KnowledgeBase,
    pub ids: &'a Ids<'a>,
}

impl Translation<'_> {
    pub fn frame(&mut self, Key { kind, id }: Key, frame: &Stanza) -> Result<(), Mistake> {
        let translate = match kind {
            Kind::Term => Self::about_term,
            Kind::Typedef if self.is_annotation(id) => return Ok(()),
            Kind::Typedef => Self::about_relation,
            Kind::Instance => Self::about_instance,
        };
        let mut term = None;
        for clause in &frame.clauses {
            let (annotation, text) = match clause.tag {
                "name" => (Annotation::Label, text(clause.rest)),
                "def" => (Annotation::Definition, quotation(clause.rest)),
                "comment" => (Annotation::Comment, text(clause.rest)),
                "is_obsolete" => (Annotation::Deprecated, text(clause.rest)),
                _ => {
                    translate(self, id, clause)?;
                    continue;
                }
            };
            let term = *term.get_or_insert_with(|| self.knowledge.names.term(&self.ids.iri(id)));
            self.knowledge.names.annotate(term, annotation, &text, None);
        }

        if kind == Kind::Term {
            self.define(id, frame, "intersection_of")?;
            self.define(id, frame, "union_of")?;
        }
        Ok(())
    }

    /// A definition has a clause for each of its parts, of which there have to be two.
    fn define(&mut self, id: &str, frame: &Stanza, tag: &'static str) -> Result<(), Mistake> {
        let Some(first) = frame.all(tag).next() else { return Ok(()) };
        let class = first.read(|fields| self.subject(id, fields))?;
        let parts = frame.all(tag).map(|clause| clause.read(|fields| self.expression(fields)));
        let parts: Vec<_> = parts.try_collect()?;

        let is_union = tag == "union_of";
        let axiom = match parts.iter().all_equal_value().cloned() {
            Err(_) if is_union => Axiom::Equivalent(vec![class, Concept::or(parts)]),
            Err(_) => Axiom::Equivalent(vec![class, Concept::and(parts)]),
            Ok(part) => {
                // This much holds whatever the missing parts are.
                self.skip("OBO definition with one part", id, first)?;
                if is_union { Axiom::SubClass(part, class) } else { Axiom::SubClass(class, part) }
            }
        };
        self.knowledge.add(axiom);
        Ok(())
    }

    /// 5.2.1
    fn about_term(&mut self, id: &str, clause: &Clause) -> Result<(), Mistake> {
        let relate: fn(Concept, Concept) -> Axiom = match clause.tag {
            "relationship" | "is_a" => Axiom::SubClass,
            "equivalent_to" => |class, other| Axiom::Equivalent(vec![class, other]),
            "disjoint_from" => |class, other| Axiom::Disjoint(vec![class, other]),
            // By themselves, these only declare their names.
            "id" | "intersection_of" | "union_of" => {
                return clause.read(|fields| self.expression(fields).map(drop));
            }
            _ => return self.skip(UNKNOWN_TAG, id, clause),
        };

        clause.read(|fields| {
            let is_relationship = clause.tag == "relationship";
            if is_relationship && fields.words.first().is_some_and(|id| self.is_annotation(id)) {
                return Ok(());
            }
            let class = self.subject(id, fields)?;
            let other =
                if is_relationship { self.restriction(fields)? } else { self.class(fields.id()?) };
            self.knowledge.add(relate(class, other));
            Ok(())
        })
    }

    /// 5.4
    fn about_relation(&mut self, id: &str, clause: &Clause) -> Result<(), Mistake> {
        let role = self.role(id);
        let if_true = |axiom| clause.read(|fields| Ok(fields.truth()?.then_some(axiom)));
        let axiom = match clause.tag {
            "id" => {
                let term = self.knowledge.names.term(&self.ids.iri(id));
                self.knowledge.names.add_alias(term, &unescape(id));
                None
            }
            "xref" | "is_metadata_tag" | "is_class_level" | "is_class_level_tag" => None,
            "is_transitive" => if_true(Axiom::transitive(role))?,
            "is_symmetric" => if_true(Axiom::symmetric(role))?,
            "is_asymmetric" => if_true(Axiom::asymmetric(role))?,
            "is_reflexive" => if_true(Axiom::Reflexive(role))?,
            "is_functional" | "is_inverse_functional" if !clause.read(Fields::truth)? => None,
            "is_functional" => return self.skip("FunctionalObjectProperty", id, clause),
            "is_inverse_functional" => {
                return self.skip("InverseFunctionalObjectProperty", id, clause);
            }
            "expand_expression_to" | "expand_assertion_to" => return self.skip(MACRO, id, clause),
            "domain" => Some(Axiom::domain(role, self.class(clause.read(Fields::id)?))),
            "range" => Some(Axiom::range(role, self.class(clause.read(Fields::id)?))),
            "holds_over_chain" | "equivalent_to_chain" => return self.chain(id, clause),
            _ => return self.between_relations(id, clause),
        };
        if let Some(axiom) = axiom {
            self.knowledge.add(axiom);
        }
        Ok(())
    }

    fn between_relations(&mut self, id: &str, clause: &Clause) -> Result<(), Mistake> {
        let role = self.role(id);
        let below = |sub, sup| Axiom::SubRole(vec![sub], sup);
        let mut other = || clause.read(Fields::id).map(|id| self.role(id));
        let axioms = match clause.tag {
            "is_a" | "intersection_of" => vec![below(role, other()?)],
            "union_of" => vec![below(other()?, role)],
            "equivalent_to" => vec![below(role, other()?), below(other()?, role)],
            "inverse_of" => vec![below(role, !other()?), below(!other()?, role)],
            "disjoint_from" => vec![Axiom::DisjointRoles(vec![role, other()?])],
            "transitive_over" => vec![Axiom::SubRole(vec![role, other()?], role)],
            _ => return self.skip(UNKNOWN_TAG, id, clause),
        };
        for axiom in axioms {
            self.knowledge.add(axiom);
        }
        if matches!(clause.tag, "intersection_of" | "union_of") {
            self.skip(RELATION_EXPRESSION, id, clause)?;
        }
        Ok(())
    }

    fn chain(&mut self, id: &str, clause: &Clause) -> Result<(), Mistake> {
        let role = self.role(id);
        let ids = clause.words();
        let [first, .., last] = ids[..] else { return clause.read(|_| Err(Malformed)) };
        let steps = ids.iter().map(|id| self.role(id)).collect();
        self.knowledge.add(Axiom::SubRole(steps, role));
        if clause.tag == "holds_over_chain" {
            return Ok(());
        }

        // A transitive step at either end can be taken once more.
        for (id, chain) in [(first, [self.role(first), role]), (last, [role, self.role(last)])] {
            if self.ids.is(id, |relation| relation.is_transitive) {
                self.knowledge.add(Axiom::SubRole(chain.into(), role));
            }
        }
        self.skip(RELATION_EXPRESSION, id, clause)
    }

    /// 5.5
    fn about_instance(&mut self, id: &str, clause: &Clause) -> Result<(), Mistake> {
        let individual: IndividualId = self.entity(id);
        match clause.tag {
            "id" => Ok(()),
            "instance_of" => {
                let class = self.class(clause.read(Fields::id)?);
                self.knowledge.add(Axiom::Instance(individual, class));
                Ok(())
            }
            "relationship" | "property_value" => {
                clause.read(|fields| self.fact(individual, fields))
            }
            _ => self.skip(UNKNOWN_TAG, id, clause),
        }
    }

    fn fact(&mut self, individual: IndividualId, fields: &Fields) -> Result<(), Malformed> {
        let (property, text, datatype) = match fields.words[..] {
            [property, ..] if self.is_annotation(property) => return Ok(()),
            [property, text, datatype] => (property, text, Some(self.ids.iri(datatype))),
            [property, text] if text.starts_with('"') => (property, text, None),
            _ => {
                let [role, other] = fields.ids()?;
                let role = self.role(role);
                let other = self.entity(other);
                self.knowledge.add_link(individual, role, other);
                return Ok(());
            }
        };
        let value = Value::new(&unquoted(text), datatype.as_deref(), None);
        let property = self.entity(property);
        self.knowledge.values.push((individual, property, value));
        Ok(())
    }

    /// 5.2.2: the term that a clause is about, or the part of it that its qualifiers pick.
    fn subject(&mut self, id: &str, fields: &Fields) -> Result<Concept, Malformed> {
        let class = self.class(id);
        match (fields.qualifier("gci_relation"), fields.qualifier("gci_filler")) {
            (None, None) => Ok(class),
            (Some(role), Some(filler)) => {
                Ok(Concept::and([class, Concept::some(self.role(role), self.class(filler))]))
            }
            _ => Err(Malformed),
        }
    }

    /// A class, or a relation and a class.
    fn expression(&mut self, fields: &Fields) -> Result<Concept, Malformed> {
        match fields.id() {
            Ok(id) => Ok(self.class(id)),
            Err(Malformed) => self.restriction(fields),
        }
    }

    /// 5.3, in whose table the first row that matches counts.
    fn restriction(&mut self, fields: &Fields) -> Result<Concept, Malformed> {
        let count = |name| {
            let count = fields.qualifier(name).map(|count| count.trim().parse::<u32>());
            count.transpose().map_err(|_| Malformed)
        };
        let is_set = |name| fields.qualifier(name) == Some("true");
        let least = count("cardinality")?.or(count("minCardinality")?);
        let most = count("cardinality")?.or(count("maxCardinality")?);

        let [relation, target] = fields.ids()?;
        let role = self.role(relation);
        let filler = self.class(target);
        Ok(if least.is_some() || most.is_some() {
            let at_least = least.map(|count| Concept::at_least(count, role, filler.clone()));
            let at_most = most.map(|count| Concept::AtMost(count, role, filler.into()));
            Concept::and(at_least.into_iter().chain(at_most))
        } else if is_set("all_only") && is_set("all_some") {
            Concept::and([Concept::only(role, filler.clone()), Concept::some(role, filler)])
        } else if is_set("all_only") {
            Concept::only(role, filler)
        } else if self.ids.is(relation, |relation| relation.is_class_level) {
            Concept::some(role, Concept::Individual(self.entity(target)))
        } else {
            Concept::some(role, filler)
        })
    }

    fn is_annotation(&self, id: &str) -> bool {
        self.ids.is(id, |relation| relation.is_annotation)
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

    fn skip(&mut self, kind: &'static str, id: &str, clause: &Clause) -> Result<(), Mistake> {
        self.knowledge.leave_unread(kind, format!("{id} {}: {}", clause.tag, clause.rest.trim()));
        Ok(())
    }
}
