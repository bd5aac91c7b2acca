//! Rules on other days, people and values.

use std::collections::BTreeSet;

use itertools::Itertools;
use querent_rules::{Carried, Doubt, Likeness, carry, gather};
use querent_vocabulary::{
    Bound, Data, Declaration, DomainSpec, Ground, Interval, Network, Per, Vocabulary, calendar,
};

fn texts(list: &str) -> Vec<String> {
    list.split(' ').map(String::from).collect()
}

/// So many days from a date, or from an undated Monday.
fn days(first: &str, count: usize) -> Vec<String> {
    let names = texts("Mon Tue Wed Thu Fri Sat Sun");
    let undated = |day: usize| format!("{} {}", names[day % 7], day / 7 + 1);
    calendar::date(first)
        .map_or_else(|| (0..count).map(undated).collect(), |it| calendar::headings(it, count))
}

fn array(axes: &str, headings: [Vec<String>; 2], labels: &str) -> Vocabulary {
    let shape = headings.each_ref().map(Vec::len);
    let declaration = Declaration::new("x", &shape, DomainSpec::Labels(texts(labels)));
    let mut vocabulary = Vocabulary::default();
    vocabulary
        .declare(Declaration { axes: texts(axes), headings: headings.into(), ..declaration })
        .unwrap();
    vocabulary
}

fn roster(people: &str, days: Vec<String>) -> Vocabulary {
    array("person day", [texts(people), days], "E N off")
}

fn network(vocabulary: &Vocabulary, statements: &[&str]) -> Network {
    let mut network = Network::new(vocabulary);
    for statement in statements {
        network.add(vocabulary, statement).unwrap_or_else(|it| panic!("{statement}: {it}"));
    }
    network
}

fn carried(old: &Vocabulary, statements: &[&str], new: &Vocabulary) -> Carried {
    carry(old, network(old, statements).grounds(), new, &[]).unwrap()
}

#[track_caller]
fn assert_says<'a>(
    vocabulary: &Vocabulary,
    grounds: impl IntoIterator<Item = &'a Ground>,
    expected: &[&str],
) {
    let sides = |ground: &Ground| match ground {
        Ground::Bound(bound) => [[bound.limits.least, None], [None, bound.limits.most]]
            .map(Interval::from)
            .into_iter()
            .filter(|limits| !limits.is_open())
            .map(|limits| Ground::Bound(Bound { limits, ..bound.clone() }))
            .collect(),
        Ground::Condition(condition) => vec![Ground::Condition(condition.canonical())],
    };
    let said = |grounds: BTreeSet<Ground>| {
        gather(vocabulary, &grounds).iter().map(|it| it.statement(vocabulary)).collect_vec()
    };
    let expected = network(vocabulary, expected).grounds().flat_map(sides).collect();
    assert_eq!(said(grounds.into_iter().flat_map(sides).collect()), said(expected));
}

fn guessed(carried: &Carried, doubt: Doubt) -> impl Iterator<Item = &Ground> {
    carried.guessed.iter().filter(move |(_, own)| *own == doubt).map(|(ground, _)| ground)
}

const ANY_SIZE: [&str; 5] = [
    "count(x[.., day], 'N') == 1 for day in ..",
    "x[person, day] != 'N' || x[person, day + 1] != 'E' for person in .., day in ..-1",
    "run(x[person, ..], ['E', 'N']) <= 5 for person in ..",
    "count(x[person, day..day + 4], 'N') <= 2 for person in .., day in ..-3",
    "x['Ann', day] != 'N' for day in ..",
];

#[test]
fn what_holds_of_every_day_and_person_holds_of_the_new_ones() {
    let old = roster("Ann Bo Cy", days("", 14));
    for (first, count) in [("2026-07-01", 31), ("2027-02-01", 28), ("", 5)] {
        let new = roster("Di Cy Ann Ed", days(first, count));
        let carried = carried(&old, &ANY_SIZE, &new);
        assert_says(&new, &carried.sure, &ANY_SIZE);
        assert!(carried.guessed.is_empty() && carried.lost.is_empty());
    }
}

