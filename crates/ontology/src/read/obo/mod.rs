//! OBO, by the translation to OWL in "OBO Flat File Format 1.4 Syntax and Semantics".
//!
//! horned-owl reads OBO too, but it drops chains, general inclusions and cardinalities unsaid.

mod clauses;

use itertools::Itertools;
use querent_settings::Mistake;
use rustc_hash::FxHashMap;

use super::error::ParseError;
use super::header::Header;
use super::horned;
use crate::names::{OBO, OWL, XSD};
use crate::*;
use clauses::{Clause, Stanza};

pub fn read(
    text: &str,
    file: usize,
    knowledge: &mut KnowledgeBase,
    stop: &Stop,
) -> Result<Header, ParseError> {
    let mut poller = Poller::new(stop);
    let stanzas = clauses::stanzas(text, &mut poller)?;
    check_end(text, &stanzas)?;
    let head = &stanzas[0];
    let ontology = head.word("ontology").unwrap_or("TEMP");
    let spaces = head.all("idspace").filter_map(|clause| clause.words().next_tuple());
    let spaces = [("owl", OWL), ("xsd", XSD)].into_iter().chain(spaces).collect();
    let mut translation =
        Translation { knowledge, ontology, spaces, relations: FxHashMap::default() };
    for stanza in stanzas.iter().filter(|stanza| stanza.kind == "Typedef") {
        translation.declare_relation(stanza);
    }
    for stanza in &stanzas[1..] {
        poller.tick()?;
        translation.stanza(stanza)?;
    }
    for clause in &head.clauses {
        if clause.tag == "owl-axioms" {
            let read = horned::read_functional(&clause.verbatim(), file, knowledge, stop);
            read.map_err(|error| match error {
                ParseError::Mistake(mistake) => Mistake::new(clause.offset, mistake.message).into(),
                ParseError::Stopped => ParseError::Stopped,
            })?;
        } else if clause.tag.starts_with("treat-xrefs-as") {
            knowledge.unread.note("OBO macro");
        }
    }
    let iri = |name: &str| match name.contains([':', '.']) {
        true => name.to_owned(),
        false => format!("{OBO}{name}.owl"),
    };
    let imports = head.all("import").filter_map(|clause| clause.words().next());
    Ok(Header {
        iris: vec![iri(ontology), format!("{OBO}{ontology}.obo")],
        imports: imports.map(iri).collect(),
    })
}

/// OBO has no closing mark. But a last line without a line break, and that ends in a term that the
/// file never defines, was most likely cut.
fn check_end(text: &str, stanzas: &[Stanza]) -> Result<(), Mistake> {
    let last = stanzas.last().and_then(|stanza| stanza.clauses.last());
    let is_cut = last.is_some_and(|clause| {
        let id = clause.words().last();
        ["is_a", "relationship", "intersection_of", "disjoint_from"].contains(&clause.tag)
            && id.is_none_or(|id| text.ends_with(id))
            && stanzas.iter().all(|stanza| stanza.word("id") != id)
    });
    let cause = "the file seems cut off in this id; if it is whole, end it with a line break";
    if is_cut { Err(Mistake::new(text.len(), cause)) } else { Ok(()) }
}

struct Translation<'a> {
    knowledge: &'a mut KnowledgeBase,
    ontology: &'a str,
    spaces: FxHashMap<&'a str, &'a str>,
    /// By id: the IRI, and whether it only annotates.
    relations: FxHashMap<&'a str, (String, bool)>,
}

impl<'a> Translation<'a> {
    /// A relation with a bare id, such as `part_of`, has the IRI of its cross-reference.
    fn declare_relation(&mut self, stanza: &Stanza<'a>) {
        let Some(id) = stanza.word("id") else { return };
        let others = stanza.all("xref").filter_map(|clause| clause.words().next());
        let standard = others.min_by_key(|it| !it.starts_with("BFO:") && !it.starts_with("RO:"));
        let iri = self.iri(standard.filter(|_| !id.contains(':')).unwrap_or(id));
        self.relations.insert(id, (iri, stanza.word("is_metadata_tag") == Some("true")));
    }

