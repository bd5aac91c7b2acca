//! Statements, relations and the bias, through the public interface.

use itertools::Itertools;
use querent_vocabulary::*;

fn vocabulary() -> Vocabulary {
    let labels =
        |names: &[&str]| DomainSpec::Labels(names.iter().map(|&name| name.into()).collect());
    let mut vocabulary = Vocabulary::default();
    for declaration in [
        Declaration::new("x", &[3], DomainSpec::Range(-3, 3)),
        Declaration::new("grid", &[2, 3], DomainSpec::Values(vec![5, 2, 3])),
        Declaration::new("shift", &[2], labels(&["Ann", "Bo", "O'Neil"])),
        Declaration::new("boss", &[], labels(&["O'Neil", "Bo", "Ann"])),
        Declaration::new("room", &[], labels(&["Hall", "Ann"])),
    ] {
        vocabulary.declare(declaration).unwrap();
    }
    vocabulary
}

fn network(statement: &str) -> Result<Network, Mistake> {
    let vocabulary = vocabulary();
    let mut network = Network::new(&vocabulary);
    network.add(&vocabulary, statement).map(|()| network)
}

fn candidates(language: &[&str], outright: &[&str]) -> Vec<String> {
    let vocabulary = vocabulary();
    let mut builder = BiasBuilder::new(&vocabulary);
    for relation in language {
        builder.add_relation(relation).unwrap();
    }
    for statement in outright {
        builder.add_candidates(statement).unwrap();
    }
    let bias = builder.build().unwrap();
    let all =
        bias.scope_ids().flat_map(|id| (0..bias.kind(id).candidates.len()).map(move |at| (id, at)));
    let show = |Constraint { relation, scope }| {
        let condition = Expr::of_relation(&vocabulary, bias.relation(relation).text(), scope);
        condition.unwrap().show(&vocabulary, &|slot| vocabulary.name(VarId(slot)).to_owned())
    };
    all.map(|(id, at)| show(bias.constraint(id, at))).collect()
}

#[test]
fn statements_mean_what_the_same_rust_means() {
    let floor = |a: i64, b: i64| (a as f64 / b as f64).floor() as i64;
    type Meaning<'a> = &'a dyn Fn(i64, i64, i64) -> bool;
    let cases: [(&str, Meaning); 13] = [
        ("x[0] / 2 == x[1] / -2", &|a, b, _| floor(a, 2) == floor(b, -2)),
        ("x[1] != 0 && x[0] % x[1] == x[2]", &|a, b, c| b != 0 && a - b * floor(a, b) == c),
        ("x[1] == 0 || x[0] / x[1] < 0", &|a, b, _| b == 0 || floor(a, b) < 0),
        ("!(x[0] < x[1]) || x[0] > 1 && x[2] <= -1", &|a, b, c| a >= b || a > 1 && c <= -1),
        ("x[0] - x[1] - x[2] >= -x[0] * 2 + 1", &|a, b, c| a - b - c > -a * 2),
        ("max(x) - min(x[0], x[1]) > abs(x[2])", &|a, b, c| a.max(b).max(c) - a.min(b) > c.abs()),
        ("sum(x) != 2", &|a, b, c| a + b + c != 2),
        ("2 * sum(x[1..]) - x[0] < 3", &|a, b, c| 2 * (b + c) - a < 3),
        ("sum(i * x[i] for i in 0..=2) >= 1", &|_, b, c| b + 2 * c >= 1),
        ("count(x, -1) == 1", &|a, b, c| [a, b, c].iter().filter(|&&v| v == -1).count() == 1),
        ("count(v > 0 for v in x) > 1", &|a, b, c| {
            [a, b, c].iter().filter(|&&v| v > 0).count() > 1
        }),
        ("all_different(x[i] + i for i in [0, 2])", &|a, _, c| a != c + 2),
        ("x[i] < x[j] for i in 0..3, j in 0..3 if i < j", &|a, b, c| a < b && b < c),
    ];
    let vocabulary = vocabulary();
    for (statement, meaning) in cases {
        let network = network(statement).unwrap();
        for (a, b, c) in itertools::iproduct!(-3..=3, -3..=3, -3..=3) {
            let assignment = vocabulary.variables().zip([a, b, c]).collect();
            assert_eq!(
                !network.rejects(&vocabulary, &assignment),
                meaning(a, b, c),
                "{statement} at {a} {b} {c}"
            );
        }
    }
}

