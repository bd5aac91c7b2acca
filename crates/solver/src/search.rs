//! Backtracking over bitset domains, with forward checking, dom/wdeg ordering and restarts.
//!
//! Questions are many and easy, so what counts is a cheap start and a cheap node. There is no
//! learning; hard proofs go to SAT.

mod domains;

use std::sync::Arc;

use querent_vocabulary::{Assignment, Restriction};
use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::{Outcome, Random, Task};
use domains::Domains;

/// A *slot* is a variable's index in the task.
pub(crate) struct Search<'a> {
    task: &'a Task<'a>,
    near: Option<&'a Assignment>,
    domains: Domains,
    /// By variable id, as tables and sums read them.
    positions: Vec<Option<usize>>,
    links: Vec<Vec<Link>>,
    /// For each slot, how often it was part of a dead end, plus one.
    failures: Vec<u32>,
    /// For each way of looking at a binary restriction, and each value: the values that go with it.
    supports: Vec<Vec<Vec<u64>>>,
}

#[derive(Clone, Copy)]
enum Link {
    Pair { restriction: usize, other: usize, supports: usize },
    Wide { restriction: usize },
    Sum { sum: usize },
    Bound { bound: usize },
}

struct Choice {
    slot: usize,
    position: usize,
    mark: usize,
}

impl<'a> Search<'a> {
    pub fn new(task: &'a Task<'a>, near: Option<&'a Assignment>) -> Self {
        let size = |variable| task.vocabulary.domain(variable).size();
        let mut links = vec![Vec::new(); task.variables.len()];
        let (mut supports, mut shared) = (Vec::new(), FxHashMap::default());
        for (restriction, Restriction { scope, table, forbidden }) in
            task.restrictions.iter().enumerate()
        {
            for (place, slot) in
                scope.iter().filter_map(|&variable| task.slot(variable)).enumerate()
            {
                let other = (scope.len() == 2).then(|| task.slot(scope[1 - place])).flatten();
                links[slot].push(other.map_or(Link::Wide { restriction }, |other| {
                    let key = (Arc::as_ptr(table), Arc::as_ptr(forbidden), place);
                    let supports = *shared.entry(key).or_insert_with(|| {
                        supports.push(vec![Vec::new(); size(scope[place])]);
                        supports.len() - 1
                    });
                    Link::Pair { restriction, other, supports }
                }));
            }
        }
        for (sum, constraint) in task.sums.iter().enumerate() {
            let slots = constraint.terms.iter().filter_map(|term| task.slot(term.variable));
            slots.for_each(|slot| links[slot].push(Link::Sum { sum }));
        }
        for (bound, constraint) in task.bounds.iter().enumerate() {
            let slots = constraint.quantity.variables().iter().filter_map(|&it| task.slot(it));
            slots.for_each(|slot| links[slot].push(Link::Bound { bound }));
        }
        Self {
            domains: Domains::new(task.variables.iter().map(|&variable| size(variable))),
            positions: vec![None; task.vocabulary.len()],
            failures: vec![1; task.variables.len()],
            task,
            near,
            links,
            supports,
        }
    }

    pub fn run(mut self, mut nodes: u64, random: &mut Random) -> Outcome {
        if !((0..self.task.restrictions.len()).all(|restriction| self.check_wide(restriction))
            && (0..self.task.sums.len()).all(|sum| self.check_sum(sum)))
        {
            return Outcome::Impossible;
        }
        // Restarts pay only where there is an order of variables to get wrong.
        let mut cutoff =
            if self.task.variables.len() > 4 { self.task.short_search() / 4 } else { nodes };
        loop {
            let spent = cutoff.min(nodes);
            nodes -= spent;
            match self.descend(spent, random) {
                Outcome::GaveUp if nodes > 0 => cutoff += cutoff / 2,
                outcome => return outcome,
            }
        }
    }

    /// Searches from the root, and returns there if it gives up.
    fn descend(&mut self, nodes: u64, random: &mut Random) -> Outcome {
        let mut path: Vec<Choice> = Vec::new();
        let mut retry = None;
        for _ in 0..=nodes {
            let Some(slot) = retry.take().or_else(|| self.next_slot(random)) else {
                return Outcome::Found(Assignment::from_positions(
                    self.task.vocabulary,
                    &self.positions,
                ));
            };
            let position = self.next_position(slot, random);
            path.push(Choice { slot, position, mark: self.domains.mark() });
            if self.assign(slot, position) {
                continue;
            }
            self.failures[slot] += 1;
            while retry.is_none() {
                let Some(choice) = path.pop() else { return Outcome::Impossible };
                self.undo(&choice);
                retry = self.domains.remove(choice.slot, choice.position).then_some(choice.slot);
            }
        }
        path.iter().rev().for_each(|choice| self.undo(choice));
        Outcome::GaveUp
    }

