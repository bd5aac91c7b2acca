//! `querent sweep`, with real workers. What needs none is tested in `crates/sweep`.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Finished, Sandbox, library, root};

fn sweep(sandbox: &Sandbox, fields: &str, flags: &[&str]) -> Finished {
    sandbox.write("s.ron", format!("(base: \"config.ron\",\n{fields})"));
    sandbox.querent(&[&["sweep", "s.ron", "--json"], flags].concat())
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path("s.results").join(name)).unwrap()
}

fn rows(sandbox: &Sandbox) -> Vec<Value> {
    read(sandbox, "results.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// As they were written, and not as they are reported.
fn stored(sandbox: &Sandbox) -> usize {
    let files = sandbox.path("s.results/rows").read_dir().into_iter().flatten();
    files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().matches('\n').count())
        .sum()
}

#[test]
fn a_row_is_what_a_single_run_gives_and_the_table_has_their_means() {
    let sandbox = Sandbox::new();
    let summary =
        sweep(&sandbox, r#"grid: {"learner": ["quacq", "guided"]}, seeds: 3"#, &[]).json(0);
    let counts = ["1", "2", "3"].map(|seed| {
        let result = sandbox.run(&["learner=\"quacq\"", &format!("seed={seed}")]).json(0);
        result["questions"]["total"].as_f64().unwrap()
    });
    let rows = rows(&sandbox);
    let questions = |row: &Value| row["result"]["questions"]["total"].as_f64().unwrap();
    assert_eq!(rows[..3].iter().map(questions).collect_vec(), counts);

    let mean = counts.iter().sum::<f64>() / 3.0;
    let deviation = (counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / 2.0).sqrt();
    assert_eq!(
        summary["groups"][0]["figures"]["questions.total"],
        json!({"mean": mean, "deviation": deviation})
    );

    sandbox.write("again.ron", rows[4]["config"].as_str().unwrap());
    let again = sandbox.querent(&["run", "again.ron", "--json"]).json(0);
    assert_eq!([&again["seed"], &again["questions"]], [&json!(2), &rows[4]["result"]["questions"]]);
    assert_eq!(read(&sandbox, "results.csv").lines().count(), 7);
    assert!(read(&sandbox, "report.html").contains("Learning curves"));
}

#[test]
fn running_again_does_what_is_new_or_has_changed() {
    let sandbox = Sandbox::new();
    let ran = |fields: &str, flags: &[&str]| sweep(&sandbox, fields, flags).json(0)["ran"].clone();
    let with_solutions = r#"seeds: 3, set: {"problem.solutions": "known.csv"}"#;
    assert_eq!([ran("seeds: 2", &[]), ran("seeds: 2", &[]), ran("seeds: 3", &[])], [2, 0, 1]);
    sandbox.write(
        "config.ron",
        format!("// A comment.\n{}", std::fs::read_to_string(sandbox.path("config.ron")).unwrap()),
    );
    assert_eq!([ran("seeds: 3", &[]), ran("seeds: 3", &["--again"])], [0, 0]);
    for content in ["x[0],x[1]\n1,2", "x[0],x[1]\n2,1"] {
        sandbox.write("known.csv", content);
        assert_eq!([ran(with_solutions, &[]), ran(with_solutions, &[])], [3, 0]);
    }
    let installed = sandbox.install("even_odds");
    assert_eq!(ran("seeds: 3", &[]), 3);
    std::fs::copy(library("first"), installed).unwrap();
    assert_eq!([ran("seeds: 3", &[]), ran("seeds: 3", &[])], [3, 0]);
    assert_eq!(rows(&sandbox).len(), 3);
}

#[test]
fn a_run_that_crashes_hangs_or_swells_costs_one_row() {
    let sandbox = Sandbox::new();
    sandbox.install("faulty_oracle");
    let cases = ["Ask", "Abort", "Hang", "Swell"].map(|fault| {
        format!(r#""{fault}": {{"oracle": (plugin: "faulty-oracle", options: (panics: {fault}))}}"#)
    });
    let fields = |seconds| {
        format!(
            r#"limits: (seconds: {seconds}, megabytes: 200), grid: {{"case": {{ {}, "sound": {{}} }} }}"#,
            cases.join(",")
        )
    };
    let summary = sweep(&sandbox, &fields("2.0"), &[]).json(1);
    let statuses = summary["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| group["statuses"].as_object().unwrap().keys().join(""));
    assert_eq!(
        statuses.collect_vec(),
        ["failed", "crashed", "timeout", "out_of_memory", "converged"]
    );
    assert_eq!(sweep(&sandbox, &fields("2.0"), &[]).json(1)["ran"], 0);

    // On a busy machine more than the one that hangs may run out of so little time.
    let retried = sweep(&sandbox, &fields("0.1"), &["--retry"]).json(1);
    let groups = retried["groups"].as_array().unwrap();
    let timeouts = groups.iter().filter(|group| group["statuses"].get("timeout").is_some()).count();
    assert!(retried["ran"] == 4 && timeouts >= 1, "{retried}");
    assert_eq!(sweep(&sandbox, &fields("0.2"), &[]).json(1)["ran"], timeouts);
}

#[test]
fn killed_and_resumed_or_in_shards_it_ends_with_one_row_a_run() {
    let fields = "seeds: 60";
    let killed = Sandbox::new();
    assert_eq!(sweep(&killed, fields, &["--report"]).json(3)["missing"], 60);
    let mut child = killed.command(&["sweep", "s.ron", "-j1"]).spawn().unwrap();
    while stored(&killed) < 20 {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().and(child.wait()).unwrap();
    killed.write("s.results/rows/0-torn.jsonl", r#"{"format":1,"key":"#);
    sweep(&killed, fields, &[]).json(0);

    let sharded = Sandbox::new();
    for shard in ["2/3", "1/3", "3/3"] {
        assert_eq!(sweep(&sharded, fields, &["--shard", shard]).json(0)["ran"], 20);
    }
    assert_eq!(sweep(&sharded, fields, &[]).json(0)["ran"], 0);

    let [first, second] = [&killed, &sharded].map(|sandbox| {
        assert_eq!(stored(sandbox), 60);
        rows(sandbox).into_iter().update(|row| row["timings"] = Value::Null).collect_vec()
    });
    assert_eq!(first, second);
}

#[test]
fn a_mistake_is_bad_input() {
    let sandbox = Sandbox::new();
    sweep(&sandbox, r#"grid: {"lerner": ["quacq"]}"#, &[])
        .fails(2, &["s.ron:2:8", "did you mean `learner`"]);
    assert_eq!(stored(&sandbox), 0);
}

#[test]
fn results_of_format_1_open() {
    let sandbox = Sandbox::new();
    // The rows are filed under the config that they were made from.
    sandbox.write(
        "config.ron",
        r#"(
    problem: Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))]),
    oracle: (plugin: "network", options: (target: ["all_different(x)"])),
)"#,
    );
    sandbox.write(
        "s.results/rows/1.jsonl",
        std::fs::read(root().join("tests/formats/rows.jsonl")).unwrap(),
    );
    let summary = sweep(&sandbox, "seeds: 2", &[]).json(0);
    assert_eq!([&summary["ran"], &summary["groups"][0]["statuses"]["converged"]], [0, 2]);
    assert_eq!(sweep(&sandbox, "seeds: 2", &["--again"]).json(0)["ran"], 2);
    sandbox.write("s.results/rows/2.jsonl", "{\"format\":9}\n");
    sweep(&sandbox, "seeds: 2", &[]).fails(2, &["2.jsonl:1", "format 9"]);
}

#[test]
fn the_bundled_sweeps_are_valid() {
    let sandbox = Sandbox::new();
    let entries = root().join("configs/sweeps").read_dir().unwrap();
    for path in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let summary = sandbox
            .querent(&["sweep", path.to_str().unwrap(), "--report", "--results", "r", "--json"])
            .json(3);
        assert_eq!(summary["missing"], summary["runs"]);
    }
}

#[test]
fn a_learner_that_gives_up_is_not_averaged_with_the_rest() {
    let sandbox = Sandbox::new();
    let fields = r#"set: {"learner": "quacq", "oracle.options.teacher": Fallible(0.5)}"#;
    let group = sweep(&sandbox, fields, &[]).json(1)["groups"][0].take();
    assert_eq!([&group["statuses"], &group["figures"]], [&json!({"unfinished": 1}), &json!({})]);
    let group =
        sweep(&sandbox, &format!("{fields}, count_stopped: true"), &[]).json(0)["groups"][0].take();
    assert!(group["figures"]["questions.total"].is_object());
}

#[test]
fn files_of_others_are_left_alone_and_one_that_changes_midway_ends_the_sweep() {
    let sandbox = Sandbox::new();
    sandbox.write("paper/plots/figure.pdf", "mine");
    sweep(&sandbox, "", &["--results", "paper"]).fails(2, &["paper/plots", "not from a sweep"]);
    sandbox.write("log", "");
    sandbox.write(
        "teach.sh",
        r#"echo run >> "$1"; while read -r _; do echo '{"answer":"yes"}'; done"#,
    );
    let fields =
        r#"set: {"oracle": (plugin: "command", options: (run: ["sh", "teach.sh", "log"]))}"#;
    sweep(&sandbox, fields, &[]).fails(3, &["log changed", "`unwatched`"]);
    assert_eq!(stored(&sandbox), 0);
    sweep(&sandbox, &format!(r#"{fields}, unwatched: ["log"]"#), &[]).json(0);
}
