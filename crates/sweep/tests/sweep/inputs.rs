//! A row is reused only while all that its run reads stays the same.

use querent_sweep::{Rerun, Shard};

use crate::study::{Study, run, run_with};

const FITTING: &str =
    r#"(problem: Fitting(ontology: "top.ofn", positive: ["fern"], negative: ["rock"]))"#;
const CONCEPT: &str = r#"(
    problem: Concept(ontology: "top.ofn"),
    oracle: (plugin: "concept", options: (target: "Plant")),
)"#;

fn study(config: &str) -> Study {
    let study = Study::new();
    study.write("config.ron", config);
    study
}

fn ontology(name: &str, content: &str) -> String {
    format!("Prefix(:=<urn:garden#>)\nOntology(<http://garden.test/{name}>\n{content})")
}

fn importing(name: &str, imported: &str) -> String {
    ontology(name, &format!("Import(<http://garden.test/{imported}>)"))
}

fn facts(class: &str) -> String {
    ontology("facts", &format!("ClassAssertion(:{class} :fern)"))
}

fn catalog(file: &str) -> String {
    format!(
        r#"<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
            <uri name="http://garden.test/facts" uri="{file}"/>
        </catalog>"#
    )
}

/// Whether the one run is due once the file has this content. After that it is not.
fn is_due_with(study: &Study, name: &str, content: &str) -> bool {
    study.write(name, content);
    let is_due = run(&study.sweep("")) == 1;
    assert_eq!(run(&study.sweep("")), 0);
    is_due
}

#[test]
fn an_import_of_an_import_is_watched() {
    for config in [FITTING, CONCEPT] {
        let study = study(config);
        study.write("top.ofn", &importing("top", "middle"));
        study.write("middle.ofn", &importing("middle", "facts"));

        assert!(is_due_with(&study, "facts.ofn", &facts("Plant")));
        assert!(is_due_with(&study, "facts.ofn", &facts("Weed")));
        assert!(!is_due_with(&study, "facts.ofn", &facts("Plant")));
        assert!(!is_due_with(&study, "other.ofn", &facts("Tree")));
        assert!(is_due_with(&study, "facts.ofn", "Ontology("));
    }
}

#[test]
fn a_catalog_and_what_it_leads_to_are_watched() {
    let study = study(FITTING);
    study.write("top.ofn", &importing("top", "facts"));
    study.write("copies/one.ofn", &facts("Plant"));
    study.write("copies/two.ofn", &facts("Weed"));

    assert!(is_due_with(&study, "facts.ofn", &facts("Plant")));
    assert!(is_due_with(&study, "catalog-v001.xml", &catalog("copies/one.ofn")));
    assert!(is_due_with(&study, "copies/one.ofn", &facts("Tree")));
    assert!(!is_due_with(&study, "copies/two.ofn", &facts("Moss")));
    assert!(is_due_with(&study, "catalog-v001.xml", &catalog("copies/two.ofn")));
}

#[test]
fn an_import_that_was_skipped_counts_once_it_is_there() {
    let study = study(&FITTING.replace("positive", "skip_missing_imports: true, positive"));
    assert!(is_due_with(&study, "top.ofn", &importing("top", "facts")));
    assert!(is_due_with(&study, "facts.ofn", &facts("Plant")));
}

#[test]
fn the_data_above_the_folder_of_a_task_is_watched() {
    let study = study(r#"(problem: Fitting(ontology: "owl/lp/ferns"))"#);
    study.write("owl/lp/ferns/pos.txt", "fern");
    study.write("owl/lp/ferns/neg.txt", "rock");

    assert!(is_due_with(&study, "owl/data/facts.ofn", &facts("Plant")));
    assert!(is_due_with(&study, "owl/data/facts.ofn", &facts("Weed")));
    assert!(is_due_with(&study, "owl/data/more.ofn", &ontology("more", "")));
    assert!(is_due_with(&study, "owl/lp/ferns/neg.txt", "sand"));
}

#[test]
fn a_folder_of_sheets_is_watched_wherever_the_config_has_it() {
    for solutions in [r#""weeks""#, r#"[{"weeks[0]": 1}, "weeks"]"#] {
        let study = study(&format!(
            r#"(
                problem: Constraints(
                    variables: [(name: "weeks", shape: [2], domain: Range(1, 4))],
                    solutions: {solutions},
                ),
                oracle: (plugin: "network", options: (target: [])),
            )"#
        ));
        assert!(is_due_with(&study, "weeks/1.csv", "weeks[0]\n1\n"));
        assert!(is_due_with(&study, "weeks/1.csv", "weeks[0]\n2\n"));
        assert!(is_due_with(&study, "weeks/2.csv", "weeks[0]\n3\n"));
    }
}

#[test]
fn a_sheet_that_is_added_during_a_sweep_stops_it() {
    let study = Study::new();
    study.write("weeks/1.csv", "x[0]\n1\n");
    let stale = study.sweep(r#"set: {"problem.solutions": "weeks"}"#);
    study.write("weeks/2.csv", "x[0]\n2\n");

    let error = run_with(&stale, Shard::WHOLE, Rerun::None).unwrap_err();
    assert!(error.to_string().contains("2.csv changed"), "{error}");
}

#[test]
fn a_key_has_only_the_files_that_are_read_and_no_trace_of_where_they_are() {
    let row = |top: &str| {
        let study = study(FITTING);
        study.write("top.ofn", top);
        study.write("copies/one.ofn", &facts("Plant"));
        study.write("catalog-v001.xml", &catalog("copies/one.ofn"));
        let sweep = study.sweep("");
        run(&sweep);
        sweep.report().unwrap();
        serde_json::from_str::<serde_json::Value>(&study.result("results.jsonl")).unwrap()
    };
    let files = |top: &str| {
        row(top)["versions"]["files"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };

    let top = importing("top", "facts");
    assert_eq!(files(&facts("Plant")), ["top.ofn"]);
    assert_eq!(files(&top), ["catalog-v001.xml", "copies/one.ofn", "top.ofn"]);
    assert_eq!(row(&top)["key"], row(&top)["key"]);
}
