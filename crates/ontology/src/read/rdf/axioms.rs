//! Axioms and facts, from the triples that state them.

use rustc_hash::FxHashSet;

use super::expressions::Nodes;
use super::triples::{Object, Triple, Triples};
use super::vocabulary::Word;
use crate::names::Term;
use crate::stop::{Poller, Stop, Stopped};
use crate::{
    Axiom, ClassId, Concept, Facet, IndividualId, KnowledgeBase, PropertyId, RoleId, Test,
};

struct Translation<'a> {
    nodes: Nodes<'a>,
    annotation_properties: FxHashSet<Term>,
    /// What is part of the ontology and not of the data, so that a stray triple on it annotates it.
    schema: FxHashSet<Term>,
}

pub fn translate(
    triples: &Triples,
    knowledge: &mut KnowledgeBase,
    stop: &Stop,
) -> Result<(), Stopped> {
    let mut poller = Poller::new(stop);
    let (parts, datatypes) = Default::default();
    let mut translation = Translation {
        nodes: Nodes { triples, knowledge, parts, datatypes, spent: 0 },
        annotation_properties: FxHashSet::default(),
        schema: FxHashSet::default(),
    };
    for &triple in triples.all() {
        poller.tick()?;
        translation.survey(triple);
    }
    translation.note_double_declarations();
    translation.find_data_properties();
    // Axioms go first, since they show which terms are classes and properties.
    for &Triple { subject, predicate, object } in triples.all() {
        poller.tick()?;
        let word = triples.word(predicate);
        if word.is_some_and(|word| translation.axiom(subject, word, object).is_none()) {
            translation.nodes.knowledge.unread.note("malformed or too deeply nested axiom");
        }
    }
    let facts = triples.all().iter().filter(|triple| triples.word(triple.predicate).is_none());
    for &fact in facts {
        poller.tick()?;
        translation.fact(fact);
    }
    Ok(())
}