    fn stanza(&mut self, stanza: &Stanza) -> Result<(), Mistake> {
        let missing = || Mistake::new(stanza.offset, "this stanza has no `id`");
        let id = stanza.word("id").ok_or_else(missing)?;
        let read = match stanza.kind {
            "Term" => Self::about_term,
            "Typedef" if self.annotates(id) => return Ok(()),
            "Typedef" => Self::about_relation,
            "Instance" => Self::about_instance,
            _ => {
                return Err(Mistake::new(
                    stanza.offset,
                    "expected [Term], [Typedef] or [Instance]",
                ));
            }
        };
        for clause in &stanza.clauses {
            if clause.tag == "name" {
                let term = self.knowledge.names.term(&self.iri(id));
                self.knowledge.names.set_label(term, &clause.text(), None);
            } else if read(self, id, clause).is_none() {
                return Err(Mistake::new(
                    clause.offset,
                    format!("this `{}` is malformed", clause.tag),
                ));
            }
        }
        for (tag, join) in
            [("intersection_of", Concept::and as fn(Vec<_>) -> _), ("union_of", Concept::or)]
        {
            let parts = stanza.all(tag).filter(|_| stanza.kind == "Term");
            let parts = parts.filter_map(|clause| self.expression(clause)).collect_vec();
            if !parts.is_empty() {
                let class = self.class(id);
                self.knowledge.add(Axiom::Equivalent(vec![class, join(parts)]));
            }
        }
        Ok(())
    }

    fn about_term(&mut self, id: &str, clause: &Clause) -> Option<()> {
        let relate: fn(Concept, Concept) -> Axiom = match clause.tag {
            "relationship" if self.annotates(clause.words().next()?) => return Some(()),
            "relationship" => clause.words().nth(1).and(Some(Axiom::SubClass))?,
            "is_a" => Axiom::SubClass,
            "equivalent_to" => |class, other| Axiom::Equivalent(vec![class, other]),
            "disjoint_from" => |class, other| Axiom::Disjoint(vec![class, other]),
            "id" | "intersection_of" | "union_of" => return self.expression(clause).map(drop),
            _ => return Some(()),
        };
        let mut class = self.class(id);
        if let Some((role, filler)) =
            clause.qualifier("gci_relation").zip(clause.qualifier("gci_filler"))
        {
            class = Concept::and([class, Concept::some(self.role(role), self.class(filler))]);
        }
        let axiom = relate(class, self.expression(clause)?);
        self.knowledge.add(axiom);
        Some(())
    }

    fn about_relation(&mut self, id: &str, clause: &Clause) -> Option<()> {
        let (role, mut words) = (self.role(id), clause.words());
        let axiom = match (clause.tag, words.next()) {
            ("is_transitive", Some("true")) => Axiom::transitive(role),
            ("is_symmetric", Some("true")) => Axiom::symmetric(role),
            ("is_asymmetric", Some("true")) => Axiom::asymmetric(role),
            ("is_reflexive", Some("true")) => Axiom::Reflexive(role),
            ("is_functional", Some("true")) => return self.skip("FunctionalObjectProperty"),
            ("is_inverse_functional", Some("true")) => {
                return self.skip("InverseFunctionalObjectProperty");
            }
            ("intersection_of" | "union_of", _) => return self.skip("OBO relation expression"),
            ("domain", class) => Axiom::domain(role, self.class(class?)),
            ("range", class) => Axiom::range(role, self.class(class?)),
            ("is_a", other) => Axiom::SubRole(vec![role], self.role(other?)),
            ("disjoint_from", other) => Axiom::DisjointRoles(vec![role, self.role(other?)]),
            ("transitive_over", other) => Axiom::SubRole(vec![role, self.role(other?)], role),
            ("holds_over_chain" | "equivalent_to_chain", first) => {
                Axiom::SubRole(vec![self.role(first?), self.role(words.next()?)], role)
            }
            ("inverse_of" | "equivalent_to", other) => {
                let other = self.role(other?);
                let other = if clause.tag == "inverse_of" { !other } else { other };
                self.knowledge.add_equivalent_roles(&[role, other]);
                return Some(());
            }
            _ => return Some(()),
        };
        self.knowledge.add(axiom);
        Some(())
    }

