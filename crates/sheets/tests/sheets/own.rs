//! A sheet's own days and people, and what its blanks mean.

use querent_sheets::{Blanks, Sheet};
use querent_vocabulary::{Declaration, DomainSpec};

use crate::support::{Folder, Problem, dates, line_and_cause, ward, words};

fn model() -> Problem {
    Problem::new([ward(words("Mon Tue Wed"), "Ann Bo Cy", "(blank)")], &[])
}

fn sheet(model: &Problem, text: &str) -> Sheet {
    Sheet::all(&Folder::new().write("a.csv", text), &model.vocabulary).unwrap().remove(0)
}

/// Under the sheet's own declarations.
fn read(model: &Problem, text: &str, blanks: Blanks) -> Result<String, String> {
    let sheet = sheet(model, text);
    let own = Problem::new(sheet.declarations(&model.vocabulary), &[]);
    let assignment = sheet.assignment(&own.vocabulary, blanks).map_err(line_and_cause)?;
    Ok(own.show(&assignment).replace("(blank)", "_"))
}

#[test]
fn a_sheet_has_its_own_days_and_people() {
    let model = model();
    for (text, days, people) in [
        ("Name,Mon 8,Tue 9,Wed 10\nCY\nann\nBo\n", words("Mon Tue Wed"), "Ann Bo Cy"),
        ("Name,Sun,Mon,Tue,Wed\nDi\nCy\nAnn\n", words("Sun Mon Tue Wed"), "Ann Cy Di"),
        ("Name,31/3/27,1/4/27\nAnn,E,L\nBo,L,E\nDi\n", dates("2027-03-31", 2), "Ann Bo Di"),
        ("Name,Mon,Tue,Wed\nAnn\nE,0,0,0\nOn duty\n\nAsk Jo\n", words("Mon Tue Wed"), "Ann"),
        ("Shift,Thu,Fri\nE\nL\n", words("Thu Fri"), "Ann Bo Cy"),
        (
            "Date,Shift,Person\n2027-03-01,E,Di\n2027-03-04,,\n",
            dates("2027-03-01", 4),
            "Ann Bo Cy Di",
        ),
        ("Date,Bo,Di\n2027-03-01\n2027-03-02\n", dates("2027-03-01", 2), "Bo Di"),
    ] {
        let declarations = sheet(&model, text).declarations(&model.vocabulary);
        assert_eq!(declarations, [ward(days, people, "(blank)")], "{text}");
    }
}

#[test]
fn other_arrays_follow_an_axis_of_the_same_name() {
    let cover = Declaration {
        axes: words("day"),
        ..Declaration::new("cover", &[3], DomainSpec::Range(0, 3))
    };
    let model = Problem::new([ward(words("Mon Tue Wed"), "Ann", "off"), cover], &[]);
    let declarations = sheet(&model, "Name,Sat,Sun\nAnn\n").declarations(&model.vocabulary);
    assert_eq!(declarations[1].headings, [words("Sat Sun")]);
}

#[test]
fn blanks_are_open_or_time_off() {
    let grid = "Name,Mon,Tue,Wed\nAnn,E,,OFF\nBo,-,,L\n";
    assert_eq!(read(&model(), grid, Blanks::Open).unwrap(), "E _ ? ? _ L");
    assert_eq!(read(&model(), grid, Blanks::TimeOff).unwrap(), "E _ _ _ _ L");

    let names = "Shift,Mon,Tue\nE,\"Ann, Bo\",\noff,,Bo\n";
    assert_eq!(read(&model(), names, Blanks::Open).unwrap(), "E E ? ? _ ?");
    assert_eq!(read(&model(), names, Blanks::TimeOff).unwrap(), "E E _ _ _ _");
}

#[test]
fn what_does_not_fit_is_named() {
    for (text, expected) in [
        ("Name,Mon,Tue\nAnn,E,E\nBo,E,Q\n", "3: for `cell[1,1]`: unknown label `Q`"),
        ("Name,Mon,Tue\nAnn,E,E\nBo,8,8\n", "3: for `cell[0,1]`: unknown label `8`"),
        ("Shift,Mon,Tue\nE,Ann,Bob\n", "2: unknown heading `Bob`; did you mean `Bo`?"),
        ("Shift,Mon,Tue\nE,Ann,Bo\nL,Ann,\n", "2: for `cell[0,0]`: unknown label `E+L`"),
        ("Name,Mon,Tue,Wed,Fri\nAnn\n", "1: the days skip from `Wed` to `Fri`"),
        ("Name,1/3,2/3,3/3\nAnn\n", "1: it is not clear which days of the week"),
    ] {
        let refusal = read(&model(), text, Blanks::Open).unwrap_err();
        assert!(refusal.starts_with(expected), "{refusal}");
    }

    let model = model();
    let refusal =
        sheet(&model, "Name,Sun,Mon,Tue\nAnn\n").assignment(&model.vocabulary, Blanks::Open);
    assert!(line_and_cause(refusal.unwrap_err()).contains("3 days from a Sunday"));
}

#[test]
fn a_puzzle_may_have_empty_rows_and_columns() {
    let puzzle = Problem::new([Declaration::new("x", &[3, 3], DomainSpec::Range(1, 3))], &[]);
    assert_eq!(read(&puzzle, ",,\n,2,\n,,\n", Blanks::Open).unwrap(), "? ? ? ? 2 ? ? ? ?");
}