#[test]
fn bulk_statements_expand() {
    for (statement, constraints) in [
        ("all_different(grid)", 15),
        ("all_different(grid[i, ..]) for i in 0..2", 6),
        ("all_different(grid[.., ..2], x[0])", 10),
        ("count(shift, who) <= 1 for who in values(shift)", 3),
        (r"shift[0] != 'O\'Neil' || boss == shift[1]", 1),
        ("sum(grid) >= 13 && sum(grid) <= 20", 2),
    ] {
        assert_eq!(network(statement).unwrap().len(), constraints, "{statement}");
    }
}

#[test]
fn a_partial_assignment_can_put_a_count_out_of_reach_without_breaking_it() {
    let vocabulary = vocabulary();
    let network = network("count(x, 1) <= 1").unwrap();
    let twice = vocabulary.variables().zip([1, 1]).collect();
    assert!(!network.rejects(&vocabulary, &twice));
    assert!(!network.admits(&vocabulary, &twice));
}

#[test]
fn mistakes_have_a_place_and_a_cause() {
    let deep = "(".repeat(99);
    let long = "x[0] + ".repeat(600);
    for (statement, offset, cause) in [
        ("x[0] < gird[0, 0]", 7, "did you mean `grid`?"),
        ("x[3] < 1", 2, "index 3 is outside `x`"),
        ("grid[1] < 1", 0, "takes 2 indices"),
        ("x < 1", 0, "expected one value, found 3"),
        ("x[0] = 1", 5, "write `==`"),
        ("x[0] <", 6, "ends too early"),
        ("x[0] < 1 and x[1] < 1", 9, "write `&&`"),
        ("x[0] < x[1] < x[2]", 0, "do not chain"),
        ("x[0] + 1", 0, "expected a condition"),
        ("alldifferent(x)", 0, "did you mean `all_different`?"),
        ("boss == 'ann'", 8, "did you mean `Ann`?"),
        ("boss == Ann", 8, "in single quotes"),
        ("x[i] > 1 for i in 3..0", 0, "no constraint at all"),
        ("boss < shift[0]", 0, "a label can only be compared"),
        ("boss == room", 0, "different labels"),
        ("boss == 'Hall'", 0, "cannot take this label"),
        ("x[0] / x[1] > 0", 0, "divides by zero or overflows at x[0] = -3, x[1] = 0"),
        ("x[0] * 9223372036854775807 > 0", 0, "overflows"),
        ("max(grid) > 2", 0, "more than 4 variables"),
        ("x[0] > i for i in 0..99999999999", 18, "past the limit"),
        (&deep, 32, "levels of brackets"),
        (&long, 3505, "500 operators"),
    ] {
        let mistake = network(statement).unwrap_err();
        assert!(mistake.message.contains(cause), "{statement}: {mistake}");
        assert_eq!(mistake.offset, offset, "{statement}: {mistake}");
    }
}

#[test]
fn labels_suit_only_equality_with_the_same_labels() {
    let found = candidates(&["a != b", "a < b", "a != 'Hall'"], &[]);
    let labelled = found.iter().filter(|text| !text.starts_with(['x', 'g'])).collect_vec();
    assert_eq!(
        labelled,
        ["shift[0] != shift[1]", "shift[0] != boss", "shift[1] != boss", "room != 'Hall'"]
    );
}

#[test]
fn a_relation_is_narrowed_or_its_candidates_are_given() {
    assert_eq!(
        candidates(&["a < b for a in x[2], b in x"], &["x[i] + 2 * i != grid[0, i] for i in 1..2"]),
        ["x[2] < x[0]", "x[2] < x[1]", "x[1] + 2 != grid[0,1]"]
    );
}

