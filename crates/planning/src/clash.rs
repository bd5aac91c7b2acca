//! Finds few rules that have no solution together.
//!
//! A core from SAT is shrunk until each of its rules is needed. Then smaller ones are looked for by
//! hitting sets, as in Ignatiev, Previti, Liffiton and Marques-Silva's FORQES: a clash has a rule of
//! every set whose removal leaves a solution. SAT cannot show that too few people are there for too
//! much work, so where it gives up, the whole planner is asked.

use std::time::Duration;

use itertools::Itertools;
use querent_rules::Wishes;
use querent_solver::{Attempt, Formula, Literal, Prover, Random, Satisfiability, Task};
use querent_vocabulary::{Bound, Expr, Ground, Of, Value};
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::plan::{Plan, Planned};

/// For one call to SAT: some tenths of a second.
const CONFLICTS: u32 = 2_000;
/// For one call to the planner, and for the search for a smaller clash. Both only make the answer
/// shorter, and someone is waiting for it.
const PATIENCE: Duration = Duration::from_secs(1);

/// Rules that have no solution together. That much is always proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Their places among the plan's rules, ascending.
    pub rules: Vec<usize>,
    /// Whether it is proved that the rest have a solution without any one of them.
    pub is_minimal: bool,
    /// Whether it is proved that no clash has fewer.
    pub is_smallest: bool,
}

/// What was found out about some rules.
enum Verdict {
    /// These of them clash.
    Clash(Vec<usize>),
    Solvable,
    Unknown,
}

/// What rules have in common if they differ only in their places and their limits.
#[derive(PartialEq, Eq, Hash)]
enum Kind {
    Condition(Expr),
    Bound { of: Of, values: Vec<Value>, units: usize },
}

impl Kind {
    fn of(ground: &Ground) -> Self {
        match ground {
            Ground::Condition(condition) => Self::Condition(condition.over(&condition.slots())),
            Ground::Bound(Bound { quantity, .. }) => Self::Bound {
                of: quantity.of,
                values: quantity.values.clone(),
                units: quantity.units.iter().len(),
            },
        }
    }
}

impl Plan<'_> {
    /// For a plan that is [impossible](Planned::Impossible).
    pub fn clash(&self, budget: &Budget) -> Clash {
        let all = (0..self.rules.len()).collect_vec();
        let mut switched = Switched::new(self, budget);
        let Verdict::Clash(core) = switched.judge(&all) else {
            return shrunk(self.needed_kinds(budget), budget, |rules| self.judge(rules, budget));
        };
        let clash = shrunk(core, budget, |rules| switched.judge(rules));
        switched.smallest(clash, &budget.at_most(PATIENCE))
    }

    /// The rules, without each kind of rule that the clash does not need. Each kind less makes the next try quicker.
    fn needed_kinds(&self, budget: &Budget) -> Vec<usize> {
        let kinds = self.rules.iter().map(|rule| Kind::of(&rule.ground)).collect_vec();
        let mut rules = (0..self.rules.len()).collect_vec();
        for kind in kinds.iter().rev().unique().take_while(|_| !budget.is_spent()) {
            let others = rules.iter().copied().filter(|&rule| kinds[rule] != *kind).collect_vec();
            if let Verdict::Clash(core) = self.judge(&others, budget) {
                rules = core;
            }
        }
        rules
    }

    fn judge(&self, numbers: &[usize], budget: &Budget) -> Verdict {
        let rules = numbers.iter().map(|&number| self.rules[number].clone()).collect_vec();
        let plan = Plan { rules: &rules, wishes: &Wishes::default(), ..*self };
        match plan.best(None, &budget.at_most(PATIENCE), &|_| {}) {
            Planned::Impossible => Verdict::Clash(numbers.to_vec()),
            Planned::Found(_) => Verdict::Solvable,
            Planned::GaveUp => Verdict::Unknown,
        }
    }
}

