//! Filling in, wishes, clashes and mending.

use itertools::Itertools;
use querent_config::{Solutions, Source, Wish};
use querent_model::{Absence, Change, Checking, Error, Model, Outcome, Request, WishList};

use crate::support::{Folder, WARD, breaks, clash, rows, solved, ward};

const WEEK: [&str; 4] = ["Ann E-E-E-E", "Bo N-N-N--", "Cy -E-E-E-", "Di -N-N-NN"];

fn given(sheet: Solutions) -> Request {
    Request { given: Some(sheet), ..Request::default() }
}

#[test]
fn what_is_filled_in_is_kept_and_the_result_reads_back() {
    let folder = Folder::new();
    let sheet = folder.roster(
        "a.csv",
        "2026-07-01",
        &["Di N.......", "Ann ..-E....", "Jo ......EE", "Cy ........"],
    );
    let solved = solved(&ward(""), &given(sheet));
    let rows = rows(&solved);
    assert!(
        rows[0].starts_with("Di N") && rows[1][6..].starts_with("-E") && rows[2].ends_with("EE"),
        "{rows:?}"
    );
    for name in ["out.csv", "out.xlsx"] {
        solved.page.write(&folder.path(name)).unwrap();
        let inspection = ward("")
            .check(&[Solutions::File(folder.path(name))], &Checking::default())
            .unwrap()
            .remove(0);
        assert!(inspection.breaks.is_empty() && inspection.missing.is_empty(), "{inspection:?}");
    }
}

#[test]
fn a_sheet_of_one_person_is_a_part_of_the_roster() {
    let sheet = Folder::new();
    let solved = solved(&ward(""), &given(sheet.sheet("a.csv", "Name,Mon,Tue\nBo,N,N\n")));
    let values = serde_json::json!(solved.solution);
    assert_eq!((values.as_object().unwrap().len(), &values["x[1,1]"]), (56, &"N".into()));
}

