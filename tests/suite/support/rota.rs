//! A roster that is small enough to learn in a moment, and whose rules are bounds.

use serde_json::Value;

use super::Sandbox;

/// At most two nights each, and at most three working days in a row.
pub const RULES: [&str; 2] = [
    "count(roster[p, ..], 'N') <= 2 for p in 0..2",
    "run(roster[p, ..], ['E', 'N']) <= 3 for p in 0..2",
];

pub const SENTENCES: [&str; 2] =
    ["Everyone works N on at most 2 days in all", "Nobody works more than 3 days in a row"];

const VARIABLES: &str = r#"[(
    name: "roster", shape: [2, 5], axes: ["person", "day"],
    headings: [["Ann", "Bo"], ["Mon", "Tue", "Wed", "Thu", "Fri"]],
    domain: Labels(["E", "N", "off"]),
)]"#;

/// With a `config.ron` that has no language, and a simulated teacher who knows the [`RULES`].
pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let options = format!("(accepts: [Membership, Partial, Bound], target: {RULES:?})");
    let oracle = format!(r#"(plugin: "network", options: {options})"#);
    let config = format!("(problem: Constraints(variables: {VARIABLES}), oracle: {oracle})");
    sandbox.write("config.ron", config);
    sandbox
}

/// With a `config.ron` that asks a person, and has one past sheet.
pub fn for_a_person(past: [&str; 2]) -> Sandbox {
    let sandbox = Sandbox::new();
    let problem = format!(r#"Constraints(variables: {VARIABLES}, solutions: "past.csv")"#);
    sandbox.write("config.ron", format!("(problem: {problem})"));
    sandbox.write("past.csv", sheet(past));
    sandbox
}

/// A sheet with these rows for Ann and Bo.
pub fn sheet([ann, bo]: [&str; 2]) -> String {
    format!("person,Mon,Tue,Wed,Thu,Fri\nAnn,{ann}\nBo,{bo}\n")
}

/// Checks that a simulated teacher's target was learned.
#[track_caller]
pub fn is_verified(result: &Value) {
    assert_eq!(result["verification"]["verdict"], "equivalent", "{result:#}");
}
