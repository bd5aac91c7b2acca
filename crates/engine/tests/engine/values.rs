//! Inputs in memory do what files do.

use querent_engine::config::{Concept, Constraints, Plugin, Solutions};
use querent_engine::{Config, Experiment, Options};
use serde::Serialize;

use crate::problems::{json, three_numbers, zoo};

#[derive(Serialize)]
struct Target<T> {
    target: T,
}

fn run(config: Config) -> serde_json::Value {
    json(Experiment::of(config).unwrap().start(Options::default()).finish().unwrap())
}

#[test]
fn a_plugin_reads_an_ontology_that_is_in_memory() {
    let oracle = Plugin::named("concept").with_options(&Target { target: "eats some Fish" });
    let problem = Concept { ontology: zoo(), ..Concept::default() };
    let result = run(Config { oracle: oracle.ok(), ..Config::new(problem) });
    assert_eq!(result["concept"]["manchester"], "eats some Fish");
}

#[test]
fn solutions_in_memory_save_the_questions_that_a_sheet_saves() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("past.csv");
    std::fs::write(&sheet, "x[0],x[1],x[2]\n1,4,2\n").unwrap();
    let questions = |solutions| {
        let oracle = Plugin::named("network").with_options(&Target { target: vec!["x[0] < x[1]"] });
        let problem = Constraints { solutions, ..three_numbers() };
        run(Config { oracle: oracle.ok(), ..Config::new(problem) })["questions"].clone()
    };
    let in_memory = questions(vec![Solutions::of([("x[0]", 1), ("x[1]", 4), ("x[2]", 2)])]);
    assert_eq!(in_memory, questions(vec![Solutions::File(sheet)]));
    assert_ne!(in_memory, questions(Vec::new()));
}
