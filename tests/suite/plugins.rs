//! Real shared libraries, sound and faulty.

use serde_json::json;

use crate::support::{GENERATORS, Sandbox, library};

#[test]
fn a_whole_run_uses_libraries_for_both_roles_and_asks_what_the_bundled_ones_ask() {
    for generator in GENERATORS {
        let sandbox = Sandbox::new();
        let field = format!("generator=(plugin: {generator:?})");
        let bundled = sandbox.run(&[&field]).json(0);
        let origins = [sandbox.install("network"), sandbox.install(&generator.replace('-', "_"))];
        let loaded = sandbox.run(&[&field]).json(0);
        assert_eq!([&bundled["oracle"]["origin"], &bundled["generator"]["origin"]], ["bundled"; 2]);
        assert_eq!(
            json!([loaded["oracle"]["origin"], loaded["generator"]["origin"]]),
            json!(origins)
        );
        assert_eq!(loaded["model"], json!(["all_different(x)"]));
        assert_eq!(
            (&loaded["questions"], &loaded["verification"]),
            (&bundled["questions"], &bundled["verification"])
        );
    }
}

#[test]
fn libraries_that_are_loaded_together_stay_apart() {
    let sandbox = Sandbox::new();
    for name in ["min", "max_b", "command", "wrong_version"] {
        sandbox.install(name);
    }
    let listed = sandbox.querent(&["plugins", "--json"]).json(0);
    let plugin = |name: &str| {
        listed["plugins"].as_array().unwrap().iter().find(|plugin| plugin["name"] == name).unwrap()
    };
    assert!(plugin("min")["about"].as_str().unwrap().contains("few"));
    assert!(plugin("max-b")["about"].as_str().unwrap().contains("partial"));
    assert!(
        plugin("command")["options"]["run"].is_string() && plugin("command")["origin"] != "bundled"
    );
    assert!(
        plugin("wrong-version")["error"].is_string() && plugin("network")["origin"] == "bundled"
    );
    assert!(sandbox.querent(&["plugins"]).out.contains("first (generator, bundled)"));
}

#[test]
fn what_is_no_usable_plugin_gets_a_short_error_that_names_it() {
    let sandbox = Sandbox::new();
    let whole = std::fs::read(library("first")).unwrap();
    sandbox.write("cut.so", &whole[..whole.len() / 20]);
    sandbox.write("text.so", "not a library");
    for (path, cause) in [
        (library("wrong_version"), "version 99.0.0"),
        (library("wrong_layout"), "its types differ"),
        (library("not_a_plugin"), "not a Querent plugin"),
        (library("first"), "is a generator, not an oracle"),
        ("./cut.so".into(), "damaged"),
        ("./text.so".into(), "not a shared library"),
        ("./missing.so".into(), "cannot be read"),
    ] {
        sandbox.run(&[&format!("oracle.plugin={path:?}")]).fails(
            2,
            &[&format!("`{}`", path.display()), cause, "in the override `oracle.plugin="],
        );
    }
}

#[test]
fn a_library_in_the_working_folder_is_not_loaded_by_accident() {
    let sandbox = Sandbox::new();
    std::fs::copy(library("not_a_plugin"), sandbox.path("libnetwork.so")).unwrap();
    let status =
        sandbox.command(&["run", "config.ron"]).env("QUERENT_PLUGIN_PATH", ":").status().unwrap();
    assert!(status.success());
}

#[test]
fn a_panic_ends_the_run_and_names_the_plugin() {
    let sandbox = Sandbox::new();
    sandbox.install("faulty_oracle");
    let run = |moment| {
        sandbox.run(&[&format!(r#"oracle=(plugin: "faulty-oracle", options: (panics: {moment}))"#)])
    };
    run("Start").fails(1, &["`faulty-oracle`", "panicked: no start"]);
    run("Ask").fails(1, &["`faulty-oracle`", "panicked: no answer"]);
    assert_eq!(run("Ask").json(1)["status"], "stopped");
    assert_eq!(run("Drop").json(0)["status"], "converged");
}

#[test]
fn a_library_logs_through_the_program() {
    let oracle =
        format!("oracle=(plugin: {:?}, options: (panics: Drop))", library("faulty_oracle"));
    let log = |flag| Sandbox::new().querent(&["run", "config.ron", "--set", &oracle, flag]).err;
    assert!(log("-v").contains("INFO faulty_oracle: starting luck=0"), "{}", log("-v"));
    assert_eq!(log("--json"), "");
}

#[test]
fn a_generator_cannot_make_a_result_wrong() {
    let sandbox = Sandbox::new();
    sandbox.install("faulty_generator");
    let run = |fault| {
        sandbox.run(&[&format!(
            r#"generator=(plugin: "faulty_generator", options: (fault: {fault}))"#
        )])
    };
    for fault in ["Silent", "Repeats", "Garbles", "Inspects"] {
        assert_eq!(run(fault).json(0)["model"], json!(["all_different(x)"]), "{fault}");
    }
    run("Panics").fails(1, &["generator `faulty_generator`", "panicked: no idea"]);
    run("Invents").fails(1, &["generator `faulty_generator`", "does not exist"]);
}