#[test]
fn weeks_and_weekends_follow_the_dates() {
    let weekly = [
        "count(x['Bo', d..d + 7], 'E') >= 1 && count(x['Bo', d..d + 7], 'E') <= 4 for d in [0, 7]",
        "x['Ann', d] == x['Ann', d + 1] for d in [5, 12]",
        "x['Bo', d] == 'off' for d in [2, 9]",
    ];
    // From a Wednesday to a Friday.
    let july = roster("Ann Bo", days("2026-07-01", 31));
    let in_july = [
        "count(x['Bo', d..d + 7], 'E') >= 1 && count(x['Bo', d..d + 7], 'E') <= 4 for d in [5, 12, 19]",
        "[count(x['Bo', ..5], 'E') <= 4, count(x['Bo', 26..], 'E') <= 4]",
        "x['Ann', d] == x['Ann', d + 1] for d in [3, 10, 17, 24]",
        "x['Bo', d] == 'off' for d in [0, 7, 14, 21, 28]",
    ];
    assert_says(&july, &carried(&roster("Ann Bo", days("", 14)), &weekly, &july).sure, &in_july);

    // The weeks that July cuts off are no rules of their own.
    let back = roster("Ann Bo", days("2026-08-03", 14));
    let again = carried(&july, &in_july, &back);
    assert_says(&back, &again.sure, &weekly);
    assert!(again.guessed.is_empty() && again.lost.is_empty());
}

#[test]
fn a_limit_for_the_whole_period_is_sure_only_for_one_as_long() {
    let old = roster("Ann Bo", days("2027-02-01", 28));
    let totals = [
        "count(x['Ann', ..], 'N') >= 3 && count(x['Ann', ..], 'N') <= 6",
        "count(any(x['Bo', d..d + 2], ['E', 'N']) for d in [5, 12, 19, 26]) <= 2",
    ];
    let alike = roster("Ann Bo", days("2027-03-01", 28));
    assert_says(&alike, &carried(&old, &totals, &alike).sure, &totals);

    let four_weekends = roster("Ann Bo", days("2027-03-01", 31));
    let march = carried(&old, &totals, &four_weekends);
    assert_says(&four_weekends, &march.sure, &totals[1..]);
    let scaled = "count(x['Ann', ..], 'N') >= 3 && count(x['Ann', ..], 'N') <= 7";
    assert_says(&four_weekends, guessed(&march, Doubt::Length), &[scaled]);

    let five_weekends = roster("Ann Bo", days("2027-05-01", 31));
    let may = carried(&old, &totals, &five_weekends);
    let weekends = "count(any(x['Bo', d..d + 2], ['E', 'N']) for d in [0, 7, 14, 21, 28]) <= 3";
    assert_says(&five_weekends, guessed(&may, Doubt::Length), &[scaled, weekends]);
}

#[test]
fn a_total_over_one_week_is_guessed_to_be_weekly() {
    let new = roster("Ann", days("", 14));
    let carried =
        carried(&roster("Ann", days("", 7)), &["count(x, 'N') <= 2", "x[0, 1] == 'off'"], &new);
    assert_says(&new, &carried.sure, &["x[0, d] == 'off' for d in [1, 8]"]);
    assert_says(
        &new,
        guessed(&carried, Doubt::Length),
        &["count(x[0, d..d + 7], 'N') <= 2 for d in [0, 7]"],
    );
}

#[test]
fn a_particular_day_stays_with_its_date_or_is_reported() {
    let old = roster("Ann", days("2027-02-01", 28));
    let leave = ["x['Ann', '2027-02-03'] == 'off'", "x['Ann', '2027-02-25'] == 'off'"];
    let new = roster("Ann", days("2027-02-15", 28));
    let carried = carried(&old, &leave, &new);
    assert_says(&new, &carried.sure, &leave[1..]);
    assert_says(&old, &carried.lost[0].grounds, &leave[..1]);
}

