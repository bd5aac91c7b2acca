//! Class expressions, property expressions and lists, from their triples.

use rustc_hash::{FxHashMap, FxHashSet};

use super::triples::{Object, Triple, Triples};
use super::vocabulary::Word;
use crate::concept::{Concept, NESTING, Role};
use crate::knowledge::KnowledgeBase;
use crate::names::{Entity, PropertyId, RoleId, Term, XSD};
use crate::value::{Facet, Test, Value};

/// The most parts of one expression. Blank nodes can be shared, so a few triples can spell a huge one.
const MAX_PARTS: usize = 1_000_000;

/// The predicates that say what a restriction demands.
const RESTRICTIONS: [Word; 10] = [
    Word::SomeValuesFrom,
    Word::AllValuesFrom,
    Word::HasValue,
    Word::HasSelf,
    Word::Min,
    Word::Max,
    Word::Exactly,
    Word::QualifiedMin,
    Word::QualifiedMax,
    Word::QualifiedExactly,
];

/// Looks up what a node stands for. `None` means that its triples are malformed.
pub struct Nodes<'a> {
    pub triples: &'a Triples,
    pub knowledge: &'a mut KnowledgeBase,
    /// By subject: the triples that are parts of something larger.
    parts: FxHashMap<Term, Vec<Triple>>,
    datatypes: FxHashSet<Term>,
    /// How many parts the current expression has so far.
    parts_read: usize,
}

impl<'a> Nodes<'a> {
    pub fn new(triples: &'a Triples, knowledge: &'a mut KnowledgeBase) -> Self {
        Self {
            triples,
            knowledge,
            parts: FxHashMap::default(),
            datatypes: FxHashSet::default(),
            parts_read: 0,
        }
    }

    pub fn add_part(&mut self, triple: Triple) {
        self.parts.entry(triple.subject).or_default().push(triple);
    }

    pub fn add_datatype(&mut self, node: Term) {
        self.datatypes.insert(node);
    }

    /// The object of the first part that is `node word object`.
    pub fn get(&self, node: Term, word: Word) -> Option<Object> {
        let mut parts = self.parts.get(&node)?.iter();
        let part = parts.find(|part| self.triples.word(part.predicate) == Some(word))?;
        Some(part.object)
    }

    pub fn is_blank(&self, node: Term) -> bool {
        self.knowledge.names.text(node).starts_with("_:")
    }

    pub fn is_data_property(&self, node: Term) -> bool {
        let names = &self.knowledge.names;
        names.known::<PropertyId>(node).is_some() && names.known::<RoleId>(node).is_none()
    }

    pub fn is_datatype(&self, object: Object) -> bool {
        object.term().is_some_and(|node| {
            self.datatypes.contains(&node)
                || self.knowledge.names.text(node).starts_with(XSD)
                || matches!(self.triples.word(node), Some(Word::Literal | Word::Other))
        })
    }

    pub fn entity<E: Entity>(&mut self, object: Object) -> Option<E> {
        Some(self.knowledge.names.entity(object.term()?))
    }

    pub fn list<T>(
        &mut self,
        mut list: Object,
        mut item: impl FnMut(&mut Self, Object) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while self.triples.word(list.term()?) != Some(Word::Nil) {
            // Only a list that runs in a circle is longer than the file.
            if items.len() >= self.parts.len() {
                return None;
            }
            let first = self.get(list.term()?, Word::First)?;
            items.push(item(self, first)?);
            list = self.get(list.term()?, Word::Rest)?;
        }
        Some(items)
    }

    pub fn role(&mut self, object: Object) -> Option<Role> {
        if !self.is_blank(object.term()?) {
            return self.entity::<RoleId>(object).map(Role::from);
        }
        let inverted = self.get(object.term()?, Word::InverseOf)?;
        if self.is_blank(inverted.term()?) {
            return None;
        }
        Some(!self.role(inverted)?)
    }

    pub fn value(&self, object: Object) -> Option<Value> {
        let Object::Literal(index) = object else { return None };
        Some(self.triples.literals()[index as usize].clone())
    }

    pub fn concept(&mut self, object: Object) -> Option<Concept> {
        self.parts_read = 0;
        self.nested(object, 0)
    }

    /// What the triples on `node` spell, though it may have a name too.
    pub fn spelled(&mut self, node: Term, depth: usize) -> Option<Concept> {
        let inner = |nodes: &mut Self, object| nodes.nested(object, depth + 1);
        if let Some(list) = self.get(node, Word::IntersectionOf) {
            self.list(list, inner).map(Concept::and)
        } else if let Some(list) = self.get(node, Word::UnionOf) {
            self.list(list, inner).map(Concept::or)
        } else if let Some(other) = self.get(node, Word::ComplementOf) {
            inner(self, other).map(|other| !other)
        } else if let Some(list) = self.get(node, Word::OneOf) {
            let members = self.list(list, Self::entity)?;
            Some(Concept::or(members.into_iter().map(Concept::Individual)))
        } else {
            self.restriction(node, depth)
        }
    }

