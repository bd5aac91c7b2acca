//! The bundled configs, and what is said about bad ones.

use querent_engine::Source;

use crate::support::{Sandbox, root, run};

#[test]
fn every_bundled_config_learns_its_target() {
    let configs = root().join("configs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let configs: Vec<_> = configs
        .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
        .collect();
    assert!(configs.len() >= 5);
    for path in configs {
        let report = run(Source::read(&path).unwrap());
        let is_right =
            report["verification"]["verdict"] == "equivalent" || report["status"] == "fits";
        assert!(is_right, "{}: {report}", path.display());
    }
}

const CONFIG: &str = r#"(
    problem: Constraints(
        variables: [(name: "x", shape: [3], domain: Range(1, 3))],
        language: ["a != b", "a < b"],
        known: ["x[0] != 2"],
    ),
    learner: "quacq",
    generator: (plugin: "max", options: (effort: 3)),
    oracle: (plugin: "network", options: (target: ["x[0] < x[1]"])),
    limits: (seconds: 60, question_size: 3),
)"#;

#[test]
fn a_mistake_has_its_line_its_column_and_the_nearest_name() {
    let sandbox = Sandbox::new();
    for (right, wrong, place, cause) in [
        ("learner:", "error_rate: 0.1, learner:", "7:17", "only the `guided` learner"),
        ("learner:", "error_rate: 5, learner:", "7:17", "from 0 to 0.3"),
        ("learner:", "lerner:", "7:5", "did you mean `learner`?"),
        ("quacq", "qaucq", "7:14", "did you mean `quacq`?"),
        ("Constraints", "Constraint", "2:14", "did you mean `Constraints`?"),
        ("Range", "range", "3:53", "did you mean `Range`?"),
        ("shape", "shap", "3:33", "did you mean `shape`?"),
        ("Range(1, 3)", "Range(3, 1)", "3:21", "the domain of `x` is empty"),
        ("[3]", "[99999, 99999]", "3:21", "past the limit"),
        ("\"x\"", "\"my x\"", "3:21", "cannot name a variable"),
        ("a < b", "a < e", "4:35", "unknown name `e`"),
        ("a < b", "a + b", "4:31", "expected a condition"),
        ("a < b", "a % (b - 1) == 0", "4:30", "divides by zero or overflows at x[0] = 1, x[1] = 1"),
        ("\"a != b\", \"a < b\"", "\"a > 9\"", "4:20", "nothing to learn"),
        ("x[0] != 2", "x[3] != 2", "5:20", "index 3 is outside"),
        ("x[0] != 2", "sum(x) > 9", "5:17", "cannot be satisfied"),
        ("\"max\"", "\"maxb\"", "8:25", "did you mean `max-b`?"),
        ("effort", "efort", "8:42", "did you mean `effort`?"),
        ("x[0] < x[1]", "x[0] < y[1]", "9:60", "unknown name `y`"),
        (", options: (target: [\"x[0] < x[1]\"])", "", "9:22", "the field `target` is missing"),
        ("(target", "(accepts: [Membership], target", "9:22", "accepts: [Membership, Partial]"),
        ("60", "-1", "10:23", "seconds"),
        ("size: 3", "size: 1", "10:42", "needs 2 variables"),
        ("\"quacq\",", "\"quacq\"", "8:5", "comma"),
    ] {
        assert!(CONFIG.contains(right));
        sandbox.write("config.ron", CONFIG.replacen(right, wrong, 1));
        sandbox.run(&[]).fails(2, &[&format!("config.ron:{place}: "), cause]);
    }
    sandbox.querent(&["run", "absent.ron"]).fails(2, &["cannot read absent.ron"]);
}

#[test]
fn a_config_saved_on_windows_reads_the_same() {
    let sandbox = Sandbox::new();
    let text = format!("\u{feff}{}", CONFIG.replace('\n', "\r\n"));
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        sandbox.write("config.ron", bytes);
        assert_eq!(sandbox.run(&["seed=2"]).json(0)["model"][0], "x[0] < x[1]");
    }
    sandbox.write("config.ron", b"// caf\xe9\n()");
    sandbox.run(&[]).fails(2, &["config.ron:1:7", "not UTF-8"]);
}

#[test]
fn problems_of_other_kinds_are_learned_with_no_language_in_few_questions() {
    for name in ["binairo", "league", "menu", "oncall", "timetable"] {
        let report = run(Source::read(&root().join(format!("configs/kinds/{name}.ron"))).unwrap());
        assert_eq!(report["verification"]["verdict"], "equivalent", "{name}: {report}");
        assert!(report["questions"]["total"].as_u64().unwrap() <= 60, "{name}: {report}");
    }
}
