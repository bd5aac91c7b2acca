//! Known solutions, from CSV as people save it.

use serde_json::json;

use crate::support::{LEARNERS, Sandbox};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "config.ron",
        r#"(
    problem: Constraints(
        variables: [(name: "x", shape: [1, 2], domain: Range(-1, 3)), (name: "boss", domain: Labels(["Ann", "Bo"]))],
        language: ["a != b", "a < b", "a == b", "a == 'Ann'"],
        known: ["x[0,0] != 3"],
        solutions: "past.csv",
    ),
    learner_options: (checks: false),
    oracle: (plugin: "network", options: (target: ["x[0,0] != x[0,1]"])),
)"#,
    );
    sandbox
}

const CLEAN: &str = "\"x[0,0]\",\"x[0,1]\",boss\n-1,2,Ann\n2,1,Bo\n";

#[test]
fn every_learner_starts_from_them() {
    let sandbox = sandbox();
    sandbox.write("past.csv", CLEAN);
    for learner in LEARNERS {
        let result = sandbox
            .run(&[&format!("learner={learner:?}"), r#"generator=(plugin: "max-b")"#])
            .json(0);
        assert_eq!(
            (&result["model"], &result["questions"]["yes"]),
            (&json!(["x[0,0] != x[0,1]"]), &json!(u8::from(learner == "quacq") * 2))
        );
    }
}

#[test]
fn untidy_files_give_the_same_result() {
    let sandbox = sandbox();
    for text in [
        "\u{feff}x[0,0];x[0,1];boss\r\n-1;2;Ann\r\n\r\n;;\r\n2;1;Bo",
        "Past rosters\n\nBoss\tX[0, 1]\tX[0, 0]\nann\t2.0\t-1\n BO \t1\t2\n",
        "week,x[0,0],x[0,1],boss,\n1,-1,2,Ann,\nweek,x[0,0],x[0,1],boss,\n2,2,1,Bo,\n",
        "x[0,0], x[0,1], boss\n-1E+00, 2,\r2, 1, \"Bo\"\n",
    ] {
        sandbox.write("past.csv", text);
        assert_eq!(sandbox.run(&[]).json(0)["questions"]["total"], 1, "{text}");
    }
}

#[test]
fn a_bad_row_is_named() {
    let sandbox = sandbox();
    for (right, wrong, line, cause) in [
        ("2,1,Bo", "3,1,Bo", 3, "breaks the known constraint `x[0,0] != 3`"),
        ("2,1,Bo", "2,7,Bo", 3, "7 is not in the domain of `x[0,1]`"),
        ("2,1,Bo", "2,1.5,Bo", 3, "not a plain whole number"),
        ("2,1,Bo", "2,1,Bob", 3, "did you mean `Bo`?"),
        ("2,1,Bo", "2,1", 3, "has 2 cells, and the header has 3"),
        ("boss", "bos", 1, "did you mean `boss`?"),
        ("x[0,1]", "x[0,0]", 1, "twice"),
        (CLEAN, "1,2,Ann", 1, "found no header"),
    ] {
        sandbox.write("past.csv", CLEAN.replacen(right, wrong, 1));
        sandbox.run(&[]).fails(2, &[&format!("past.csv:{line}:"), cause]);
    }
}
