//! analyze&Learn (Tsouros et al., CP 2019): the missing edges of a near-clique are likely
//! constraints, so they are asked about directly, which saves FindScope.
//!
//! Deviation: we grow one near-clique greedily around the scope just learned, where the paper
//! enumerates them until a time limit.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Scope, VarId};

use super::asker::Asker;
use super::find_c::find_c;
use crate::knowledge::Knowledge;
use crate::stop::Stop;

/// The least share of a near-clique's pairs that are constrained: the paper's γ.
const DENSITY: f64 = 0.6;

/// Asks about the example's open cells within the near-clique, until more get a "yes" than not.
pub fn analyze_and_learn(
    asker: &mut Asker,
    example: &Assignment,
    scope: &[VarId],
) -> Result<(), Stop> {
    let bias = &asker.inquiry.problem.bias;
    let clique = near_clique(&asker.inquiry.knowledge, scope);
    let mut credit = 1;
    for cell in asker.inquiry.knowledge.open_in(&example.project(&clique)) {
        if credit == 0 {
            break;
        }
        let tuple = example.project(bias.scope(cell.scope));
        if !asker.inquiry.knowledge.is_open(cell) || asker.is_explained(&tuple) {
            continue;
        }
        if let Some(answer) = asker.rejection(&tuple)? {
            find_c(asker, &tuple, answer)?;
            credit += 1;
        } else {
            credit -= 1;
        }
    }
    Ok(())
}

/// Adds the best-connected variable for as long as the set stays dense, and has no pair that is
/// known to be free.
fn near_clique(knowledge: &Knowledge, scope: &[VarId]) -> Vec<VarId> {
    let bias = knowledge.bias();
    let pairs_among = |count: usize| count * (count - 1) / 2;
    let mut clique = scope.to_vec();
    let mut edges = pairs_among(clique.len());
    loop {
        let best = clique
            .iter()
            .flat_map(|&member| bias.scopes_of(member))
            .filter(|&&scope| knowledge.state(scope).is_restricted)
            .flat_map(|&scope| bias.scope(scope).iter().copied())
            .unique()
            .filter(|neighbour| !clique.contains(neighbour))
            .filter_map(|neighbour| Some((edges_to(knowledge, &clique, neighbour)?, neighbour)))
            .max();
        let Some((new_edges, neighbour)) = best else { return clique };
        edges += new_edges;
        if (edges as f64) < DENSITY * pairs_among(clique.len() + 1) as f64 {
            return clique;
        }
        clique.push(neighbour);
    }
}

/// How many of `clique` are constrained with `variable`. `None` if one is known not to be.
fn edges_to(knowledge: &Knowledge, clique: &[VarId], variable: VarId) -> Option<usize> {
    let mut edges = 0;
    for &member in clique {
        let pair = knowledge.bias().find(Scope::from_iter([member, variable]).sorted())?;
        let state = knowledge.state(pair);
        if state.is_restricted {
            edges += 1;
        } else if !state.is_open {
            return None;
        }
    }
    Some(edges)
}
