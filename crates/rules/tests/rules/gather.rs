//! Relations are gathered into few rules, which say just what they did.

use itertools::Itertools;
use querent_rules::gather;
use querent_test_support::bounds::Random;
use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
use rand::{RngExt, SeedableRng};

/// The statements of the rules for `statements`, after a check that they mean the same.
fn gathered(statements: &[impl AsRef<str>]) -> Vec<String> {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("q", &[8], DomainSpec::Range(1, 8))).unwrap();
    vocabulary.declare(Declaration::new("g", &[4, 4], DomainSpec::Range(1, 4))).unwrap();
    let mut network = Network::new(&vocabulary);
    for statement in statements {
        network.add(&vocabulary, statement.as_ref()).unwrap();
    }

    let rules = gather(&vocabulary, network.grounds());
    let written = rules.iter().map(|rule| rule.statement(&vocabulary)).collect_vec();
    let mut again = Network::new(&vocabulary);
    for statement in &written {
        again.add(&vocabulary, statement).unwrap();
    }
    assert!(network.without(&vocabulary, &again).is_empty(), "{written:?} say too little");
    assert!(again.without(&vocabulary, &network).is_empty(), "{written:?} say too much");
    written
}

#[test]
fn a_regular_statement_comes_back_as_it_was_written() {
    for statement in [
        "all_different(g[i, ..]) for i in 0..4",
        "abs(q[i] - q[j]) != j - i for i in 0..8, j in 0..8 if i < j",
        "g[i, j] < g[i, j + 1] for i in 0..4, j in 0..3 if !(i == 1 && j == 2)",
    ] {
        assert_eq!(gathered(&[statement]), [statement]);
    }
}

#[test]
fn two_places_that_are_alike_by_chance_get_no_loop() {
    let statements = ["q[0] < q[1]", "q[5] < q[6]"];
    assert_eq!(gathered(&statements), statements);
}

#[test]
fn any_part_of_a_family_reads_back_the_same() {
    let mut random = Random::seed_from_u64(1);
    let cells = (0..4).cartesian_product(0..4).map(|(row, column)| format!("g[{row}, {column}]"));
    let pairs = cells.array_combinations::<2>().collect_vec();
    for (operator, share) in ["!=", "<"].into_iter().cartesian_product([0.05, 0.3, 0.7, 0.98]) {
        let some = pairs.iter().filter(|_| random.random_bool(share));
        let statements = some.map(|[one, other]| format!("{one} {operator} {other}")).collect_vec();
        assert!(gathered(&statements).len() <= statements.len());
    }
}
