//! A solution is written in the sheet's own layout, and reads back.

use querent_sheets::{Blanks, Page, Sheet};
use querent_vocabulary::{Assignment, Declaration, DomainSpec};

use crate::support::{Folder, Problem, dates, labels, ward, words};

/// Day by day.
const SOLUTION: &str = "E E (blank) L (blank) E (blank) L L";

fn model() -> Problem {
    Problem::new([ward(words("Mon Tue Wed"), "Ann Bo Cy", "(blank)")], &[])
}

fn assert_reads_back(page: &Page, problem: &Problem, assignment: &Assignment) {
    let folder = Folder::new();
    for path in ["a.csv", "a.tsv", "a.xlsx"].map(|name| folder.path(name)) {
        page.write(&path).unwrap();
        let sheets = Sheet::all(&path, &problem.vocabulary).unwrap();
        let declared: Vec<_> =
            problem.vocabulary.arrays().iter().map(|it| it.declaration.clone()).collect();
        assert_eq!(
            (sheets.len(), sheets[0].declarations(&problem.vocabulary)),
            (1, declared),
            "{}",
            page.csv()
        );
        let read = sheets[0].assignment(&problem.vocabulary, Blanks::TimeOff).unwrap();
        assert_eq!(problem.show(&read), problem.show(assignment), "{}", page.csv());
    }
}

/// The last sheet in the file, filled in.
fn filled(model: &Problem, name: &str, text: &str, solution: &str) -> String {
    let sheet =
        Sheet::all(&Folder::new().write(name, text), &model.vocabulary).unwrap().pop().unwrap();
    let own = Problem::new(sheet.declarations(&model.vocabulary), &[]);
    let assignment = own.assignment(solution);
    let page = sheet.filled(&own.vocabulary, &assignment);
    assert_reads_back(&page, &own, &assignment);
    page.csv()
}

#[test]
fn each_layout_is_kept() {
    for (given, expected) in [
        (
            "Ward 7\n\nName;Grade;Mon;Tue;Wed\nCy;RN;off\nAnn;HCA\nBo;RN\n\nKey: E is early\n",
            "Ward 7;;;;\n;;;;\nName;Grade;Mon;Tue;Wed\nCy;RN;;E;L\nAnn;HCA;E;L;\nBo;RN;E;;L\n;;;;\nKey: E is early;;;;\n",
        ),
        (
            "Date,Ann,Bo,Cy\n1/3/27\n2/3/27\n3/3/27\n",
            "Date,Ann,Bo,Cy\n1/3/27,E,E,\n2/3/27,L,,E\n3/3/27,,L,L\n",
        ),
        ("Shift,Mon,Tue,Wed\nE,Ann / Bo\n", "Shift,Mon,Tue,Wed\nE,Ann / Bo,Cy,\nL,,Ann,Bo / Cy\n"),
        (
            "Shift,Mon,Tue,Wed\nE\nE\nL\n",
            "Shift,Mon,Tue,Wed\nE,Ann,Cy,\nE,Bo,,\nL,,Ann,\"Bo, Cy\"\n",
        ),
        (
            "Date,Shift,Name,Notes\n2027-03-01,E,Bo,keys\n2027-03-03,E,Cy,gone\n",
            "Date,Shift,Name,Notes\n2027-03-01,E,Ann,\n2027-03-01,E,Bo,keys\n2027-03-02,E,Cy,\n\
             2027-03-02,L,Ann,\n2027-03-03,L,Bo,\n2027-03-03,L,Cy,\n",
        ),
        (
            "Week 1\nName,Mon,Tue,Wed\nAnn,E,E,E\nWeek 2\nName,Mon,Tue,Wed\nAnn\nBo\nCy\n",
            "Week 2,,,\nName,Mon,Tue,Wed\nAnn,E,L,\nBo,E,,L\nCy,,E,L\n",
        ),
    ] {
        assert_eq!(filled(&model(), "a.csv", given, SOLUTION), expected);
    }
}