/// Leaves out ever smaller chunks of `rules`, as long as the rest clash.
fn shrunk(
    mut rules: Vec<usize>,
    budget: &Budget,
    mut judge: impl FnMut(&[usize]) -> Verdict,
) -> Clash {
    let mut chunk = rules.len();
    loop {
        chunk = chunk.min(rules.len()).div_ceil(2).max(1);
        let mut is_minimal = chunk == 1;
        let mut kept: Vec<usize> = Vec::new();
        while !rules.is_empty() && !budget.is_spent() {
            let tried = rules.drain(..chunk.min(rules.len())).collect_vec();
            match judge(&[kept.as_slice(), &rules].concat()) {
                Verdict::Clash(core) => {
                    let core: FxHashSet<_> = core.into_iter().collect();
                    kept.retain(|rule| core.contains(rule));
                    rules.retain(|rule| core.contains(rule));
                }
                Verdict::Solvable => kept.extend(tried),
                Verdict::Unknown => {
                    kept.extend(tried);
                    is_minimal = false;
                }
            }
        }
        is_minimal &= rules.is_empty();
        rules = [kept, rules].concat();
        if chunk == 1 || budget.is_spent() {
            return Clash { rules, is_minimal, is_smallest: false };
        }
    }
}

/// The rules in SAT, each behind a switch.
struct Switched<'a> {
    prover: Prover<'a>,
    switches: Vec<Literal>,
    rules: FxHashMap<Literal, usize>,
}

impl<'a> Switched<'a> {
    fn new(plan: &Plan<'a>, budget: &Budget) -> Self {
        let mut prover = Prover::new(&Task::new(plan.vocabulary, plan.vocabulary.variables()));
        let switches = plan.rules.iter().map(|_| prover.literal()).collect_vec();
        for (rule, &switch) in plan.rules.iter().zip(&switches) {
            prover.require_test_if(switch, &rule.test);
        }
        let budget = budget.clone();
        prover.formula().stop_when(move || budget.is_spent());
        Self { prover, rules: switches.iter().copied().zip(0..).collect(), switches }
    }

    fn judge(&mut self, rules: &[usize]) -> Verdict {
        let on = rules.iter().map(|&rule| self.switches[rule]).collect_vec();
        match self.prover.attempt(&on, CONFLICTS) {
            Attempt::Core(core) => {
                Verdict::Clash(core.iter().map(|it| self.rules[it]).sorted().collect())
            }
            Attempt::Found(_) => Verdict::Solvable,
            Attempt::GaveUp => Verdict::Unknown,
        }
    }

    fn smallest(&mut self, mut clash: Clash, budget: &Budget) -> Clash {
        let random = &mut budget.random(0);
        let mut corrections = Vec::new();
        while !budget.is_spent() {
            let hitting = match hitting_set(&corrections, clash.rules.len() - 1) {
                Satisfiability::Found(rules) => rules,
                Satisfiability::Impossible => {
                    return Clash { is_minimal: true, is_smallest: true, ..clash };
                }
                Satisfiability::GaveUp => break,
            };
            match self.judge(&hitting) {
                Verdict::Clash(core) => clash = shrunk(core, budget, |rules| self.judge(rules)),
                Verdict::Solvable => match self.correction(&hitting, random) {
                    Some(correction) => corrections.push(correction),
                    None => break,
                },
                Verdict::Unknown => break,
            }
        }
        clash
    }

    /// Rules, none of them among the `kept`, without which there is a solution.
    fn correction(&mut self, kept: &[usize], random: &mut Random) -> Option<Vec<usize>> {
        let mut removed = Vec::new();
        loop {
            let rest =
                (0..self.switches.len()).filter(|rule| !removed.contains(rule)).collect_vec();
            match self.judge(&rest) {
                Verdict::Solvable => return Some(removed),
                Verdict::Unknown => return None,
                Verdict::Clash(mut core) => {
                    core.retain(|rule| !kept.contains(rule));
                    removed.push(*core.choose(random)?);
                }
            }
        }
    }
}

/// At most so many rules, with one of each of the `sets`.
fn hitting_set(sets: &[Vec<usize>], most: usize) -> Satisfiability<Vec<usize>> {
    let mut formula = Formula::default();
    let rules = sets.iter().flatten().copied().sorted().dedup().collect_vec();
    let chosen = rules.iter().map(|_| formula.literal()).collect_vec();
    for set in sets {
        formula.require_any(
            set.iter().flat_map(|rule| rules.binary_search(rule)).map(|at| chosen[at]),
        );
    }
    if let Some(&too_many) = formula.count(&chosen, most + 1).get(most) {
        formula.require_any([!too_many]);
    }
    match formula.solve(&[], CONFLICTS) {
        Satisfiability::Found(is_true) => {
            let picked = rules.into_iter().zip(chosen).filter(|&(_, literal)| is_true(literal));
            Satisfiability::Found(picked.map(|(rule, _)| rule).collect())
        }
        Satisfiability::Impossible => Satisfiability::Impossible,
        Satisfiability::GaveUp => Satisfiability::GaveUp,
    }
}
