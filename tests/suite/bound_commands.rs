//! Bounds in `known` and `target`, and in `why`, `check`, `solve` and sweeps.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::rota::{self, RULES, SENTENCES, is_verified};

#[test]
fn a_target_with_bounds_is_learned_and_reported() {
    let result = rota::sandbox().run(&[]).json(0);
    is_verified(&result);
    assert_eq!(result["status"], "probable");
    assert_eq!(result["sentences"], json!(SENTENCES));
    assert_eq!(result["beyond_language"], false);
    assert!(!result["untested"].as_array().unwrap().is_empty());
    let units = (0..5).map(|day| [format!("roster[1,{day}]")]).collect_vec();
    let nights = json!({"quantity": {"of": "count", "units": units, "values": ["N"]}, "least": null, "most": 2});
    assert!(result["bounds"].as_array().unwrap().contains(&nights), "{}", result["bounds"]);
}

#[test]
fn the_result_is_printed_as_sentences_or_as_statements() {
    let sandbox = rota::sandbox();
    let plain = sandbox.querent(&["run", "config.ron"]).out;
    assert!(SENTENCES.iter().all(|it| plain.contains(it)) && !plain.contains("<="), "{plain}");
    let formal = sandbox.querent(&["run", "config.ron", "--statements"]).out;
    assert!(formal.contains("'N') <= 2 for ") && !formal.contains(SENTENCES[0]), "{formal}");
}

#[test]
fn a_known_bound_is_neither_broken_nor_reported() {
    let sandbox = rota::sandbox();
    let known = format!("problem.known=[{:?}]", RULES[0]);
    let result =
        sandbox.querent(&["run", "config.ron", "--json", "--journal", "j", "--set", &known]);
    is_verified(&result.json(0));
    assert_eq!(result.json(0)["sentences"], json!([SENTENCES[1]]));
    for line in sandbox.json_lines("j") {
        let cells = line["question"]["assignment"].as_object().into_iter().flatten();
        let nights = cells.filter(|(_, value)| *value == "N").map(|(name, _)| &name[..8]).counts();
        assert!(nights.values().all(|&count| count <= 2), "{line}");
    }
}

#[test]
fn a_model_is_taken_back_as_known() {
    let sandbox = rota::sandbox();
    let model = &sandbox.run(&[]).json(0)["model"];
    let again = sandbox.run(&[&format!("problem.known={model}")]).json(0);
    is_verified(&again);
    assert_eq!(again["model"], json!([]));
}

#[test]
fn a_known_relation_is_not_reported_when_a_rule_repeats_it() {
    let rest = "roster[p, d] != 'N' || roster[p, d + 1] != 'E' for p in 0..2, d in 0..4";
    let result = rota::sandbox()
        .run(&[
            "oracle.options.accepts=[Membership, Partial, Rule]",
            &format!("oracle.options.target=[{rest:?}]"),
            &format!("problem.known=[{:?}]", rest.replace("0..2", "0..1")),
        ])
        .json(0);
    is_verified(&result);
    assert_eq!(result["sentences"], json!(["Bo never works E the day after N"]));
}

#[test]
fn hours_are_learned_from_the_data() {
    let result = rota::sandbox()
        .run(&[
            r#"problem.data=[(name: "hours", of: "roster", numbers: [7, 10, 0])]"#,
            r#"oracle.options.target=["sum(hours[roster[p, ..]]) <= 34 for p in 0..2"]"#,
        ])
        .json(0);
    is_verified(&result);
    let bound = &result["bounds"][0];
    assert_eq!([&bound["quantity"]["of"], &bound["most"]], [&json!("sum"), &json!(34)]);
    assert_eq!(bound["quantity"]["worth"][1], json!(["N", 10]));
}

