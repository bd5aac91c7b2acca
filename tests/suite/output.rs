//! What the program prints.

use serde_json::json;

use crate::support::{Case, Sandbox, root};

#[test]
fn zebra_prints_its_model_and_its_doubts_without_what_they_imply() {
    let config = root().join("configs/zebra.ron");
    let finished = Sandbox::new().querent(&["run", config.to_str().unwrap(), "--statements"]);
    assert_eq!((finished.code, finished.err.as_str()), (0, ""));
    let cliques = "  all_different(house[category, ..]) for category in 0..5\n";
    let start = format!(
        "Model (50 constraints):\n{cliques}  house[1,1] - house[1,2] == 1\n\nUncertain (16 constraints):\n"
    );
    assert!(finished.out.starts_with(&start), "{}", finished.out);
    for part in [
        "  house[0,0] == house[1,0]\n",
        "Converged",
        "Verified",
        "\"I don't know\")",
        "longest wait",
    ] {
        assert!(finished.out.contains(part), "{part}");
    }
}

#[test]
fn cliques_are_written_as_slices() {
    for statement in [
        "all_different(x[1..3, 0..2])",
        "all_different(x[.., 1])",
        "all_different(x[0, 1..4], x[1,0], x[2, [1, 3]])",
    ] {
        assert_eq!(Case::new(&[3, 4], (1, 9), &["a != b"], &[statement]).run().model, [statement]);
    }
}

#[test]
fn flags_override_the_config() {
    let arguments = [
        "run",
        "config.ron",
        "--json",
        "--seed",
        "9",
        "--learner",
        "quacq",
        "--generator",
        "min",
        "--max-questions",
        "5",
    ];
    let result = Sandbox::new().querent(&arguments).json(3);
    let seen = json!([
        result["seed"],
        result["learner"],
        result["generator"]["plugin"],
        result["questions"]["total"],
        result["status"]
    ]);
    assert_eq!(seen, json!([9, "quacq", "min", 5, "stopped"]));
}

#[test]
fn a_model_that_misses_the_target_is_called_wrong() {
    let fields = [
        r#"oracle.options.target=["sum(x) != 15"]"#,
        r#"problem.language=["a == 1"]"#,
        "learner_options.checks=false",
        "limits.question_size=1",
    ];
    assert_eq!(Sandbox::new().run(&fields).json(1)["verification"]["verdict"], "too_lax");
}
