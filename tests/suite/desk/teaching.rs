//! Corrections to what was understood, and rules that are edited while a run is open.

use querent_desk::{Desk, Stage, Whose};
use querent_engine::model::{Listed, Place};
use querent_engine::scene::{Card, Reply};
use querent_engine::{Answer, Interval, Phase};
use serde_json::{Value, json};

use super::{desk, refusal, sent};
use crate::support::{Sandbox, root};

const NIGHTS: &str = "N on at most";

/// The job `ward`, from the tutorial's fortnights.
fn start(desk: &Desk, correct: impl FnOnce(&mut Value)) {
    let upload = |entry: std::fs::DirEntry| {
        let bytes = std::fs::read(entry.path()).unwrap();
        desk.upload(entry.file_name().to_str().unwrap(), &bytes).unwrap().path
    };
    let files: Vec<_> =
        root().join("configs/fortnights").read_dir().unwrap().flatten().map(upload).collect();
    let sheets = json!({"files": files});
    let mut corrections = json!(desk.understand_sheets(&sent(sheets.clone())).unwrap().corrections);
    correct(&mut corrections);
    desk.start_rules(&sent(json!({"name": "ward", "sheets": sheets, "corrections": corrections})))
        .unwrap();
}

/// The only rule is that nobody works more than four nights. Gives whether there was a question.
fn answer_one(desk: &Desk) -> bool {
    let answered = desk.with_run("ward", |run| {
        let state = run.wait();
        let Phase::Asking { turn, .. } = state.phase else { return false };
        let reply = match &state.scene.unwrap().card {
            Card::Limits { text, .. } if text.starts_with("Days on N for one person in all") => {
                Reply::Limits { common: Interval { least: None, most: Some(4) }, apart: Vec::new() }
            }
            Card::Assignment { .. } => Answer::Unknown.into(),
            _ => Answer::No.into(),
        };
        run.reply(turn, reply).unwrap();
        run.wait();
        true
    });
    answered.unwrap().unwrap()
}

fn about_nights(desk: &Desk, whose: Whose) -> Vec<Listed> {
    let rules = desk.rules("ward", &whose).unwrap().rules.into_iter();
    rules.filter(|it| it.sentence.contains(NIGHTS) && it.place != Place::Presumed).collect()
}

#[test]
fn corrections_reach_the_config() {
    let sandbox = Sandbox::new();
    let desk = desk(&sandbox);
    start(&desk, |it| {
        it["people"].as_array_mut().unwrap().push("Ivo".into());
        it["codes"].as_array_mut().unwrap().push("LD".into());
        it["leave"] = json!(["SL"]);
        it["data"] =
            json!([{"name": "Paid hours", "is_by_person": false, "numbers": {"E": 8, "N": 10}}]);
    });
    let config = std::fs::read_to_string(sandbox.path("work/ward.ron")).unwrap();
    assert!(
        ["Ivo", "\"LD\"", "leave: [\"SL\"]", "paid_hours", "[8, 0, 10, 0, 0]"]
            .iter()
            .all(|it| config.contains(it)),
        "{config}"
    );
    assert!(desk.job("ward").unwrap().stage == Stage::New);
    assert_eq!(sandbox.querent(&["check", "work/ward.ron"]).code, 0);
}

#[test]
fn a_rule_that_is_changed_on_the_way_stays_so_and_no_answer_is_lost() {
    let sandbox = Sandbox::new();
    let desk = desk(&sandbox);
    start(&desk, |_| ());
    while answer_one(&desk) && about_nights(&desk, Whose::Teaching).is_empty() {}
    let answers =
        || desk.with_run("ward", |run| (run.wait(), run.history().len()).1).unwrap().unwrap();
    let (before, Listed { place, statement, .. }) =
        (answers(), about_nights(&desk, Whose::Teaching).remove(0));
    let limit_to = |most: i64| {
        let new = json!({"form": "limits", "limits": [null, most]});
        desk.edit_rule(
            "ward",
            &Whose::Teaching,
            &sent(json!({"old": {"place": place, "statement": statement}, "new": new})),
        )
    };

    assert!(refusal(limit_to(1)).starts_with("A past sheet breaks this"));
    limit_to(6).unwrap();
    assert_eq!(answers(), before);
    for _ in 0..5 {
        answer_one(&desk);
    }
    desk.finish("ward").unwrap();
    let kept: Vec<_> =
        about_nights(&desk, Whose::Taught).into_iter().map(|it| it.sentence).collect();
    assert_eq!(kept, ["Everyone works N on at most 6 days in all"]);
}

#[test]
fn a_rule_that_the_past_breaks_can_be_added_afterwards_and_outlasts_more_teaching() {
    let sandbox = Sandbox::new();
    let desk = desk(&sandbox);
    start(&desk, |_| ());
    answer_one(&desk);
    desk.finish("ward").unwrap();
    let new = json!({"form": "never", "who": "Ben", "shift": "E", "weekdays": []});
    desk.edit_rule("ward", &Whose::Taught, &sent(json!({"new": new}))).unwrap();

    answer_one(&desk);
    desk.finish("ward").unwrap();
    let rules = desk.rules("ward", &Whose::Taught).unwrap().rules;
    assert!(
        rules.iter().any(|it| it.sentence == "Ben never works E" && it.place == Place::Known),
        "{rules:?}"
    );
}
