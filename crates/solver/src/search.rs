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

/// Restarts pay only where there is an order of variables to get wrong, so not with this few.
const MAX_VARIABLES_WITHOUT_RESTARTS: usize = 4;
/// The first restart comes after one part in so many of a short search. Each later run is half as
/// long again.
const FIRST_RUN_SHARE: u64 = 4;

/// A *slot* is a variable's index in the task.
pub(crate) struct Search<'a> {
    task: &'a Task<'a>,
    near: Option<&'a Assignment>,
    domains: Domains,
    /// By variable id, as tables and sums read them.
    positions: Vec<Option<usize>>,
    /// By slot.
    links: Vec<Vec<Link>>,
    /// For each slot, how often it was part of a dead end, plus one.
    failures: Vec<u32>,
    /// For each way of looking at a binary restriction, and each value: the values that go with it.
    /// They are empty until they are first needed.
    supports: Vec<Vec<Vec<u64>>>,
}

/// A constraint to check when a slot is assigned, by its index in the task.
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
    /// Of the domains' trail, from before the choice.
    mark: usize,
}

/// The values that a restriction allows its one free variable.
struct Support {
    slot: usize,
    allowed: Vec<u64>,
}

impl<'a> Search<'a> {
    pub fn new(task: &'a Task<'a>, near: Option<&'a Assignment>) -> Self {
        let sizes = task.variables.iter().map(|&it| task.vocabulary.domain(it).size());
        let mut search = Self {
            task,
            near,
            domains: Domains::new(sizes),
            positions: vec![None; task.vocabulary.len()],
            links: vec![Vec::new(); task.variables.len()],
            failures: vec![1; task.variables.len()],
            supports: Vec::new(),
        };
        search.link_restrictions();
        search.link_sums_and_bounds();
        search
    }

    pub fn run(mut self, mut nodes: u64, random: &mut Random) -> Outcome {
        let task = self.task;
        let is_consistent = (0..task.restrictions.len()).all(|it| self.check_wide(it))
            && (0..task.sums.len()).all(|it| self.check_sum(it));
        if !is_consistent {
            return Outcome::Impossible;
        }

        let restarts = task.variables.len() > MAX_VARIABLES_WITHOUT_RESTARTS;
        let mut cutoff = if restarts { task.short_search() / FIRST_RUN_SHARE } else { nodes };
        loop {
            let spent = cutoff.min(nodes);
            nodes -= spent;
            match self.descend(spent, random) {
                Outcome::GaveUp if nodes > 0 => cutoff += cutoff / 2,
                outcome => return outcome,
            }
        }
    }

    /// Binary restrictions with the same table and the same forbidden cells share their supports.
    fn link_restrictions(&mut self) {
        let task = self.task;
        let mut shared = FxHashMap::default();
        for (restriction, Restriction { scope, table, forbidden }) in
            task.restrictions.iter().enumerate()
        {
            let slots = scope.iter().filter_map(|&variable| task.slot(variable));
            for (place, slot) in slots.enumerate() {
                let link = if scope.len() == 2
                    && let Some(other) = task.slot(scope[1 - place])
                {
                    let key = (Arc::as_ptr(table), Arc::as_ptr(forbidden), place);
                    let supports = *shared.entry(key).or_insert_with(|| {
                        self.supports.push(vec![Vec::new(); self.domains.size(slot)]);
                        self.supports.len() - 1
                    });
                    Link::Pair { restriction, other, supports }
                } else {
                    Link::Wide { restriction }
                };
                self.links[slot].push(link);
            }
        }
    }

    fn link_sums_and_bounds(&mut self) {
        let task = self.task;
        for (sum, constraint) in task.sums.iter().enumerate() {
            for slot in constraint.terms.iter().filter_map(|term| task.slot(term.variable)) {
                self.links[slot].push(Link::Sum { sum });
            }
        }
        for (bound, constraint) in task.bounds.iter().enumerate() {
            for slot in constraint.quantity.variables().iter().filter_map(|&it| task.slot(it)) {
                self.links[slot].push(Link::Bound { bound });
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
                if self.domains.remove(choice.slot, choice.position) {
                    retry = Some(choice.slot);
                }
            }
        }
        for choice in path.iter().rev() {
            self.undo(choice);
        }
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
        for link in 0..self.links[slot].len() {
            let is_consistent = match self.links[slot][link] {
                Link::Wide { restriction } => self.check_wide(restriction),
                Link::Sum { sum } => self.check_sum(sum),
                Link::Bound { bound } => self.check_bound(bound),
                Link::Pair { restriction, other, supports } => {
                    self.check_pair(restriction, other, supports, position)
                }
            };
            if !is_consistent {
                return false;
            }
        }
        true
    }

    /// `None` unless just one variable of the restriction is free.
    fn support(&self, restriction: usize) -> Option<Support> {
        let Restriction { scope, table, forbidden } = &self.task.restrictions[restriction];
        let place = scope.iter().position(|variable| self.positions[variable.index()].is_none())?;
        let cells = table.cells_along(scope, place, &self.positions)?;
        let slot = self.task.slot(scope[place])?;
        Some(Support { slot, allowed: domains::mask(cells.map(|cell| !forbidden.contains(cell))) })
    }

    /// Narrows the `other` slot of a binary restriction, whose first has just got `position`.
    #[inline]
    fn check_pair(
        &mut self,
        restriction: usize,
        other: usize,
        supports: usize,
        position: usize,
    ) -> bool {
        if !self.is_free(other) {
            return true;
        }
        if self.supports[supports][position].is_empty()
            && let Some(support) = self.support(restriction)
        {
            self.supports[supports][position] = support.allowed;
        }
        let has_values = self.domains.keep(other, &self.supports[supports][position]);
        self.failures[other] += u32::from(!has_values);
        has_values
    }

    fn check_wide(&mut self, restriction: usize) -> bool {
        let Some(Support { slot, allowed }) = self.support(restriction) else { return true };
        self.domains.keep(slot, &allowed)
    }

    /// It only looks back: these are rare in questions, and [`crate::Repair`] does better with many.
    fn check_bound(&self, bound: usize) -> bool {
        let vocabulary = self.task.vocabulary;
        !self.task.bounds[bound].is_broken(vocabulary, vocabulary.values_at(&self.positions))
    }

    fn check_sum(&mut self, sum: usize) -> bool {
        let sum = &self.task.sums[sum];
        let (least, most) = sum.bounds(&self.positions);
        if !sum.admits(least, most) {
            return false;
        }
        for term in &sum.terms {
            if self.positions[term.variable.index()].is_some() {
                continue;
            }
            let admits =
                |weight| sum.admits(least - term.least + weight, most - term.most + weight);
            if sum.inside && admits(term.least) && admits(term.most) {
                continue;
            }
            let Some(slot) = self.task.slot(term.variable) else { continue };
            let allowed = domains::mask(term.weights.iter().copied().map(admits));
            if !self.domains.keep(slot, &allowed) {
                return false;
            }
        }
        true
    }
}
