//! Large work ends when its callback says so, and is otherwise the same.

use std::cell::Cell;

use querent_vocabulary::{BiasBuilder, Declaration, DomainSpec, Network, Unfinished, Vocabulary};

fn array(length: usize, values: i64) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("x", &[length], DomainSpec::Range(1, values))).unwrap();
    vocabulary
}

/// Checks that `work` asks often, and that it ends at the first yes, early or late.
fn assert_stops<T, E>(work: impl Fn(&dyn Fn() -> bool) -> Result<T, Unfinished<E>>) {
    let polls = Cell::new(0);
    let run = |allowed: usize| {
        polls.set(0);
        work(&|| polls.replace(polls.get() + 1) >= allowed)
    };
    assert!(run(usize::MAX).is_ok());
    let in_all = polls.get();
    assert!(in_all >= 10, "{in_all}");
    for allowed in [0, in_all / 2, in_all - 1] {
        assert!(matches!(run(allowed), Err(Unfinished::Stopped)), "after {allowed}");
        assert_eq!(polls.get(), allowed + 1);
    }
}

#[test]
fn a_statement_stops_in_its_loops_its_pairs_its_table_and_its_sum() {
    for (vocabulary, statement) in [
        (array(100, 2), "x[i] <= x[j] for i in 0..100, j in 0..100 if i + 1 == j"),
        (array(200, 2), "all_different(x)"),
        (array(3, 60), "x[0] * x[1] != x[2]"),
        (array(20, 5000), "sum(x) <= 9000"),
    ] {
        assert_stops(|stop| Network::new(&vocabulary).add_until(&vocabulary, statement, stop));
    }
}

#[test]
fn a_bias_stops_in_its_scopes_and_in_its_tables() {
    for vocabulary in [array(300, 2), array(2, 500)] {
        assert_stops(|stop| {
            let mut builder = BiasBuilder::new(&vocabulary);
            builder.add_relation("a * b != 2").unwrap();
            builder.build_until(stop)
        });
    }
}

#[test]
fn listing_candidates_and_narrowing_a_relation_stop() {
    let vocabulary = array(200, 2);
    let builder = || BiasBuilder::new(&vocabulary);
    assert_stops(|stop| builder().add_candidates_until("all_different(x)", stop));
    let narrowed = "a < b for a in [x[i] for i in 0..200, j in 0..100]";
    assert_stops(|stop| builder().add_relation_until(narrowed, stop));
}

#[test]
fn a_mistake_is_no_stop() {
    let vocabulary = array(2, 2);
    let added = Network::new(&vocabulary).add_until(&vocabulary, "y < 1", &|| false);
    let Err(Unfinished::Refused(mistake)) = added else { panic!("{added:?}") };
    assert!(mistake.to_string().contains("`y`"), "{mistake}");
}
