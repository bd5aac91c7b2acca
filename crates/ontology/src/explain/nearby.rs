//! The facts around some individuals, nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Entity, IndividualId};
use crate::statement::Statement;
use crate::stop::{Poller, Stopped};

/// By individual: the facts that are about it, and those that lead to it.
pub struct Facts(Vec<[Vec<Statement>; 2]>);

/// A search that takes an individual's facts one by one, each a step further away than the one before.
/// So one with a million links does not crowd out the others.
pub struct Nearby<'a> {
    pub found: IndexSet<Statement, FxBuildHasher>,
    knowledge: &'a KnowledgeBase,
    facts: &'a Facts,
    visited: FxHashSet<IndividualId>,
    /// What is left of each list, by its distance and then by when it was put in.
    pending: BinaryHeap<Reverse<(usize, usize, &'a [Statement])>>,
    turns: usize,
}

impl Facts {
    pub fn new(knowledge: &KnowledgeBase, poller: &mut Poller) -> Result<Self, Stopped> {
        let mut lists = vec![[Vec::new(), Vec::new()]; knowledge.names.count::<IndividualId>()];
        for statement in knowledge.statements() {
            poller.tick()?;
            let is_fact = match statement {
                Statement::Axiom(index) => {
                    matches!(knowledge.axioms[index], Axiom::Instance(..) | Axiom::Same(_))
                }
                _ => true,
            };
            if is_fact {
                for (position, it) in individuals(statement, knowledge).into_iter().enumerate() {
                    lists[it.index()][position.min(1)].push(statement);
                }
            }
        }
        Ok(Self(lists))
    }
}

impl<'a> Nearby<'a> {
    pub fn new(knowledge: &'a KnowledgeBase, facts: &'a Facts) -> Self {
        Self {
            found: IndexSet::default(),
            knowledge,
            facts,
            visited: FxHashSet::default(),
            pending: BinaryHeap::new(),
            turns: 0,
        }
    }

    /// Also looks around `individual`.
    pub fn start_at(&mut self, individual: IndividualId) {
        self.visit(individual, 0);
    }

    pub fn is_exhausted(&self) -> bool {
        self.pending.is_empty()
    }

    /// Goes on until it has found so many, or all that are connected.
    pub fn grow(&mut self, count: usize, poller: &mut Poller) -> Result<(), Stopped> {
        while self.found.len() < count
            && let Some(Reverse((distance, _, [fact, rest @ ..]))) = self.pending.pop()
        {
            poller.tick()?;
            self.put(distance + 1, rest);
            if self.found.insert(*fact) {
                for individual in individuals(*fact, self.knowledge) {
                    self.visit(individual, distance + 2);
                }
            }
        }
        Ok(())
    }

    fn visit(&mut self, individual: IndividualId, distance: usize) {
        if self.visited.insert(individual) {
            for list in &self.facts.0[individual.index()] {
                self.put(distance, list);
            }
        }
    }

    fn put(&mut self, distance: usize, list: &'a [Statement]) {
        if !list.is_empty() {
            self.turns += 1;
            self.pending.push(Reverse((distance, self.turns, list)));
        }
    }
}

/// Its subject comes first.
fn individuals(statement: Statement, knowledge: &KnowledgeBase) -> Vec<IndividualId> {
    match statement {
        Statement::Type(index) => vec![knowledge.types[index].0],
        Statement::Link(index) => vec![knowledge.links[index].0, knowledge.links[index].2],
        Statement::Value(index) => vec![knowledge.values[index].0],
        Statement::Axiom(index) => knowledge.axioms[index].individuals(),
    }
}
