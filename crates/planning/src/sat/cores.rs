//! Minimises by cores: the OLL algorithm of Andres, Kaufmann, Matheis and Schaub, with the heavy wishes first.
//!
//! All wishes are assumed. A core is some that cannot all be met, so the lightest of their weights is
//! lost in any case. It is added to the bound, and they give way to the wish that only one of them fails.

use itertools::Itertools;
use querent_solver::{Attempt, Literal};
use querent_vocabulary::Assignment;
use rustc_hash::FxHashMap;

use super::encoding::{Encoding, Softs};
use crate::incumbent::UNREACHABLE;
use crate::race::Race;

/// The failures in a core are counted up to this many. More cost nothing, which only weakens the bound.
const MOST_FAILURES: usize = 32;

/// One minimisation, maybe with some variables fixed.
pub struct Descent<'e, 'a> {
    encoding: &'e mut Encoding<'a>,
    fixed: Vec<Literal>,
    /// With what is left of their weights.
    softs: Softs,
    /// For "at most so many of a core fail": the same with one more, and so on, the loosest first.
    looser: FxHashMap<Literal, Vec<Literal>>,
    /// Only the softs that weigh this much are assumed.
    threshold: i64,
    /// No solution with the fixed values costs less.
    pub bound: i64,
}

/// What one call to SAT came to.
pub enum Step {
    /// The threshold is lower now.
    Found(Assignment),
    /// The bound is higher now.
    Raised,
    /// Nothing is left to try. This is the last solution, if that step found one.
    Ended(Option<Assignment>),
    GaveUp,
}

/// Searches the whole problem until the race is over. That has a solution already.
pub fn prove(race: &Race) {
    let mut encoding = Encoding::new(race, race.wishes);
    let mut descent = Descent::new(&mut encoding, Vec::new());
    while !race.finish.is_over() {
        match descent.step(u32::MAX) {
            Step::Found(solution) => race.offer(&solution),
            Step::Raised => race.raise(descent.bound),
            Step::Ended(Some(solution)) => return race.offer(&solution),
            Step::Ended(None) | Step::GaveUp => return,
        }
    }
}

/// Searches until the race has a solution, or can have none.
pub fn seek_solution(race: &Race) {
    let mut prover = Encoding::new(race, &[]).prover;
    let finish = race.finish.clone();
    prover.formula().stop_when(move || finish.is_over() || finish.has_solution());
    match prover.attempt(&[], u32::MAX) {
        Attempt::Found(solution) => race.offer(&solution),
        Attempt::Core(_) => race.raise(UNREACHABLE),
        Attempt::GaveUp => {}
    }
}

impl<'e, 'a> Descent<'e, 'a> {
    pub fn new(encoding: &'e mut Encoding<'a>, fixed: Vec<Literal>) -> Self {
        let softs = encoding.softs.clone();
        let threshold = softs.values().copied().max().unwrap_or(1);
        Self { encoding, fixed, softs, looser: FxHashMap::default(), threshold, bound: 0 }
    }

    pub fn step(&mut self, conflicts: u32) -> Step {
        let heavy = self.softs.iter().filter(|&(_, &weight)| weight >= self.threshold);
        let assumptions =
            self.fixed.iter().chain(heavy.map(|(soft, _)| soft)).copied().collect_vec();
        match self.encoding.prover.attempt(&assumptions, conflicts) {
            Attempt::GaveUp => Step::GaveUp,
            Attempt::Core(mut core) => {
                core.retain(|literal| {
                    self.softs.get(literal).is_some_and(|&it| it >= self.threshold)
                });
                if core.is_empty() {
                    return Step::Ended(None);
                }
                self.relax(&core);
                Step::Raised
            }
            Attempt::Found(solution) => {
                let lighter = self.softs.values().filter(|&&weight| weight < self.threshold);
                match lighter.max() {
                    Some(&next) => {
                        self.threshold = (next / 2 + 1).min(next);
                        Step::Found(solution)
                    }
                    None => Step::Ended(Some(solution)),
                }
            }
        }
    }

    fn relax(&mut self, core: &[Literal]) {
        let lost = core.iter().map(|literal| self.softs[literal]).min().unwrap_or(0);
        self.bound = self.bound.saturating_add(lost).min(UNREACHABLE - 1);
        for literal in core {
            self.softs[literal] -= lost;
            if self.softs[literal] == 0 {
                self.softs.swap_remove(literal);
            }
            if let Some(looser) = self.looser.get(literal).cloned() {
                self.wish_first(looser, lost);
            }
        }
        let failures = core.iter().map(|&literal| !literal).collect_vec();
        let more_than = self.encoding.prover.formula().count(&failures, MOST_FAILURES);
        self.wish_first(more_than[1..].iter().rev().map(|&literal| !literal).collect(), lost);
    }

    /// Wishes for the tightest of some `limits`, which is the last.
    fn wish_first(&mut self, mut limits: Vec<Literal>, weight: i64) {
        if let Some(tightest) = limits.pop() {
            *self.softs.entry(tightest).or_default() += weight;
            self.looser.insert(tightest, limits);
        }
    }
}
