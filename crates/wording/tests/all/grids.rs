//! How part of a roster is laid out, and what is counted beside a whole one.

use itertools::Itertools;
use querent_vocabulary::{Assignment, VarId, Vocabulary};
use querent_wording::scene::{Grid, grids};

use crate::rosters::{DAYS, PEOPLE, roster};

fn week() -> Vocabulary {
    roster([("person", PEOPLE), ("day", DAYS)], "E N off")
}

/// `cells` are pairs of a variable and the position of its label.
fn grid(vocabulary: &Vocabulary, cells: impl IntoIterator<Item = (u32, usize)>) -> Grid {
    let pair =
        |(id, label): (u32, usize)| (VarId(id), vocabulary.domain(VarId(id)).values()[label]);
    grids(vocabulary, &cells.into_iter().map(pair).collect::<Assignment>()).remove(0)
}

#[test]
fn days_that_are_apart_do_not_stand_side_by_side() {
    let near = grid(&week(), [(0, 1), (2, 0)]);
    assert_eq!(near.columns, ["Mon", "Tue", "Wed"]);
    assert!(near.rows[0].squares[1].is_none() && near.totals.is_none());

    let far = grid(&week(), [(0, 1), (6, 0)]);
    assert_eq!(far.columns, ["Mon", "…", "Sun"]);
    assert_eq!(far.weekends, [false, false, true]);
}

#[test]
fn a_whole_roster_has_its_totals_and_runs() {
    let rows = ["EEE-NN-", "-------", "E-E-E-E", "NNNNNNN"].concat();
    let labels = rows.chars().map(|code| "EN-".find(code).unwrap());
    let totals = grid(&week(), (0..).zip(labels)).totals.unwrap();
    let by_person =
        totals.by_person.iter().map(|it| (&it.heading[..], &it.numbers[..])).collect_vec();
    for expected in
        [("Days", &[5, 0, 4, 7][..]), ("N", &[2, 0, 0, 7]), ("Longest run", &[3, 0, 1, 7])]
    {
        assert!(by_person.contains(&expected), "{by_person:?}");
    }
    assert_eq!(totals.by_day[0].numbers, [2, 1, 2, 0, 1, 0, 1]);
}
