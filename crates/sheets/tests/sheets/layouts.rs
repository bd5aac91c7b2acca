//! One roster, in the layouts that wards keep, and what is said of each.

use querent_sheets::Suggestion;
use querent_vocabulary::{Data, DomainSpec, Per};

use crate::support::{Problem, dates, labels, suggestion, ward, words};

/// Day by day.
const SOLUTION: &str = "E L off E E L off L E";

fn suggest(text: &str) -> Suggestion {
    suggestion(&[text], None).unwrap_or_else(|cause| panic!("{cause}\n{text}"))
}

fn says(suggestion: &Suggestion, sentence: &str) {
    assert!(suggestion.account.iter().any(|it| it == sentence), "{:#?}", suggestion.account);
}

#[test]
fn every_layout_gives_the_same_problem_and_solution() {
    let rows = "Ann,E,E,off\nBo,L,E,L\nCy,off,L,E\n";
    for text in [
        format!("Name,Mon,Tue,Wed\n{rows}"),
        format!(",8,9,10\nName,2027-03-01,2027-03-02,2027-03-03\n{rows}"),
        "When,What,Wer\nMon,E,Ann\nMon,L,Bo\nTue,E,Ann\nTue,E,Bo\nTue,L,Cy\nWed,E,Cy\nWed,L,Bo\n".into(),
"Date,Ann,Bo,Cy\n46447,E,L,off\n46448,E.,E,l\n46449,off,L,E\n".into(),
        format!("Ward 7\n,Mon,Tue,Wed\nName,1-Mar,2-Mar,3-Mar\n{rows}"),
        format!("Name,01/03/2027,02/03/2027,03/03/2027\n,Mo,Di,Mi\n{rows}"),
        format!(",3/1/27,3/2/27,3/3/27\nName,Lun,Mar,Mer\n{rows}"),
        format!("March 2027\nName,1,2,3\n,Mon,Tue,Wed\n{rows}"),
        format!("From,2027-03-01,to,2027-03-03\nName,Monday 1st,Tuesday 2nd,Wednesday 3rd\n{rows}"),
        format!("Name,Mon,Tue,Wed\n{rows}E,1,2,1\nL,1,1,1\nOn duty,2,3,2\n,2,3,2\n"),
        format!("Name,Mon,Tue,Wed\n{rows}Notes,,audit,\n\nKey\nE,Early\nL,Late\nApproved by Jo\n"),
        "Name,Mon,Tue,Wed\nSeniors\nAnn,E,E,off\n\nJuniors\nBo,L,E,L\nCy,off,L,E\n".into(),
        ",No,Name,Mon,Tue,Wed,Hours,Notes\n,1,Ann,E,E,off,16,\n,2,Bo,L,E,L,24,new\n,3,Cy,off,L,E,16,\n".into(),
        "Ward 7\nDay,Date,Ann,Bo,Cy,Total\nMon,2027-03-01,E,L,off,2\nTue,2027-03-02,E,E,L,3\nWed,2027-03-03,off,L,E,2\n".into(),
        "Shift,Mon,Tue,Wed\nE,Ann,Ann / Bo,Cy\nL,Bo,Cy,Bo\n".into(),
        "Day,E,L\nMon,Ann,Bo\nTue,\"Ann\nBo\",Cy\nWed,Cy,Bo\n".into(),
        "Date,Shift,Name\n1/3/27,E,Ann\n1/3/27,L,Bo\n2/3/27,E,Ann\n2/3/27,E,Bo\n2/3/27,L,Cy\n3/3/27,E,Cy\n3/3/27,L,Bo\n".into(),
        "Date,Shift,Staff\n2027-03-01,E,Ann\n,L,Bo\n2027-03-02,E,Ann and Bo\n,L,Cy\n2027-03-03,E,Cy\n,L,Bo\n".into(),
        "Day,Shift,Nurse 1,Nurse 2\nMon,E,Ann,\nMon,L,Bo,\nTue,E,Ann,Bo\nTue,L,Cy,\nWed,E,Cy,\nWed,L,Bo,\n".into(),
    ] {
        let expected = ward(words("Mon Tue Wed"), "Ann Bo Cy", "off");
        let found = suggest(&text).declarations.remove(0);
        assert_eq!((&found.headings, &found.domain), (&expected.headings, &expected.domain), "{text}");
        assert_eq!(Problem::new([found], &[]).read(&text), [SOLUTION], "{text}");
    }
}