    fn about_instance(&mut self, id: &str, clause: &Clause) -> Option<()> {
        let (individual, mut words) = (self.knowledge.names.add(&self.iri(id)), clause.words());
        match (clause.tag, words.next(), words.next()) {
            ("instance_of", class, _) => {
                let class = self.class(class?);
                self.knowledge.add(Axiom::Instance(individual, class));
            }
            ("relationship" | "property_value", relation, _) if self.annotates(relation?) => {}
            ("property_value", property, Some(value)) if value.starts_with('"') => {
                let (text, datatype) = clause.quoted()?;
                let datatype = Value::datatype_of(datatype.map(|it| self.iri(it)).as_deref(), None);
                let property = self.knowledge.names.add(&self.iri(property?));
                let value = Value { text: text.into(), datatype: datatype.into() };
                self.knowledge.values.push((individual, property, value));
            }
            ("relationship" | "property_value", role, other) => {
                let (role, other) = (self.role(role?), self.knowledge.names.add(&self.iri(other?)));
                self.knowledge.add_link(individual, role, other);
            }
            _ => {}
        }
        Some(())
    }

    /// A class, or a relation and a class.
    fn expression(&mut self, clause: &Clause) -> Option<Concept> {
        let mut words = clause.words();
        let (first, Some(second)) = (words.next()?, words.next()) else {
            return Some(self.class(clause.words().next()?));
        };
        let (role, class) = (self.role(first), self.class(second));
        let count = |name| clause.qualifier(name).and_then(|count| count.parse::<u32>().ok());
        let is = |name| clause.qualifier(name) == Some("true");
        let least = count("cardinality").or(count("minCardinality"));
        let most = count("cardinality").or(count("maxCardinality"));
        let is_plain = least.is_none() && most.is_none() && !is("all_only");
        let parts = [
            (is_plain || is("all_some")).then(|| Concept::some(role, class.clone())),
            is("all_only").then(|| Concept::only(role, class.clone())),
            least.map(|count| Concept::at_least(count, role, class.clone())),
            most.map(|count| Concept::AtMost(count, role, class.clone().into())),
        ];
        Some(Concept::and(parts.into_iter().flatten()))
    }

    fn annotates(&self, relation: &str) -> bool {
        self.relations.get(relation).is_some_and(|&(_, annotates)| annotates)
    }

    fn class(&mut self, id: &str) -> Concept {
        self.knowledge.class(&self.iri(id))
    }

    fn role(&mut self, id: &str) -> Role {
        self.knowledge.names.add::<RoleId>(&self.iri(id)).into()
    }

    fn iri(&self, id: &str) -> String {
        match (self.relations.get(id), id.split_once(':')) {
            (Some((iri, _)), _) => iri.clone(),
            (_, Some(("http" | "https" | "urn", _))) => id.to_owned(),
            (_, Some((space, local))) => match self.spaces.get(space) {
                Some(start) => format!("{start}{local}"),
                None if local.contains('_') => format!("{OBO}{space}#_{local}"),
                None => format!("{OBO}{space}_{local}"),
            },
            (_, None) => format!("{OBO}{}#{id}", self.ontology),
        }
    }

    fn skip(&mut self, kind: &'static str) -> Option<()> {
        self.knowledge.unread.note(kind);
        Some(())
    }
}
