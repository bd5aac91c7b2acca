//! From one period to the next: its days, its people and its limits.

use querent_desk::{Desk, OpenLimit, Started, Whose};
use querent_engine::Interval;
use serde_json::{Value, json};

use super::{desk, sent};
use crate::support::Sandbox;

/// A job whose past sheets are a week and a fortnight, and whose model is for 31 days. Cy has left.
fn ward(sandbox: &Sandbox) -> Desk {
    let desk = desk(sandbox);
    let days = |first: usize, last: usize| (first..=last).map(|day| format!("2027-01-{day:02}"));
    let sheet = |first, last, people: &[&str]| {
        let row = |name: &&str| format!("{name}{}\n", ",N".repeat(last + 1 - first));
        format!(
            "Name,{}\n{}",
            days(first, last).collect::<Vec<_>>().join(","),
            people.iter().map(row).collect::<String>()
        )
    };
    sandbox.write("work/earlier.csv", sheet(4, 17, &["Ann", "Bo", "Cy"]));
    sandbox.write("work/later.csv", sheet(18, 24, &["Ann", "Bo"]));
    let variables = format!(
        r#"variables: [(name: "x", shape: [3, 31], axes: ["person", "day"], domain: Labels(["E", "N", "off"]),
            headings: [["Ann", "Bo", "Cy"], {:?}])]"#,
        (1..=31).map(|day| format!("2026-12-{day:02}")).collect::<Vec<_>>()
    );
    let rules = r#"["x[person, day] != 'N' || x[person, day + 1] != 'E' for person in .., day in ..-1",
        "count(x[person, ..], 'E') >= 12 for person in ..", "count(x[person, ..], 'E') <= 15 for person in .."]"#;
    sandbox.write(
        "work/ward.ron",
        format!(r#"(problem: Constraints({variables}, solutions: ["later.csv", "earlier.csv"]))"#),
    );
    sandbox.write("work/ward.model.ron", format!("(format: 1, {variables}, rules: {rules})"));
    desk
}

/// Takes every guess. Gives the roster's id, and what was asked.
fn start(desk: &Desk, mut new: Value) -> (String, Vec<OpenLimit>) {
    let mut asked = Vec::new();
    loop {
        match desk.start_roster("ward", &sent(new.clone())).unwrap() {
            Started::Roster { id, .. } => return (id, asked),
            Started::Unsettled { open } => asked = open,
        }
        new["answers"] = asked.iter().map(|it| json!(it.limits.unwrap_or_default())).collect();
    }
}

#[test]
fn the_first_roster_follows_the_latest_past_sheet() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox);
    let period = desk.next_period("ward", None, "2027-01-05").unwrap().unwrap();
    assert_eq!((period.start.as_deref(), period.days.len()), (Some("2027-01-25"), 7));
    assert_eq!(period.leavers, ["Cy"]);

    let (id, _) =
        start(&desk, json!({"change": {"start": period.start, "days": 7, "leave": ["Cy"]}}));
    let view = desk
        .mark("ward", &id, &sent(json!({"action": "set", "cells": [0], "value": "E"})))
        .unwrap();
    assert_eq!((view.follows.as_deref(), view.review.breaches.len()), (Some("2027-01-18"), 1));
}

#[test]
fn guessed_limits_do_not_widen_from_month_to_month() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox);
    let mut after = None;
    let mut guessed = Vec::new();
    for month in ["2027-02", "2027-03", "2027-04", "2027-05"] {
        let (id, asked) = start(&desk, json!({"after": after, "change": {"month": month}}));
        guessed.push(asked.iter().filter_map(|it| it.limits).reduce(Interval::and).unwrap());
        after = Some(id);
    }
    assert_eq!(json!(guessed), json!([[10, 14], [12, 15], [11, 15], [12, 15]]));
}

#[test]
fn a_roster_that_takes_the_new_rules_keeps_its_own() {
    let sandbox = Sandbox::new();
    let desk = ward(&sandbox);
    let (id, _) = start(&desk, json!({"change": {"month": "2027-02"}}));
    let never = |who| json!({"new": {"form": "never", "who": who, "shift": "N", "weekdays": []}});
    let own = Whose::Roster(id.clone());
    desk.edit_rule("ward", &own, &sent(never("Ann"))).unwrap();
    let sentences = || {
        desk.rules("ward", &own)
            .unwrap()
            .rules
            .into_iter()
            .map(|it| it.sentence)
            .collect::<Vec<_>>()
    };
    let before = sentences();

    desk.edit_rule(
        "ward",
        &Whose::Taught,
        &sent(json!({"new": {"form": "run", "shift": "E", "limits": [null, 3]}})),
    )
    .unwrap();
    start(&desk, json!({"renew": id}));
    let after = sentences();
    assert!(
        before.iter().all(|it| after.contains(it)) && after.len() == before.len() + 1,
        "{before:?} {after:?}"
    );
}
