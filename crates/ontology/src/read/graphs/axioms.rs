//! The names, axioms and facts that a graph states.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::shape::{Definition, DomainAndRange, Edge, Graph, Id, Kind, Node, PropertyKind};
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Annotation, ClassId, Entity, IndividualId, OWL, PropertyId, RDF, RDFS, RoleId};
use crate::read::error::MALFORMED;
use crate::stop::{Poller, Stopped};
use crate::value::Test;

/// It gives a relation the id that it has in OBO, such as `part_of`.
const SHORTHAND: &str = "http://www.geneontology.org/formats/oboInOwl#shorthand";

pub struct Translation<'a> {
    knowledge: &'a mut KnowledgeBase,
    /// Older files do not say which kind of property each is.
    properties: FxHashSet<&'a str>,
    annotation_properties: FxHashSet<&'a str>,
}

impl<'a> Translation<'a> {
    pub fn new(knowledge: &'a mut KnowledgeBase) -> Self {
        let (properties, annotation_properties) = Default::default();
        Self { knowledge, properties, annotation_properties }
    }

    /// What an edge means depends on what its ends are, so this comes first for all graphs.
    pub fn declare(&mut self, graph: &'a Graph, poller: &mut Poller) -> Result<(), Stopped> {
        for node in &graph.nodes {
            poller.tick()?;
            self.declare_node(node);
            self.annotate(node);
        }
        for edge in graph.edges.iter().filter(|edge| word(&edge.pred) == Some("type")) {
            poller.tick()?;
            self.entity::<IndividualId>(&edge.sub);
        }
        Ok(())
    }

    pub fn axioms(&mut self, graph: &Graph, poller: &mut Poller) -> Result<(), Stopped> {
        for edge in &graph.edges {
            poller.tick()?;
            self.edge(edge);
        }
        for definition in &graph.logical_definition_axioms {
            poller.tick()?;
            self.define(definition);
        }
        for set in &graph.equivalent_nodes_sets {
            poller.tick()?;
            self.equate(&set.node_ids);
        }
        for axiom in &graph.domain_range_axioms {
            poller.tick()?;
            self.domain_and_range(axiom);
        }
        for chain in &graph.property_chain_axioms {
            poller.tick()?;
            let steps = chain.chain_predicate_ids.iter().map(|id| self.role(id)).collect_vec();
            let role = self.role(&chain.predicate_id);
            if steps.is_empty() {
                self.knowledge.unread.note(MALFORMED);
            } else {
                self.knowledge.add(Axiom::SubRole(steps, role));
            }
        }
        Ok(())
    }

    fn declare_node(&mut self, Node { id, kind, property_type, .. }: &'a Node) {
        match (kind, property_type) {
            (Some(Kind::Class), _) => {
                self.class(id);
            }
            (Some(Kind::Individual), _) => {
                self.entity::<IndividualId>(id);
            }
            (_, Some(PropertyKind::Object)) => {
                self.role(id);
            }
            (_, Some(PropertyKind::Data)) => {
                self.entity::<PropertyId>(id);
            }
            (_, Some(PropertyKind::Annotation)) => {
                self.annotation_properties.insert(&id.0);
            }
            (Some(Kind::Property), None) => {
                self.properties.insert(&id.0);
            }
            (None, None) => {}
        }
    }

    fn annotate(&mut self, Node { id, lbl, meta, .. }: &Node) {
        let names = &mut self.knowledge.names;
        let term = names.term(&id.0);
        let mut note = |annotation, text: Option<&str>| {
            if let Some(text) = text {
                names.annotate(term, annotation, text, None);
            }
        };
        note(Annotation::Label, lbl.as_deref());
        note(Annotation::Definition, meta.definition.as_ref().and_then(|it| it.val.as_deref()));
        note(Annotation::Comment, meta.comments.first().map(String::as_str));
        note(Annotation::Deprecated, (meta.deprecated == Some(true)).then_some("true"));
        for value in &meta.basic_property_values {
            let Some(Id(property)) = &value.pred else { continue };
            let alias = (property == SHORTHAND).then_some(Annotation::Alias);
            if let Some(annotation) = alias.or(Annotation::of(property)) {
                note(annotation, value.val.as_deref());
            }
        }
    }

    fn edge(&mut self, Edge { sub, pred, obj }: &Edge) {
        if [sub, pred].iter().any(|id| self.annotation_properties.contains(&*id.0)) {
            return;
        }
        let axiom = match word(pred) {
            None => return self.relate(sub, pred, obj),
            Some("type") => Axiom::Instance(self.entity(sub), self.class(obj)),
            Some("subClassOf" | "subPropertyOf") if self.is::<PropertyId>(sub) => {
                Axiom::SubProperty(self.entity(sub), self.entity(obj))
            }
            Some("subClassOf") if !self.is_relation(sub) => {
                Axiom::SubClass(self.class(sub), self.class(obj))
            }
            Some("subClassOf" | "subPropertyOf") => {
                Axiom::SubRole(vec![self.role(sub)], self.role(obj))
            }
            Some("inverseOf") => {
                let roles = [self.role(sub), !self.role(obj)];
                return self.knowledge.add_equivalent_roles(&roles);
            }
            Some("equivalentClass") => Axiom::Equivalent(vec![self.class(sub), self.class(obj)]),
            Some("disjointWith") => Axiom::Disjoint(vec![self.class(sub), self.class(obj)]),
            Some("seeAlso" | "isDefinedBy") => return,
            Some(_) => return self.knowledge.unread.note("unknown OWL vocabulary"),
        };
        self.knowledge.add(axiom);
    }

