//! A model that is kept: saving it, using it, and starting from it.

use serde_json::{Value, json};

use crate::support::{Sandbox, root};

/// A model of format 1, with every field.
const FORMAT_1: &str = include_str!("../formats/ward.model.ron");

const DAYS: &str =
    r#"["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Mon 2", "Tue 2", "Wed 2"]"#;
const ANY_SIZE: &str = r#"
    "count(x[.., day], 'N') == 1 for day in ..",
    "run(x[person, ..], 'N') <= 2 for person in ..",
"#;

/// Ten days of three people, of whom Cy works few nights.
fn with_a_model() -> Sandbox {
    let sandbox = Sandbox::new();
    let rules = r#""count(x[person, ..], 'N') <= 5 for person in ['Ann', 'Bo']", "count(x['Cy', ..], 'N') <= 2""#;
    let array = format!(
        r#"name: "x", shape: [3, 10], axes: ["person", "day"], headings: [["Ann", "Bo", "Cy"], {DAYS}],
           domain: Labels(["N", "off"])"#
    );
    sandbox.write(
        "ward.model.ron",
        format!("(format: 1, variables: [({array})], rules: [{ANY_SIZE} {rules}])"),
    );
    sandbox
}

/// Drafts a config with these `flags`, and has a teacher with `more` rules answer for it.
fn revised(sandbox: &Sandbox, flags: &[&str], accepts: &str, more: &str) -> Value {
    std::fs::remove_file(sandbox.path("next.ron")).ok();
    sandbox
        .querent(
            &[&["init", "--from", "ward.model.ron", "-o", "next.ron", "--json"], flags].concat(),
        )
        .json(0);
    let oracle = format!(
        r#"oracle=(plugin: "network", options: (accepts: [{accepts}], target: [{ANY_SIZE} {more}]))"#
    );
    let result = sandbox
        .querent(&["run", "next.ron", "--set", &oracle, "--save", "next.model.ron", "--json"])
        .json(0);
    assert_eq!(result["verification"]["verdict"], "equivalent", "{result}");
    result
}

const EVERY_KIND: &str = "Membership, Partial, Rule, Bound";
const IN_A_FORTNIGHT: &str = r#""count(x[person, ..], 'N') <= 6 for person in ['Ann', 'Bo']", "count(x['Cy', ..], 'N') <= 4""#;

#[test]
fn for_other_days_only_the_limit_on_the_period_is_asked() {
    let sandbox = with_a_model();
    let flags = ["--start", "2026-07-01", "--days", "14"];
    let refused = sandbox.querent(&[&["solve", "ward.model.ron"], &flags[..]].concat());
    assert_eq!(refused.code, 2);
    for part in ["can only guess", "Cy works on at most 3 days in all"] {
        assert!(refused.err.contains(part), "{refused:#?}");
    }

    let questions = &revised(&sandbox, &flags, EVERY_KIND, IN_A_FORTNIGHT)["questions"];
    assert_eq!((&questions["bounds"], &questions["no"]), (&json!(1), &json!(0)), "{questions}");
    let solved =
        sandbox.querent(&["solve", "next.model.ron", "--start", "2026-08-03", "--json"]).json(0);
    assert_eq!(solved["solution"].as_object().unwrap().len(), 42);
}

#[test]
fn a_checker_is_led_to_the_new_limits() {
    revised(&with_a_model(), &["--days", "14"], "Membership, Partial", IN_A_FORTNIGHT);
}

#[test]
fn a_newcomer_is_asked_about_unless_they_are_like_someone() {
    let sandbox = with_a_model();
    let own = r#""count(x['Ann', ..], 'N') <= 5", "count(x[person, ..], 'N') <= 2 for person in ['Cy', 'Jo']",
        "count(x['Bo', ..], 'N') <= 5""#;
    assert_eq!(revised(&sandbox, &["--join", "Jo"], EVERY_KIND, own)["questions"]["bounds"], 1);
    let alike = revised(&sandbox, &["--join", "Jo=Cy"], EVERY_KIND, own);
    assert_eq!(alike["questions"].get("bounds").and_then(Value::as_u64).unwrap_or(0), 0);
    assert_eq!(alike["notes"], json!(["Jo is new, and has the rules of Cy."]));
}

