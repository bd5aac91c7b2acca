//! The kinds of input that other systems get wrong.

use querent_engine::Status;
use serde_json::json;

use crate::support::{Case, LEARNERS, Sandbox};

const COMPARISONS: [&str; 6] = ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"];

#[track_caller]
fn gives(case: Case, model: &[&str]) {
    for learner in LEARNERS {
        assert_eq!(case.clone().learner(learner).learn().model, model, "{learner}");
    }
}

#[test]
fn no_value_stands_for_unassigned() {
    gives(Case::new(&[3], (-3, 0), &COMPARISONS, &["x[0] < x[1]"]), &["x[0] < x[1]"]);
}

#[test]
fn a_relation_is_learned_in_either_direction() {
    gives(Case::new(&[2], (1, 3), &["a < b"], &["x[1] < x[0]"]), &["x[1] < x[0]"]);
}

#[test]
fn unary_constraints_are_learned_among_binary_ones() {
    let target = ["x[0] != 2", "x[0] < x[1]", "x[2] != 2"];
    let model = ["x[i] != 2 for i in [0, 2]", "x[0] < x[1]"];
    gives(Case::new(&[3], (1, 4), &["a != 2", "a < b", "a != b"], &target), &model);
}

#[test]
fn two_constraints_on_one_scope_are_both_learned() {
    let target = ["x[0] <= x[1]", "abs(x[0] - x[1]) > 1"];
    gives(Case::new(&[3], (1, 5), &["a <= b", "abs(a - b) > 1"], &target), &target);
}

#[test]
fn only_the_stronger_of_two_constraints_is_reported() {
    gives(
        Case::new(&[3], (1, 4), &["a != b", "a == b + 1"], &["x[0] != x[1]", "x[0] == x[1] + 1"]),
        &["x[0] == x[1] + 1"],
    );
}

#[test]
fn an_implied_constraint_does_not_keep_a_run_from_converging() {
    let target = ["x[0] < x[1]", "x[0] < x[2]", "x[1] < x[2]"];
    let model = ["x[i] < x[j] for i in 0..3, j in 0..3 if i < j"];
    gives(Case::new(&[3], (1, 5), &COMPARISONS, &target), &model);
}

#[test]
fn known_constraints_are_not_reported() {
    let case = Case::new(&[3], (1, 5), &COMPARISONS, &["x[0] < x[1]", "x[1] != x[2]"]);
    gives(Case { known: vec!["x[0] < x[1]".into()], ..case }, &["x[1] != x[2]"]);
}

#[test]
fn names_and_their_order_do_not_matter() {
    let sandbox = Sandbox::new();
    for (first, second) in [("start", "end"), ("end", "start")] {
        let variables = format!(
            "problem.variables=[(name: {first:?}, domain: Range(0, 5)), (name: {second:?}, domain: Range(0, 5))]"
        );
        let result = sandbox
            .run(&[
                &variables,
                r#"problem.language=["a+1 == b"]"#,
                r#"oracle.options.target=["start + 1 == end"]"#,
            ])
            .json(0);
        assert_eq!(
            result["constraints"],
            json!([{"relation": "a+1 == b", "scope": ["start", "end"]}])
        );
    }
}

#[test]
fn a_no_that_nothing_explains_collapses_a_strict_language_with_the_smallest_such_assignment() {
    for (learner, seed) in itertools::iproduct!(LEARNERS, 0..10) {
        let case = Case::new(&[5], (1, 4), &["a != b"], &["x[0] != x[1]", "x[3] != 1"]).strict();
        let report = case.learner(learner).with("seed", seed).run();
        assert_eq!((report.status, report.exit_code()), (Status::Collapsed, 1), "{learner} {seed}");
        let conflict = report.conflict.unwrap();
        assert_eq!(
            (conflict.rejected.text.as_str(), conflict.accepted.len()),
            ("the x at position 3: 1", 0)
        );
        assert!(
            report.model.iter().all(|constraint| constraint == "x[0] != x[1]"),
            "{learner} {seed}: {:?}",
            report.model
        );
    }
}

#[test]
fn two_runs_in_one_process_share_nothing() {
    for learner in LEARNERS {
        let case =
            Case::new(&[6], (1, 6), &COMPARISONS, &["all_different(x[..4])"]).learner(learner);
        let first = case.run();
        Case::random(1).learner(learner).run();
        let second = case.run();
        assert_eq!((first.questions, first.constraints), (second.questions, second.constraints));
    }
}
