//! The `command` oracle, with programs that work and programs that do not.

use serde_json::json;

use crate::support::{Sandbox, built};

fn oracle(run: &[&str]) -> String {
    format!(
        r#"oracle=(plugin: "command", options: (run: {run:?}, accepts: [Membership, Partial]))"#
    )
}

fn teacher(fault: &[&str]) -> String {
    oracle(&[&[built("examples/teacher").to_str().unwrap()], fault].concat())
}

#[test]
fn a_program_teaches_with_labels_as_strings() {
    let sandbox = Sandbox::new();
    let variables = r#"problem.variables=[(name: "x", shape: [1, 3], domain: Labels(["Ann", "B\"o", "Cy\n"]))]"#;
    let script = format!("tee asked | {}", built("examples/teacher").display());
    let result = sandbox.run(&[variables, &oracle(&["sh", "-c", &script])]).json(0);
    assert_eq!(
        result["constraints"][0],
        json!({"relation": "a != b", "scope": ["x[0,0]", "x[0,1]"]})
    );
    let asked = std::fs::read_to_string(sandbox.path("asked")).unwrap();
    assert_eq!(result["questions"]["total"], asked.lines().count());
    assert!(
        asked.lines().all(|line| line.starts_with(r#"{"ask":"membership","assignment":{"x[0,"#))
            && asked.contains(r#""B\"o""#)
    );
}

#[test]
fn a_program_that_dies_or_talks_nonsense_gives_an_error_and_the_model_so_far() {
    for (reply, cause) in [
        ("", "ended without answering (exit status: 7)"),
        ("null", "replied \"null\""),
        (r#"{"answer":null}"#, "yes, no or unknown"),
        (r#"{"answer":"maybe"}"#, "maybe"),
        (r#"["no"]"#, "yes, no or unknown"),
    ] {
        let finished = Sandbox::new().run(&[&teacher(&["12", reply]), r#"learner="mquacq2""#]);
        finished.fails(1, &["the oracle `command` failed", cause]);
        let result = finished.json(1);
        assert_eq!(
            (&result["status"], &result["questions"]["total"]),
            (&json!("stopped"), &json!(12))
        );
        assert!(!result["constraints"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_program_that_rejects_everything_collapses_a_strict_language() {
    let refuser = teacher(&["0", r#"{"answer":"no"}"#]);
    let result = Sandbox::new().run(&[&refuser, "learner_options.grow=false"]).json(1);
    assert_eq!((&result["status"], &result["constraints"]), (&json!("collapsed"), &json!([])));
    assert_eq!(result["conflict"]["rejected"].as_object().unwrap().len(), 1);
}

#[test]
fn a_program_that_cannot_start_is_bad_input() {
    Sandbox::new()
        .run(&[&oracle(&["python3 teacher.py"])])
        .fails(2, &["in the override `oracle=", "a string of its own"]);
}

#[test]
fn the_time_limit_stops_a_run_while_the_program_is_silent() {
    let result = Sandbox::new().run(&[&oracle(&["sleep", "600"]), "limits.seconds=0.05"]).json(3);
    assert_eq!(result["reason"], "reached the time limit of 0.05 s");
}

#[test]
fn an_interrupt_stops_a_run_with_a_result() {
    let script = "read question; kill -INT $PPID; exec sleep 600";
    assert_eq!(
        Sandbox::new().run(&[&oracle(&["sh", "-c", script])]).json(3)["reason"],
        "interrupted"
    );
}

#[test]
fn two_replies_to_one_question_are_an_error() {
    let script = r#"while read question; do printf '{"answer":"yes"}\n{"answer":"no"}\n'; done"#;
    Sandbox::new().run(&[&oracle(&["sh", "-c", script])]).fails(1, &["expected one line"]);
}

#[test]
fn a_program_may_take_its_time_to_end() {
    let sandbox = Sandbox::new();
    let script = format!("{}; sleep 2.5; touch saved", built("examples/teacher").display());
    // This waits for the program too, since it shares the standard error.
    sandbox.run(&[&oracle(&["sh", "-c", &script])]).json(0);
    assert!(sandbox.path("saved").exists());
}
