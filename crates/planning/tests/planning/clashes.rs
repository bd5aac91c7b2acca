//! A clash has no solution, and none with fewer rules is missed.

use itertools::Itertools;
use querent_planning::Plan;
use querent_rules::Wishes;
use querent_solver::Random;
use rand::SeedableRng;

use crate::support::{BY_LINES, Rosters, ample, keeps, statements};

#[test]
fn a_clash_is_as_small_as_any() {
    let rosters = Rosters::default();
    let vocabulary = &rosters.vocabulary;
    let mut sizes = Vec::new();
    for seed in 0..40 {
        let rules =
            rosters.constraints(&statements(&BY_LINES, 9, &mut Random::seed_from_u64(seed)));
        // For each assignment, a bit for each rule that it breaks.
        let broken = |it| {
            (0..rules.len())
                .filter(|&at| !keeps(vocabulary, it, &rules[at..=at]))
                .map(|at| 1u32 << at)
                .sum()
        };
        let breaches: Vec<u32> = rosters.all.iter().map(broken).unique().collect();
        let clashes =
            |some: &[usize]| breaches.iter().all(|bits| some.iter().any(|at| bits >> at & 1 == 1));
        if breaches.contains(&0) {
            continue;
        }

        let clash = Plan { vocabulary, rules: &rules, wishes: &Wishes::default() }.clash(&ample());
        let size = clash.rules.len();
        assert!(clashes(&clash.rules) && clash.is_minimal, "seed {seed}");
        assert!(
            !clash.rules.iter().copied().combinations(size - 1).any(|it| clashes(&it)),
            "seed {seed}"
        );
        if clash.is_smallest {
            assert!(!(0..rules.len()).combinations(size - 1).any(|it| clashes(&it)), "seed {seed}");
            sizes.push(size);
        }
    }
    assert!(sizes.contains(&2) && sizes.contains(&3), "{sizes:?}");
}
