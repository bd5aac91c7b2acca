//! Follows up on a "no": asks about a part of it that is as likely as not to hold the culprit.

use itertools::Itertools;
use querent_solver::Random;
use querent_vocabulary::{Assignment, Bias, VarId};
use rand::seq::SliceRandom;

use super::forecast::WeighedClause;
use crate::chance::{cost, half_of};

/// So many of the likeliest suspects are offered as a whole. The rest come in with single variables,
/// which is cheaper.
const WHOLE_SCOPES: usize = 64;
/// An offer that costs one part in so many of the target comes along for next to nothing...
const NEGLIGIBLE: f32 = 100.0;
/// ...until the part is this far past the target.
const OVERSHOOT: f32 = 1.2;

/// A part with at least one suspect, and not all.
pub fn halve(bias: &Bias, clause: WeighedClause, random: &mut Random) -> Assignment {
    let WeighedClause { assignment, mut suspects } = clause;
    suspects.shuffle(random);
    suspects.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    let scopes = suspects.iter().map(|suspect| &**bias.scope(suspect.cell.scope)).collect_vec();
    let costs = suspects.iter().map(|suspect| cost(suspect.chance)).collect_vec();
    let mut part = Part::new(&assignment, &scopes, &costs);

    let mut variables = assignment.variables().collect_vec();
    variables.retain(|variable| !part.suspects_of[variable.index()].is_empty());
    variables.shuffle(random);

    for scope in scopes.iter().take(WHOLE_SCOPES) {
        part.offer(scope);
    }
    // One of the smallest scopes holds no other suspect, so it is always a proper part.
    if let Some(smallest) = scopes.iter().min_by_key(|scope| scope.len()) {
        part.offer(smallest);
    }
    for variable in variables {
        part.offer(&[variable]);
    }
    assignment.project(&part.variables)
}

/// Some variables of a rejected assignment. A suspect is inside once all its variables are.
struct Part<'a> {
    /// By suspect.
    scopes: &'a [&'a [VarId]],
    costs: &'a [f32],
    /// By variable.
    suspects_of: Vec<Vec<usize>>,
    is_in: Vec<bool>,
    /// The cost to come close to.
    target: f32,
    variables: Vec<VarId>,
    /// The cost and the number of the suspects inside.
    cost: f32,
    suspects: usize,
}

impl<'a> Part<'a> {
    fn new(whole: &Assignment, scopes: &'a [&'a [VarId]], costs: &'a [f32]) -> Self {
        let span = whole.variables().last().map_or(0, |last| last.index() + 1);
        let mut suspects_of = vec![Vec::new(); span];
        for (suspect, scope) in scopes.iter().enumerate() {
            for variable in *scope {
                suspects_of[variable.index()].push(suspect);
            }
        }
        let target = half_of(costs.iter().sum());
        Self {
            scopes,
            costs,
            suspects_of,
            is_in: vec![false; span],
            target,
            variables: Vec::new(),
            cost: 0.0,
            suspects: 0,
        }
    }

    /// Adds `variables` if that brings the cost closer to the target, and leaves a suspect out.
    fn offer(&mut self, variables: &[VarId]) {
        let new = variables
            .iter()
            .copied()
            .filter(|variable| !self.is_in[variable.index()])
            .collect_vec();
        let mut added_cost = 0.0;
        let mut added_suspects = 0;
        for variable in &new {
            self.is_in[variable.index()] = true;
            for &suspect in &self.suspects_of[variable.index()] {
                if self.scopes[suspect].iter().all(|own| self.is_in[own.index()]) {
                    added_cost += self.costs[suspect];
                    added_suspects += 1;
                }
            }
        }

        let is_closer = self.cost + added_cost / 2.0 <= self.target;
        let is_negligible =
            added_cost <= self.target / NEGLIGIBLE && self.cost < OVERSHOOT * self.target;
        let leaves_one_out = self.suspects + added_suspects < self.scopes.len();
        if (self.suspects == 0 || is_closer || is_negligible) && leaves_one_out {
            self.cost += added_cost;
            self.suspects += added_suspects;
            self.variables.extend(new);
        } else {
            for variable in new {
                self.is_in[variable.index()] = false;
            }
        }
    }
}
