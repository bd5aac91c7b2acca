//! Sheets with cells changed at random. Whatever is accepted is written in a way that reads back.

use querent_sheets::{Blanks, Sheet};
use querent_vocabulary::{Assignment, Vocabulary};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::{Folder, Problem, suggestion, ward, words};

const SHEETS: [&str; 5] = [
    "March 2027,,,,\nName,Mon,Tue,Wed,Total\n,1,2,3,\nAnn,E,,L,2\nBo,L,E,,2\nOn duty,2,1,1,",
    "Date,Ann,Bo\n2027-03-01,E,\n2027-03-02,L,E\n2027-03-03,,L",
    "Shift,Mon,Tue,Wed\nE,Ann & Bo,,Bo\nL,,Ann,Ann",
    "Date,Shift,Name\n1/3/27,E,Ann\n1/3/27,L,Bo\n2/3/27,E,Bo\n3/3/27,L,Ann",
    "1,2,3\n2,3,1\n3,1,2",
];
const CELLS: &str = "|E|L|off|Ann|Di|Mon|Name|Total|Key|1|31|2027-03-02|29/2/27|=A1|é|\n";

#[test]
fn nothing_panics_and_no_value_changes_on_its_way_through_a_page() {
    let mut random = Pcg64::seed_from_u64(1);
    let cells: Vec<_> = CELLS.split('|').collect();
    let model = Problem::new([ward(words("Mon Tue Wed"), "Ann Bo", "(blank)")], &[]).vocabulary;
    let folder = Folder::new();

    let mut read_back = 0;
    for text in SHEETS.iter().cycle().take(1000) {
        let mut rows: Vec<Vec<_>> = text.lines().map(|row| row.split(',').collect()).collect();
        for _ in 0..random.random_range(1..4) {
            let row = random.random_range(0..rows.len());
            let column = random.random_range(0..rows[row].len());
            rows[row][column] = cells.choose(&mut random).unwrap();
        }
        let text: String = rows.iter().map(|row| row.join(",") + "\n").collect();
        let _ = suggestion(&[&text], None);

        for sheet in Sheet::all(&folder.write("a.csv", &text), &model).unwrap_or_default() {
            let Some((own, assignment)) = read(&sheet, &model) else { continue };
            let page = sheet.filled(&own, &assignment).csv();
            let again = Sheet::all(&folder.write("b.csv", &page), &own).unwrap_or_default();
            let again = again.first().and_then(|it| it.assignment(&own, Blanks::TimeOff).ok());
            let is_kept =
                |again: Assignment| assignment.pairs().iter().all(|it| again.pairs().contains(it));
            assert!(again.is_some_and(is_kept), "{text}\n{page}");
            read_back += 1;
        }
    }
    assert!(read_back > 200, "{read_back}");
}

fn read(sheet: &Sheet, model: &Vocabulary) -> Option<(Vocabulary, Assignment)> {
    let mut own = Vocabulary::default();
    own.declare(sheet.declarations(model).remove(0)).ok()?;
    let assignment = sheet.assignment(&own, Blanks::TimeOff).ok()?;
    Some((own, assignment))
}
