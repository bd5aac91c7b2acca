//! A small ward, and files for it.

use std::path::PathBuf;

use querent_config::{Solutions, Source};
use querent_model::{Checking, Clash, Model, Outcome, Request, Solved};
use tempfile::TempDir;

pub const WARD: &str = r#"(
    format: 1,
    variables: [(
        name: "x", shape: [4, 14], axes: ["person", "day"], domain: Labels(["E", "N", "off"]),
        headings: [
            ["Ann", "Bo", "Cy", "Di"],
            ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Mon 2", "Tue 2", "Wed 2", "Thu 2", "Fri 2", "Sat 2", "Sun 2"],
        ],
    )],
    rules: [
        "count(x[.., day], 'E') == 1 for day in ..",
        "count(x[.., day], 'N') == 1 for day in ..",
        "x[person, day] != 'N' || x[person, day + 1] != 'E' for person in .., day in ..-1",
        "run(x[person, ..], ['E', 'N']) <= 3 for person in ..",
        "x['Ann', day] != 'N' for day in ..",
        MORE
    ],
)"#;

/// With `more` statements, in RON.
pub fn ward(more: &str) -> Model {
    Model::read(&Source::new("ward.model.ron", WARD.replace("MORE", more))).unwrap()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn sheet(&self, name: &str, text: &str) -> Solutions {
        std::fs::write(self.path(name), text).unwrap();
        Solutions::File(self.path(name))
    }

    /// A sheet from a `first` date, with a row such as `Ann EN-.`: `-` is off, and `.` blank.
    pub fn roster(&self, name: &str, first: &str, rows: &[&str]) -> Solutions {
        let rows: Vec<_> = rows.iter().map(|row| row.split_once(' ').unwrap()).collect();
        let days = querent_vocabulary::calendar::headings(first.parse().unwrap(), rows[0].1.len());
        let mut text = format!("Name,{}\n", days.join(","));
        for (person, codes) in rows {
            let cells: String = codes.chars().map(|code| format!(",{code}")).collect();
            text += &format!("{person}{}\n", cells.replace('-', "off").replace('.', ""));
        }
        self.sheet(name, &text)
    }
}

#[track_caller]
pub fn solved(model: &Model, request: &Request) -> Solved {
    match model.solve(request, &|_| {}).unwrap() {
        Outcome::Solved(solved) => *solved,
        Outcome::Impossible(clash) => panic!("{clash:?}"),
    }
}

#[track_caller]
pub fn clash(model: &Model, request: &Request) -> Clash {
    match model.solve(request, &|_| {}).unwrap() {
        Outcome::Solved(solved) => panic!("{}", solved.page.csv()),
        Outcome::Impossible(clash) => clash,
    }
}

/// Its rows, as [`Folder::roster`] takes them.
pub fn rows(solved: &Solved) -> Vec<String> {
    let row = |line: &str| line.replacen(',', " ", 1).replace("off", "-").replace(',', "");
    solved.page.csv().lines().skip(1).map(row).collect()
}

pub fn breaks(model: &Model, sheet: Solutions, checking: &Checking) -> Vec<String> {
    model.check(&[sheet], checking).unwrap().remove(0).breaks
}
