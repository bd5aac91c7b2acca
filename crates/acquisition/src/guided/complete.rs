//! Chooses the questions for an oracle that judges only complete assignments.
//!
//! It aims at one open cell at a time, with a neighbour of a known solution. Cells that cannot be had
//! alone are left to the [`proof`](super::proof).

use std::ops::Range;

use querent_solver::Random;
use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::consultation::Consultation;
use super::neighbours::{self, LIKELY};
use super::proof::Proof;
use crate::asking::{Board, Group};
use crate::knowledge::{CellId, Knowledge, Status};
use crate::stop::Stop;

/// A cell is left to the proof after it was aimed at this often.
const ATTEMPTS: u8 = 6;
/// A scope is drawn from the first so many of its group, so that a large group costs no more.
const SCOPES_TO_DRAW_FROM: usize = 64;
/// The chances of a cell that is likely to be rejected, but not as good as known.
const IN_DOUBT: Range<f32> = LIKELY..0.95;

#[derive(Debug, Default)]
pub struct CompleteSearch {
    attempts: FxHashMap<CellId, u8>,
    proof: Proof,
}

/// An open cell, and the chance that it is rejected.
struct Aim {
    cell: CellId,
    chance: f32,
}

/// One open cell of all the scopes of a group.
struct Offer<'a> {
    group: &'a Group,
    index: usize,
    chance: f32,
}

/// What is aimed at first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    InDoubt,
    /// Each "yes" to one of these makes every later "no" clearer.
    Unlikely,
    AlmostSure,
}

impl CompleteSearch {
    pub fn step(&mut self, consultation: &mut Consultation) -> Result<(), Stop> {
        let inquiry = &mut *consultation.inquiry;
        let board = consultation.beliefs.board(&mut inquiry.knowledge);
        let Some(aim) = self.next_aim(&inquiry.knowledge, board, &mut inquiry.random) else {
            return self.proof.step(consultation);
        };
        *self.attempts.entry(aim.cell).or_default() += 1;

        let Some(mut question) = neighbours::touching(inquiry, board, aim.cell) else {
            return Ok(());
        };
        if aim.chance < LIKELY {
            question = neighbours::pack(inquiry, board, &question, aim.cell);
        }
        if inquiry.answers.is_new(&question) && !inquiry.knowledge.has_clause_within(&question) {
            consultation.consult(&question)?;
        }
        Ok(())
    }

    fn next_aim(&self, knowledge: &Knowledge, board: &Board, random: &mut Random) -> Option<Aim> {
        let mut offers = Vec::new();
        for group in board.groups().iter().filter(|group| !group.scopes.is_empty()) {
            for index in knowledge.state_with_id(group.state).cells(Status::Open) {
                offers.push(Offer { group, index, chance: group.chances[index].unwrap_or(1.0) });
            }
        }
        offers.sort_by_key(|offer| (Priority::of(offer.chance), (1.0 - offer.chance).to_bits()));

        let has_attempts_left =
            |cell: &CellId| self.attempts.get(cell).is_none_or(|&made| made < ATTEMPTS);
        offers.into_iter().find_map(|Offer { group, index, chance }| {
            let cells = group.scopes.iter().map(|&scope| CellId { scope, index });
            let cell = cells.filter(has_attempts_left).take(SCOPES_TO_DRAW_FROM).choose(random)?;
            Some(Aim { cell, chance })
        })
    }
}

impl Priority {
    fn of(chance: f32) -> Self {
        if IN_DOUBT.contains(&chance) {
            Self::InDoubt
        } else if chance < LIKELY {
            Self::Unlikely
        } else {
            Self::AlmostSure
        }
    }
}
