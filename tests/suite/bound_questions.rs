//! Questions about limits, through a program and through plugins.

use serde_json::json;

use crate::support::rota::{self, SENTENCES, is_verified};
use crate::support::{Sandbox, built, library};

/// Runs the teacher who allows two nights each. It gives `reply` to every question about limits.
fn program(reply: Option<&str>) -> String {
    let teacher = built("examples/night_teacher");
    let run: Vec<_> = [teacher.to_str().unwrap()].into_iter().chain(reply).collect();
    format!(
        r#"oracle=(plugin: "command", options: (run: {run:?}, accepts: [Membership, Partial, Bound]))"#
    )
}

/// Copies a library as if it were built against that version of the interface. The version is in its
/// header, and in the layout of each of its types.
fn install_as(sandbox: &Sandbox, name: &str, version: &str) {
    const CURRENT: &[u8] = b"1.4.0";
    let mut bytes = std::fs::read(library(name)).unwrap();
    for start in 0..bytes.len() {
        if bytes[start..].starts_with(CURRENT) {
            bytes[start..][..CURRENT.len()].copy_from_slice(version.as_bytes());
        }
    }
    std::fs::write(sandbox.install(name), bytes).unwrap();
}

#[test]
fn a_program_gives_its_limits_once_for_everyone() {
    let sandbox = rota::sandbox();
    let arguments = ["run", "config.ron", "--json", "--journal", "j", "--set", &program(None)];
    let result = sandbox.querent(&arguments).json(0);
    assert_eq!(result["sentences"], json!([SENTENCES[0]]));
    let mut given = sandbox.json_lines("j");
    given.retain(|line| line["limits"].is_array());
    let [line] = &given[..] else { panic!("{given:?}") };
    assert_eq!(line["limits"], json!([[null, 2], [null, 2]]));
    assert_eq!(line["question"]["text"], "Days on N for one person in all. What are the limits?");
}

#[test]
fn a_no_about_limits_proves_nothing() {
    for reply in [r#"{"answer":"no"}"#, r#"{"answer":"unknown"}"#] {
        let result = rota::sandbox().run(&[&program(Some(reply))]).json(0);
        assert_eq!(result["sentences"], json!([SENTENCES[0]]), "{reply}");
    }
}

#[test]
fn limits_that_cannot_be_used_are_an_error() {
    let too_many = json!({"answer": "yes", "limits": vec![[0, 5]; 2001]}).to_string();
    for (reply, cause) in [
        (r#"{"answer":"yes"}"#, "gave no `limits`"),
        (r#"{"answer":"yes","limits":[3]}"#, "a least and a most for each quantity"),
        (r#"{"answer":"wish"}"#, "gave no `limits`"),
        (r#"{"answer":"wish","weight":0}"#, "the weight of a wish is from 1 to"),
        (&too_many, "2001 pairs of limits"),
    ] {
        rota::sandbox().run(&[&program(Some(reply))]).fails(1, &[cause]);
    }
}

#[test]
fn a_library_is_asked_what_the_bundled_teacher_is() {
    let sandbox = rota::sandbox();
    let fields = [
        r#"problem.data=[(name: "hours", of: "roster", numbers: [7, 10, 0])]"#,
        r#"oracle.options.target=["sum(hours[roster[p, ..]]) <= 34 - 10 * p for p in 0..2"]"#,
    ];
    let bundled = sandbox.run(&fields).json(0);
    let origin = sandbox.install("network");
    let loaded = sandbox.run(&fields).json(0);
    is_verified(&loaded);
    assert_eq!(loaded["oracle"]["origin"], json!(origin));
    assert!(loaded["questions"]["bounds"].as_u64().unwrap() > 0);
    assert_eq!(
        [&loaded["questions"], &loaded["bounds"]],
        [&bundled["questions"], &bundled["bounds"]]
    );
}

#[test]
fn a_library_for_interface_1_1_still_loads() {
    let sandbox = rota::sandbox();
    let fields = ["oracle.options.accepts=[Membership, Partial]"];
    install_as(&sandbox, "network", "1.1.0");
    let result = sandbox.run(&fields).json(0);
    is_verified(&result);
    assert_ne!(result["oracle"]["origin"], "bundled");

    // The program does see the version that was put in.
    install_as(&sandbox, "network", "2.0.0");
    sandbox.run(&fields).fails(2, &["version 2.0.0"]);
}
