//! A roster is written as a modeller would: with parameters, names, global constraints and tables.

use querent_export::{Format, Listing, Section};
use querent_rules::{Share, Wish, Wishes, gather};
use querent_vocabulary::{
    Data, Declaration, DomainSpec, Network, Per, Quantity, Vocabulary, calendar,
};

use crate::formats::assert_has;

/// Four people, for the 21 days from Wednesday 3 February.
fn ward(people: [&str; 4]) -> Vocabulary {
    let days = calendar::headings(calendar::date("2027-02-03").unwrap(), 21);
    let codes = DomainSpec::Labels(["E", "L", "N", "off"].map(String::from).into());
    let mut vocabulary = Vocabulary::default();
    let declaration = Declaration {
        axes: vec!["person".into(), "day".into()],
        headings: vec![people.map(String::from).into(), days],
        ..Declaration::new("r", &[4, 21], codes)
    };
    vocabulary.declare(declaration).unwrap();
    for (name, per, numbers) in [
        ("hours", Per::Value("r".into()), [8, 8, 8, 0]),
        ("grade", Per::Position("person".into()), [1, 3, 2, 2]),
    ] {
        vocabulary.add_data(Data { name: name.into(), per, numbers: numbers.into() }).unwrap();
    }
    vocabulary
}

fn network(vocabulary: &Vocabulary, statement: &str) -> Network {
    let mut network = Network::new(vocabulary);
    network.add(vocabulary, statement).unwrap();
    network
}

fn write(vocabulary: &Vocabulary, rules: &str, wishes: &Wishes, format: Format) -> String {
    let rules = gather(vocabulary, network(vocabulary, rules).grounds());
    let sections = vec![Section { title: "Learned", is_active: true, rules: &rules }];
    Listing { vocabulary, remark: "A ward", sections, wishes }.write(format)
}

const PEOPLE: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

#[track_caller]
fn check(statement: &str, format: Format, parts: &[&str]) {
    let text = write(&ward(PEOPLE), statement, &Wishes::default(), format);
    for part in parts {
        assert_has(&text, part);
    }
}

#[test]
fn sizes_names_and_data_are_parameters() {
    let rule = "sum(hours[r[p, ..]]) <= 120 for p in 1..4";
    let parts = [
        "enum Person = {Ann, Bo, Cy, Di};\n% Wed 3 to Tue 23\nint: n_days = 21;",
        "array[Code] of int: hours = [8, 8, 8, 0];",
        "array[Person, Day] of var Code: r;",
        "% For each person but Ann, the total of the hours is at most 120\n\
         constraint forall(person in people_but_Ann)(\n    sum(day in Day)(hours[r[person, day]]) <= 120);",
    ];
    check(rule, Format::MiniZinc, &parts);
    check(rule, Format::CpmPy, &["hours = {E: 8, L: 8, N: 8, off: 0}", "shape=(n_people, n_days)"]);
    check(rule, Format::Xcsp3, &["<group note=\"For each person but Ann,", "by person (Ann, Bo,"]);

    let rule = "count(grade[p] * any(r[p, d], 'N') for p in 0..4) >= 2 for d in 0..21";
    check(rule, Format::MiniZinc, &["sum(person in Person)(grade[person] * (r[person, day] = N))"]);
}

#[test]
fn weekends_follow_the_first_weekday() {
    let rule = "count(any(r[p, d..d + 2], 'N') for d in [3, 10, 17]) <= 1 for p in 0..4";
    let parts = [
        "first_weekday = 2",
        "weekends = [day for day in range(n_days - 1) if (first_weekday + day) % 7 in [5]]",
        "for cell in r[person, day:day + 2]]) for day in weekends]) <= 1",
    ];
    check(rule, Format::CpmPy, &parts);
}

#[test]
fn limits_that_differ_by_person_are_one_table() {
    let parts = [
        "array[Person] of int: most_days_on_N = [2, 3, 4, 5];",
        "count([r[person, day] = N | day in Day]) <= most_days_on_N[person]",
    ];
    check("count(r[p, ..], 'N') <= 2 + p for p in 0..4", Format::MiniZinc, &parts);
}

