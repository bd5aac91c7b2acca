//! Past sheets of other days and people are partial solutions, and never false ones.

use crate::support::{Problem, dates, suggestion, ward, words};

/// Everyone is on `E`, but on `L` on Saturdays and Sundays.
fn sheet(first: &str, count: usize, people: &str) -> String {
    let days = dates(first, count);
    let code = |day: &String| {
        if querent_vocabulary::calendar::weekday(day) >= Some(5) { ",L" } else { ",E" }
    };
    let codes: String = days.iter().map(code).collect();
    let rows: String = words(people).iter().map(|name| format!("{name}{codes}\n")).collect();
    format!("Name,{}\n{rows}", days.join(","))
}

fn read(problem: &Problem, text: &str) -> Vec<String> {
    problem.read(text).iter().map(|it| it.replace(' ', "").replace("(blank)", "_")).collect()
}

#[test]
fn the_latest_of_the_longest_months_gives_the_days_and_the_others_keep_their_weekdays() {
    let months = [
        sheet("2027-03-01", 31, "Ann"),
        sheet("2027-01-01", 31, "Ann"),
        sheet("2027-04-01", 30, "Ann"),
    ];
    let declarations =
        suggestion(&months.each_ref().map(String::as_str), None).unwrap().declarations;
    assert_eq!(declarations[0].headings[0], dates("2027-03-01", 31));

    let problem = Problem::new(declarations, &[]);
    assert_eq!(read(&problem, &months[0]), ["EEEEELLEEEEELLEEEEELLEEEEELLEEE"]);
    assert_eq!(read(&problem, &months[1]), ["EEEEELLEEEEELLEEEEELLEEEEELL???"]);
    assert_eq!(read(&problem, &months[2]), ["???EELLEEEEELLEEEEELLEEEEELLEEE"]);
}

#[test]
fn a_part_of_a_longer_roster_is_not_a_whole_one() {
    let week = Problem::new([ward(dates("2027-03-01", 7), "Ann", "off")], &[]);
    assert_eq!(read(&week, &sheet("2027-04-05", 7, "Ann")), ["EEEEELL"]);
    assert_eq!(read(&week, &sheet("2027-04-01", 30, "Ann")), ["EEEEEL?"]);
}

#[test]
fn whoever_is_not_in_a_sheet_is_not_off() {
    let weeks = ["Name,Mon,Tue\nAnn,E,\nBo,L,L\n", "Name,Mon,Tue\nCy,,E\nANN,L,\n"];
    let problem = Problem::new(suggestion(&weeks, None).unwrap().declarations, &[]);
    assert_eq!(read(&problem, weeks[0]), ["EL?_L?"]);
    assert_eq!(read(&problem, weeks[1]), ["L?__?E"]);
    assert_eq!(read(&problem, "Shift,Mon,Tue\nE,Ann,Bo\n"), ["E_?_E?"]);
    assert!(
        problem.mistake("Name,Mon,Tue\nAnn,E,\nDi,L,L\n").starts_with("3: unknown heading `Di`")
    );
}

#[test]
fn an_empty_row_or_an_unfinished_end_is_not_time_off() {
    let days = dates("2027-03-01", 10);
    let header = format!("Name,{}", days.join(","));
    let problem = Problem::new([ward(days, "Ann Bo", "(blank)")], &[]);
    assert_eq!(read(&problem, &format!("{header}\nAnn,E,,L\nBo\n")), ["E?_?L???????????????"]);
    assert!(problem.read(&format!("{header}\nAnn\nBo\n")).is_empty());
}

#[test]
fn a_long_list_is_taken_month_by_month() {
    let rows: String = dates("2027-02-01", 59).iter().map(|day| format!("{day},E,Ann\n")).collect();
    let text = format!("Date,Shift,Person\n{rows}");
    let problem = Problem::new(suggestion(&[&text], None).unwrap().declarations, &[]);
    assert_eq!(read(&problem, &text), ["E".repeat(28) + "???", "E".repeat(31)]);
}

#[test]
fn leave_is_no_code_and_says_nothing() {
    let text = "Name,Mon,Tue,Wed\nAnn,E,al,AL\nBo,,E,Sick\nCy,L,AL,E\n";
    let declarations = suggestion(&[text], None).unwrap().declarations;
    assert_eq!(declarations[0].leave, ["AL", "Sick"]);
    assert_eq!(read(&Problem::new(declarations, &[]), text), ["E_L?E???E"]);
}
