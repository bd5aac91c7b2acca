//! Data from a table.

use querent_sheets::{marks, numbers};

use crate::support::{Folder, line_and_cause, words};

const STAFF: &str = "Staff\nGrade,Name,Hours\nRN,Cy,30\nHCA,ann,37.0\nrn,Bo,20\nRN,Di,7.5\n";

#[test]
fn each_key_gets_the_number_in_its_row() {
    let folder = Folder::new();
    let path = folder.write("staff.csv", STAFF);
    assert_eq!(numbers(&path, "hours", &words("Ann Bo Cy (blank)")), Ok(vec![37, 20, 30, 0]));
    assert_eq!(marks(&path, "Grade", &words("Ann Bo Cy"), "RN"), Ok(vec![0, 1, 1]));
}

#[test]
fn what_is_missing_or_wrong_is_named() {
    let folder = Folder::new();
    let path = folder.write("staff.csv", &format!("{STAFF}RN,Bo,21\n"));
    for (found, expected) in [
        (numbers(&path, "Hour", &words("Ann")), "unknown column `Hour`; did you mean `Hours`?"),
        (numbers(&path, "Hours", &words("Ann Ed")), "2: there is no row for `Ed`"),
        (
            numbers(&path, "Hours", &words("Di")),
            "6: for `Di`: `7.5`, under `Hours`, is not a whole",
        ),
        (numbers(&path, "Hours", &words("Bo")), "7: for `Bo`: an earlier row says otherwise"),
        (
            marks(&path, "Grade", &words("Ann"), "HCAs"),
            "2: unknown word `HCAs`; did you mean `HCA`?",
        ),
    ] {
        let refusal = line_and_cause(found.unwrap_err());
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}