#[test]
fn global_constraints_are_used_where_they_fit() {
    let cover = "count(r[.., d], 'E') == 2 && count(r[.., d], 'N') == 1 for d in 0..21";
    let windows = "count(r[p, d..d + 7], 'N') <= 3 for p in 0..4, d in 0..15";
    let rest = "r[p, d] != 'N' || r[p, d + 1] != c for p in 0..4, d in 0..20, c in ['E', 'L', 'N']";
    for (rule, in_minizinc, in_cpmpy) in [
        (cover, "global_cardinality_low_up(", "cp.GlobalCardinalityCount("),
        (windows, "sliding_sum(0, 3, 7, [r[person, day] = N", "sliding_sum(0, 3, 7, ["),
        (rest, "table([r[person, day], r[person, day + 1]], allowed)", "cp.Table(["),
        ("distinct(r[0, ..]) <= 2", "nvalue(", "cp.NValue(r[Ann, :]) <= 2"),
        ("run(r[0, ..], 'off') >= 2", "regular(", "runs_at_least("),
    ] {
        check(rule, Format::MiniZinc, &[in_minizinc]);
        check(rule, Format::CpmPy, &[in_cpmpy]);
    }
    check("distinct(r[0, ..]) <= 2", Format::Xcsp3, &["<nValues>"]);
}

#[test]
fn wishes_are_a_loop_or_a_table_and_a_share_has_a_level() {
    let vocabulary = ward(PEOPLE);
    let mut wishes = Wishes::default();
    for (statement, weight) in [
        ("r[0, 3] == 'L'", 2),
        ("r[2, 5] == 'off'", 3),
        ("r[3, 9] == 'E'", 1),
        ("r[3, 9] == 'E'", 4),
        ("count(r[.., d], 'E') >= 2 for d in 0..21", 10),
    ] {
        let wished = network(&vocabulary, statement);
        wishes.constraints.extend(wished.enforced().map(|constraint| Wish { constraint, weight }));
    }
    let nights = network(&vocabulary, "count(r[p, ..], 'N') <= 9 for p in 0..4");
    let quantity = |ground: &_| match ground {
        querent_vocabulary::Ground::Bound(bound) => Some(Quantity::clone(&bound.quantity)),
        querent_vocabulary::Ground::Condition(_) => None,
    };
    let quantities = nights.grounds().filter_map(quantity).collect();
    wishes.shares.push(Share { quantities, weight: 5 });

    let written = |format| write(&vocabulary, "r[0, 0] != 'N'", &wishes, format);
    for part in [
        "requests = [(Ann, 3, L, 2), (Cy, 5, off, 3), (Di, 9, E, 5)]",
        "[weight * (r[person, day] != code) for person, day, code, weight in requests]",
        "[10 * cp.max([0, 2 - cp.Count(r[:, day], E)]) for day in Day]",
        "shares = [cp.Count(r[person, :], N) for person in Person]\nlevel = level_among(shares)",
        "cost = cp.sum([penalty_1, penalty_2, unevenness_1])\nmodel.minimize(cost)",
    ] {
        assert_has(&written(Format::CpmPy), part);
    }
    assert_has(&written(Format::MiniZinc), "solve minimize cost;");
    assert_has(&written(Format::Xcsp3), "type=\"COP\"");
}

#[test]
fn a_name_stays_text_in_a_comment() {
    let vocabulary = ward(["Ann\nsolve", "Bo --> <b>", "Cy", "Di"]);
    let written = |format| write(&vocabulary, "r[0, 0] != r[1, 0]", &Wishes::default(), format);
    assert_has(&written(Format::MiniZinc), "enum Person = {Ann_solve, Bo______b_, Cy, Di};");
    assert!(!written(Format::CpmPy).contains("\nsolve"));
    assert!(!written(Format::Xcsp3).contains("--"));
}