#[test]
fn totals_are_counted_again_or_emptied() {
    let given = "Name,Mon,Tue,Wed,Hours,Band\nAnn,E,E,E,24,5\nBo,L,,,8,6\nCy,E,L,,16,5\n\
                 E,2,1,1,,\nOn duty,3,2,1,,\nCost,90,60,30,180,\nRequired,2,2,2,,\n";
    let expected = "Name,Mon,Tue,Wed,Hours,Band\nAnn,E,L,,,5\nBo,E,,L,,6\nCy,,E,L,,5\n\
                    E,2,1,0,,\nOn duty,2,2,2,,\nCost total,,,,,\nRequired,2,2,2,,\n";
    assert_eq!(filled(&model(), "a.csv", given, SOLUTION), expected);
}

#[test]
fn dates_from_the_name_of_a_file_become_a_title() {
    let page = filled(&model(), "2027-03.csv", "Name,Mon 1,Tue 2,Wed 3\nAnn\nBo\nCy\n", SOLUTION);
    assert!(page.starts_with("From 1 March 2027,,,\nName,Mon 1"), "{page}");
}

#[test]
fn a_row_gets_the_columns_that_it_lacks() {
    let x = Declaration::new("x", &[2], DomainSpec::Range(-3, 3));
    let problem = Problem::new([x, Declaration::new("boss", &[], labels("Ann Bo"))], &[]);
    assert_eq!(filled(&problem, "a.csv", "boss\nBo\n", "-1 2 Bo"), "boss,x[0],x[1]\nBo,-1,2\n");
}

#[test]
fn a_plain_page_of_any_vocabulary_reads_back() {
    let numbers = |shape: &[usize]| Declaration::new("x", shape, DomainSpec::Range(-2, 9));
    let on_call = Declaration {
        axes: words("day"),
        headings: vec![dates("2027-03-06", 3)],
        ..Declaration::new("on_call", &[3], labels("Ann Bo"))
    };
    for (declaration, solution, expected) in [
        (
            ward(dates("2027-03-01", 2), "Ann Bo", "(blank)"),
            "E (blank) L (blank)",
            "name,2027-03-01,2027-03-02\nAnn,E,L\nBo,,\n",
        ),
        (on_call, "Ann Bo Ann", "day,2027-03-06,2027-03-07,2027-03-08\non_call,Ann,Bo,Ann\n"),
        (numbers(&[2, 2]), "1 2 -1 4", "row,column 0,column 1\nrow 0,1,2\nrow 1,-1,4\n"),
        (numbers(&[2]), "1 2", "position,position 0,position 1\nx,1,2\n"),
        (numbers(&[1, 1, 2]), "1 2", "\"x[0,0,0]\",\"x[0,0,1]\"\n1,2\n"),
        (numbers(&[]), "7", "x\n7\n"),
    ] {
        let problem = Problem::new([declaration], &[]);
        let assignment = problem.assignment(solution);
        let page = Page::plain(&problem.vocabulary, &assignment);
        assert_eq!(page.csv(), expected);
        assert_reads_back(&page, &problem, &assignment);
    }
}

#[test]
fn a_text_stays_text() {
    let codes = "=1+1 +E -L @x '=y - 007";
    let week = ward(words("Mon Tue Wed Thu Fri Sat Sun"), "=Ann", "off");
    let problem = Problem::new([Declaration { domain: labels(codes), ..week }], &[]);
    let assignment = problem.assignment(codes);
    let page = Page::plain(&problem.vocabulary, &assignment);
    assert!(page.csv().ends_with("\n'=Ann,'=1+1,'+E,'-L,'@x,''=y,-,007\n"), "{}", page.csv());
    assert_reads_back(&page, &problem, &assignment);
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let folder = Folder::new();
    let long = "E".repeat(40_000);
    let problem = Problem::new([Declaration::new("x", &[], labels(&long))], &[]);
    let page = Page::plain(&problem.vocabulary, &problem.assignment(&long));

    let old = folder.write("a.xlsx", "old");
    assert!(page.write(&old).unwrap_err().to_string().contains("cannot write it"));
    assert!(
        page.write(&folder.path("a.ods")).unwrap_err().to_string().contains(".csv, .tsv or .xlsx")
    );
    assert!(page.write(&folder.path("no/a.csv")).is_err());
    assert_eq!(std::fs::read_to_string(old).unwrap(), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
