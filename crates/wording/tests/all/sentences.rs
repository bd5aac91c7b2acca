//! Sentences and questions: for a roster, whichever way round its sheet is, and for any other array.

use itertools::Itertools;
use querent_rules::gather;
use querent_vocabulary::{
    Assignment, Declaration, DomainSpec, Ground, Interval, Network, Vocabulary,
};
use querent_wording::LimitsForm;

use crate::rosters::{DAYS, PEOPLE, roster, transposed};

/// Checks each statement's sentence, with the days along the top and with the days down the side.
fn check(side: (&str, &str), labels: &str, cases: &[(&str, &str)]) {
    let across = roster([side, ("day", DAYS)], labels);
    let down = roster([("day", DAYS), side], labels);
    let mut wrong = Vec::new();
    for &(statement, expected) in cases {
        for (vocabulary, statement) in [(&across, statement.into()), (&down, transposed(statement))]
        {
            let said = sentence(vocabulary, &statement);
            if said != expected {
                wrong.push(format!("{statement}\n  is {said:?}\n  not {expected:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// It also checks that the rules, as statements, say no more and no less than `statement`.
fn sentence(vocabulary: &Vocabulary, statement: &str) -> String {
    let mut network = Network::new(vocabulary);
    network.add(vocabulary, statement).unwrap();
    let mut again = Network::new(vocabulary);
    for rule in gather(vocabulary, network.grounds()) {
        again.add(vocabulary, &rule.statement(vocabulary)).unwrap();
    }
    assert!(network.without(vocabulary, &again).is_empty(), "{statement}");
    assert!(again.without(vocabulary, &network).is_empty(), "{statement}");
    querent_wording::sentences(vocabulary, network.grounds())
}

#[test]
fn with_a_line_for_each_person() {
    let cases = [
        ("r[0, d] != 'N' for d in 0..7", "Ann never works N"),
        ("r[p, d] != 'N' for p in 0..2, d in 0..7", "Ann and Bo never work N"),
        ("r[1, d] != 'E' for d in 5..7", "Bo never works E on Sat or Sun"),
        ("r[2, 2] == 'off'", "Cy is off on Wed"),
        (
            "r[p, d] != 'N' || r[p, d + 1] != 'E' for p in 0..4, d in 0..6",
            "Nobody works E the day after N",
        ),
        (
            "r[p, d] != 'E' || r[p, d + 1] != 'N' for p in 0..4, d in 0..6",
            "Nobody works N the day after E",
        ),
        (
            "r[0, d] != 'N' || r[1, d] != 'N' for d in 0..7",
            "Ann never works N on a day when Bo works N",
        ),
        ("count(r[p, ..], 'N') <= 3 for p in 0..4", "Everyone works N on at most 3 days in all"),
        (
            "count(r[p, ..], ['E', 'L', 'N']) >= 2 for p in 1..4",
            "Everyone but Ann works on at least 2 days in all",
        ),
        ("count(r[.., d], 'N') == 1 for d in 0..7", "On each day, exactly 1 person works N"),
        ("count(r[.., d], 'E') >= 2 for d in 0..7", "On each day, at least 2 people work E"),
        ("run(r[p, ..], 'N') <= 4 for p in 0..4", "Nobody works N more than 4 days in a row"),
        ("run(r[3, ..], ['E', 'L', 'N']) <= 5", "Di never works more than 5 days in a row"),
        (
            "run(r[p, ..], 'off') >= 2 for p in 0..4",
            "Whenever anyone is off, it is for at least 2 days in a row, though it may be shorter at the very start or end",
        ),
        (
            "count(r[p, d..d + 3], 'N') <= 2 for p in 0..4, d in 0..5",
            "Everyone works N on at most 2 days in any 3 days in a row",
        ),
        ("agree(r[0, ..], r[1, ..], 'off') <= 0", "Ann and Bo are never both off on the same day"),
        ("agree(r[0, ..], r[1, ..], 'N') <= 0", "Ann and Bo never both work N on the same day"),
        ("agree(r[0, ..], r[1, ..]) <= 2", "Ann and Bo have the same entry on at most 2 days"),
        ("r[p, 0] == 'off' for p in 2..4", "Cy and Di are each off on Mon"),
        ("r[p, d] != 'N' for p in 1..4, d in 0..7", "Leaving aside Ann, nobody works N"),
    ];
    check(("person", PEOPLE), "E L N off", &cases);
}

#[test]
fn with_a_name_in_each_cell() {
    let cases = [
        ("r[2, d] != 'Ann' for d in 0..7", "Ann never works N"),
        ("r[s, d] != 'Bo' for s in 0..3, d in 5..7", "Bo never works on Sat or Sun"),
        ("r[2, d] != r[0, d + 1] for d in 0..6", "Nobody works E the day after N"),
        ("r[0, d] != r[2, d + 1] for d in 0..6", "Nobody works N the day after E"),
        ("all_different(r[.., d]) for d in 0..7", "Nobody works twice on the same day"),
        (
            "count(r[2, ..], who) <= 3 for who in values(r)",
            "Everyone works N on at most 3 days in all",
        ),
        ("count(r[.., ..], 'Cy') >= 2", "Cy works at least 2 times in all"),
        (
            "run(r[2, ..], who) <= 4 for who in values(r)",
            "Nobody works N more than 4 days in a row",
        ),
        ("run(any(r[.., d], 'Di') for d in 0..7) <= 5", "Di never works more than 5 days in a row"),
    ];
    check(("slot", "E L N"), PEOPLE, &cases);
}

#[test]
fn any_other_array_goes_by_its_name_and_its_axes() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("box_weight", &[3, 3], DomainSpec::Range(0, 5))).unwrap();

    for (statement, expected) in [
        ("all_different(w[i, ..]) for i in 0..3", "In each row, the box weights are all different"),
        (
            "sum(w[i, i] for i in 0..3) == 6",
            "On the diagonal from the top left, the sum of the box weights is exactly 6",
        ),
        (
            "count(w[.., j], 0) <= 1 for j in 0..3",
            "In each column, the number of box weights with the value 0 is at most 1",
        ),
        (
            "w[i, j] < w[i, j + 1] for i in 0..3, j in 0..2",
            "In each row, in each column, the box weight in that column is less than \
             the box weight in the next column",
        ),
    ] {
        assert_eq!(sentence(&vocabulary, &statement.replace("w[", "box_weight[")), expected);
    }
}

#[test]
fn a_question_about_limits_says_what_has_been_seen_and_lets_people_be_set_apart() {
    let vocabulary = roster([("person", PEOPLE), ("day", DAYS)], "N off");
    let mut network = Network::new(&vocabulary);
    network.add(&vocabulary, "count(r[p, ..], 'N') <= 3 for p in 0..4").unwrap();
    let mut quantities = Vec::new();
    for ground in network.grounds() {
        let Ground::Bound(bound) = ground else { panic!("{ground:?} is no bound") };
        quantities.push(bound.quantity.clone());
    }

    // Ann works the first two nights, and nobody any other.
    let code = |index| vocabulary.value_of_label(if index < 2 { "N" } else { "off" }).unwrap();
    let past: Assignment = vocabulary.variables().map(|it| (it, code(it.index()))).collect();
    let form = LimitsForm::new(&vocabulary, &quantities, &[past]);
    let question = "Days worked for one person in all: 0 to 2 so far. What are the limits?";
    assert_eq!(form.question, question);
    assert_eq!(form.subsets.iter().map(|subset| &subset.name).join(" "), PEOPLE);
    assert_eq!(form.subsets[0].so_far, "always 2 so far");

    let at_most = |most| Interval { least: None, most: Some(most) };
    let filled = form.fill(4, at_most(3), &[(1, at_most(0))]);
    assert_eq!(filled.unwrap(), [3, 0, 3, 3].map(at_most));
    assert_eq!(form.fill(4, at_most(3), &[(4, at_most(0))]), None);
}

#[test]
fn weekends_can_be_set_apart_and_a_sheet_with_blanks_still_counts() {
    let days = "Mon Tue Wed Thu Fri Sat Sun";
    let vocabulary = roster([("person", PEOPLE), ("day", days)], "N off");
    let cover = querent_vocabulary::Roster::of(&vocabulary).unwrap().cover("N").unwrap();
    let quantities = cover.into_iter().map(Into::into).collect_vec();
    let sheet = |rows: &str| -> Assignment {
        let value =
            |code| vocabulary.value_of_label(if code == 'N' { "N" } else { "off" }).unwrap();
        let cells = vocabulary.variables().zip(rows.chars().filter(|&it| it != ' '));
        cells.filter(|&(_, code)| code != '?').map(|(cell, code)| (cell, value(code))).collect()
    };
    let past = [sheet("NNNNNNN NNNNN-- ------- -------"), sheet("NNNNNNN NNNNN-- N------ ???????")];
    let form = LimitsForm::new(&vocabulary, &quantities, &past);
    let remark = "Saturdays and Sundays: always 1 so far. Mondays to Fridays: 2 to 3 so far.";
    assert_eq!((form.remark.as_deref(), &form.subsets[0].members[..]), (Some(remark), &[5, 6][..]));
}