#[test]
fn a_holiday_does_not_cost_its_weekday_the_rule() {
    let old = roster("Ann Bo", days("2026-12-01", 28));
    let new = roster("Ann Bo", days("2027-01-04", 7));
    let carried =
        carried(&old, &["count(x[.., day], 'E') >= 1 for day in .. if day != '2026-12-25'"], &new);
    assert_says(&new, &carried.sure, &["count(x[.., day], 'E') >= 1 for day in .. if day != 4"]);
    assert_says(&new, guessed(&carried, Doubt::Recurrence), &["count(x[.., 4], 'E') >= 1"]);
}

#[test]
fn a_newcomer_has_a_guess_where_people_differ_unless_they_are_like_someone() {
    let old = roster("Ann Bo Cy", days("", 7));
    let new = roster("Ann Cy Jo", days("", 7));
    let own = [
        "count(x[person, ..], 'E') <= 5 for person in ['Ann', 'Bo']",
        "count(x['Cy', ..], 'E') <= 2",
        "x['Cy', 0] != 'N'",
    ];
    let stayed = ["count(x['Ann', ..], 'E') <= 5", own[1], own[2]];
    let unknown = carried(&old, &own, &new);
    assert_says(&new, &unknown.sure, &stayed);
    assert_says(&new, guessed(&unknown, Doubt::Newcomer), &["count(x['Jo', ..], 'E') <= 5"]);

    let like = [Likeness { newcomer: "Jo".into(), model: "Cy".into() }];
    let alike = carry(&old, network(&old, &own).grounds(), &new, &like).unwrap();
    assert_says(
        &new,
        &alike.sure,
        &[&stayed[..], &["count(x['Jo', ..], 'E') <= 2", "x['Jo', 0] != 'N'"]].concat(),
    );
    assert!(alike.guessed.is_empty());
}

#[test]
fn a_rule_between_people_outlasts_one_of_them() {
    let old = roster("Ann Bo Cy Di", days("", 1));
    let rules = [
        "any(x[['Ann', 'Bo', 'Cy'], 0], 'E')",
        "x['Ann', 0] != 'N' || x['Bo', 0] != 'N'",
        "x['Ann', 0] == x['Di', 0]",
    ];
    let fewer = roster("Bo Cy Di", days("", 1));
    let without_ann = carried(&old, &rules, &fewer);
    assert_says(&fewer, &without_ann.sure, &["x['Bo', 0] == 'E' || x['Cy', 0] == 'E'"]);
    assert!(without_ann.lost.is_empty());
    assert_eq!(carried(&old, &rules[..1], &roster("Di Ed", days("", 1))).lost.len(), 1);

    let more = roster("Ann Bo Cy Di Jo", days("", 1));
    let like = [Likeness { newcomer: "Jo".into(), model: "Bo".into() }];
    let with_jo = carry(&old, network(&old, &rules).grounds(), &more, &like).unwrap();
    assert_says(
        &more,
        &with_jo.sure,
        &[&rules[..], &["x['Ann', 0] != 'N' || x['Jo', 0] != 'N'"]].concat(),
    );
}

#[test]
fn a_tighter_limit_on_some_dates_leaves_the_general_one_whole() {
    let cover = "count(x[.., day], 'E') >= 1 && count(x[.., day], 'E') <= 2 for day in ..";
    let old = roster("Ann Bo Cy", days("2027-03-01", 31));
    let new = roster("Ann Bo Cy", days("2027-05-01", 31));
    let carried = carried(
        &old,
        &[cover, "count(x[.., day], 'E') <= 1 for day in ['Fri 19', 'Fri 26']"],
        &new,
    );
    assert_says(&new, &carried.sure, &[cover]);
    assert_eq!((carried.guessed.len(), carried.lost[0].grounds.len()), (0, 2));
}

