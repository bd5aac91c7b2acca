//! A race as clauses, and a literal for each unit of cost.

use indexmap::IndexMap;
use querent_rules::Wish;
use querent_solver::{Literal, Prover};
use querent_vocabulary::Assignment;

use crate::race::Race;

/// Literals that should be true, each with what it costs if it is not.
pub type Softs = IndexMap<Literal, i64>;

pub struct Encoding<'a> {
    pub prover: Prover<'a>,
    pub softs: Softs,
}

impl<'a> Encoding<'a> {
    /// The race's rules, and these `wishes`. It is unfinished if the race ends meanwhile.
    pub fn new(race: &Race<'a>, wishes: &[Wish]) -> Self {
        let mut prover = Prover::new(&race.task(race.vocabulary.variables()));
        let finish = race.finish.clone();
        prover.formula().stop_when(move || finish.is_over());

        let mut softs = Softs::new();
        let mut add = |literal, cost: i64| {
            let total = softs.entry(literal).or_default();
            *total = total.saturating_add(cost);
        };
        for wish in wishes.iter().take_while(|_| !race.finish.is_over()) {
            let test = &wish.constraint.test;
            if wish.is_graded()
                && let Some(excess) = prover.excess(test)
            {
                for (literal, units) in excess {
                    add(!literal, wish.price(units));
                }
            } else {
                let is_met = prover.literal();
                prover.require_test_if(is_met, test);
                add(is_met, wish.weight);
            }
        }
        Self { prover, softs }
    }

    /// For each variable, the literal for its value in `solution`.
    pub fn literals(&self, race: &Race, solution: &Assignment) -> Vec<Literal> {
        let positions = race.vocabulary.variables().zip(solution.positions(race.vocabulary));
        positions.filter_map(|(variable, at)| Some(self.prover.has(variable, at?))).collect()
    }
}