    /// Between classes an edge says `some`, and between individuals it is a fact.
    fn relate(&mut self, sub: &Id, pred: &Id, obj: &Id) {
        let role = self.role(pred);
        let are_individuals = [sub, obj].map(|id| self.is::<IndividualId>(id));
        let [is_class, leads_to_class] = [sub, obj].map(|id| self.is::<ClassId>(id));
        let axiom = match are_individuals {
            [false, false] => self.below_some(sub, role, obj),
            _ if is_class && leads_to_class => self.below_some(sub, role, obj),
            [true, false] if leads_to_class => {
                Axiom::Instance(self.entity(sub), Concept::some(role, self.class(obj)))
            }
            [false, true] if is_class => {
                let filler = Concept::Individual(self.entity(obj));
                Axiom::SubClass(self.class(sub), Concept::some(role, filler))
            }
            _ => {
                let (from, to) = (self.entity(sub), self.entity(obj));
                return self.knowledge.add_link(from, role, to);
            }
        };
        self.knowledge.add(axiom);
    }

    fn below_some(&mut self, sub: &Id, role: Role, obj: &Id) -> Axiom {
        Axiom::SubClass(self.class(sub), Concept::some(role, self.class(obj)))
    }

    fn define(&mut self, Definition { defined_class_id, genus_ids, restrictions }: &Definition) {
        let class = self.class(defined_class_id);
        let mut parts = genus_ids.iter().map(|id| self.class(id)).collect_vec();
        for part in restrictions.iter().flatten() {
            parts.push(Concept::some(self.role(&part.property_id), self.class(&part.filler_id)));
        }
        if parts.is_empty() || restrictions.iter().any(Option::is_none) {
            // This much holds whatever the missing parts are.
            self.knowledge.unread.note("OBO definition with a part missing");
            self.knowledge.add(Axiom::SubClass(class, Concept::and(parts)));
        } else {
            self.knowledge.add(Axiom::Equivalent(vec![class, Concept::and(parts)]));
        }
    }

    fn equate(&mut self, ids: &[Id]) {
        if ids.len() < 2 {
            return;
        }
        if ids.iter().any(|id| self.is_relation(id)) {
            let roles = ids.iter().map(|id| self.role(id)).collect_vec();
            return self.knowledge.add_equivalent_roles(&roles);
        }
        let axiom = if ids.iter().all(|id| self.is::<IndividualId>(id)) {
            Axiom::Same(ids.iter().map(|id| self.entity(id)).collect())
        } else {
            Axiom::Equivalent(ids.iter().map(|id| self.class(id)).collect())
        };
        self.knowledge.add(axiom);
    }

    fn domain_and_range(&mut self, axiom: &DomainAndRange) {
        let property = &axiom.predicate_id;
        if self.annotation_properties.contains(&*property.0) {
            return;
        }
        let is_data = self.is::<PropertyId>(property);
        let mut axioms = Vec::new();
        for id in &axiom.domain_class_ids {
            axioms.push(if is_data {
                Axiom::SubClass(Concept::Data(self.entity(property), Test::Any), self.class(id))
            } else {
                Axiom::domain(self.role(property), self.class(id))
            });
        }
        for id in &axiom.range_class_ids {
            if is_data {
                self.knowledge.unread.note("DataPropertyRange");
            } else {
                axioms.push(Axiom::range(self.role(property), self.class(id)));
            }
        }
        for Edge { sub, pred, obj } in &axiom.all_values_from_edges {
            if pred.0 == property.0 {
                let only = Concept::only(self.role(pred), self.class(obj));
                axioms.push(Axiom::SubClass(self.class(sub), only));
            } else {
                self.knowledge.unread.note(MALFORMED);
            }
        }
        axioms.into_iter().for_each(|axiom| self.knowledge.add(axiom));
    }

    fn is_relation(&self, id: &Id) -> bool {
        !self.is::<ClassId>(id) && (self.is::<RoleId>(id) || self.properties.contains(&*id.0))
    }

    fn is<E: Entity>(&self, id: &Id) -> bool {
        self.knowledge.names.get::<E>(&id.0).is_some()
    }

    fn class(&mut self, id: &Id) -> Concept {
        self.knowledge.class(&id.0)
    }

    fn role(&mut self, id: &Id) -> Role {
        self.entity::<RoleId>(id).into()
    }

    fn entity<E: Entity>(&mut self, id: &Id) -> E {
        self.knowledge.names.add(&id.0)
    }
}

/// The local name of a word of RDF or OWL.
fn word(id: &Id) -> Option<&str> {
    [RDF, RDFS, OWL].into_iter().find_map(|namespace| id.0.strip_prefix(namespace))
}
