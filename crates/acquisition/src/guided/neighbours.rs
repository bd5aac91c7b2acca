//! Builds complete assignments near a known solution: as few changes as it takes to touch one open
//! cell, and nothing else that is likely rejected.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Score, Task};
use querent_vocabulary::{Assignment, BitSet};
use rand::seq::IndexedRandom;

use crate::asking::{Board, Group};
use crate::chance::{EVEN_ODDS, cost};
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Knowledge, Status};
use crate::landscape::CellScores;
use crate::phrasing::exactly;
use crate::problem::Problem;

/// A cell that is rejected with this chance is too much for a question at even odds to take along.
pub const LIKELY: f32 = 0.5;
/// The neighbours to choose the clearest from. Each takes a search.
const CHOICES: usize = 2;
/// The rounds of local search for packing, which bound the wait.
const PACKING_ROUNDS: usize = 40;

/// A complete assignment close to a solution, which touches `cell` and no other likely one.
pub fn touching(inquiry: &mut Inquiry, board: &Board, cell: CellId) -> Option<Assignment> {
    let Inquiry { problem, knowledge, answers, random, .. } = inquiry;
    let Problem { vocabulary, known, bias, solutions, .. } = *problem;
    let mut task = Task::new(vocabulary, vocabulary.variables()).under(known);
    task.require(&exactly(knowledge, cell));
    let avoided = board.groups().iter().map(|group| likely_cells(knowledge, group)).collect_vec();
    for scope in bias.scope_ids().filter(|&scope| scope != cell.scope) {
        if let Some(cells) = &avoided[board.group_of(scope)] {
            task.require(&bias.restriction(scope, cells.clone()));
        }
    }

    let accepted = solutions.iter().chain(answers.that_got(Answer::Yes)).collect_vec();
    let found = (0..CHOICES).filter_map(|_| {
        let base = accepted.choose(random).copied();
        task.search(task.short_search(), base, random).found()
    });
    found.min_by_key(|question| total_cost(knowledge, board, question).to_bits())
}

/// Changes variables outside `cell` to touch more unlikely cells, up to even odds.
pub fn pack(
    inquiry: &mut Inquiry,
    board: &Board,
    question: &Assignment,
    cell: CellId,
) -> Assignment {
    let Problem { vocabulary, known, bias, .. } = inquiry.problem;
    let score = |chance: Option<f32>| match chance {
        None => Score::default(),
        Some(chance) if chance < LIKELY => Score::wanted(1.0, cost(chance)),
        Some(_) => Score::BARRED,
    };
    let of_group = |group| chances(&inquiry.knowledge, group).map(score).collect_vec();
    let by_group = board.groups().iter().map(of_group).collect_vec();
    let of_scope = |scope| Some(by_group[board.group_of(scope)].as_slice());
    let climb = Climb {
        vocabulary,
        known,
        landscape: &CellScores { bias, of_scope },
        variables: &vocabulary.variables().collect_vec(),
        budget: EVEN_ODDS,
        size: usize::MAX,
        complete: true,
        rounds: PACKING_ROUNDS,
    };
    climb.run(question, bias.scope(cell.scope), &mut inquiry.random)
}

fn total_cost(knowledge: &Knowledge, board: &Board, question: &Assignment) -> f32 {
    let chance = |cell: CellId| board.groups()[board.group_of(cell.scope)].chances[cell.index];
    knowledge.open_in(question).into_iter().filter_map(chance).map(cost).sum()
}

/// `None` if there are none.
fn likely_cells(knowledge: &Knowledge, group: &Group) -> Option<Arc<BitSet>> {
    let is_likely = |chance: Option<f32>| chance.is_some_and(|chance| chance >= LIKELY);
    let cells: BitSet = chances(knowledge, group).positions(is_likely).collect();
    if cells.is_clear() { None } else { Some(Arc::new(cells)) }
}

/// For each cell, the chance that it is rejected; `None` if it is allowed.
fn chances(knowledge: &Knowledge, group: &Group) -> impl Iterator<Item = Option<f32>> {
    let cells = knowledge.state_with_id(group.state).status.iter().zip(&group.chances);
    cells.map(|(status, chance)| match status {
        Status::Allowed => None,
        _ => Some(chance.unwrap_or(1.0)),
    })
}
