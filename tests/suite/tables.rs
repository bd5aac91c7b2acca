//! Tables and annotations beside an ontology, through the program.

use crate::support::{Sandbox, root};

const FOUND: &str = "(eats some Fish) and (livesIn some Pool)";

fn zoo() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["zoo.ttl", "arrivals.csv"] {
        sandbox.write(name, std::fs::read(root().join("configs/zoo").join(name)).unwrap());
    }
    sandbox
}

#[test]
fn a_column_of_examples_does_not_give_the_answer_away() {
    let sandbox = zoo();
    let fit = |table| {
        let examples = "arrivals.csv:Fed by hand";
        let result = sandbox.querent(&["fit", "zoo.ttl", table, "--positive", examples, "--json"]);
        result.json(0)["concept"]["manchester"].clone()
    };
    assert_eq!(fit("arrivals.csv"), FOUND);
    assert_eq!(fit(r#"(table: "arrivals.csv", classes: ["Fed by hand"])"#), "'Fed by hand'");
}

#[test]
fn a_wrong_example_is_placed_in_its_table() {
    let sandbox = zoo();
    sandbox.write("lists.csv", "In,Out\npip,bruno\nselma,brunno\n");
    let fit = |more: &[&str]| {
        sandbox.querent(&[&["fit", "zoo.ttl", "--positive", "lists.csv:In"], more].concat())
    };
    fit(&["--negative", "lists.csv:Out"]).fails(2, &["lists.csv:3:", "under `Out`", "`bruno`?"]);
}

#[test]
fn a_plugin_is_given_what_the_tables_state() {
    let sandbox = zoo();
    sandbox.write("pets.csv", "Pet,Kind,Eats\nrex,Dog,Meat\ntom,Cat,Fish\n");
    sandbox.write(
        "pets.ron",
        r#"(problem: Concept(ontology: "pets.csv"),
            oracle: (plugin: "concept", options: (target: "Dog and Eats some Meat")))"#,
    );
    let result = sandbox.querent(&["run", "pets.ron", "--json"]).json(0);
    assert_eq!(result["verification"]["verdict"], "equivalent");
}

#[test]
fn a_draft_writes_out_what_the_columns_were_taken_for() {
    let draft = zoo().querent(&["init", "zoo.ttl", "arrivals.csv", "--json"]).json(0);
    assert_eq!(draft["account"][1], "In arrivals.csv, taken for relations: Eats, Lives in.");
    let config = draft["config"].as_str().unwrap();
    assert!(config.contains(r#""Arrived""#), "{config}");
}

#[test]
fn a_folder_may_hold_annotations_and_json_that_is_no_ontology() {
    let sandbox = Sandbox::new();
    let terms = r#"{"graphs": [{"nodes": [{"id": "GO:01", "lbl": "kinase"}],
        "edges": [{"sub": "GO:02", "pred": "is_a", "obj": "GO:01"}]}]}"#;
    let row = |gene: &str, qualifier: &str, term: &str| {
        format!(
            "DB\t{gene}\t{gene}\t{qualifier}\t{term}\tR:1\tIDA\t\tF\t\t\tgene\t\t20260101\tDB\n"
        )
    };
    let rows = [("a", "", "GO:01"), ("b", "", "GO:02"), ("c", "NOT", "GO:01"), ("d", "", "GO:03")];
    sandbox.write("go.json", terms);
    sandbox.write("genes.gaf", rows.map(|(gene, not, term)| row(gene, not, term)).concat());
    sandbox.write("report.json", r#"{"status": "fits"}"#);
    sandbox.write("pos.txt", "a\nb\n");
    sandbox.write("neg.txt", "c\nd\n");
    let finished = sandbox.querent(&["fit", ".", "--json"]);
    assert_eq!(finished.json(0)["concept"]["manchester"], "enables some kinase");
    assert!(finished.err.contains("2 of the 3 terms"), "{}", finished.err);
}
