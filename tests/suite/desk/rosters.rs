//! Editing, filling in and mending rosters, and their files.

use itertools::Itertools;
use querent_desk::{Desk, RosterView, Searched, Started, Work};
use serde_json::{Value, json};

use super::{desk, refusal, sent};
use crate::support::Sandbox;

const FIRST: &str = "2027-03-01";
const WEEK: &str = r#"["2027-03-01", "2027-03-02", "2027-03-03", "2027-03-04", "2027-03-05", "2027-03-06", "2027-03-07"]"#;

/// A row for each person. A cell's id is seven times the person, plus the day.
fn with_codes(time_off: &str) -> String {
    format!(
        r#"(format: 1, variables: [(
            name: "x", shape: [4, 7], axes: ["person", "day"], headings: [["Ann", "Bo", "Cy", "=Di"], {WEEK}],
            domain: Labels(["E", "N", "{time_off}"]),
        )], rules: [
            "count(x[.., day], 'E') == 1 for day in ..",
            "count(x[.., day], 'N') == 1 for day in ..",
            "x[person, day] != 'N' || x[person, day + 1] != 'E' for person in .., day in ..-1",
        ])"#
    )
}

fn with_names() -> String {
    format!(
        r#"(format: 1, variables: [(
            name: "x", shape: [2, 7], axes: ["shift", "day"], headings: [["early", "night"], {WEEK}],
            domain: Labels(["Ann", "Bo", "Cy", "Di"]),
        )], rules: ["x[0, day] != x[1, day] for day in .."])"#
    )
}

fn ward(sandbox: &Sandbox, model: &str) -> Desk {
    let desk = desk(sandbox);
    sandbox.write("work/ward.model.ron", model);
    desk
}

fn start(desk: &Desk, new: Value) -> String {
    match desk.start_roster("ward", &sent(new)).unwrap() {
        Started::Roster { id, .. } => id,
        unsettled => panic!("{unsettled:?}"),
    }
}

fn mark(desk: &Desk, id: &str, marking: Value) -> RosterView {
    desk.mark("ward", id, &sent(marking)).unwrap()
}

fn set(desk: &Desk, id: &str, cells: &[u32], value: &str) -> RosterView {
    mark(desk, id, json!({"action": "set", "cells": cells, "value": value}))
}

fn solve(desk: &Desk, id: &str, search: Value) -> Searched {
    desk.solve("ward", id, &sent(search), &Work::default()).unwrap()
}

fn fill(desk: &Desk, id: &str) -> Searched {
    solve(desk, id, json!({"action": "fill", "variant": 0}))
}

/// By their ids.
fn texts(view: &RosterView) -> Vec<&str> {
    view.grids[0].squares().sorted_by_key(|it| it.id).map(|it| &it.text[..]).collect()
}

#[test]
fn pins_and_requests_are_kept_and_the_download_passes_the_check() {
    for (model, pinned, requested) in [
        (with_codes("off"), "N", "off"),
        (with_codes("(blank)"), "(blank)", "(blank)"),
        (with_codes("(blank)"), "AL", "E"),
        (with_names(), "Cy", "Di"),
    ] {
        let sandbox = Sandbox::new();
        let desk = ward(&sandbox, &model);
        let id = start(&desk, json!({}));
        set(&desk, &id, &[0, 1], pinned);
        let unfinished =
            mark(&desk, &id, json!({"action": "request", "cells": [9], "value": requested}));

        let reopened = super::desk(&sandbox);
        let view = reopened.roster("ward", &id).unwrap();
        assert_eq!((texts(&view), &view.requests), (texts(&unfinished), &unfinished.requests));
        let view = fill(&reopened, &id).view;
        assert_eq!([0, 1, 9].map(|cell| texts(&view)[cell]), [pinned, pinned, requested]);
        assert!(view.blanks == 0 && view.review.breaches.is_empty() && view.pinned == [0, 1]);
        assert_eq!(texts(&desk.roster("ward", &id).unwrap()), texts(&view));

        let download = reopened.download_roster("ward", &id, "xlsx").unwrap();
        assert_eq!(download.name, "ward-2027-03-01.xlsx");
        sandbox.write(&download.name, download.bytes);
        let check = sandbox.querent(&["check", "work/ward.model.ron", &download.name]);
        assert_eq!(check.code, 0, "{check:?}");
    }
}

