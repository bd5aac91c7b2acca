//! Questions for an oracle that judges only complete assignments.
//!
//! Each is a neighbour of a known solution: as few changes as it takes to touch one open cell and
//! nothing else that is likely rejected. Cells that cannot be had alone are left to [`super::proof`].

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Score, Task};
use querent_vocabulary::{Assignment, BitSet};
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::FxHashMap;

use super::Guided;
use super::beliefs::cost;
use crate::Problem;
use crate::asking::{Group, Terrain, exactly};
use crate::inquiry::{Stop, with_answer};
use crate::knowledge::{Knowledge, Spot, Status};

/// A cell is left to the proof after it was aimed at this often.
const ATTEMPTS: u8 = 6;
/// The neighbours to choose the clearest from.
const CHOICES: usize = 2;

#[derive(Debug, Default)]
pub struct Neighbours {
    attempts: FxHashMap<Spot, u8>,
    /// The questions of the proof since a cell was last settled.
    pub fruitless: usize,
}

impl Guided<'_, '_> {
    pub(super) fn step_to_neighbour(&mut self) -> Result<(), Stop> {
        self.board.update(&mut self.inquiry.knowledge, &mut self.beliefs);
        let Some((spot, chance)) = self.next_aim() else { return self.prove() };
        *self.neighbours.attempts.entry(spot).or_default() += 1;
        let Some(mut question) = self.neighbour(spot) else { return Ok(()) };
        if chance < 0.5 {
            question = self.pack(&question, spot);
        }
        let is_informative = !self.inquiry.has_asked(&question)
            && !self.inquiry.knowledge.suspects_already(&question);
        if is_informative { self.consult(&question) } else { Ok(()) }
    }

    /// A complete assignment close to a solution, which touches `spot` and no other likely cell.
    pub(super) fn neighbour(&mut self, spot: Spot) -> Option<Assignment> {
        self.board.update(&mut self.inquiry.knowledge, &mut self.beliefs);
        let (knowledge, random) = (&self.inquiry.knowledge, &mut self.inquiry.random);
        let Problem { vocabulary, known, bias, solutions } = knowledge.problem;
        let avoided = |group| {
            let avoided =
                chances(knowledge, group).map(|chance| chance.is_some_and(|chance| chance >= 0.5));
            Some(avoided.positions(|is_likely| is_likely).collect::<BitSet>())
                .filter(|cells| !cells.is_clear())
                .map(Arc::new)
        };
        let avoided = self.board.groups().iter().map(avoided).collect_vec();
        let mut task = Task::new(vocabulary, vocabulary.variables()).under(known);
        task.require(&exactly(knowledge, spot));
        for scope in bias.scope_ids().filter(|&scope| scope != spot.0) {
            avoided[self.board.place(scope).0 as usize]
                .iter()
                .for_each(|cells| task.require(&bias.restriction(scope, cells.clone())));
        }
        let accepted = with_answer(&self.inquiry.facts, Answer::Yes);
        let bases = solutions.iter().chain(accepted).collect_vec();
        let found = (0..CHOICES).filter_map(|_| {
            task.search(task.short_search(), bases.choose(random).copied(), random).found()
        });
        let price = |question: &Assignment| {
            let chance = |(scope, cell): Spot| {
                self.board.groups()[self.board.place(scope).0 as usize].chances[cell]
            };
            knowledge
                .open_in(question)
                .into_iter()
                .filter_map(chance)
                .map(cost)
                .sum::<f32>()
                .to_bits()
        };
        found.min_by_key(price)
    }

    /// An unlikely cell, since each "yes" makes every later "no" clearer. Failing that, any.
    fn next_aim(&mut self) -> Option<(Spot, f32)> {
        let (knowledge, random) = (&self.inquiry.knowledge, &mut self.inquiry.random);
        let by_group =
            self.board.groups().iter().filter(|group| !group.scopes.is_empty()).flat_map(|group| {
                let open = knowledge.state_with_id(group.state).cells(Status::Open);
                open.map(move |cell| (group, cell, group.chances[cell].unwrap_or(1.0)))
            });
        let rank = |chance: f32| {
            if (0.5..0.95).contains(&chance) {
                0
            } else if chance < 0.5 {
                1
            } else {
                2
            }
        };
        by_group.sorted_by_key(|&(.., chance)| (rank(chance), (1.0 - chance).to_bits())).find_map(
            |(group, cell, chance)| {
                let spots = group.scopes.iter().map(|&scope| (scope, cell));
                let fresh = spots.filter(|spot| {
                    self.neighbours.attempts.get(spot).is_none_or(|&attempts| attempts < ATTEMPTS)
                });
                Some((fresh.take(64).choose(random)?, chance))
            },
        )
    }

    /// Changes further variables to touch more unlikely cells, up to even odds.
    fn pack(&mut self, question: &Assignment, spot: Spot) -> Assignment {
        let knowledge = &self.inquiry.knowledge;
        let Problem { vocabulary, known, bias, .. } = knowledge.problem;
        let score = |chance: Option<f32>| match chance {
            None => Score::default(),
            Some(chance) if chance < 0.5 => Score::wanted(1.0, cost(chance)),
            Some(_) => Score::BARRED,
        };
        let scores = self
            .board
            .groups()
            .iter()
            .map(|group| chances(knowledge, group).map(score).collect_vec())
            .collect_vec();
        let climb = Climb {
            vocabulary,
            known,
            landscape: &Terrain(bias, |scope| {
                Some(scores[self.board.place(scope).0 as usize].as_slice())
            }),
            variables: &vocabulary.variables().collect_vec(),
            budget: std::f32::consts::LN_2,
            size: usize::MAX,
            complete: true,
            rounds: 40,
        };
        climb.run(question, bias.scope(spot.0), &mut self.inquiry.random)
    }
}

/// For each cell, the chance that it is rejected; `None` if it is allowed.
fn chances(knowledge: &Knowledge, group: &Group) -> impl Iterator<Item = Option<f32>> {
    let cells = knowledge.state_with_id(group.state).status.iter().zip(&group.chances);
    cells.map(|(&status, chance)| (status != Status::Allowed).then(|| chance.unwrap_or(1.0)))
}
