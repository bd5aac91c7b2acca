//! Bounds of each kind mean the same after they are written out as rules.

use itertools::Itertools;
use querent_rules::{Rule, gather};
use querent_test_support::bounds::{Bounds, Limit, Random, VALUES};
use rand::{RngExt, SeedableRng};

#[test]
fn a_bound_that_is_written_out_reads_back_the_same() {
    let bounds = Bounds::default();
    let vocabulary = &bounds.vocabulary;
    for Limit { statement, meets } in &bounds.limits {
        let network = bounds.network([statement]);
        let singly = network.grounds().map(|it| Rule::of(vocabulary, it)).collect();
        for rules in [singly, gather(vocabulary, network.grounds())] {
            let written = rules.iter().map(|rule| rule.statement(vocabulary)).collect_vec();
            assert!(bounds.meets(&bounds.network(&written)) == *meets, "{statement}: {written:?}");
        }
    }
}

#[test]
fn bounds_that_are_gathered_into_rules_read_back_the_same() {
    let bounds = Bounds::default();
    let random = &mut Random::seed_from_u64(4);
    let vocabulary = &bounds.vocabulary;
    let families = [
        "count(x[D..D + 3], V) <= 1",
        "run(x[D..D + 3], V) <= 1",
        "distinct(x[D..D + 3]) >= 2",
        "sum(hours[x[D..D + 3]]) <= 6",
        "agree(x[D..D + 2], x[D + 1..D + 3], V) <= 1",
    ];
    for family in families.into_iter().cycle().take(100) {
        let all = (0..4).cartesian_product(VALUES).map(|(day, value)| {
            family.replace('D', &day.to_string()).replace('V', &value.to_string())
        });
        let some = all.filter(|_| random.random_bool(0.75)).collect_vec();
        let network = bounds.network(&some);
        let rules = gather(vocabulary, network.grounds());
        let written = rules.iter().map(|rule| rule.statement(vocabulary)).collect_vec();
        let again = bounds.network(&written);
        assert!(bounds.meets(&again) == bounds.meets(&network), "{some:?}: {written:?}");
    }
}