#[test]
fn a_run_from_a_model_learns_a_further_rule() {
    let more = r#""count(x[person, ..], 'N') <= 5 for person in ['Ann', 'Bo']", "count(x['Cy', ..], 'N') <= 2",
        "x['Ann', d] == 'off' for d in [5, 6]""#;
    revised(&with_a_model(), &[], EVERY_KIND, more);
}

#[test]
fn check_reads_what_solve_prints() {
    let sandbox = with_a_model();
    for (name, flags) in [("a.csv", &[][..]), ("a.json", &["--json"])] {
        sandbox.write(name, sandbox.querent(&[&["solve", "ward.model.ron"], flags].concat()).out);
        let result = sandbox.querent(&["check", "ward.model.ron", name, "--json"]).json(0);
        assert_eq!(result["assignments"], json!([{"place": name, "breaks": []}]));
    }
    sandbox
        .querent(&["solve", "ward.model.ron", "--given", "a.csv", "-o", "a.csv", "--json"])
        .json(0);
    assert!(sandbox.path("a.csv.1.old").exists());
}

#[test]
fn a_clash_is_a_failure_with_its_reasons() {
    let sandbox = with_a_model();
    sandbox.write("given.csv", "Name,Mon,Tue,Wed\nAnn,N,N,N\n");
    let result =
        sandbox.querent(&["solve", "ward.model.ron", "--given", "given.csv", "--json"]).json(1);
    assert_eq!(
        (result["clash"].as_array().unwrap().len(), &result["smallest"]),
        (2, &json!(true)),
        "{result}"
    );
}

#[test]
fn a_saved_model_explains_itself_as_its_config_does() {
    let sandbox = Sandbox::new();
    sandbox.querent(&["run", "config.ron", "--save", "m.ron", "--json"]).json(0);
    let why = |file| {
        sandbox.querent(&["why", file, "x[0] != x[1]", "--json"]).json(0)["explanations"][0].clone()
    };
    assert_eq!(why("m.ron")["rejected"][0], why("config.ron")["rejected"][0]);
    sandbox.querent(&["run", "m.ron"]).fails(2, &["init --from m.ron"]);
    sandbox.querent(&["run", "config.ron", "--save", "config.ron"]).fails(2, &["it is the config"]);
}

#[test]
fn a_model_of_a_stopped_run_says_so() {
    let sandbox = Sandbox::new();
    sandbox
        .querent(&["run", "config.ron", "--max-questions", "3", "--save", "m.ron", "--json"])
        .json(3);
    let solved = sandbox.querent(&["solve", "m.ron", "--json"]);
    assert!(solved.json(3)["solution"].is_object() && solved.err.contains("did not finish"));
}

#[test]
fn data_comes_from_a_table_and_is_saved_as_numbers() {
    let sandbox = with_a_model();
    sandbox.write("staff.csv", "Name,Grade\nCy,RN\nAnn,HCA\nBo,rn\n");
    let data = r#"(name: "rn", along: "person", table: "staff.csv", column: "Grade", is: "RN")"#;
    sandbox.write("a.ron", format!(r#"(problem: Constraints(from: "ward.model.ron", data: [{data}]), oracle: (plugin: "network", options: (target: [])))"#));
    sandbox.querent(&["run", "a.ron", "--max-questions", "0", "--save", "a.model.ron"]);
    let saved = std::fs::read_to_string(sandbox.path("a.model.ron")).unwrap();
    assert!(saved.contains(r#"(name: "rn", along: "person", numbers: [0, 1, 1])"#), "{saved}");
}

#[test]
fn format_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("m.ron", FORMAT_1);
    let said = sandbox.querent(&["check", "m.ron", "--json"]).json(0);
    let counts = ["known", "confirmed", "presumed", "uncertain", "wishes"]
        .map(|it| said[it].as_array().unwrap().len());
    assert_eq!(counts, [1, 9, 1, 1, 2], "{said}");
    let past = root().join("configs/fortnights");
    sandbox.querent(&["check", "m.ron", past.to_str().unwrap(), "--json"]).json(0);
    let why = sandbox.querent(&["why", "m.ron", "count(shift[0, ..], 'N') == 1", "--json"]).json(0);
    assert_eq!(why["explanations"][0]["rules"], json!(["On each day, exactly 1 person works N"]));
}
