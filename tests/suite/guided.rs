//! `guided`, with teachers who are unsure, wrong or limited, and with too weak a language.

use querent_engine::{Status, Verdict};
use serde_json::json;

use crate::support::{Case, Sandbox, built};

fn latin(side: usize) -> Case {
    let lines = [
        format!("all_different(x[i, ..]) for i in 0..{side}"),
        format!("all_different(x[.., i]) for i in 0..{side}"),
    ];
    Case::new(
        &[side, side],
        (1, side as i64),
        &["a == b", "a != b", "a < b", "a <= b"],
        &[&lines[0], &lines[1]],
    )
}

#[test]
fn it_asks_little_more_than_one_question_a_constraint() {
    for seed in 0..5 {
        let report = latin(6).with("seed", seed).run();
        assert_eq!(report.verification, Some(Verdict::Equivalent));
        assert!(report.questions.total <= 180 + 50, "{:?}", report.questions);
    }
}

#[test]
fn random_omissions_are_not_taken_for_doubts() {
    // So small a problem may have just one way to ask something, and then the doubt is real.
    let with_doubts = (0..300).filter(|&seed| {
        let case = Case::random(seed).with("seed", seed).teacher("Fallible(0.2)");
        let report = case.run();
        let model = case.solutions(&[&report.model]);
        let target = case.solutions(&[&case.target]);
        assert!(target.iter().all(|solution| model.contains(solution)), "{case:#?}\n{report:#?}");
        assert!(model == target || !report.uncertain.is_empty(), "{case:#?}\n{report:#?}");
        !report.uncertain.is_empty()
    });
    let with_doubts = with_doubts.count();
    assert!(with_doubts <= 15, "{with_doubts}");
    for seed in 0..30 {
        let report = latin(5).with("seed", seed).teacher("Fallible(0.3)").run();
        assert_eq!((report.verification, report.uncertain.len()), (Some(Verdict::Equivalent), 0));
    }
}

#[test]
fn a_teacher_who_knows_nothing_gets_no_constraint_confirmed() {
    let report =
        Case::new(&[3], (1, 3), &["a != b"], &["all_different(x)"]).teacher("Fallible(1)").run();
    assert_eq!(
        (report.status, report.constraints.len(), report.uncertain.len()),
        (Status::Stopped, 0, 3)
    );
}

#[test]
fn slips_are_found_and_reported() {
    let mut wrong = 0;
    let mut risky = 0;
    let mut overruled = 0;
    for seed in 0..400 {
        let case = Case::random(seed)
            .with("seed", seed)
            .teacher("Careless(0.05)")
            .with("error_rate", 0.05);
        let report = case.run();
        assert_eq!(report.status, Status::Probable, "{case:#?}\n{report:#?}");
        // Slips in the closing checks can set off a longer search, which has risks of its own.
        risky += usize::from(report.risk.unwrap() >= 0.01);
        wrong += usize::from(case.solutions(&[&report.model]) != case.solutions(&[&case.target]));
        overruled += report.overruled.len();
    }
    assert!(wrong <= 3 && overruled >= 100, "{wrong} wrong, {overruled} overruled");
    assert!(risky <= 8, "{risky}");
}

#[test]
fn a_teacher_who_makes_no_slips_has_nothing_overruled() {
    let report = latin(4).with("error_rate", 0.05).run();
    assert_eq!(
        (report.status, report.overruled.len(), report.verification),
        (Status::Probable, 0, Some(Verdict::Equivalent))
    );
}

