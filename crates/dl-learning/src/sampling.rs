//! Angluin's way to let samples of individuals stand in for equivalence questions.

use indexmap::IndexSet;
use querent_ontology::Graph;
use querent_oracle::Answer;
use querent_solver::Random;
use rand::RngExt;

use crate::equivalence::Comparison;
use crate::inquiry::Inquiry;
use crate::outcome::Trouble;
use crate::population::Population;

/// With so many draws for each individual, one is missed with a chance of e⁻¹⁶. More can show
/// nothing new, so then everyone is taken.
const DRAWS_TO_SEE_ALL: usize = 16;

impl Inquiry<'_> {
    /// Looks for a positive individual that `hypothesis` misses. Those that it covers are positive
    /// anyway, and need no question.
    pub(crate) fn sample(
        &mut self,
        hypothesis: Option<&Graph>,
        population: &Population,
        draws: usize,
        random: &mut Random,
    ) -> Result<Comparison, Trouble> {
        let everyone = 0..population.size();
        let drawn: IndexSet<usize> = if draws / DRAWS_TO_SEE_ALL >= population.size() {
            everyone.collect()
        } else {
            (0..draws).map(|_| random.random_range(everyone.clone())).collect()
        };

        let mut doubted = Vec::new();
        for index in drawn {
            let instance = population.instance(index);
            if hypothesis.is_some_and(|hypothesis| self.background.entails(&instance, hypothesis)) {
                continue;
            }
            let instance = self.smaller_stand_in(instance, hypothesis);
            match self.is_positive(&instance)? {
                Answer::Yes => return Ok(Comparison::Counterexample(instance)),
                Answer::Unknown => doubted.push(instance),
                Answer::No => {}
            }
        }
        self.clear_doubts(doubted, hypothesis)
    }
}