#[test]
fn weights_follow_the_data() {
    let with_seniors = |people, numbers: &[i64]| {
        let mut vocabulary = roster(people, days("", 2));
        let senior = Data {
            name: "senior".into(),
            per: Per::Position("person".into()),
            numbers: numbers.into(),
        };
        vocabulary.add_data(senior).map(|()| vocabulary)
    };
    let rule =
        ["sum(senior[person] * any(x[person, day], 'N') for person in ..) >= 1 for day in .."];
    let old = with_seniors("Ann Bo Cy", &[1, 0, 1]).unwrap();
    let new = with_seniors("Bo Cy Jo Kit", &[0, 1, 1, 0]).unwrap();
    assert_says(&new, &carried(&old, &rule, &new).sure, &rule);
    let promoted = with_seniors("Ann Bo Cy", &[1, 1, 0]).unwrap();
    assert_says(&promoted, &carried(&old, &rule, &promoted).sure, &rule);
    assert_eq!(carried(&old, &rule, &roster("Bo Cy Jo", days("", 2))).missing_data, ["senior"]);
}

#[test]
fn people_may_be_the_values() {
    let ward = |people, count| array("day slot", [days("", count), texts("early night")], people);
    let everyone = [
        "all_different(x[day, ..]) for day in ..",
        "count(x[d..d + 7, ..], who) <= 4 for d in 0..1, who in values(x)",
        "run(any(x[day, ..], who) for day in ..) <= 3 for who in values(x)",
    ];
    let new = ward("Jo Cy Ann", 7);
    let rules =
        [&everyone[..], &["x[0, 1] == 'Ann' || x[0, 1] == 'Bo'", "x[1, 0] != 'Bo'"]].concat();
    let carried = carried(&ward("Ann Bo Cy", 7), &rules, &new);
    assert_says(&new, &carried.sure, &[&everyone[..], &["x[0, 1] == 'Ann'"]].concat());
    assert!(carried.guessed.is_empty() && carried.lost.is_empty());
}

#[test]
fn an_array_without_headings_keeps_only_what_ranges_over_it() {
    let line = |length| {
        let mut vocabulary = Vocabulary::default();
        vocabulary
            .declare(Declaration::new("x", &[length], DomainSpec::Range(1, length as i64)))
            .unwrap();
        vocabulary
    };
    let carried = carried(
        &line(4),
        &["all_different(x)", "x[i] + 1 != x[i + 1] for i in 0..3", "x[0] < x[2]"],
        &line(6),
    );
    assert_says(
        &line(6),
        &carried.sure,
        &["all_different(x)", "x[i] + 1 != x[i + 1] for i in 0..5"],
    );
    assert_says(&line(4), &carried.lost[0].grounds, &["x[0] < x[2]"]);
}

#[test]
fn statements_by_name_say_the_same_and_outlast_a_newcomer() {
    let vocabulary = roster("Ann Bo O'Hara E", days("2027-02-01", 14));
    let more = [
        "count(x[person, ..], 'E') <= 3 for person in ['Bo', 'E']",
        "x[2, 3] == 'off'",
        "x[1, 4] != x[3, 4]",
    ];
    let all = [&ANY_SIZE[..], &more].concat();
    let rules = gather(&vocabulary, network(&vocabulary, &all).grounds());
    let written = rules.iter().map(|rule| rule.statement_by_name(&vocabulary)).collect_vec();
    let written = written.iter().map(String::as_str).collect_vec();
    assert!(written.contains(&"x['O\\'Hara', '2027-02-04'] == 'off'"), "{written:#?}");

    let joined = roster("Jo Ann Bo O'Hara E", days("2027-02-01", 14));
    assert_says(&vocabulary, network(&vocabulary, &written).grounds(), &all);
    let by_hand = carry(&vocabulary, network(&vocabulary, &all).grounds(), &joined, &[]).unwrap();
    assert_says(&joined, &by_hand.sure, &written);
}
