//! Whether one set of constraints implies another.

use querent_vocabulary::Restriction;
use rustc_hash::FxHashMap;

use crate::{Outcome, Prover, Random, Task};

/// A solution of `premises` that breaks one of `conclusions`, which have the same variables.
///
/// [`Outcome::Impossible`] therefore proves that the premises imply the conclusions. Most follow
/// from the premises on their own scope; each of the rest gets `conflicts` conflicts of SAT.
pub fn escape(premises: &Task, conclusions: &Task, conflicts: u32, random: &mut Random) -> Outcome {
    let mut by_scope = FxHashMap::<_, Vec<_>>::default();
    for restriction in &premises.restrictions {
        by_scope.entry(restriction.scope).or_default().push(restriction);
    }
    let mut prover = None;
    let mut refute = |require: &dyn Fn(&mut Prover, _)| {
        let prover = prover.get_or_insert_with(|| Prover::new(premises));
        let broken = prover.literal();
        require(prover, broken);
        Some(prover.solve(&[broken], conflicts)).filter(|outcome| *outcome != Outcome::Impossible)
    };
    for negated in conclusions.restrictions.iter().map(Restriction::negated) {
        let mut local = Task::new(premises.vocabulary, negated.scope.iter().copied());
        let nearby = negated.scope.subsets().filter_map(|scope| by_scope.get(&scope)).flatten();
        nearby.copied().chain([&negated]).for_each(|restriction| local.require(restriction));
        if local.search(u64::MAX, None, random) != Outcome::Impossible
            && let Some(outcome) = refute(&|prover, broken| prover.require_if(broken, &negated))
        {
            return outcome;
        }
    }
    let mut sums = conclusions.sums.iter().filter(|sum| !premises.sums.contains(sum));
    sums.find_map(|sum| refute(&|prover, broken| prover.require_sum_if(broken, &sum.negated())))
        .unwrap_or(Outcome::Impossible)
}