#[test]
fn grids_may_be_above_or_beside_each_other() {
    for text in [
        "Week 1\nName,Mon,Tue\nAnn,E,\nBo,L,E\nWeek 2\nName,Mon,Tue\nBo,E,E\nAnn,,L\n",
        "Name,Mon,Tue,,Name,Mon,Tue\nAnn,E,,,Bo,E,E\nBo,L,E,,Ann,,L\n",
        "Week 1\n,Ann,Bo\nMon,E,L\nTue,,E\n\nWeek 2\n,Bo,Ann\nMon,E,\nTue,E,L\n",
    ] {
        let solutions = Problem::new(suggest(text).declarations, &[]).read(text);
        assert_eq!(solutions, ["E L (blank) E", "(blank) E L E"], "{text}");
    }
}

#[test]
fn a_title_dates_the_numbers_of_days() {
    let days = |title: &str, numbers: Vec<usize>, filled: usize| {
        let header: Vec<_> = numbers.iter().map(usize::to_string).collect();
        let text = format!("{title}\nName,{}\nAnn{}\n", header.join(","), ",E".repeat(filled));
        suggest(&text).declarations.remove(0).headings.remove(0)
    };
    let across_months = || (22..=31).chain(1..=21).collect();

    assert_eq!(days("Rota for April 2027", (1..=30).collect(), 30), dates("2027-04-01", 30));
    assert_eq!(days("02/2027", (1..=31).collect(), 28), dates("2027-02-01", 28));
    assert_eq!(days("Dec - Jan 2028", across_months(), 31), dates("2027-12-22", 31));
    assert_eq!(days("Printed 3 May 2027", (1..=31).collect(), 31)[0], "1");
}

#[test]
fn a_calendar_has_a_row_of_numbers_for_each_week() {
    let text = "March 2027\n,Mon,Tue,Wed,Thu,Fri,Sat,Sun\n,1,2,3,4,5,6,7\nAnn,E,E,E,E,E,L,L\n\
                ,8,9,10,11,12,13,14\nAnn,L,L,L,L,L,E,E\n";
    let solutions = Problem::new(suggest(text).declarations, &[]).read(text);
    assert_eq!(solutions, ["E E E E E L L", "L L L L L E E"]);
}

#[test]
fn columns_of_duties_are_no_long_table() {
    let found = suggest("Date,Duty doctor,Nurse\n2027-03-01,Ann,Bo\n2027-03-02,Cy,Di\n");
    assert_eq!(found.declarations[0].headings[1], ["Duty doctor", "Nurse"]);
}

#[test]
fn weekdays_are_put_in_order() {
    let found = suggest("Fri,Thu,Wed,Tue,Mon,Name\nE,E,L,L,E,Ann\n");
    assert_eq!(found.declarations[0].headings[0], words("Mon Tue Wed Thu Fri"));
}