#[test]
fn a_limit_for_another_period_is_not_guessed_unasked() {
    let model = ward(r#""count(x[person, ..], 'N') <= 5 for person in ..""#);
    let change = Change { month: Some("2026-07".into()), ..Change::default() };
    let request = Request { change, ..Request::default() };
    let Err(Error::Unsettled(guesses)) = model.solve(&request, &|_| {}) else { panic!() };
    assert_eq!(
        guesses,
        ["Everyone works N on at most 12 days in all (the limit was for another length)"]
    );

    let solved = solved(&model, &Request { guess: true, ..request });
    assert_eq!(solved.notes, [format!("Guessed: {}.", guesses[0])]);
    assert!(rows(&solved).iter().all(|row| row.matches('N').count() <= 12));
}

#[test]
fn a_clash_names_only_the_rules_and_cells_that_make_it() {
    let folder = Folder::new();
    let sheet =
        folder.roster("a.csv", "2026-07-01", &["Ann E...", "Bo .N..", "Cy ..N.", "Di E..E"]);
    let found = clash(&ward(""), &given(sheet));
    assert!(found.smallest);
    assert_eq!(found.clash.len(), 2, "{found:#?}");
    assert!(
        found.clash[0].contains("Wed 1") && found.clash[1].starts_with("Filled in: Ann and Di"),
        "{found:#?}"
    );
}

#[test]
fn wishes_are_weighed_and_the_unmet_ones_listed() {
    let folder = Folder::new();
    let requests = folder.sheet("requests.csv", "Name,Mon,Tue\nAnn,N,\nBo,,E\nCy,,\n");
    let Solutions::File(requests) = requests else { unreachable!() };
    let listed = vec![
        Wish::new("x['Bo', 'Mon'] == 'N'", 5),
        Wish::new("count(x[.., 'Sat'], 'E') >= 3", 10),
        Wish { wish: None, even: Some("work".into()), weight: 2 },
    ];
    let wishes = vec![WishList::File(requests), WishList::Listed(listed)];
    let solved = solved(&ward(""), &Request { wishes, ..Request::default() });
    assert_eq!((solved.cost, solved.optimal), (Some(22), Some(true)));
    assert_eq!(solved.unmet.iter().flatten().map(|it| it.cost).collect_vec(), [20, 1, 1]);
    assert!(rows(&solved).iter().all(|row| row.matches('-').count() == 7), "{:?}", rows(&solved));
}

#[test]
fn mending_leaves_the_past_and_changes_the_fewest_cells() {
    let folder = Folder::new();
    let absent = vec![Absence { person: "cy".into(), days: "Sat 4".into() }];
    let request = Request {
        mend: Some(folder.roster("a.csv", "2026-07-01", &WEEK)),
        absent,
        ..Request::default()
    };
    let mended = solved(&ward(""), &request);
    assert_eq!(rows(&mended), ["Ann E-EEE-E", "Bo N-N-N--", "Cy -E---E-", "Di -N-N-NN"]);
    assert_eq!(
        mended.changes.unwrap(),
        ["Ann works E on Sat 4, in place of off", "Cy is off on Sat 4, in place of E"]
    );
    assert_eq!(mended.optimal, Some(true));

    // Wishes choose among the rosters with as few changes, and buy no more.
    let wishes = vec![WishList::Listed(vec![Wish::new("x['Ann', 'Sat 4'] == 'off'", 1000)])];
    let wished = solved(&ward(""), &Request { wishes, ..request });
    assert_eq!((wished.changes.unwrap().len(), wished.cost), (2, Some(1000)));
}

#[test]
fn an_absence_excuses_only_the_absent_from_their_least() {
    let folder = Folder::new();
    let model =
        ward(r#""count(x[person, d..d + 7], ['E', 'N']) >= 3 for person in .., d in [0, 7]""#);
    let absent = vec![Absence { person: "Cy".into(), days: "Thu 9..".into() }];
    let request = Request {
        mend: Some(folder.roster("a.csv", "2026-07-06", &WEEK)),
        absent,
        ..Request::default()
    };
    let mended = solved(&model, &request);
    assert_eq!(rows(&mended)[2], "Cy -E-----");
    assert!(
        matches!(&mended.excused[..], [only] if only.starts_with("Cy works on 1 day")),
        "{:?}",
        mended.excused
    );
}

/// For one person, each ending of one roster and each start of the next.
#[test]
fn solving_after_a_roster_allows_just_what_checking_after_it_does() {
    let folder = Folder::new();
    let text = WARD.split("rules:").next().unwrap().to_owned()
        + r#"rules: [
            "run(x[person, ..], ['E', 'N']) >= 2 && run(x[person, ..], ['E', 'N']) <= 3 for person in ..",
            "count(x[person, d..d + 7], 'N') <= 2 for person in .., d in [0, 7]",
            "x[person, day] != 'N' || x[person, day + 1] != 'E' for person in .., day in ..-1",
        ])"#;
    let model = Model::read(&Source::new("a.ron", text)).unwrap();
    let lines = |length| {
        (0..length)
            .map(|_| "EN-".chars())
            .multi_cartesian_product()
            .map(String::from_iter)
            .collect_vec()
    };
    let sheet = |name, first, line: &str| {
        let rest = "-".repeat(line.len());
        let rows = [
            format!("Ann {line}"),
            format!("Bo {rest}"),
            format!("Cy {rest}"),
            format!("Di {rest}"),
        ];
        folder.roster(name, first, &rows.each_ref().map(String::as_str))
    };

    let mut verdicts = Vec::new();
    for (end, start) in lines(2).into_iter().cartesian_product(lines(2)) {
        let after = Some(sheet("june.csv", "2026-06-27", &format!("--{end}")));
        let july = sheet("july.csv", "2026-07-01", &format!("{start}-------"));
        let is_fine =
            breaks(&model, july.clone(), &Checking { after: after.clone(), ..Checking::default() })
                .is_empty();
        let outcome = model.solve(&Request { after, ..given(july) }, &|_| {}).unwrap();
        assert_eq!(matches!(outcome, Outcome::Solved(_)), is_fine, "{end} then {start}");
        verdicts.push(is_fine);
    }
    assert!(!verdicts.iter().all_equal());
}

#[test]
fn a_breach_that_is_past_does_not_keep_a_roster_from_being_mended() {
    let folder = Folder::new();
    let week = ["Ann EEEE--E", "Bo N-N-N--", "Cy ----EE-", "Di -N-N-NN"];
    let absent = vec![Absence { person: "Ann".into(), days: "Tue 7".into() }];
    let request = Request {
        mend: Some(folder.roster("a.csv", "2026-07-01", &week)),
        absent,
        ..Request::default()
    };
    let mended = solved(&ward(""), &request);
    assert_eq!((rows(&mended)[0].as_str(), mended.changes.unwrap().len()), ("Ann EEEE---", 2));
}

