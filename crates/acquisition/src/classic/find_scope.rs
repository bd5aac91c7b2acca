//! FindScope, FindScope-2, FindScope-OM (Algorithm 3) and FindScope-NO (Algorithm 4).
//!
//! They are one recursion, [`halving::minimal`], and differ in what they make of a part e_R:
//!
//! | | Seeks | Skips parts whose answer follows | On "I don't know" |
//! |---|---|---|---|
//! | FindScope | "no" | no | |
//! | FindScope-2 | "no" | yes | goes on as after "yes", without pruning (OM1) |
//! | FindScope-OM | "I don't know" | yes | has found what it seeks |
//! | FindScope-NO | "no" | yes | learns the uncertain constraint, and goes on |
//!
//! Deviation: `rej` is the set of violated scopes, not its size, because the bias shrinks between
//! the calls and equal sizes then prove nothing.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, VarId};

use super::asker::Asker;
use super::find_c::find_c;
use crate::halving;
use crate::knowledge::{CellId, Knowledge, Layer};
use crate::settings::{FindScope, Learner, Settings};
use crate::stop::Stop;

/// The scope of a constraint that made the teacher give `sought` to `example`.
pub fn find_scope(
    asker: &mut Asker,
    example: &Assignment,
    sought: Answer,
) -> Result<Vec<VarId>, Stop> {
    let has_shortcuts = variant(asker.settings) == FindScope::Two;
    let variables = splitting_order(&asker.inquiry.knowledge, example);
    // The papers' `rej`: what the last part that got `sought` violates.
    let mut last_rejected: Option<Vec<CellId>> = None;

    halving::minimal(&variables, &mut |variables| {
        let part = example.project(variables);
        let knowledge = &asker.inquiry.knowledge;
        let is_suspect = |cell: &CellId| knowledge.may_reject(Layer::of(sought), *cell);
        let violated = knowledge.touched(&part).into_iter().filter(is_suspect).collect_vec();
        if has_shortcuts {
            if violated.is_empty() {
                return Ok(false);
            }
            if let Some(cells) = &last_rejected
                && cells
                    .iter()
                    .all(|cell| !is_suspect(cell) || violated.binary_search(cell).is_ok())
            {
                return Ok(true);
            }
        }

        match asker.ask(&part)? {
            Some(answer) if answer == sought => {
                last_rejected = Some(violated);
                return Ok(true);
            }
            Some(Answer::Unknown) if !asker.is_explained(&part) => {
                let scope = find_scope(asker, &part, Answer::Unknown)?;
                find_c(asker, &part.project(&scope), Answer::Unknown)?;
            }
            // Part of an example that got "I don't know" cannot get a "no" (Lemma 2).
            Some(Answer::No) => return Err(Stop::Contradiction),
            _ => {}
        }
        Ok(false)
    })
}

fn variant(settings: &Settings) -> FindScope {
    let default =
        if settings.learner == Learner::QuAcq { FindScope::Plain } else { FindScope::Two };
    settings.find_scope.unwrap_or(default)
}

/// The papers leave open which variables go in which half. Those that violate the most
/// candidates together are kept side by side, so that fewer splits cut through a scope.
fn splitting_order(knowledge: &Knowledge, example: &Assignment) -> Vec<VarId> {
    let heaviest =
        knowledge.open_in(example).into_iter().max_set_by_key(|&cell| knowledge.violations(cell));
    let scopes = heaviest.into_iter().map(|cell| knowledge.bias().scope(cell.scope));
    let by_first_variable = scopes.into_group_map_by(|scope| scope[0]);

    let mut order = Vec::new();
    for variable in example.variables() {
        order.push(variable);
        for scope in by_first_variable.get(&variable).into_iter().flatten() {
            order.extend_from_slice(scope);
        }
    }
    order.into_iter().unique().collect()
}