#[test]
fn data_that_does_not_fit_is_bad_input() {
    for (data, cause) in [
        (r#"of: "roster", numbers: [7, 10]"#, "has 2 numbers, and needs 3"),
        (r#"along: "day", numbers: [1]"#, "has 1 numbers, and needs 5"),
        (r#"along: "dai", numbers: [1]"#, "`day`"),
    ] {
        let field = format!(r#"problem.data=[(name: "hours", {data})]"#);
        rota::sandbox().run(&[&field]).fails(2, &[cause]);
    }
}

#[test]
fn why_names_the_limit_that_was_given_or_the_rejection_that_shows_it() {
    let why = |accepts: &str| {
        let accepts = format!("oracle.options.accepts={accepts}");
        let bound = "count(roster[1, ..], 'N') <= 2";
        let arguments = ["why", "config.ron", bound, "--json", "--set", &accepts];
        let explanations = rota::sandbox().querent(&arguments).json(0)["explanations"].take();
        assert_eq!(explanations.as_array().unwrap().len(), 1, "{explanations}");
        assert_eq!(explanations[0]["text"], "Bo works N on at most 2 days in all");
        explanations[0].clone()
    };
    assert_eq!(why("[Membership, Partial, Bound]")["rules"], json!([SENTENCES[0]]));
    let shown = why("[Membership, Partial]");
    let cells = shown["rejected"][0].as_object().unwrap();
    let nights = cells.iter().filter(|(name, value)| name.starts_with("roster[1") && *value == "N");
    assert!(nights.count() > 2, "{shown}");
}

#[test]
fn why_does_not_vouch_for_a_bound_that_the_model_lacks() {
    for (bound, cause) in [
        ("count(roster[1, ..], 'N') <= 1", "it says: Bo works N on at most 2 days in all"),
        ("run(roster[1, ..], 'E') <= 1", "no constraint was learned on the quantity"),
    ] {
        let output = rota::sandbox().querent(&["why", "config.ron", bound]);
        assert!(output.code == 2 && output.err.contains(cause), "{}", output.err);
    }
}

#[test]
fn check_says_whose_bound_a_sheet_breaks() {
    let sandbox = rota::sandbox();
    sandbox.write("good.csv", rota::sheet(["N,N,E,off,E", "off,E,E,E,off"]));
    sandbox.write("bad.csv", rota::sheet(["N,off,N,off,N", "off,E,E,E,N"]));
    let result = sandbox.querent(&["check", "config.ron", "good.csv", "bad.csv", "--json"]).json(1);
    assert_eq!(result["assignments"][0]["breaks"], json!([]));
    assert_eq!(
        result["assignments"][1]["breaks"],
        json!([
            "Ann works N on 3 days (Mon, Wed and Fri); the most is 2",
            "Bo works 4 days running, Tue to Fri; the most is 3"
        ])
    );
}

#[test]
fn solve_keeps_to_the_learned_and_the_known_bounds() {
    let sandbox = rota::sandbox();
    let known = r#"problem.known=["count(roster[p, ..], 'off') <= 1 for p in 0..2"]"#;
    for variant in ["1", "2", "3"] {
        let arguments = ["solve", "config.ron", "--json", "--variant", variant, "--set", known];
        let result = sandbox.querent(&arguments).json(0);
        for person in 0..2 {
            let row = (0..5).map(|day| &result["solution"][format!("roster[{person},{day}]")]);
            let row = row.map(|cell| cell.as_str().unwrap()).collect_vec();
            let counts = row.iter().copied().counts();
            assert!(counts["off"] == 1 && counts.get("N") <= Some(&2), "{row:?}");
            assert!(row.windows(4).all(|days| days.contains(&"off")), "{row:?}");
        }
    }
}

#[test]
fn a_sweep_verifies_targets_with_bounds() {
    let sandbox = rota::sandbox();
    let grid =
        r#"{"oracle.options.accepts": [[Membership, Partial], [Membership, Partial, Bound]]}"#;
    sandbox.write("s.ron", format!(r#"(base: "config.ron", grid: {grid}, seeds: 2)"#));
    let summary = sandbox.querent(&["sweep", "s.ron", "--json"]).json(0);
    let rows = sandbox.json_lines("s.results/results.jsonl");
    assert_eq!(rows.len(), 4);
    for row in &rows {
        is_verified(&row["result"]);
    }
    let mean = |group: &Value| group["figures"]["questions.total"]["mean"].as_f64().unwrap();
    assert!(mean(&summary["groups"][1]) < mean(&summary["groups"][0]), "{summary:#}");
}
