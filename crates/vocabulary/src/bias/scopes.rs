//! Lists the scopes of a bias: the sets of variables that a relation's letters can stand for.

use itertools::Itertools;

use crate::stop::{Poller, Stopped};
use crate::{BitSet, Scope, VarId};

/// Letters with equal masks. They choose their variables as a set, not in every order.
pub struct Letters<'a> {
    mask: &'a BitSet,
    count: usize,
}

/// Scopes, each with its variables ascending.
pub struct ScopeList {
    /// By first variable. Sorting those one at a time can be stopped in between.
    groups: Vec<Vec<Scope>>,
    len: usize,
}

impl<'a> Letters<'a> {
    /// From the variables that each letter of a relation can stand for.
    pub fn of(masks: &'a [BitSet]) -> Vec<Self> {
        let count = |mask| masks.iter().filter(|&other| other == mask).count();
        masks.iter().unique().map(|mask| Self { mask, count: count(mask) }).collect()
    }

    /// In how many ways they can choose.
    pub fn choices(&self) -> f64 {
        let variables = self.mask.count_ones(..);
        (0..self.count)
            .map(|taken| variables.saturating_sub(taken) as f64 / (taken + 1) as f64)
            .product()
    }
}

impl ScopeList {
    pub fn new(variables: usize) -> Self {
        Self { groups: vec![Vec::new(); variables], len: 0 }
    }

    /// One that was added twice counts twice.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn add(&mut self, scope: Scope) {
        self.groups[scope[0].index()].push(scope);
        self.len += 1;
    }

    /// Adds each scope that the letters of one relation can have.
    pub fn add_all(&mut self, letters: &[Letters], poller: &Poller) -> Result<(), Stopped> {
        self.complete(letters, &mut Vec::new(), 0, poller)
    }

    /// Each once, ascending, in groups that are sorted as they are taken.
    pub fn into_groups(self) -> impl Iterator<Item = Vec<Scope>> {
        self.groups.into_iter().map(|mut group| {
            group.sort_unstable();
            group.dedup();
            group
        })
    }

    /// Adds every way to complete `chosen`, of which `taken` are for the first of `letters`.
    fn complete(
        &mut self,
        letters: &[Letters],
        chosen: &mut Vec<VarId>,
        taken: usize,
        poller: &Poller,
    ) -> Result<(), Stopped> {
        let Some((first, rest)) = letters.split_first() else {
            self.add(chosen.iter().copied().collect::<Scope>().sorted());
            return poller.poll(1);
        };
        if taken == first.count {
            return self.complete(rest, chosen, 0, poller);
        }
        let start = match chosen.last() {
            Some(last) if taken > 0 => last.index() + 1,
            _ => 0,
        };
        for index in first.mask.ones().skip_while(|&index| index < start) {
            let variable = VarId(index as u32);
            if !chosen.contains(&variable) {
                chosen.push(variable);
                self.complete(letters, chosen, taken + 1, poller)?;
                chosen.pop();
            }
        }
        Ok(())
    }
}
