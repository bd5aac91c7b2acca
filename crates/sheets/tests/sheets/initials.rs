//! Days that are headed by single letters.

use querent_vocabulary::{Declaration, Layout};

use crate::support::{Problem, suggestion, ward};

fn list(text: &str) -> Vec<String> {
    text.split(',').map(String::from).collect()
}

/// Ann works `E`, and Bo `L`. Under the heading at `total` they have a number.
fn sheet(header: &str, total: Option<usize>) -> String {
    let row = |code| {
        let cells = (0..list(header).len()).map(|at| if Some(at) == total { "5" } else { code });
        cells.collect::<Vec<_>>().join(",")
    };
    format!("Name,{header}\nAnn,{}\nBo,{}\n", row("E"), row("L"))
}

fn as_columns(headings: &str) -> Problem {
    let axes = list("column,name");
    Problem::new([Declaration { axes, ..ward(list(headings), "Ann Bo", "5") }], &[])
}

#[test]
fn letters_are_drafted_as_weekdays() {
    for (header, total, days) in [
        ("M,T,W,T,F,S,S", None, "Mon,Tue,Wed,Thu,Fri,Sat,Sun"),
        ("T,F,S,S,M,T,W,T,F", None, "Thu,Fri,Sat,Sun,Mon,Tue,Wed,Thu 2,Fri 2"),
        ("W,T,F,M,T,W,T", None, "Wed,Thu,Fri,Mon,Tue,Wed 2,Thu 2"),
        ("M,T,W,T,F,S,M", None, "Mon,Tue,Wed,Thu,Fri,Sat,Mon 2"),
        ("s.,m.,t.,w.,t.", None, "Sun,Mon,Tue,Wed,Thu"),
        ("M,T,W,Th,F,Sa,Su", None, "Mon,Tue,Wed,Th,Fri,Sa,Su"),
        ("M,T,W,T 2,F,S,S 2", None, "Mon,Tue,Wed,Thu,Fri,Sat,Sun"),
        ("M,T,W,T,F,S,S,T", Some(7), "Mon,Tue,Wed,Thu,Fri,Sat,Sun"),
    ] {
        let drafted = suggestion(&[&sheet(header, total)], None).unwrap();
        assert_eq!(drafted.declarations[0].headings[0], list(days), "{header}");
    }
}

#[test]
fn declared_letters_are_shown_as_weekdays_and_have_weekends() {
    let problem = as_columns("T,F,S,S 2,M,T 2,W,T 3,F 2,S 3,S 4");
    let declaration = &problem.vocabulary.arrays()[0].declaration;
    assert_eq!(
        [0, 3, 5, 7].map(|day| declaration.position(0, day)),
        ["Thu", "Sun", "Tue", "Thu 2"]
    );
    assert_eq!(Layout::of(&problem.vocabulary, 0).days.unwrap().weekends(), [2, 9]);

    let sizes = as_columns("S,M,F,W,T");
    assert_eq!(Layout::of(&sizes.vocabulary, 0).days, None);
}

#[test]
fn a_problem_that_was_drafted_with_letters_still_reads_its_sheet() {
    for (declared, header, total) in [
        ("M,T,W,T 2,F,S,S 2", "M,T,W,T,F,S,S", None),
        ("M,T,W,T 2,F,M 2,T 3", "M,T,W,T,F,M,T", None),
        ("M,T,W,T 2,F,S,S 2,T 3", "M,T,W,T,F,S,S,T", Some(7)),
    ] {
        let expected = format!("{}{}", "E L ".repeat(7), if total.is_some() { "5 5" } else { "" });
        assert_eq!(as_columns(declared).read(&sheet(header, total)), [expected.trim()], "{header}");
    }
}
