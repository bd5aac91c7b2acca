//! Rule questions, and patterns that are taken on trust.

use querent_engine::{Status, Verdict};
use serde_json::{Value, json};

use crate::support::{Case, Sandbox, built};

const RULES: (&str, &str) = ("oracle.options.accepts", "[Membership, Partial, Rule]");

fn rows(target: &str) -> Case {
    Case::new(&[8, 7], (1, 9), &["a == b", "a != b", "a < b", "a > b"], &[target])
}

#[test]
fn rules_keep_the_result_exact() {
    for seed in 0..200 {
        let mut case = Case::random(seed).with(RULES.0, RULES.1);
        let relation = case.language[0]
            .replace("abs", "#")
            .replace('a', "x[i]")
            .replace('b', "x[j]")
            .replace('#', "abs");
        if !relation.contains('c') {
            case.target.push(format!("{relation} for i in 0..4, j in 0..4 if i < j"));
        }
        case.learn();
    }
}

#[test]
fn a_rule_with_exceptions_or_for_some_rows_still_saves_most_questions() {
    for (target, seed) in itertools::iproduct!(
        [
            "x[r, i] < x[r, j] for r in 0..8, i in 0..7, j in 0..7 if i < j",
            "x[r, i] != x[r, j] for r in 0..8, i in 0..7, j in 0..7 if i < j && !(r == 5 && i == 1 && j == 4)",
            "all_different(x[r, ..]) for r in 0..8 if r != 2",
        ],
        0..4
    ) {
        let plain = rows(target).with("seed", seed).run();
        let ruled = rows(target).with("seed", seed).with(RULES.0, RULES.1).run();
        assert_eq!(
            (ruled.status, &ruled.constraints),
            (Status::Converged, &plain.constraints),
            "{target}"
        );
        assert!(
            ruled.questions.total * 3 < plain.questions.total * 2,
            "{target}: {:?} against {:?}",
            ruled.questions,
            plain.questions
        );
    }
}

#[test]
fn a_rule_is_one_sentence_in_the_names_of_the_config_and_lists_just_what_it_says() {
    let sandbox = Sandbox::new();
    let problem = r#"problem.variables=[(name: "shift", shape: [7, 5], axes: ["day", "slot"], domain: Range(1, 9))]"#;
    let target = r#"oracle.options.target=["all_different(shift[day, ..]) for day in 0..7"]"#;
    let rules = format!("{}={}", RULES.0, RULES.1);
    let log = sandbox
        .querent(&["run", "config.ron", "-vv", "--set", problem, "--set", target, "--set", &rules])
        .err;
    assert!(log.contains("Yes: On each day, the shifts are all different\n"), "{log}");

    let script = format!("tee asked | {}", built("examples/teacher").display());
    let teacher = format!(
        r#"oracle=(plugin: "command", options: (run: ["sh", "-c", {script:?}], accepts: {}))"#,
        RULES.1
    );
    sandbox
        .run(&[&teacher, r#"problem.variables=[(name: "seat", shape: [7], domain: Range(1, 9))]"#])
        .json(0);
    let asked = std::fs::read_to_string(sandbox.path("asked")).unwrap();
    let mut asked = asked.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rule = asked.find(|question| question["text"] == "The seats are all different").unwrap();
    assert_eq!((&rule["ask"], rule["constraints"].as_array().unwrap().len()), (&json!("rule"), 21));
    assert_eq!(
        rule["constraints"][0],
        json!({"relation": "a != b", "scope": ["seat[0]", "seat[1]"]})
    );
}

#[test]
fn no_sentence_speaks_of_pairs_that_the_bias_leaves_out() {
    let case = Case::new(
        &[9],
        (1, 9),
        &["a != b for a in x[1..], b in x[1..]"],
        &["all_different(x[1..])"],
    );
    assert_eq!(case.with(RULES.0, RULES.1).run().questions.rules, 0);
}

#[test]
fn a_confirmed_rule_that_an_answer_breaks_collapses() {
    // It rejects everything until it is asked a rule. It confirms that, and then accepts everything.
    let script = r#"n=0; while read q; do n=$((n+1)); case "$q" in *'"rule"'*) a=yes; n=99;; *) [ $n -lt 50 ] && a=no || a=yes;; esac; echo "{\"answer\":\"$a\"}"; done"#;
    let teacher = format!(
        r#"oracle=(plugin: "command", options: (run: ["sh", "-c", {script:?}], accepts: {}))"#,
        RULES.1
    );
    let fields = [
        &teacher,
        r#"problem.variables=[(name: "x", shape: [9], domain: Range(1, 9))]"#,
        r#"problem.language=["a != b"]"#,
    ];
    let result = Sandbox::new().run(&fields).json(1);
    assert!(result["conflict"]["rule"].as_str().unwrap().contains("all different"), "{result}");
    let result = Sandbox::new().run(&[&fields[..], &["error_rate=0.05"]].concat()).json(0);
    assert!(
        result["overruled"].as_array().unwrap().iter().any(|it| it["rule"].is_string()),
        "{result}"
    );
}

#[test]
fn presumed_constraints_are_listed_apart() {
    for seed in 0..5 {
        let report = rows("all_different(x[r, ..]) for r in 0..8")
            .with("presume", true)
            .with("seed", seed)
            .run();
        assert_eq!(
            (report.status, report.verification.clone()),
            (Status::Presumed, Some(Verdict::Equivalent))
        );
        assert_eq!(report.constraints.len() + report.presumed.len(), 168);
        assert!(
            report.questions.total < 80 && report.constraints.len() as u64 <= report.questions.no,
            "{:?}",
            report.questions
        );
    }
}

#[test]
fn nothing_is_presumed_without_a_pattern() {
    let report = Case::new(&[6], (1, 4), &["a != b"], &["x[0] != x[3]", "x[1] != x[2]"])
        .with("presume", true)
        .learn();
    assert!(report.presumed.is_empty());
}
