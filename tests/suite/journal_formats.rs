//! Journals of each format as they are on disk. They have to open in every later release.

use itertools::Itertools;
use serde_json::json;

use crate::support::{Sandbox, converse, rota};

/// Written by release 0.1.0, in the terminal, up to its last question.
const FINISHED: &str = include_str!("../formats/finished.journal");

/// With the config that [`FINISHED`] was made from. It relied on the six comparisons.
fn finished() -> Sandbox {
    let sandbox = Sandbox::new();
    let variables = r#"[(name: "x", shape: [5], axes: ["seat"], domain: Range(1, 5))]"#;
    sandbox.write("config.ron", format!("(problem: Constraints(variables: {variables}))"));
    sandbox.write("config.journal", FINISHED);
    sandbox
}

fn journal(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.path("config.journal")).unwrap()
}

/// What `journal` has taught, with no question asked.
fn replay(sandbox: &Sandbox, journal: &str) -> serde_json::Value {
    sandbox.write("j", journal);
    let arguments = ["run", "config.ron", "--json", "--journal", "j", "--max-questions", "0"];
    sandbox.querent(&arguments).json(3)
}

#[test]
fn format_one_opens() {
    let result = replay(&Sandbox::new(), include_str!("../formats/answers.journal"));
    assert_eq!(result["model"], json!(["x[0] != x[1]"]));
}

#[test]
fn a_finished_journal_of_format_one_still_gives_its_model() {
    let sandbox = finished();
    let export = sandbox.querent(&["export", "config.ron", "--to", "minizinc"]);
    assert!(export.code == 0 && export.err.is_empty(), "{export:?}");
    assert!(export.out.contains("constraint alldifferent(x"), "{}", export.out);

    let solved = sandbox.querent(&["solve", "config.ron", "--json"]).json(0);
    assert_eq!(solved["solution"].as_object().unwrap().values().unique().count(), 5);

    for (row, code) in [("5,3,1,2,4", 0), ("5,3,1,2,5", 1)] {
        sandbox.write("s.csv", format!("x[0],x[1],x[2],x[3],x[4]\n{row}\n"));
        sandbox.querent(&["check", "config.ron", "s.csv", "--json"]).json(code);
    }
    assert_eq!(journal(&sandbox), FINISHED);
}

#[test]
fn a_finished_journal_of_format_one_is_offered_the_newer_checks() {
    let sandbox = finished();
    let mut questions = 0;
    let (code, end) = converse(&sandbox, |screen| {
        if screen.contains("last question") {
            return "\r".into();
        }
        questions += 1;
        // Each is a whole solution of the model so far.
        let values = screen.lines().nth(3).unwrap().split_whitespace();
        assert_eq!(values.unique().count(), 5, "{screen}");
        "y".into()
    });
    assert!(code == 0 && end.contains("The x values are all different"), "{end}");
    assert!((1..=10).contains(&questions), "{questions}");
    assert!(journal(&sandbox).starts_with(FINISHED));

    let (code, _) = converse(&sandbox, |screen| {
        assert!(screen.contains("last question"), "{screen}");
        "\r".into()
    });
    assert_eq!(code, 0);
}

#[test]
fn format_two_opens_with_its_limits() {
    let sandbox = rota::sandbox();
    // This teacher has no target for the limits in the journal to be measured against.
    let config = std::fs::read_to_string(sandbox.path("config.ron")).unwrap();
    let (problem, _) = config.split_once("oracle:").unwrap();
    let options = r#"(run: ["true"], accepts: [Membership, Partial, Bound])"#;
    sandbox.write(
        "config.ron",
        format!(r#"{problem}oracle: (plugin: "command", options: {options}))"#),
    );
    let result = replay(&sandbox, include_str!("../formats/limits.journal"));
    assert_eq!(
        result["sentences"],
        json!(["Ann works N on at most 2 days in all", "Bo works N on 1 to 3 days in all"])
    );
}

#[test]
fn a_run_with_limits_that_is_stopped_and_resumed_is_the_same_run() {
    let [whole, pieces] = [(); 2].map(|()| rota::sandbox());
    let arguments = ["run", "config.ron", "--json", "--journal", "config.journal"];
    whole.querent(&arguments).json(0);
    while pieces.querent(&[&arguments[..], &["--max-questions", "7"]].concat()).code == 3 {}
    assert!(journal(&whole).contains(r#""limits":"#));
    assert_eq!(journal(&whole), journal(&pieces));
    assert_eq!(pieces.querent(&arguments).json(0)["questions"]["total"], 0);
}
