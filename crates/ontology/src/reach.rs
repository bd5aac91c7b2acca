//! The axioms that can bear on whatever has some classes and roles: their reachability module.
//!
//! An axiom applies once all the symbols of its premise are reached, and then its own are reached too.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::Names;
use crate::stop::{Poller, Stopped};

/// Facts about individuals, and the hierarchy of data properties, are no part of a module.
#[derive(Default)]
pub struct Reach {
    /// Each IRI's number.
    symbols: FxHashMap<String, usize>,
    /// For each symbol, the triggers that wait for it.
    waiting: Vec<Vec<usize>>,
    triggers: Vec<Trigger>,
    /// Those with no premise.
    unconditional: Vec<usize>,
    /// By axiom: its symbols.
    reached_by: Vec<Vec<usize>>,
}

/// One way for an axiom to apply.
struct Trigger {
    premises: usize,
    axiom: usize,
}

impl Reach {
    pub fn new(knowledge: &KnowledgeBase, poller: &mut Poller) -> Result<Self, Stopped> {
        let mut reach = Self::default();
        for axiom in &knowledge.axioms {
            poller.tick()?;
            reach.add(axiom, &knowledge.names);
        }
        Ok(reach)
    }

    /// The indices of the axioms in any module.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.triggers.iter().map(|trigger| trigger.axiom).dedup()
    }

    /// The indices of the axioms in the module of `iris`, nearest first.
    pub fn module<'a>(&self, iris: impl IntoIterator<Item = &'a str>) -> Vec<usize> {
        let mut open: VecDeque<_> =
            iris.into_iter().filter_map(|iri| self.symbols.get(iri).copied()).collect();
        let mut fired = self.unconditional.clone();

        let mut reached = FxHashSet::default();
        let mut met = FxHashMap::<usize, usize>::default();
        let mut axioms = Vec::new();
        loop {
            for trigger in fired.drain(..) {
                let axiom = self.triggers[trigger].axiom;
                axioms.push(axiom);
                open.extend(&self.reached_by[axiom]);
            }
            let Some(symbol) = open.pop_front() else { break };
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
        axioms.into_iter().unique().collect()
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
            _ => return self.reached_by.push(Vec::new()),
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
            self.triggers.push(Trigger { premises: symbols.len(), axiom: self.reached_by.len() });
        }

        let symbols = symbols(axiom, names).into_iter().map(|iri| self.symbol(iri)).collect();
        self.reached_by.push(symbols);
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

/// The IRIs of its classes and roles.
pub fn symbols<'a>(axiom: &Axiom, names: &'a Names) -> Vec<&'a str> {
    let parts = axiom.concepts().into_iter().flat_map(Concept::walk);
    let classes = parts.filter_map(|part| match part {
        Concept::Class(class) => Some(names.iri(*class)),
        _ => None,
    });
    classes.chain(axiom.roles().into_iter().map(|role| names.iri(role.id()))).collect()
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
