//! Planning, resuming and reporting.

use querent_sweep::{Rerun, Shard, Spread};

use crate::study::{Study, run, run_with};

/// With these the stub crashes, times out, gives up and converges.
const EVERY_END: &str = r#"grid: {"learner": ["mquacq2", "mquacq", "quacq", "guided"]}"#;

#[test]
fn a_mistake_is_named_before_any_run() {
    let study = Study::new();
    for (fields, place, cause) in [
        (r#"grid: {"lerner": ["quacq"]}"#, "s.ron:2:8", "did you mean `learner`"),
        (r#"grid: {"learner": "quacq"}"#, "s.ron:2", "expected a list"),
        (r#"grid: {"learner": []}"#, "s.ron:2", "at least one value"),
        (r#"grid: {"learner": ["quacq", "quacq"]}"#, "s.ron:2", "has `quacq` twice"),
        (r#"grid: {"seed": [1], "seed": [2]}"#, "s.ron:2", "twice"),
        (r#"grid: {"seed": [-1]}"#, "s.ron:2:8", "a seed is a whole number"),
        (r#"grid: {"seed": [1]}, seeds: 2"#, "s.ron:2:22", "not both"),
        (r#"set: {"seed": 1}, seeds: 2"#, "s.ron:2:7", "would override"),
        (r#"set: {"oracle": (plugin: "web")}"#, "s.ron:2:7", "a person"),
        (r#"grid: {"learner": ["guidde"]}"#, "s.ron:2", "`guided`"),
        (r#"set: {"generator.plugin": "maxx"}"#, "s.ron:2", "`max`"),
        (r#"plots: [(by: "confg")]"#, "s.ron:2:14", "did you mean `config`"),
        ("// seeds\nseeds: 0", "s.ron:3:1", "a count, from 1"),
        ("seeds: 2000000", "s.ron:1", "may have 1000000"),
    ] {
        let message = study.read(fields).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{fields}: {message}");
    }
    assert!(!study.path("s.results").exists());
}

#[test]
fn a_row_is_filed_under_the_key_of_format_1() {
    let study = Study::new();
    let sweep = study.sweep("seeds: 1");
    run(&sweep);
    sweep.report().unwrap();

    let row: serde_json::Value = serde_json::from_str(&study.result("results.jsonl")).unwrap();
    assert_eq!(row["key"], "91ece13bc637522e45a88671-1");
}

#[test]
fn shards_share_out_the_runs() {
    let study = Study::new();
    let sweep = study.sweep("seeds: 7");
    let ran = |shard: &str| run_with(&sweep, shard.parse().unwrap(), Rerun::None).unwrap().runs;

    assert_eq!(ran("2/3"), 2);
    assert_eq!(sweep.report().unwrap().missing, 5);
    assert_eq!(["1/3", " 3 / 3 ", "1/1"].map(ran), [3, 2, 0]);
    for wrong in ["0/3", "4/3", "3", "1/2/3", "a/b"] {
        assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
    }
}

#[test]
fn only_runs_that_ended_well_are_averaged() {
    let study = Study::new();
    let sweep = study.sweep(&format!("{EVERY_END}, seeds: 2"));
    assert_eq!(run(&sweep), 8);

    let summary = sweep.report().unwrap();
    let table = [
        ["learner", "questions.total", "runs"],
        ["mquacq2", "", "2 crashed"],
        ["mquacq", "", "2 timeout"],
        ["quacq", "", "2 unfinished"],
        ["guided", "10", "2 converged"],
    ];
    assert_eq!(summary.table(), table);
    assert_eq!(summary.errors["it ended with exit status: 7. last words"], 2);
    assert_eq!(summary.tally(), "8 of 8 runs are done, and 6 failed.");
}

#[test]
fn a_failure_is_repeated_on_request_or_under_a_higher_limit() {
    let study = Study::new();
    let with_limit = |seconds| study.sweep(&format!("{EVERY_END}, limits: (seconds: {seconds})"));

    assert_eq!(["5.0", "5.0", "4.0", "6.0"].map(|seconds| run(&with_limit(seconds))), [4, 0, 0, 1]);
    let retried = run_with(&with_limit("6.0"), Shard::WHOLE, Rerun::Failures).unwrap();
    assert_eq!(retried.runs, 2);
    assert!(retried.errors.contains(&"mquacq: timeout".to_owned()), "{retried:?}");
}

#[test]
fn no_row_is_stored_for_an_input_that_changed_after_it_was_hashed() {
    let study = Study::new();
    let fields = r#"set: {"problem.solutions": "known.csv"}"#;
    study.write("known.csv", "x[0]\n1\n");
    let stale = study.sweep(fields);
    study.write("known.csv", "x[0]\n1\n2\n");

    let error = run_with(&stale, Shard::WHOLE, Rerun::None).unwrap_err();
    assert!(error.to_string().contains("known.csv changed"), "{error}");
    assert_eq!(stale.report().unwrap().missing, 1);
    assert_eq!(run(&study.sweep(fields)), 1);
}

#[test]
fn a_report_with_fewer_plots_removes_the_others() {
    let study = Study::new();
    let sweep = study.sweep("");
    run(&sweep);
    sweep.report().unwrap();
    assert!(study.result("plots/2.svg").contains("Learning curves"));

    study.sweep(r#"plots: [(title: "Mine")]"#).report().unwrap();
    assert!(study.result("plots/1.svg").contains("Mine"));
    assert!(!study.path("s.results/plots/2.svg").exists());
}

#[test]
fn names_stay_text() {
    let study = Study::new();
    let grid = r#"{"<b>": {"=1+1": {}, "<img src=x>&": {}}, "learner": ["guided"]}"#;
    let sweep = study.sweep(&format!(r#"title: "<script>", grid: {grid}"#));
    run(&sweep);
    sweep.report().unwrap();

    let page = study.result("report.html");
    for tag in ["<script", "<b>", "<img"] {
        assert!(!page.contains(tag), "{tag}");
    }
    assert!(page.contains("&lt;img"));
    assert!(study.result("results.csv").contains("\n'=1+1,"));
}

#[test]
fn a_mean_is_shown_to_three_digits() {
    for (mean, deviation, shown) in [
        (12.0, 0.0, "12"),
        (12.0, 1.26, "12.0 ± 1.3"),
        (1234.6, 20.2, "1235 ± 20"),
        (0.012345, 1e-12, "0.0123"),
        (0.0000123, 0.0, "0.00001"),
    ] {
        assert_eq!(Spread { mean, deviation }.to_string(), shown);
    }
}