#[test]
fn a_day_that_cannot_be_right_is_named() {
    for (header, cause) in [
        ("Mon,Tue,Wde,Thu,Fri", "`Wde` is among the days"),
        ("Mon,Tue,Wed,Thu,", "no day of their own"),
        ("Mon,,Tue,,Wed", "no day of their own"),
        ("Mon 1/3/27,Tue 2/3/27,Wed 3/3/27,Thu 4/3/27,Fri 6/3/27", "2027-03-06 is a Saturday"),
        ("26/2/27,27/2/27,28/2/27,29/2/27,1/3/27", "`29/2/27` is no date"),
        ("1/3/27,2/3/27,2/3/27,3/3/27,4/3/27", "`2/3/27` comes twice"),
    ] {
        let text = format!("Name,{header}\nAnn,E,L,E,L,E\nBo,L,E,L,E,L\n");
        let refusal = suggestion(&[&text], None).unwrap_err();
        assert!(refusal.starts_with("1: ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn hours_and_names_that_look_like_days_are_values() {
    let hours = suggest("Name,Mon,Tue,Wed\nMo,7-3,8-4,9-5\nSun Li,9-5,7-3,7-3\n");
    assert_eq!(hours.declarations[0].headings[1], ["Mo", "Sun Li"]);
    assert_eq!(hours.declarations[0].domain, labels("7-3 8-4 9-5"));

    let numbers = suggest("Name,Mon,Tue,Wed\nAnn,1,2,3\nBo,3,,1\nTotal,2,1,2\n");
    assert_eq!(numbers.declarations[0].headings[1], ["Ann", "Bo"]);
    assert_eq!(numbers.declarations[0].domain, labels("1 2 3 (blank)"));
}

#[test]
fn a_grid_of_numbers_needs_no_headings() {
    let text = "1,2,3\n3,1,2\n\n2,3,1\n1,2,3\n";
    let declarations = suggest(text).declarations;
    assert_eq!(
        (&declarations[0].shape[..], &declarations[0].domain),
        (&[2, 3][..], &DomainSpec::Range(1, 3))
    );
    assert_eq!(Problem::new(declarations, &[]).read(text), ["1 2 3 3 1 2", "2 3 1 1 2 3"]);
}

#[test]
fn a_code_is_not_merged_with_a_person() {
    let slots = suggest("Slot,Mon,Tue,Wed\nearly,Al,AL,Ann\nlate,Ann,ANN,Al\n");
    assert_eq!(slots.declarations[0].domain, labels("AL Al Ann"));
    says(&slots, "Kept apart, as they may be a code and a person: `AL` and `Al`.");
    says(&slots, "Merged spellings: `ANN` as `Ann`.");

    let codes = suggest("Name,Mon,Tue,Wed\nAnn,AL,AL,Al\nBo,E,off,E\n");
    says(&codes, "Merged spellings: `Al` as `AL`.");

    let only_the_person = Problem::new(suggest("Slot,Mon,Tue\nearly,Al,Bo\n").declarations, &[]);
    assert!(only_the_person.mistake("Slot,Mon,Tue\nearly,AL,Bo\n").contains("unknown label `AL`"));
}

#[test]
fn two_shifts_on_one_day_are_one_label_and_a_surname_is_no_second_person() {
    let double = suggest("Shift,Mon,Tue\nE,Ann & Bo,Ann\nL,Ann,Bo\n");
    assert_eq!(double.declarations[0].domain, labels("E E+L L"));
    let surnames = suggest("Shift,Mon,Tue\nE,\"Li, Jo\",\"Day, Al\"\nL,\"Day, Al\",\"Li, Jo\"\n");
    assert_eq!(surnames.declarations[0].headings[1], ["E", "L"]);
}

#[test]
fn a_few_blanks_beside_a_word_for_time_off_are_left_open() {
    let text = "Name,Mon,Tue\nAnn,off,E\nBo,,off\n";
    assert_eq!(Problem::new(suggest(text).declarations, &[]).read(text), ["off ? E off"]);
    let text = "Name,Mon,Tue\nAnn,,E\nBo,,off\n";
    assert_eq!(
        Problem::new(suggest(text).declarations, &[]).read(text),
        ["(blank) (blank) E (blank)"]
    );
}

#[test]
fn a_column_that_is_constant_for_each_person_is_data_and_totals_are_not() {
    let week = |team: &str| {
        format!(
            "Name,Grade,Band,Team,Mon,Tue,Hours\nAnn,RN,6,{team},E,L,16\nBo,HCA,2,red,E,off,8\n\
             Cy,RN,5,blue,L,off,8\nOn duty,,,,3,1,\n"
        )
    };
    let found = suggestion(&[&week("red"), &week("blue")], None).unwrap();
    let data = |name: &str, numbers: [i64; 3]| Data {
        name: name.into(),
        per: Per::Position("name".into()),
        numbers: numbers.into(),
    };
    assert_eq!(
        found.data,
        [
            data("grade_rn", [1, 0, 1]),
            data("grade_hca", [0, 1, 0]),
            data("band_5_or_above", [1, 0, 1]),
            data("band_6_or_above", [1, 0, 0])
        ]
    );
    says(&found, "Passed over as totals: `On duty`, `Hours`.");
    says(&found, "No data from `Team`: someone has none, or it changes.");
    says(&found, "Time off: `off`.");
}
