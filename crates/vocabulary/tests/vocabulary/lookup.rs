//! Finding the scopes of a bias, against going through them all.

use querent_test_support::bounds::Random;
use querent_vocabulary::{Assignment, BiasBuilder, Declaration, DomainSpec, Vocabulary};
use rand::{RngExt, SeedableRng};

#[test]
fn an_assignment_touches_the_scopes_that_it_assigns() {
    let vocabulary =
        Vocabulary::of([Declaration::new("x", &[40], DomainSpec::Range(1, 3))]).unwrap();
    let mut random = Random::seed_from_u64(1);
    let triples = "x[i] + x[i + 1] != x[j] for i in 0..20, j in 30..40";
    let gaps = "x[i] < x[j] for i in 0..40, j in 0..40 if j > i && (i + j) % 3 > 0";
    for (relations, candidates) in [
        (&["a < b"][..], &[][..]),
        (&["a < b", "a != 2"], &[triples]),
        (&["a != 2"], &[gaps, triples]),
    ] {
        let mut builder = BiasBuilder::new(&vocabulary);
        relations.iter().for_each(|it| builder.add_relation(it).unwrap());
        candidates.iter().for_each(|it| builder.add_candidates(it).unwrap());
        let bias = builder.build().unwrap();
        assert!(bias.scope_ids().all(|id| bias.find(*bias.scope(id)) == Some(id)));

        for share in [0.05, 0.1, 0.2, 0.5, 1.0].repeat(20) {
            let chosen = vocabulary.variables().filter(|_| random.random_bool(share));
            let assignment: Assignment = chosen.map(|variable| (variable, 1)).collect();
            let is_assigned =
                |&id: &_| bias.scope(id).iter().all(|&it| assignment.get(it).is_some());
            let touched = bias.touched(&vocabulary, &assignment, |_| true);
            assert!(touched.into_iter().map(|(id, _)| id).eq(bias.scope_ids().filter(is_assigned)));
        }
    }
}
