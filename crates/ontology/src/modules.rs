//! The axioms that can bear on an instance: its reachability module.
//!
//! An axiom applies once all the symbols of its premise are reached, and then its own are reached too.

use itertools::Itertools;
use querent_oracle::Instance;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::Names;
use crate::stop::{Poller, Stop, Stopped};

/// Of a hash, this many hex digits are kept. Two ontologies do not share them by accident.
const DIGITS: usize = 16;

/// Tells whether what an ontology says about an instance has changed.
#[derive(Default)]
pub struct Modules {
    /// Each IRI's number.
    symbols: FxHashMap<String, usize>,
    /// For each symbol, the triggers that wait for it.
    waiting: Vec<Vec<usize>>,
    triggers: Vec<Trigger>,
    /// Those with no premise.
    unconditional: Vec<usize>,
    axioms: Vec<Hashed>,
}

/// One way for an axiom to apply.
struct Trigger {
    premises: usize,
    axiom: usize,
}

struct Hashed {
    hash: [u8; blake3::OUT_LEN],
    symbols: Vec<usize>,
}

impl Modules {
    /// Facts about individuals are no part of a module.
    pub fn new(knowledge: &KnowledgeBase, stop: &Stop) -> Result<Self, Stopped> {
        let mut poller = Poller::new(stop);
        let mut modules = Self::default();
        for axiom in &knowledge.axioms {
            poller.tick()?;
            modules.add(axiom, &knowledge.names);
        }
        Ok(modules)
    }

    /// It is the same for the same module, whatever the order of the axioms. Journals store it.
    pub fn digest(&self, instance: &Instance) -> String {
        let classes = instance.classes.iter().map(|[class, _]| class);
        let roles = instance.roles.iter().map(|[role, ..]| role);
        let mut open =
            classes.chain(roles).filter_map(|iri| self.symbols.get(iri).copied()).collect_vec();
        let mut fired = self.unconditional.clone();

        let mut reached = FxHashSet::default();
        let mut met = FxHashMap::<usize, usize>::default();
        let mut hashes = Vec::new();
        loop {
            for trigger in fired.drain(..) {
                let axiom = &self.axioms[self.triggers[trigger].axiom];
                hashes.push(axiom.hash);
                open.extend(&axiom.symbols);
            }
            let Some(symbol) = open.pop() else { break };
            if !reached.insert(symbol) {
                continue;
            }
            for &trigger in &self.waiting[symbol] {
                let count = met.entry(trigger).or_default();
                *count += 1;
                if *count == self.triggers[trigger].premises {
                    fired.push(trigger);
                }
            }
        }
        hashes.sort_unstable();
        hashes.dedup();
        blake3::hash(hashes.as_flattened()).to_hex()[..DIGITS].to_owned()
    }

    fn add(&mut self, axiom: &Axiom, names: &Names) {
        let iri = |role: &Role| names.iri(role.id());
        let premises: Vec<Vec<&str>> = match axiom {
            Axiom::SubClass(sub, _) => vec![needed(sub, names)],
            Axiom::Equivalent(all) | Axiom::Disjoint(all) => {
                all.iter().map(|concept| needed(concept, names)).collect()
            }
            Axiom::SubRole(chain, _) => vec![chain.iter().map(iri).collect()],
            Axiom::DisjointRoles(roles) => roles.iter().map(|role| vec![iri(role)]).collect(),
            Axiom::Irreflexive(role) => vec![vec![iri(role)]],
            Axiom::Reflexive(_) => vec![Vec::new()],
            _ => return,
        };
        for premise in premises {
            let trigger = self.triggers.len();
            let symbols = premise.into_iter().map(|iri| self.symbol(iri)).unique().collect_vec();
            for &symbol in &symbols {
                self.waiting[symbol].push(trigger);
            }
            if symbols.is_empty() {
                self.unconditional.push(trigger);
            }
            self.triggers.push(Trigger { premises: symbols.len(), axiom: self.axioms.len() });
        }

        let parts = axiom.concepts().into_iter().flat_map(Concept::walk);
        let classes = parts.filter_map(|part| match part {
            Concept::Class(class) => Some(names.iri(*class)),
            _ => None,
        });
        let roles = axiom.roles();
        let symbols = classes.chain(roles.iter().map(iri)).map(|iri| self.symbol(iri)).collect();
        let hash = blake3::hash(spelled(axiom, names).as_bytes()).into();
        self.axioms.push(Hashed { hash, symbols });
    }

