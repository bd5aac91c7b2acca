//! A solution in each row.

use querent_vocabulary::{Declaration, DomainSpec};

use crate::support::{Problem, labels};

const CLEAN: &str = "\"x[0,0]\",\"x[0,1]\",boss\n-1,2,Ann\n2,1,Bo\n";

fn problem() -> Problem {
    let x = Declaration::new("x", &[1, 2], DomainSpec::Range(-1, 3));
    let boss = Declaration::new("boss", &[], labels("Ann Bo"));
    Problem::new([x, boss], &["x[0,0] != 3"])
}

#[test]
fn untidy_files_give_the_same_solutions() {
    for text in [
        CLEAN,
        "x[0,0];x[0,1];boss\r\n-1;2,00;Ann\r\n\r\n;;\r\n2;1;Bo",
        "Past rosters\n\nBoss\tX[0, 1]\tX[0, 0]\nann\t2.0\t\u{2212}1\n BO \t1\t2\n",
        "week,x[0,0],x[0,1],boss,\n1,-1,2,Ann,\nweek,x[0,0],x[0,1],boss,\n2,2,1,Bo,\n",
        "x[0,0], x[0,1], boss\n-1E+00, 2, Ann,,\n2, 1, \"Bo\"\n",
    ] {
        assert_eq!(problem().read(text), ["-1 2 Ann", "2 1 Bo"], "{text}");
    }
}

#[test]
fn an_empty_cell_or_a_missing_column_leaves_a_variable_out() {
    assert_eq!(problem().read("x[0,1],boss\n,Ann\n1,\n"), ["? ? Ann", "? 1 ?"]);
}

#[test]
fn a_bad_row_is_named() {
    for (right, wrong, expected) in [
        ("2,1,Bo", "3,1,Bo", "3: this solution breaks the known constraint `x[0,0] != 3`"),
        ("2,1,Bo", "\n2,7,Bo", "4: 7 is not in the domain of `x[0,1]`"),
        ("2,1,Bo", "2,1.000,Bo", "3: `1.000`, for `x[0,1]`, is not a plain whole number"),
        ("2,1,Bo", "2,1,Bob", "3: for `boss`: unknown label `Bob`; did you mean `Bo`?"),
        ("2,1,Bo", "2,1", "3: this row has 2 cells, and the header has 3"),
        ("2,1,Bo", "2,1,Bo,Ann", "3: this row has 4 cells, and the header has 3"),
        ("boss", "bos", "1: unknown variable `bos`; did you mean `boss`?"),
        ("x[0,1]", "x[0,0]", "1: the header names `x[0,0]` twice"),
        (CLEAN, "1,2,Ann", "1: found no header"),
    ] {
        let mistake = problem().mistake(&CLEAN.replacen(right, wrong, 1));
        assert!(mistake.starts_with(expected), "{mistake}");
    }
}

#[test]
fn pairs_are_read_as_a_row_under_a_header() {
    let problem = problem();
    let read = |pairs: &[(&str, &str)]| {
        let cells: Vec<_> =
            pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let solution = querent_sheets::solution(&cells, &problem.vocabulary, &problem.known);
        solution.map(|solution| problem.show(&solution))
    };

    assert_eq!(read(&[("Boss", " bo "), ("X[0, 0]", "2.0"), ("x[0,1]", "")]).unwrap(), "2 ? Bo");
    assert_eq!(read(&[]).unwrap(), "? ? ?");
    assert!(read(&[("bos", "Bo")]).unwrap_err().contains("did you mean `boss`?"));
    assert!(read(&[("x[0,0]", "3")]).unwrap_err().contains("breaks the known constraint"));
}