impl Translation<'_> {
    /// Takes in declarations, and indexes the parts of expressions.
    fn survey(&mut self, Triple { subject, predicate, object }: Triple) {
        use Word::*;
        let Nodes { triples, knowledge, parts, datatypes, .. } = &mut self.nodes;
        let names = &mut knowledge.names;
        let is_blank = names.text(subject).starts_with("_:");
        match (triples.word(predicate), object.term().and_then(|it| triples.word(it))) {
            (Some(Type), None | Some(Thing | Nothing | Resource)) => return,
            (Some(Type), Some(NamedIndividual)) => {
                names.entity::<IndividualId>(subject);
                return;
            }
            (Some(Type), Some(Class | RdfsClass))
                if !is_blank && triples.word(subject).is_none() =>
            {
                names.entity::<ClassId>(subject);
            }
            (Some(Type), Some(ObjectProperty)) if !is_blank => _ = names.entity::<RoleId>(subject),
            (Some(Type), Some(DatatypeProperty)) => _ = names.entity::<PropertyId>(subject),
            (Some(Type), Some(AnnotationProperty)) => {
                _ = self.annotation_properties.insert(subject)
            }
            (Some(Type), Some(Datatype | DataRange)) => _ = datatypes.insert(subject),
            (Some(Type), _) => {}
            (Some(SameAs | DifferentFrom | Other | Label), _) => return,
            (None, _) if !is_blank || Facet::named(names.text(predicate)).is_none() => return,
            (Some(SubClassOf | SubPropertyOf | Domain | Range | EquivalentClass), _) => {}
            _ => parts.entry(subject).or_default().push((predicate, object)),
        }
        self.schema.insert(subject);
    }

    fn note_double_declarations(&mut self) {
        let KnowledgeBase { names, unread, .. } = &mut *self.nodes.knowledge;
        for &term in &self.schema {
            let kinds = [
                names.known::<RoleId>(term).is_some(),
                names.known::<PropertyId>(term).is_some(),
                self.annotation_properties.contains(&term),
            ];
            if kinds.iter().filter(|&&is| is).count() > 1 {
                unread.note("property declared as two kinds");
            }
        }
    }

    /// An undeclared property is one if it has a literal value or range, or is related to one.
    fn find_data_properties(&mut self) {
        let triples = self.nodes.triples;
        let mut related = Vec::new();
        for &Triple { subject, predicate, object } in triples.all() {
            match (triples.word(predicate), object) {
                (None, Object::Literal(_)) if self.is_fact(subject, predicate) => {
                    _ = self.make_data_property(predicate)
                }
                (Some(Word::Range), _) if self.nodes.is_datatype(object) => {
                    _ = self.make_data_property(subject)
                }
                (Some(Word::SubPropertyOf | Word::EquivalentProperty), Object::Term(other)) => {
                    related.extend([(subject, other), (other, subject)]);
                }
                _ => {}
            }
        }
        while related
            .iter()
            .any(|&(one, other)| self.nodes.is_data_property(one) && self.make_data_property(other))
        {
        }
    }

    /// Says whether that is news.
    fn make_data_property(&mut self, term: Term) -> bool {
        let is_news = !self.is_declared(term) && !self.is_annotation_property(term);
        is_news.then(|| self.nodes.knowledge.names.entity::<PropertyId>(term)).is_some()
    }

    fn is_declared(&self, term: Term) -> bool {
        let names = &self.nodes.knowledge.names;
        names.known::<RoleId>(term).is_some() || names.known::<PropertyId>(term).is_some()
    }

    fn is_fact(&self, subject: Term, predicate: Term) -> bool {
        let is_individual = || {
            self.nodes.knowledge.names.known::<IndividualId>(subject).is_some()
                || !self.schema.contains(&subject)
        };
        self.is_declared(predicate)
            || is_individual() && !self.annotation_properties.contains(&predicate)
    }

    fn is_annotation_property(&self, term: Term) -> bool {
        let is_built_in = matches!(self.nodes.triples.word(term), Some(Word::Label | Word::Other));
        is_built_in || self.annotation_properties.contains(&term) && !self.is_declared(term)
    }

    fn fact(&mut self, Triple { subject, predicate, object }: Triple) {
        if !self.is_fact(subject, predicate) {
            return;
        }
        let value = self.nodes.value(object);
        let KnowledgeBase { names, links, values, .. } = &mut *self.nodes.knowledge;
        let individual = names.entity(subject);
        links.extend(
            object.term().map(|it| (individual, names.entity(predicate), names.entity(it))),
        );
        values.extend(value.map(|value| (individual, names.entity(predicate), value)));
    }

    /// `None` if it is malformed.
    fn axiom(&mut self, node: Term, word: Word, object: Object) -> Option<()> {
        use Word::*;
        let (nodes, subject) = (&mut self.nodes, Object::Term(node));
        let axiom = match word {
            Type => return self.typed(node, object),
            SubPropertyOf | EquivalentProperty | PropertyDisjointWith | Domain | Range
            | InverseOf | PropertyChain => return self.on_property(node, word, object),
            EquivalentClass if nodes.is_datatype(subject) => {
                return self.skip("DatatypeDefinition");
            }
            SubClassOf => Axiom::SubClass(nodes.concept(subject)?, nodes.concept(object)?),
            EquivalentClass => {
                Axiom::Equivalent(vec![nodes.concept(subject)?, nodes.concept(object)?])
            }
            DisjointWith => Axiom::Disjoint(vec![nodes.concept(subject)?, nodes.concept(object)?]),
            DisjointUnionOf => {
                let (class, parts) = (nodes.concept(subject)?, nodes.list(object, Nodes::concept)?);
                nodes.knowledge.add_disjoint_union(class, parts);
                return Some(());
            }
            // OWL 1 puts a definition on the class itself.
            IntersectionOf | UnionOf | ComplementOf | OneOf | OnProperty
                if !nodes.is_blank(node) && !nodes.is_datatype(subject) =>
            {
                Axiom::Equivalent(vec![nodes.concept(subject)?, nodes.spelled(node, 0)?])
            }
            SameAs => Axiom::Same(vec![nodes.entity(subject)?, nodes.entity(object)?]),
            DifferentFrom => Axiom::Different(vec![nodes.entity(subject)?, nodes.entity(object)?]),
            HasKey => return self.skip("HasKey"),
            Unknown => return self.skip("unknown OWL vocabulary"),
            _ => return Some(()),
        };
        self.add(axiom)
    }

    fn typed(&mut self, node: Term, class: Object) -> Option<()> {
        let (nodes, subject) = (&mut self.nodes, Object::Term(node));
        let members = |nodes: &Nodes| {
            nodes.get(node, Word::Members).or(nodes.get(node, Word::DistinctMembers))
        };
        let axiom = match nodes.triples.word(class.term()?) {
            None | Some(Word::Thing | Word::Nothing) => {
                Axiom::Instance(nodes.entity(subject)?, nodes.concept(class)?)
            }
            Some(Word::Transitive) => Axiom::transitive(nodes.role(subject)?),
            Some(Word::Symmetric) => Axiom::symmetric(nodes.role(subject)?),
            Some(Word::Asymmetric) => Axiom::asymmetric(nodes.role(subject)?),
            Some(Word::Reflexive) => Axiom::Reflexive(nodes.role(subject)?),
            Some(Word::Irreflexive) => Axiom::Irreflexive(nodes.role(subject)?),
            Some(Word::AllDisjointClasses) => {
                Axiom::Disjoint(nodes.list(members(nodes)?, Nodes::concept)?)
            }
            Some(Word::AllDifferent) => {
                Axiom::Different(nodes.list(members(nodes)?, Nodes::entity)?)
            }
            Some(Word::AllDisjointProperties) => {
                let list = members(nodes)?;
                if nodes.is_data_property(nodes.get(list.term()?, Word::First)?.term()?) {
                    return self.skip("DisjointDataProperties");
                }
                Axiom::DisjointRoles(nodes.list(list, Nodes::role)?)
            }
            Some(Word::NegativeAssertion) => {
                let Some(target) = nodes.get(node, Word::TargetIndividual) else {
                    return self.skip("NegativeDataPropertyAssertion");
                };
                let role = nodes.role(nodes.get(node, Word::AssertionProperty)?)?;
                let denied = Concept::some(role, Concept::Individual(nodes.entity(target)?));
                Axiom::Instance(nodes.entity(nodes.get(node, Word::SourceIndividual)?)?, !denied)
            }
            Some(Word::Functional) if nodes.is_data_property(node) => {
                return self.skip("FunctionalDataProperty");
            }
            Some(Word::Functional) => return self.skip("FunctionalObjectProperty"),
            Some(Word::InverseFunctional) => return self.skip("InverseFunctionalObjectProperty"),
            Some(Word::Rule) => return self.skip("DLSafeRule"),
            Some(Word::Unknown) => return self.skip("unknown OWL vocabulary"),
            _ => return Some(()),
        };
        self.add(axiom)
    }

    fn on_property(&mut self, node: Term, word: Word, object: Object) -> Option<()> {
        if self.is_annotation_property(node) || word == Word::InverseOf && self.nodes.is_blank(node)
        {
            return Some(());
        }
        if self.nodes.is_data_property(node)
            || word == Word::Range && self.nodes.is_datatype(object)
        {
            return self.on_data_property(node, word, object);
        }
        let nodes = &mut self.nodes;
        let role = nodes.role(Object::Term(node))?;
        let axiom = match word {
            Word::Domain => Axiom::domain(role, nodes.concept(object)?),
            Word::Range => Axiom::range(role, nodes.concept(object)?),
            Word::SubPropertyOf => Axiom::SubRole(vec![role], nodes.role(object)?),
            Word::PropertyDisjointWith => Axiom::DisjointRoles(vec![role, nodes.role(object)?]),
            Word::PropertyChain => {
                Axiom::SubRole(nodes.list(object, Nodes::role).filter(|it| !it.is_empty())?, role)
            }
            _ => {
                let other = nodes.role(object)?;
                let other = if word == Word::InverseOf { !other } else { other };
                nodes.knowledge.add_equivalent_roles(&[role, other]);
                return Some(());
            }
        };
        self.add(axiom)
    }

    fn on_data_property(&mut self, node: Term, word: Word, object: Object) -> Option<()> {
        let nodes = &mut self.nodes;
        let property = nodes.entity(Object::Term(node))?;
        let axiom = match word {
            Word::Domain => {
                Axiom::SubClass(Concept::Data(property, Test::Any), nodes.concept(object)?)
            }
            Word::SubPropertyOf => Axiom::SubProperty(property, nodes.entity(object)?),
            Word::EquivalentProperty => {
                let other = nodes.entity(object)?;
                nodes.knowledge.add(Axiom::SubProperty(other, property));
                Axiom::SubProperty(property, other)
            }
            Word::Range => return self.skip("DataPropertyRange"),
            Word::PropertyDisjointWith => return self.skip("DisjointDataProperties"),
            _ => return None,
        };
        self.add(axiom)
    }

    fn add(&mut self, axiom: Axiom) -> Option<()> {
        self.nodes.knowledge.add(axiom);
        Some(())
    }

    fn skip(&mut self, kind: &'static str) -> Option<()> {
        self.nodes.knowledge.unread.note(kind);
        Some(())
    }
}