    fn next_slot(&self, random: &mut Random) -> Option<usize> {
        let count = self.task.variables.len();
        let start = random.random_range(0..count.max(1));
        let free = (start..count).chain(0..start).filter(|&slot| self.is_free(slot));
        // A forced value comes first, as its size is counted from 0.
        let ratio = |slot: usize| (self.domains.size(slot) - 1) as f32 / self.failures[slot] as f32;
        free.min_by_key(|&slot| ratio(slot).to_bits())
    }

    fn next_position(&self, slot: usize, random: &mut Random) -> usize {
        let variable = self.task.variables[slot];
        let values = self.task.vocabulary.domain(variable).values();
        let mut left = self.domains.positions(slot);
        let position = match self.near.and_then(|near| near.get(variable)) {
            Some(wanted) => left.min_by_key(|&position| values[position].abs_diff(wanted)),
            None => left.nth(random.random_range(0..self.domains.size(slot))),
        };
        position.expect("an empty domain ends its branch")
    }

    fn is_free(&self, slot: usize) -> bool {
        self.positions[self.task.variables[slot].index()].is_none()
    }

    fn undo(&mut self, choice: &Choice) {
        self.positions[self.task.variables[choice.slot].index()] = None;
        self.domains.restore(choice.mark);
    }

    /// False if some variable has no value left.
    fn assign(&mut self, slot: usize, position: usize) -> bool {
        self.positions[self.task.variables[slot].index()] = Some(position);
        (0..self.links[slot].len()).all(|link| match self.links[slot][link] {
            Link::Wide { restriction } => self.check_wide(restriction),
            Link::Sum { sum } => self.check_sum(sum),
            Link::Bound { bound } => self.check_bound(bound),
            Link::Pair { other, .. } if !self.is_free(other) => true,
            Link::Pair { restriction, other, supports } => {
                if self.supports[supports][position].is_empty() {
                    self.supports[supports][position] =
                        self.support(restriction).unwrap_or_default().1;
                }
                let alive = self.domains.keep(other, &self.supports[supports][position]);
                self.failures[other] += u32::from(!alive);
                alive
            }
        })
    }

    /// If one variable of a restriction is free: its slot, and the values that the rest allow it.
    fn support(&self, restriction: usize) -> Option<(usize, Vec<u64>)> {
        let Restriction { scope, table, forbidden } = &self.task.restrictions[restriction];
        let place = scope.iter().position(|variable| self.positions[variable.index()].is_none())?;
        let cells = table.cells_along(scope, place, &self.positions)?;
        Some((
            self.task.slot(scope[place])?,
            domains::mask(cells.map(|cell| !forbidden.contains(cell))),
        ))
    }

    fn check_wide(&mut self, restriction: usize) -> bool {
        self.support(restriction).is_none_or(|(slot, allowed)| self.domains.keep(slot, &allowed))
    }

    /// It only looks back: these are rare in questions, and [`crate::Repair`] does better with many.
    fn check_bound(&self, bound: usize) -> bool {
        let vocabulary = self.task.vocabulary;
        !self.task.bounds[bound].is_broken(vocabulary, vocabulary.values_at(&self.positions))
    }

    fn check_sum(&mut self, sum: usize) -> bool {
        let sum = &self.task.sums[sum];
        let (least, most) = sum.bounds(&self.positions);
        let mut free =
            sum.terms.iter().filter(|term| self.positions[term.variable.index()].is_none());
        sum.admits(least, most)
            && free.all(|term| {
                let admits =
                    |weight| sum.admits(least - term.least + weight, most - term.most + weight);
                let unaffected = sum.inside && admits(term.least) && admits(term.most);
                unaffected
                    || self.task.slot(term.variable).is_none_or(|slot| {
                        self.domains
                            .keep(slot, &domains::mask(term.weights.iter().copied().map(admits)))
                    })
            })
    }
}