#[test]
fn leave_stays_where_it_is_written_and_is_not_handed_out() {
    let folder = Folder::new();
    let plan = folder.sheet(
        "a.csv",
        "Name,Mon,Tue,Wed,Thu,Fri,Sat,Sun\nAnn,AL,AL,,,,,\nBo,,,,,,,\nCy,,,,,,,\nDi,,,,,,,\n",
    );
    let with_its_own_code = WARD.replace("MORE", "").replace(r#""off"]"#, r#""off", "AL"]"#);
    for model in [ward(""), Model::read(&Source::new("a.ron", with_its_own_code)).unwrap()] {
        let csv = solved(&model, &given(plan.clone())).page.csv();
        assert!(csv.contains("Ann,AL,AL,") && csv.matches("AL").count() == 2, "{csv}");
        assert!(breaks(&model, folder.sheet("b.csv", &csv), &Checking::default()).is_empty());
    }
}

#[test]
fn leave_covers_no_shift_and_counts_towards_the_least_of_whoever_has_it() {
    let folder = Folder::new();
    let text = r#"(format: 1, variables: [(
        name: "x", shape: [2, 7], axes: ["person", "day"], domain: Labels(["E", "off"]), leave: ["SL"],
        headings: [["Ann", "Bo"], ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]],
    )], rules: [
        "count(x[.., day], 'E') >= 1 for day in ..",
        "count(x[person, ..], 'E') >= 6 for person in ..",
        "run(x[person, ..], 'off') <= 1 for person in ..",
    ])"#;
    let model = Model::read(&Source::new("a.ron", text)).unwrap();
    let sheet =
        |rows: &str| folder.sheet("a.csv", &format!("Name,Mon,Tue,Wed,Thu,Fri,Sat,Sun\n{rows}"));

    let csv = solved(&model, &given(sheet("Ann,SL,SL,AL,,,,\nBo,,,,,,,\n"))).page.csv();
    assert!(csv.contains("Ann,SL,SL,AL,") && csv.contains("Bo,E,E,E,"), "{csv}");
    assert!(breaks(&model, folder.sheet("b.csv", &csv), &Checking::default()).is_empty());
    assert_eq!(
        breaks(&model, sheet("Ann,SL,SL,off,E,off,E,E\nBo,SL,E,E,E,E,E,E\n"), &Checking::default()),
        [
            "On Mon, nobody works; the least is 1",
            "Ann works on 3 days (Thu, Sat and Sun); the least is 4"
        ]
    );
}

#[test]
fn a_sheet_for_other_dates_is_not_moved_to_these() {
    let folder = Folder::new();
    let Solutions::File(stale) = folder.roster("a.csv", "2026-07-01", &WEEK) else {
        unreachable!()
    };
    let request = Request {
        wishes: vec![WishList::File(stale)],
        ..given(folder.roster("b.csv", "2026-07-08", &WEEK))
    };
    let error = ward("").solve(&request, &|_| {}).unwrap_err().to_string();
    assert!(
        error.ends_with("a.csv has 2026-07-01, and this roster runs from 2026-07-08 to 2026-07-14"),
        "{error}"
    );
}

#[test]
fn a_column_beside_the_roster_gives_a_newcomer_their_grade() {
    let folder = Folder::new();
    let text = WARD.replace(
        "MORE",
        r#""sum(grade_rn[person] * any(x[person, day], 'N') for person in ..) >= 1 for day in ..""#,
    );
    let text = text.replace(
        "rules:",
        r#"data: [(name: "grade_rn", along: "person", numbers: [0, 1, 1, 0])], rules:"#,
    );
    let plan = "Name,Grade,2026-07-01,2026-07-02\nAnn,HCA,,\nBo,RN,off,off\nCy,HCA,,\nJo,RN,,\n";
    let solved = solved(
        &Model::read(&Source::new("a.ron", text)).unwrap(),
        &given(folder.sheet("a.csv", plan)),
    );
    assert!(solved.page.csv().contains("Jo,RN,N,N"), "{}", solved.page.csv());
    assert!(
        solved
            .notes
            .contains(&"By the sheet, `grade_rn` is 0 for Cy, and not 1 as in the model.".into())
    );
}

#[test]
fn an_even_share_and_the_roster_before_outlast_a_change_of_people() {
    let folder = Folder::new();
    let even = Some("count(x[person, ..], 'N') for person in ['Bo', 'Cy', 'Di']".into());
    let model = Model { wishes: vec![Wish { wish: None, even, weight: 1 }], ..ward("") };
    let after = Some(folder.roster("a.csv", "2026-07-01", &WEEK));
    let plan = folder.roster(
        "b.csv",
        "2026-07-08",
        &["Ann ......", "Bo ......", "Cy ......", "Jo ......"],
    );
    let solved = solved(&model, &Request { after, ..given(plan) });
    assert_eq!(solved.cost, Some(0));
    assert!(
        solved.notes.last().unwrap().starts_with("The roster before has nothing for Jo Tue 7"),
        "{:?}",
        solved.notes
    );
}
