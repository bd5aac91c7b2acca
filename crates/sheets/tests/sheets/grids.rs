//! A solution in each grid.

use querent_vocabulary::Declaration;

use crate::support::{Problem, labels, words};

const WEEK: &str = "Slot,Mon,Tue,Wed\nearly,Ann,Bo,Cy\nlate,Bo,Ann,Bo\n";
/// Day by day.
const SOLUTION: &str = "Ann Bo Bo Ann Cy Bo";

fn roster(names: &str) -> Problem {
    let headings = vec![words("Mon Tue Wed"), words("early late")];
    Problem::new([Declaration { headings, ..Declaration::new("r", &[3, 2], labels(names)) }], &[])
}

#[test]
fn headings_place_the_cells() {
    for text in [
        WEEK,
        "Slot,early,late\nMon,Ann,Bo\nTue,Bo,Ann\nWed,Cy,Bo\n",
        "Ward 7\n\n,Wed 5,Mon 3,Tue 4\nLate,Bo,Bo,Ann\nEarly,Cy,Ann,Bo\n",
        "Mon,Slot,Tue,Wed\nAnn,early,Bo,Cy\nBo,late,Ann,Bo\n",
        "Slot,3/3/25,4/3/25,5/3/25\nearly,Ann,Bo,Cy\nlate,Bo,Ann,Bo\n",
        "Slot,Mon,Tue,Wed,Hours\nearly,Ann,Bo,Cy,24\nlate,Bo,Ann,Bo,21\nTotal,2,2,2,45\n",
    ] {
        assert_eq!(roster("Ann Bo Cy").read(text), [SOLUTION], "{text}");
    }
}

#[test]
fn a_header_that_comes_again_starts_another_solution() {
    let text = format!("{WEEK}\nNext week\n{}", WEEK.replace("Mon", "Mon 10"));
    assert_eq!(roster("Ann Bo Cy").read(&text), [SOLUTION, SOLUTION]);
}

#[test]
fn an_empty_cell_is_a_value_only_if_the_domain_has_a_label_for_it() {
    let text = WEEK.replace("Cy", "");
    assert_eq!(roster("Ann Bo").read(&text), ["Ann Bo Bo Ann ? Bo"]);
    assert_eq!(roster("Ann Bo (blank)").read(&text), ["Ann Bo Bo Ann (blank) Bo"]);
}

#[test]
fn a_bad_heading_or_value_is_named() {
    let mistake = |right, wrong| roster("Ann Bo Cy").mistake(&WEEK.replace(right, wrong));
    assert_eq!(mistake("late", "lat"), "3: unknown heading `lat`; did you mean `late`?");
    assert_eq!(
        mistake("Wed", "Wed,Wed"),
        "1: `Wed` comes twice; a roster has one cell for each day"
    );
    assert_eq!(mistake("Cy", "Cyd"), "2: for `r[2,0]`: unknown label `Cyd`; did you mean `Cy`?");
}