    fn nested(&mut self, object: Object, depth: usize) -> Option<Concept> {
        let node = object.term()?;
        self.parts_read += 1;
        match self.triples.word(node) {
            _ if depth > NESTING || self.parts_read > MAX_PARTS => None,
            Some(Word::Thing | Word::Resource) => Some(Concept::Top),
            Some(Word::Nothing) => Some(Concept::Bottom),
            _ if self.is_blank(node) => self.spelled(node, depth),
            _ => self.entity(object).map(Concept::Class),
        }
    }

    fn restriction(&mut self, node: Term, depth: usize) -> Option<Concept> {
        let property = self.get(node, Word::OnProperty)?;
        let mut parts = Vec::new();
        for kind in RESTRICTIONS {
            if let Some(object) = self.get(node, kind) {
                parts.push(self.restricted(node, property, kind, object, depth)?);
            }
        }
        // Several on one node are not OWL 2, but can only mean all of them.
        if parts.is_empty() { None } else { Some(Concept::and(parts)) }
    }

    fn restricted(
        &mut self,
        node: Term,
        property: Object,
        kind: Word,
        object: Object,
        depth: usize,
    ) -> Option<Concept> {
        use Word::*;
        let is_data = self.is_data_property(property.term()?)
            || self.is_datatype(object)
            || self.get(node, OnDataRange).is_some()
            || kind == HasValue && object.term().is_none();
        if is_data {
            return Some(Concept::data(
                self.entity(property)?,
                self.test(node, kind, object, depth),
            ));
        }
        let role = self.role(property)?;
        Some(match kind {
            SomeValuesFrom => Concept::some(role, self.nested(object, depth + 1)?),
            AllValuesFrom => Concept::only(role, self.nested(object, depth + 1)?),
            HasValue => Concept::some(role, Concept::Individual(self.entity(object)?)),
            HasSelf if self.value(object)?.truth() == Some(false) => return None,
            HasSelf => Concept::HasSelf(role),
            _ => {
                let count = self.value(object)?.text.trim().parse().ok()?;
                let filler = match self.get(node, OnClass) {
                    Some(class) => self.nested(class, depth + 1)?,
                    None => Concept::Top,
                };
                match kind {
                    Min | QualifiedMin => Concept::at_least(count, role, filler),
                    Max | QualifiedMax => Concept::AtMost(count, role, filler.into()),
                    _ => Concept::exactly(count, role, filler),
                }
            }
        })
    }

    /// `None` if the restriction is not a test on one value.
    fn test(
        &mut self,
        restriction: Term,
        kind: Word,
        object: Object,
        depth: usize,
    ) -> Option<Test> {
        let range = match kind {
            Word::HasValue => return self.value(object).map(Test::Is),
            Word::SomeValuesFrom => object,
            Word::Min | Word::QualifiedMin if self.value(object)?.text.trim() == "1" => {
                match self.get(restriction, Word::OnDataRange) {
                    Some(range) => range,
                    None => return Some(Test::Any),
                }
            }
            _ => return None,
        };
        self.data_range(range, depth)
    }

    fn data_range(&mut self, object: Object, depth: usize) -> Option<Test> {
        let range = object.term()?;
        let inner = |nodes: &mut Self, object| nodes.data_range(object, depth + 1);
        self.parts_read += 1;
        if depth > NESTING || self.parts_read > MAX_PARTS {
            None
        } else if !self.is_blank(range) {
            Some(Test::of_datatype(self.knowledge.names.text(range)))
        } else if let Some(list) = self.get(range, Word::OneOf) {
            self.list(list, |nodes, member| nodes.value(member)).map(Test::one_of)
        } else if let Some(list) = self.get(range, Word::IntersectionOf) {
            self.list(list, inner).map(Test::and)
        } else if let Some(list) = self.get(range, Word::UnionOf) {
            self.list(list, inner).map(Test::or)
        } else if let Some(other) = self.get(range, Word::DatatypeComplementOf) {
            Some(Test::Not(inner(self, other)?.into()))
        } else {
            self.bounded_range(range)
        }
    }

    fn bounded_range(&mut self, range: Term) -> Option<Test> {
        let bounds = self.list(self.get(range, Word::WithRestrictions)?, |nodes, bound| {
            let facet = |part: &Triple| {
                let facet = Facet::named(nodes.knowledge.names.text(part.predicate))?;
                Some((facet, nodes.value(part.object)?))
            };
            nodes.parts.get(&bound.term()?)?.iter().map(facet).collect::<Option<Vec<_>>>()
        })?;
        let datatype = self.get(range, Word::OnDatatype)?.term()?;
        Some(Test::Within(self.knowledge.names.text(datatype).into(), bounds.concat()))
    }
}
