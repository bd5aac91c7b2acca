//! Plugins by third parties: generated, built outside the workspace, tested and run.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Sandbox, library, root};

/// Builds the crate that `querent plugins new` has made in `name`.
fn build(sandbox: &Sandbox, name: &str) -> PathBuf {
    // With the workspace's versions nothing has to be fetched.
    std::fs::copy(root().join("Cargo.lock"), sandbox.path(name).join("Cargo.lock")).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--offline", "--config=profile.dev.debug=false", "--target-dir"])
        .arg(&target);
    let output = cargo.current_dir(sandbox.path(name)).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !log.contains(&format!("`{name}` (lib) generated")),
        "{log}"
    );
    target.join(format!("debug/{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_")))
}

/// The expectations that `querent plugins test` finds unmet.
fn breaches(sandbox: &Sandbox, library: &Path, flags: &[&str]) -> Vec<String> {
    let finished = sandbox
        .querent(&[&["plugins", "test", library.to_str().unwrap(), "--json"], flags].concat());
    let findings: Vec<Value> =
        serde_json::from_value(finished.json(finished.code)["findings"].take()).unwrap();
    let unmet = findings
        .iter()
        .filter(|it| it["breach"].is_string())
        .map(|it| it["expectation"].as_str().unwrap().to_owned())
        .collect_vec();
    assert_eq!(finished.code, i32::from(!unmet.is_empty()));
    unmet
}

#[test]
fn both_kinds_are_generated_built_and_swapped_in_by_the_config_alone() {
    let sandbox = Sandbox::new();
    let [oracle, generator] =
        [("my-oracle", "--oracle"), ("my-generator", "--generator")].map(|(name, role)| {
            assert_eq!(sandbox.querent(&["plugins", "new", name, role]).code, 0);
            build(&sandbox, name)
        });
    let code = std::fs::read_to_string(sandbox.path("my-oracle/src/lib.rs")).unwrap();
    assert!(code.lines().count() < 30 && !code.contains("unsafe"));
    assert!(
        breaches(&sandbox, &oracle, &[]).is_empty()
            && breaches(&sandbox, &generator, &[]).is_empty()
    );

    let example = std::fs::read_to_string(sandbox.path("my-oracle/try.ron")).unwrap();
    sandbox.write("config.ron", example);
    let [bundled, own] = ["first".as_ref(), generator.as_path()].map(|generator| {
        let oracle = format!("oracle.plugin={oracle:?}");
        sandbox.run(&[&oracle, &format!("generator=(plugin: {generator:?})")]).json(0)
    });
    assert_eq!([&bundled["model"], &own["model"]], [&json!(["all_different(x)"]); 2]);
    assert!(own["generator"]["figures"]["proposals"].as_f64().unwrap() > 0.0);
    assert_eq!(own["oracle"]["origin"], json!(oracle));
    sandbox
        .querent(&["plugins", "new", "my-oracle", "--oracle"])
        .fails(2, &["cannot create my-oracle"]);
}

/// Copies the plugin crate, without the methods that are marked as new in 1.1.
fn copy_as_1_0(from: &Path, to: &str, sandbox: &Sandbox) {
    for path in from.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let to = format!("{to}/{}", path.file_name().unwrap().display());
        if path.is_dir() {
            copy_as_1_0(&path, &to, sandbox);
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap().replace("\"1.4.0\"", "\"1.0.0\"");
        let (first, new) = text
            .split("/// Since 1.1.")
            .collect_vec()
            .split_first()
            .map(|(first, new)| (*first, new.to_vec()))
            .unwrap();
        sandbox.write(
            &to,
            first.to_owned() + &new.iter().map(|it| it.split_once("\n    }\n").unwrap().1).join(""),
        );
    }
}

#[test]
fn a_plugin_for_an_interface_without_the_newest_method_still_runs() {
    let sandbox = Sandbox::new();
    copy_as_1_0(&root().join("crates/plugin"), "old/plugin", &sandbox);
    assert!(
        !std::fs::read_to_string(sandbox.path("old/plugin/src/abi/mod.rs"))
            .unwrap()
            .contains("figures")
    );
    let workspace = std::fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let shared = workspace[workspace.find("[workspace.package]").unwrap()..]
        .replace("path = \"", &format!("path = \"{}/", root().display()));
    sandbox.write("old/Cargo.toml", format!("[workspace]\n{shared}"));
    assert_eq!(
        sandbox.querent(&["plugins", "new", "elder", "--generator", "--sdk", "old/plugin"]).code,
        0
    );

    let result =
        sandbox.run(&[&format!("generator=(plugin: {:?})", build(&sandbox, "elder"))]).json(0);
    assert_eq!(
        [&result["model"], &result["generator"]["figures"]],
        [&json!(["all_different(x)"]), &Value::Null]
    );
}

#[test]
fn the_contract_names_what_a_faulty_plugin_gets_wrong() {
    let sandbox = Sandbox::new();
    let unmet = |name, options| breaches(&sandbox, &library(name), &["--options", options]);
    assert_eq!(unmet("faulty_generator", "(fault: Repeats)"), ["Each proposal is informative"]);
    assert_eq!(unmet("faulty_generator", "(fault: Silent)"), ["It proposes questions"]);
    assert_eq!(unmet("faulty_oracle", "(panics: Ask)"), ["It answers every question"]);
    let fickle = unmet("faulty_oracle", "(panics: Flip)").join("; ");
    assert!(["same seed", "repeated"].iter().all(|it| fickle.contains(it)), "{fickle}");
    let keeper = root().join("configs/keeper.ron");
    for name in ["concept", "halves"] {
        assert!(
            breaches(&sandbox, &library(name), &["--config", keeper.to_str().unwrap()]).is_empty()
        );
    }
}