#[test]
fn candidates_that_mean_the_same_count_once() {
    let among = |relation: &str, letters: &[&str]| {
        format!(
            "{relation} for {}",
            letters.iter().map(|letter| format!("{letter} in [x, grid[0, 0]]")).join(", ")
        )
    };
    let pairs = ["a < b", "a > b", "a + 1 <= b", "a != b", "a - b < 99"]
        .map(|relation| among(relation, &["a", "b"]));
    assert_eq!(candidates(&pairs.each_ref().map(String::as_str), &[]).len(), 6 * 3);
    assert_eq!(
        candidates(&[&among("abs(a - b) != abs(c - d)", &["a", "b", "c", "d"])], &[]).len(),
        3
    );
}

#[test]
fn a_bias_past_the_limits_is_refused() {
    for (length, top, cause) in [(2000, 2, "scopes"), (4, 1000, "combinations of values")] {
        let mut vocabulary = Vocabulary::default();
        vocabulary.declare(Declaration::new("x", &[length], DomainSpec::Range(1, top))).unwrap();
        let mut builder = BiasBuilder::new(&vocabulary);
        builder.add_relation("a == 1").unwrap();
        builder.add_relation("a + b != c + d").unwrap();
        let error = builder.build().unwrap_err();
        assert!(error.entry == 1 && error.message.contains(cause), "{error}");
    }
}

#[test]
fn the_cliques_of_a_sudoku_are_its_rows_columns_and_boxes() {
    let units = |cell: u32| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let share = |&[x, y]: &[u32; 2]| units(x).iter().any(|unit| units(y).contains(unit));
    let edges =
        (0..81).array_combinations().filter(share).map(|edge| edge.map(VarId)).collect_vec();
    let cliques = cover_by_cliques(&edges, &[]);
    assert_eq!(cliques.iter().map(Vec::len).collect_vec(), [9; 27]);
}

#[test]
fn a_table_by_differences_is_the_table_by_tuples() {
    let mut vocabulary = Vocabulary::default();
    for (name, least, most) in [("x", -100, 199), ("y", 7, 260)] {
        vocabulary.declare(Declaration::new(name, &[], DomainSpec::Range(least, most))).unwrap();
    }
    type Holds = fn(i64, i64) -> bool;
    let relations: [(&str, Holds); 5] = [
        ("a + 30 <= b", |a, b| a + 30 <= b),
        ("abs(a - b) % 7 != 2 || max(a, b + 9) > b + 20", |a, b| {
            (a - b).abs() % 7 != 2 || a.max(b + 9) > b + 20
        }),
        ("2 * b - a > b + 50", |a, b| b - a > 50),
        ("2 * a < b", |a, b| 2 * a < b),
        ("abs(a) != b", |a, b| a.abs() != b),
    ];
    for (relation, holds) in relations {
        // A candidate always has a table, where a network by itself may prefer a sum.
        let mut builder = BiasBuilder::new(&vocabulary);
        builder.add_relation(relation).unwrap();
        let mut network = Network::new(&vocabulary);
        let scope = vocabulary.variables().collect();
        builder.build().unwrap().add_to(&mut network, &vocabulary, relation, scope).unwrap();
        let Restriction { table, forbidden, .. } = network.restrictions().next().unwrap();
        let mut broken = 0.0;
        for (a, b) in (-100..200).flat_map(|a| (7..=260).map(move |b| (a, b))) {
            assert_eq!(
                network.rejects(&vocabulary, &vocabulary.variables().zip([a, b]).collect()),
                !holds(a, b),
                "{relation}"
            );
            broken += f64::from(!holds(a, b));
        }
        let share: f64 = forbidden.ones().map(|cell| table.share(cell)).sum();
        assert_eq!((share * 300.0 * 254.0).round(), broken, "{relation}");
    }
}
