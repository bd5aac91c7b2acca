//! analyze&Learn (Tsouros et al., CP 2019): the missing edges of a near-clique are likely
//! constraints, so they are asked about directly, which saves FindScope.
//!
//! Deviation: we grow one near-clique greedily around the scope just learned, where the paper
//! enumerates them until a time limit.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, Scope, VarId};

use super::Classic;
use crate::inquiry::Stop;
use crate::knowledge::{Knowledge, Layer};

/// The least share of a near-clique's pairs that are constrained: the paper's γ.
const DENSITY: f64 = 0.6;

impl Classic<'_, '_> {
    /// Asks about the example's open cells within the near-clique, until several get a "yes".
    pub(super) fn analyze_and_learn(
        &mut self,
        example: &Assignment,
        scope: &[VarId],
    ) -> Result<(), Stop> {
        let bias = self.inquiry.knowledge.bias();
        let clique = near_clique(&self.inquiry.knowledge, scope);
        let mut credit = 1;
        for spot in self.inquiry.knowledge.open_in(&example.project(&clique)) {
            let tuple = example.project(bias.scope(spot.0));
            if credit == 0 {
                break;
            } else if !self.is_open(spot)
                || self.inquiry.knowledge.rejection(Layer::Wary, &tuple).is_some()
            {
                continue;
            }
            match self.ask(&tuple)? {
                Some(answer @ (Answer::No | Answer::Unknown)) => {
                    self.find_c(&tuple, answer)?;
                    credit += 1;
                }
                _ => credit -= 1,
            }
        }
        Ok(())
    }
}

/// Adds the best-connected variable for as long as the set stays dense, and has no pair that is
/// known to be free.
fn near_clique(knowledge: &Knowledge, scope: &[VarId]) -> Vec<VarId> {
    let bias = knowledge.bias();
    let state = |x: VarId, y: VarId| {
        bias.find([x, y].into_iter().collect::<Scope>().sorted()).map(|id| knowledge.state(id))
    };
    let links = |clique: &[VarId], variable: VarId| {
        let pairs = clique.iter().map(|&member| {
            state(member, variable).filter(|state| state.is_open || state.is_restricted)
        });
        pairs
            .map(|state| state.map(|state| usize::from(state.is_restricted)))
            .sum::<Option<usize>>()
    };
    let (mut clique, mut edges) = (scope.to_vec(), scope.len() * (scope.len() - 1) / 2);
    loop {
        let restricted = clique
            .iter()
            .flat_map(|&member| bias.scopes_of(member))
            .filter(|&&id| knowledge.state(id).is_restricted);
        let neighbours = restricted
            .flat_map(|&id| bias.scope(id).iter().copied())
            .unique()
            .filter(|variable| !clique.contains(variable));
        let pairs = clique.len() * (clique.len() + 1) / 2;
        match neighbours.filter_map(|variable| Some((links(&clique, variable)?, variable))).max() {
            Some((links, variable)) if (edges + links) as f64 >= DENSITY * pairs as f64 => {
                edges += links;
                clique.push(variable);
            }
            _ => return clique,
        }
    }
}
