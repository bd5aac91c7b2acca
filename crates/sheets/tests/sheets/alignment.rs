//! No row is hidden, and no column lands on another day.

use querent_vocabulary::{Declaration, DomainSpec, VarId};

use crate::support::{Folder, Problem, line_and_cause, words};

/// The value on the first day in each solution, or the cause of the refusal.
fn first_days(text: &str) -> Result<Vec<i64>, String> {
    let headings = vec![words("Mon Tue Wed Thu Fri Sat Sun"), words("N7")];
    let week = Declaration::new("x", &[7, 1], DomainSpec::Range(1, 7));
    let Problem { vocabulary, known } = Problem::new([Declaration { headings, ..week }], &[]);
    let found = querent_sheets::past(&Folder::new().write("a.csv", text), &vocabulary, &known);
    Ok(found.map_err(line_and_cause)?.iter().map(|it| it.values.get(VarId(0)).unwrap()).collect())
}

fn week(heading: impl Fn(usize) -> String) -> Result<Vec<i64>, String> {
    let header: Vec<_> = (0..7).map(heading).collect();
    first_days(&format!("Who;{}\nN7;1;2;3;4;5;6;6\n", header.join(";")))
}

#[test]
fn dates_fall_on_their_weekdays() {
    // 4 January 2027 is a Monday.
    let spellings: [fn(usize) -> String; 5] = [
        |day| format!("2027-01-{day:02}"),
        |day| format!("{day}/1/2027"),
        |day| format!("1/{day}/27"),
        |day| format!("{day:02}.01.2027"),
        |day| format!("{day}-Jan-27"),
    ];
    for spell in spellings {
        assert_eq!(week(|at| spell(4 + at)), Ok(vec![1]), "{}", spell(4));
        assert_eq!(week(|at| spell(3 + at)), Ok(vec![2]), "{}", spell(3));
    }
    assert!(week(|at| format!("{}/1", 4 + at)).unwrap_err().contains("not clear which days"));
    assert_eq!(week(|at| (at + 1).to_string()), Ok(vec![1]));
}

#[test]
fn named_days_may_be_shuffled_or_start_another_week() {
    let named = |order: &'static str| week(move |at| order.split(' ').nth(at).unwrap().into());
    assert_eq!(named("Fri Mon Sat Sun Thu Tue Wed"), Ok(vec![2]));
    assert_eq!(named("Sun Mon Tue Wed Thu Fri Sat"), Ok(vec![2]));
}

#[test]
fn a_stranger_does_not_take_the_place_of_a_heading_with_a_number() {
    let refusal = first_days("Who,Mon,Tue\nN9,1,2\n").unwrap_err();
    assert!(refusal.contains("unknown heading `N9`"), "{refusal}");
}

#[test]
fn a_stray_quote_hides_no_rows_and_a_note_may_have_several_lines() {
    let header: Vec<_> = (0..7).map(|day| format!("\"x[{day},0]\"")).collect();
    let with_notes = |notes: [&str; 3]| {
        let rows = (1..).zip(notes).map(|(first, note)| format!("{first},1,1,1,1,1,1,{note}\n"));
        first_days(&format!("{},note\n{}", header.join(","), rows.collect::<String>()))
    };
    assert_eq!(with_notes(["\"a,\n\"\"b\"\"\" ", "5\" nails", "\"last"]), Ok(vec![1, 2, 3]));
    for notes in [["\"open", "", ""], ["\"open", "", "\"closed\""]] {
        assert!(with_notes(notes).unwrap_err().contains("not closed"), "{notes:?}");
    }
}