    fn symbol(&mut self, iri: &str) -> usize {
        if let Some(&known) = self.symbols.get(iri) {
            return known;
        }
        self.symbols.insert(iri.to_owned(), self.waiting.len());
        self.waiting.push(Vec::new());
        self.waiting.len() - 1
    }
}

/// Symbols without which nothing is an instance of `concept`.
fn needed<'a>(concept: &Concept, names: &'a Names) -> Vec<&'a str> {
    match concept {
        Concept::Class(class) => vec![names.iri(*class)],
        Concept::And(parts) => parts.iter().flat_map(|part| needed(part, names)).collect(),
        Concept::Some(role, filler) => [vec![names.iri(role.id())], needed(filler, names)].concat(),
        _ => Vec::new(),
    }
}

/// With IRIs, and with the members of each set sorted, so that it does not hang on the order of a file.
fn spelled(axiom: &Axiom, names: &Names) -> String {
    let role = |role: &Role| spelled_concept(&Concept::HasSelf(*role), names);
    let set = |all: &[Concept]| all.iter().map(|it| spelled_concept(it, names)).sorted().join(" ");
    match axiom {
        Axiom::SubClass(sub, sup) => {
            format!("{} < {}", spelled_concept(sub, names), spelled_concept(sup, names))
        }
        Axiom::Equivalent(all) => format!("equivalent {}", set(all)),
        Axiom::Disjoint(all) => format!("disjoint {}", set(all)),
        Axiom::SubRole(chain, sup) => {
            format!("chain {} < {}", chain.iter().map(role).join(" "), role(sup))
        }
        Axiom::DisjointRoles(all) => format!("apart {}", all.iter().map(role).sorted().join(" ")),
        Axiom::Reflexive(own) => format!("reflexive {}", role(own)),
        Axiom::Irreflexive(own) => format!("irreflexive {}", role(own)),
        _ => String::new(),
    }
}

fn spelled_concept(concept: &Concept, names: &Names) -> String {
    let mut text = match concept {
        Concept::And(_) => "and".to_owned(),
        Concept::Or(_) => "or".to_owned(),
        Concept::Not(_) => "not".to_owned(),
        Concept::Some(..) => "some".to_owned(),
        Concept::Only(..) => "only".to_owned(),
        Concept::AtLeast(count, ..) => format!("min {count}"),
        Concept::AtMost(count, ..) => format!("max {count}"),
        plain => return names.functional(plain),
    };
    if let Some(role) = concept.role() {
        text += &names.functional(&Concept::HasSelf(role));
    }
    let parts = concept.parts().iter().map(|part| spelled_concept(part, names)).sorted().join(" ");
    format!("{text}({parts})")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stop::never_stop;

    fn digest_of_a_shark(axioms: &str) -> String {
        let knowledge =
            KnowledgeBase::parse(&format!("Prefix(:=<urn:z#>) Ontology({axioms})")).unwrap();
        let classes = vec![["urn:z#Shark".into(), "x".into()]];
        let shark = Instance { root: "x".into(), classes, roles: Vec::new() };
        Modules::new(&knowledge, &never_stop()).unwrap().digest(&shark)
    }

    #[test]
    fn only_an_axiom_that_can_bear_on_an_instance_changes_its_digest() {
        let base =
            "SubClassOf(:Shark ObjectIntersectionOf(:Fish ObjectSomeValuesFrom(:eats :Seal)))";
        let before = digest_of_a_shark(base);
        for (axiom, bears) in [
            ("SubClassOf(:Seal :Mammal)", true),
            ("EquivalentClasses(:Hunter ObjectSomeValuesFrom(:eats :Seal))", true),
            ("SubObjectPropertyOf(:eats :needs)", true),
            ("SubClassOf(<http://www.w3.org/2002/07/owl#Thing> :Being)", true),
            ("SubClassOf(:Trout ObjectIntersectionOf(:Seal :Fish))", false),
            ("SubClassOf(ObjectIntersectionOf(:Fish :Pet) :Tame)", false),
            ("ClassAssertion(:Shark :bruce)", false),
        ] {
            assert_eq!(digest_of_a_shark(&format!("{axiom} {base}")) != before, bears, "{axiom}");
        }
    }
}
