//! Bounds of each kind against brute force, as statements and on parts of assignments.

use itertools::Itertools;
use querent_test_support::bounds::{Bounds, Limit, Random};
use querent_vocabulary::Network;
use rand::SeedableRng;

#[test]
fn a_statement_means_what_its_twin_does() {
    let bounds = Bounds::default();
    for Limit { statement, meets } in &bounds.limits {
        assert!(bounds.meets(&bounds.network([statement])) == *meets, "{statement}");
    }
}

#[test]
fn a_part_breaks_a_bound_only_if_every_completion_does() {
    let bounds = Bounds::default();
    let random = &mut Random::seed_from_u64(1);
    let parts = (0..60).map(|_| bounds.part(random)).collect_vec();
    for Limit { statement, meets } in &bounds.limits {
        let network = bounds.network([statement]);
        for (part, extends) in &parts {
            let has_completion = meets.iter().zip(extends).any(|(meets, extends)| meets & extends);
            let is_admitted = network.admits(&bounds.vocabulary, part);
            assert!(is_admitted || !has_completion, "{statement} on {part:?}");
        }
    }
}

#[test]
fn a_bound_that_makes_no_sense_is_refused_with_the_reason() {
    let vocabulary = Bounds::default().vocabulary;
    for (statement, cause) in [
        ("run(x, 2) != 3", "not with `!=`"),
        ("run(x) <= 3", "expected `run(variables, values)`"),
        ("run(2 * any(x[d], 2) for d in 0..6) <= 3", "no weights"),
        ("agree(x[..2], x[3..]) <= 1", "expected 2 variables, found 3"),
        ("count([any(x[..2], 0), any(x[2..], 2)]) <= 1", "the same values"),
    ] {
        let mistake = Network::new(&vocabulary).add(&vocabulary, statement).unwrap_err();
        assert!(mistake.message.contains(cause), "{statement}: {mistake}");
    }
}
