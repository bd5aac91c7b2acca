//! Looks for further solutions by swapping two values, or two slices of the arrays.
//!
//! Where solutions lie far apart, no small change leads from one to the next, but such swaps often
//! do: two nurses trade all their shifts, or two rows trade places.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::Random;
use querent_vocabulary::{Assignment, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::consultation::Consultation;
use crate::inquiry::Inquiry;
use crate::problem::Problem;
use crate::stop::Stop;

/// A kind of swap starts with this credit, and never has more. A "no" takes one...
const CREDIT: usize = 6;
/// ...and a "yes" gives this much back, so a kind lasts while one in three succeeds.
const REWARD: usize = 2;
/// A kind of swap is used up when this many in a row have nothing to tell.
const MOST_IDLE: usize = 20;

/// Tries each kind of swap in turn, for as long as it pays.
pub fn find_more_solutions(consultation: &mut Consultation) -> Result<(), Stop> {
    let Problem { vocabulary, solutions, .. } = consultation.inquiry.problem;
    let fresh = |swap| Account { swap, credit: CREDIT, idle: 0 };
    let mut accounts = Swap::all(vocabulary).into_iter().map(fresh).collect_vec();
    let mut solutions = solutions
        .iter()
        .filter(|solution| solution.len() == vocabulary.len())
        .cloned()
        .collect_vec();

    while !accounts.is_empty() && !solutions.is_empty() {
        for account in &mut accounts {
            // The newer half has drifted furthest from where the search began.
            let random = &mut consultation.inquiry.random;
            let base = &solutions[random.random_range(solutions.len() / 2..solutions.len())];
            let question = account.swap.apply(vocabulary, base, random);
            if !is_informative(consultation.inquiry, &question) {
                account.idle += 1;
                continue;
            }

            account.idle = 0;
            consultation.consult(&question)?;
            if consultation.inquiry.ask(&question)? == Answer::Yes {
                account.credit = CREDIT.min(account.credit + REWARD);
                solutions.push(question);
            } else {
                account.credit -= 1;
            }
        }
        accounts.retain(|account| account.credit > 0 && account.idle < MOST_IDLE);
    }
    Ok(())
}

fn is_informative(Inquiry { knowledge, answers, .. }: &Inquiry, question: &Assignment) -> bool {
    !knowledge.at_stake(question).is_empty()
        && !knowledge.has_clause_within(question)
        && answers.is_new(question)
}

/// How a kind of swap has fared.
struct Account {
    swap: Swap,
    credit: usize,
    idle: usize,
}

#[derive(Clone, Copy)]
enum Swap {
    Values,
    Slices { array: usize, axis: usize },
}

impl Swap {
    fn all(vocabulary: &Vocabulary) -> Vec<Self> {
        let mut all = vec![Self::Values];
        for (number, array) in vocabulary.arrays().iter().enumerate() {
            let axes = 0..array.declaration.shape.len();
            all.extend(axes.map(|axis| Self::Slices { array: number, axis }));
        }
        all
    }

    /// `base` is complete. The result may have values outside their domains.
    fn apply(self, vocabulary: &Vocabulary, base: &Assignment, random: &mut Random) -> Assignment {
        match self {
            Self::Values => swap_values(vocabulary, base, random),
            Self::Slices { array, axis } => swap_slices(vocabulary, base, array, axis, random),
        }
    }
}

/// Swaps two values in all the variables of one domain.
fn swap_values(vocabulary: &Vocabulary, base: &Assignment, random: &mut Random) -> Assignment {
    let &(chosen, one) = base.pairs().choose(random).expect("there are variables");
    let &other = vocabulary.domain(chosen).values().choose(random).expect("there are values");
    let changed = |&(variable, value): &(VarId, i64)| {
        let is_alike = vocabulary.domain_id(variable) == vocabulary.domain_id(chosen);
        (variable, if is_alike { swapped(value, one, other) } else { value })
    };
    base.pairs().iter().map(changed).collect()
}

fn swap_slices(
    vocabulary: &Vocabulary,
    base: &Assignment,
    array: usize,
    axis: usize,
    random: &mut Random,
) -> Assignment {
    let length = vocabulary.arrays()[array].declaration.shape[axis] as i64;
    let one = random.random_range(0..length);
    let other = random.random_range(0..length);
    let moved = |variable: VarId| {
        if vocabulary.array_of(variable) != array {
            return variable;
        }
        let mut indices = vocabulary.indices(variable).to_vec();
        indices[axis] = swapped(indices[axis] as i64, one, other) as usize;
        vocabulary.arrays()[array].element(&indices)
    };
    base.pairs().iter().map(|&(variable, value)| (moved(variable), value)).collect()
}

fn swapped(number: i64, one: i64, other: i64) -> i64 {
    if number == one {
        other
    } else if number == other {
        one
    } else {
        number
    }
}
