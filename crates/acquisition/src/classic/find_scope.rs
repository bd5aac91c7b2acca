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

use super::Classic;
use crate::halving;
use crate::inquiry::Stop;
use crate::knowledge::{Layer, Spot};

impl Classic<'_, '_> {
    /// The scope of a constraint that made the teacher give `sought` to `example`.
    pub(super) fn find_scope(
        &mut self,
        example: &Assignment,
        sought: Answer,
    ) -> Result<Vec<VarId>, Stop> {
        let mut rej: Option<Vec<Spot>> = None;
        halving::minimal(&self.splitting_order(example), &mut |variables| {
            let part = example.project(variables);
            let knowledge = &self.inquiry.knowledge;
            let suspect =
                |&(scope, cell): &Spot| knowledge.state(scope).may_reject(Layer::of(sought), cell);
            let violated = knowledge.touched(&part).into_iter().filter(suspect).collect_vec();
            if self.shortcuts() {
                let within = |spot: &Spot| !suspect(spot) || violated.binary_search(spot).is_ok();
                if violated.is_empty() {
                    return Ok(false);
                } else if rej.as_ref().is_some_and(|rej| rej.iter().all(within)) {
                    return Ok(true);
                }
            }
            match self.ask(&part)? {
                Some(answer) if answer == sought => {
                    rej = Some(violated);
                    return Ok(true);
                }
                Some(Answer::Unknown)
                    if self.inquiry.knowledge.rejection(Layer::Wary, &part).is_none() =>
                {
                    let scope = self.find_scope(&part, Answer::Unknown)?;
                    self.find_c(&part.project(&scope), Answer::Unknown)?;
                }
                // Part of an example that got "I don't know" cannot get a "no" (Lemma 2).
                Some(Answer::No) => return Err(Stop::Contradiction),
                _ => {}
            }
            Ok(false)
        })
    }

    /// The papers leave open which variables go in which half. Those that violate the most
    /// candidates together are kept side by side, so that fewer splits cut through a scope.
    fn splitting_order(&self, example: &Assignment) -> Vec<VarId> {
        let (knowledge, bias) = (&self.inquiry.knowledge, self.inquiry.knowledge.bias());
        let violated = |&(scope, cell): &Spot| {
            knowledge
                .state(scope)
                .layer(Layer::Wary)
                .alive
                .intersection_count(&bias.kind(scope).violated[cell])
        };
        let heaviest = knowledge.open_in(example).into_iter().max_set_by_key(violated);
        let mut neighbours = heaviest
            .into_iter()
            .map(|(scope, _)| bias.scope(scope))
            .into_group_map_by(|scope| scope[0]);
        let with_neighbours = |variable| {
            let scopes = neighbours.remove(&variable).into_iter().flatten();
            std::iter::once(variable).chain(scopes.flat_map(|scope| scope.iter().copied()))
        };
        example.variables().flat_map(with_neighbours).unique().collect()
    }
}