#[test]
fn an_edit_says_what_it_breaks_and_pins_that_clash_are_named() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox, &with_codes("off"));
    start(&desk, json!({}));
    assert!(set(&desk, FIRST, &[0], "N").review.breaches.is_empty());
    let broken = set(&desk, FIRST, &[1], "E");
    assert_eq!(broken.review.breaches[0].cells, [0, 1]);

    let Searched { outcome, view, .. } = fill(&desk, FIRST);
    assert_eq!(
        (json!(outcome)["clash"].as_array().unwrap().len(), texts(&view)),
        (3, texts(&broken))
    );
    assert!(mark(&desk, FIRST, json!({"action": "undo"})).review.breaches.is_empty());
    let wrong = sent(json!({"action": "set", "cells": [0], "value": "Q"}));
    assert!(refusal(desk.mark("ward", FIRST, &wrong)).contains("cannot hold `Q`"));
}

#[test]
fn an_absence_outlasts_a_restart_and_a_new_search() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox, &with_codes("off"));
    start(&desk, json!({}));
    set(&desk, FIRST, &[2], "E");
    let before = fill(&desk, FIRST).view;
    let absent = json!([{"person": "Ann", "days": "2027-03-03..2027-03-07"}]);
    let mended = solve(&desk, FIRST, json!({"action": "mend", "absent": absent}));
    assert!(
        mended.changed.contains(&2) && mended.changed.iter().all(|cell| cell % 7 >= 2),
        "{mended:?}"
    );
    assert_eq!(texts(&mended.view)[..2], texts(&before)[..2]);

    let desk = super::desk(&sandbox);
    let anew = solve(&desk, FIRST, json!({"action": "fill", "variant": 7}));
    assert_eq!(texts(&anew.view)[2..7], ["off"; 5]);
    assert!(anew.changed.iter().all(|cell| cell % 7 >= 2), "{anew:?}");
    let breaches = set(&desk, FIRST, &[4], "E").review.breaches;
    assert!(breaches.iter().any(|it| it.text.starts_with("Ann is away")), "{breaches:?}");
}

#[test]
fn the_next_roster_rests_after_the_last_night() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox, &with_codes("off"));
    start(&desk, json!({}));
    set(&desk, FIRST, &[6], "N");
    fill(&desk, FIRST);
    let period = desk.next_period("ward", Some(FIRST), "2027-01-01").unwrap().unwrap();
    let next =
        start(&desk, json!({"after": FIRST, "change": {"start": period.start, "leave": ["Bo"]}}));

    let view = set(&desk, &next, &[0], "E");
    assert_eq!((&next[..], view.follows.as_deref(), view.blanks), ("2027-03-08", Some(FIRST), 20));
    assert_eq!(view.review.breaches.len(), 1);
}

#[test]
fn ones_own_sheet_gives_the_days_the_pins_and_the_layout() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox, &with_codes("off"));
    let rows = "Ward 7\nName,2027-04-01,2027-04-02,2027-04-03\nCy,N,,\nBo,,,\nAnn,,,\n";
    let sheet = desk.upload("april.csv", rows.as_bytes()).unwrap().path;
    let id = start(&desk, json!({"sheet": sheet}));
    assert_eq!((&id[..], fill(&desk, &id).view.pinned.len()), ("2027-04-01", 1));
    let written =
        String::from_utf8(desk.download_roster("ward", &id, "csv").unwrap().bytes).unwrap();
    assert!(
        written.contains("Ward 7") && written.lines().nth(2).unwrap().starts_with("Cy,N,"),
        "{written}"
    );
}

#[test]
fn a_discarded_roster_leaves_the_list_and_keeps_its_files() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox, &with_codes("off"));
    for _ in 0..2 {
        assert_eq!(start(&desk, json!({})), FIRST);
        assert_eq!(set(&desk, FIRST, &[0], "N").blanks, 27);
        desk.discard_roster("ward", FIRST).unwrap();
    }
    assert!(desk.job("ward").unwrap().rosters.is_empty());
    assert!(sandbox.path("work/ward.rosters/2027-03-01.2.old/pinned.csv").is_file());
}

#[test]
fn the_roster_before_may_name_someone_who_has_left() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox, &with_names());
    start(&desk, json!({}));
    set(&desk, FIRST, &[6], "Bo");
    fill(&desk, FIRST);
    let next =
        start(&desk, json!({"after": FIRST, "change": {"start": "2027-03-08", "leave": ["Bo"]}}));
    let view = fill(&desk, &next).view;
    assert_eq!((view.follows.as_deref(), view.blanks), (Some(FIRST), 0));
}