#[test]
fn without_an_error_rate_a_contradiction_collapses_and_names_its_answers() {
    // The known solution has x[0] == x[1], which the teacher rejects.
    let sandbox = Sandbox::new();
    sandbox.write("past.csv", "x[0],x[1]\n2,2\n");
    let teacher = format!(
        r#"oracle=(plugin: "command", options: (run: [{:?}], accepts: [Membership, Partial]))"#,
        built("examples/teacher")
    );
    let fields = [&teacher, r#"problem.solutions="past.csv""#, "learner_options.grow=false"];
    let result = sandbox.run(&fields).json(1);
    let rejected = result["conflict"]["rejected"].as_object().unwrap();
    assert_eq!(
        (&result["status"], rejected.len(), &rejected["x[0]"]),
        (&json!("collapsed"), 2, &rejected["x[1]"])
    );
    assert_eq!(result["conflict"]["accepted"], json!([{"x[0]": 2, "x[1]": 2}]));
    assert!(
        result["constraints"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["relation"] == "a != b" && it["scope"] != json!(["x[0]", "x[1]"]))
    );
}

#[test]
fn a_hidden_count_collapses_a_strict_language_with_the_sound_part_and_a_smallest_assignment() {
    for (seed, error_rate) in itertools::iproduct!(0..15, [0.0, 0.02]) {
        let target =
            ["all_different(x[i, ..]) for i in 0..4", "count(x[.., 0], v) <= 2 for v in values(x)"];
        let case = Case::new(&[4, 2], (1, 4), &["a != b", "a < b", "a == b"], &target).strict();
        let report = case.with("seed", seed).with("error_rate", error_rate).run();
        assert_eq!(
            (report.status, &report.verification),
            (Status::Collapsed, &Some(Verdict::Sound)),
            "seed {seed}"
        );
        let rejected = report.conflict.unwrap().rejected.text;
        assert!(
            rejected.matches("column 0:").count() == 4 && !rejected.contains("column 1:"),
            "{rejected}"
        );
    }
}

#[test]
fn no_question_is_larger_than_the_limit() {
    for learner in ["guided", "mquacq2"] {
        let sandbox = Sandbox::new();
        let script = format!("tee asked | {}", built("examples/teacher").display());
        let teacher = format!(
            r#"oracle=(plugin: "command", options: (run: ["sh", "-c", {script:?}], accepts: [Membership, Partial]))"#
        );
        let variables = r#"problem.variables=[(name: "x", shape: [9], domain: Range(1, 9))]"#;
        let result = sandbox
            .run(&[&teacher, variables, "limits.question_size=3", &format!("learner={learner:?}")])
            .json(0);
        let asked = std::fs::read_to_string(sandbox.path("asked")).unwrap();
        assert_eq!(asked.lines().map(|line| line.matches("x[").count()).max(), Some(3));
        assert_eq!(result["model"], json!(["all_different(x)"]));
    }
}

#[test]
fn complete_assignments_are_enough_even_without_a_known_solution() {
    for seed in 0..150 {
        Case::random(seed)
            .with("seed", seed)
            .with("oracle.options.accepts", "[Membership]")
            .learn();
    }
}

#[test]
fn a_checker_may_also_be_unsure_or_wrong() {
    for (seed, teacher) in
        itertools::iproduct!(0..30, ["Ignorant", "Fallible(0.2)", "Careless(0.03)"])
    {
        let case =
            Case::random(seed).with("oracle.options.accepts", "[Membership]").teacher(teacher);
        let report = case
            .clone()
            .with("error_rate", if teacher.starts_with('C') { 0.03 } else { 0.0 })
            .run();
        assert!(
            matches!(report.verification, Some(Verdict::Equivalent | Verdict::Sound)),
            "{case:#?}\n{report:#?}"
        );
    }
}

#[test]
fn from_one_solution_a_checker_teaches_what_no_single_change_shows() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "past.csv",
        "x[0,0];x[0,1];x[0,2];x[1,0];x[1,1];x[1,2];x[2,0];x[2,1];x[2,2]\n1;2;3;2;3;1;3;1;2",
    );
    let result = sandbox.run(&[
        r#"problem.variables=[(name: "x", shape: [3, 3], domain: Range(1, 3))]"#,
        r#"problem.solutions="past.csv""#,
        r#"oracle.options=(accepts: [Membership], target: ["all_different(x[i, ..]) for i in 0..3", "all_different(x[.., i]) for i in 0..3"])"#,
    ]);
    let result = result.json(0);
    assert_eq!(
        (&result["status"], &result["verification"]["verdict"]),
        (&json!("converged"), &json!("equivalent"))
    );
}

#[test]
fn a_run_that_is_stopped_early_gives_its_predictions_apart() {
    let report = latin(8).with("limits.questions", 100).run();
    assert_eq!((report.status, report.verification), (Status::Stopped, Some(Verdict::Sound)));
    assert!(
        report.constraints.len() < 100 && report.constraints.len() + report.presumed.len() == 448,
        "{:?}",
        report.presumed_model
    );
    assert!(report.presumed.iter().all(|constraint| !report.constraints.contains(constraint)));
}

#[test]
fn an_omission_that_cannot_be_rephrased_does_not_end_as_converged() {
    for seed in 0..10 {
        let case =
            Case::new(&[8], (0, 1), &["a <= b", "a != b"], &["x[i] <= x[i + 1] for i in 0..7"]);
        let report =
            case.teacher("Fallible(0.2)").with("limits.question_size", 2).with("seed", seed).run();
        assert!(
            matches!(report.verification, Some(Verdict::Sound | Verdict::Equivalent)),
            "{report:#?}"
        );
    }
}

#[test]
fn rechecking_ends_where_a_constraint_hides_behind_a_doubt() {
    for seed in 0..100 {
        let report = Case::random(seed).teacher("Ignorant").with("error_rate", 0.05).run();
        assert_eq!(
            (report.status, report.verification),
            (Status::Probable, Some(Verdict::Equivalent)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_cell_that_can_only_be_asked_along_with_a_doubt_is_settled() {
    let language = ["a != 0", "a + 1 == b", "a == b", "a % 2 == 1"];
    let mut case = Case::new(&[6], (0, 2), &language, &["x[2] % 2 == 1", "v != 0 for v in x[..5]"]);
    case.unsure = vec!["x[3] % 2 == 1".into(), "x[1] == x[4]".into()];
    for seed in 700..800 {
        let report = case.clone().teacher("Ignorant").with("seed", seed).run();
        assert!(
            report.reason.as_ref().is_none_or(|reason| reason.contains("may be chance")),
            "seed {seed}"
        );
    }
}

#[test]
fn a_slip_that_makes_other_cells_moot_draws_no_support_from_them() {
    let language = ["a == b", "a < b", "abs(a - b) != abs(b - c)"];
    let target = [
        "x[i] < x[j] for i in 0..6, j in i + 1..6",
        "abs(x[i] - x[j]) != abs(x[j] - x[k]) for i in 0..6, j in i + 1..6, k in j + 1..6",
    ];
    let case = Case::new(&[6], (1, 14), &language, &target)
        .teacher("Careless(0.05)")
        .with("error_rate", 0.05);
    let wrong = (0..100)
        .filter(|seed| case.clone().with("seed", seed).run().constraints.len() != 35)
        .count();
    assert!(wrong <= 1, "{wrong}");
}
