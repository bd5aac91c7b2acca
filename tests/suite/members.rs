//! The members of a concept, the reasons for one, and the axioms that are not used.

use querent_test_support::closed::PREFIXES;
use serde_json::json;

use crate::support::{Sandbox, root};

fn zoo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("zoo.ttl", std::fs::read(root().join("configs/zoo/zoo.ttl")).unwrap());
    sandbox
}

fn instances<'a>(concept: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    [&["instances", "zoo.ttl", "--concept", concept], flags].concat()
}

#[test]
fn classes_are_members_and_are_not_counted_on() {
    let sandbox = zoo();
    let among = ["--among", "classes"];
    assert_eq!(sandbox.querent(&instances("eats some Fish", &among)).out, "Penguin\nSeal\n");
    sandbox.querent(&instances("Bird and eats min 2", &among)).fails(2, &["eats min 2", "classes"]);
}

#[test]
fn a_member_has_reasons_and_another_has_the_part_that_fails() {
    let sandbox = zoo();
    let concept = "Bird and eats some Fish";
    let shown = sandbox.querent(&instances(concept, &["--why", "pip"])).out;
    assert!(shown.starts_with("pip is a member."), "{shown}");
    assert!(shown.contains("- Penguin SubClassOf eats some Fish"), "{shown}");

    let other = sandbox.querent(&instances(concept, &["--why", "selma", "--json"])).json(0);
    let parts = other["reason"]["parts"].as_array().unwrap();
    assert!(other["member"] == false && parts.len() == 1 && parts[0]["concept"] == "Bird");
    sandbox.querent(&instances(concept, &["--why", "pipp"])).fails(2, &["pipp", "`pip`"]);
}

#[test]
fn a_saved_class_is_a_concept() {
    let sandbox = zoo();
    let problem = r#"Concept(ontology: "zoo.ttl", language: EL)"#;
    let oracle = r#"(plugin: "concept", options: (target: "Bird and eats some Fish"))"#;
    sandbox.write("config.ron", format!("(problem: {problem}, oracle: {oracle})"));
    assert_eq!(sandbox.querent(&["run", "config.ron", "--save", "fishers.ofn"]).code, 0);
    assert_eq!(sandbox.querent(&instances("fishers.ofn", &[])).out, "hedda\npip\n");
    sandbox.querent(&instances("zoo.ttl", &[])).fails(2, &["zoo.ttl", "defines a class"]);
}

#[test]
fn the_unused_axioms_are_listed_on_request() {
    let sandbox = Sandbox::new();
    let axioms = ":A rdfs:subClassOf [ owl:unionOf (:B :C) ] . :r a owl:FunctionalProperty .";
    sandbox.write("a.ttl", [PREFIXES, axioms].concat());
    sandbox.write("b.ofn", "Ontology(FunctionalDataProperty(<urn:age>))");
    sandbox.write("c.obo", "[Typedef]\nid: X:1\nis_inverse_functional: true\n");
    let survey = |flags: &[&str]| {
        sandbox.querent(&[&["ontology", "a.ttl", "b.ofn", "c.obo"], flags].concat())
    };

    assert!(survey(&[]).out.contains("--unused"));
    assert!(survey(&["--unused"]).out.contains("ObjectUnionOf (1)\n  A SubClassOf B or C\n"));
    let unused = &survey(&["--unused", "--json"]).json(0)["unused"];
    assert_eq!(unused["FunctionalDataProperty"], json!(["FunctionalDataProperty(<urn:age>)"]));
    assert_eq!(unused["InverseFunctionalObjectProperty"][0], "X:1 is_inverse_functional: true");
    let triple = unused["FunctionalObjectProperty"][0].as_str().unwrap();
    assert!(triple.starts_with("<http://example.org/#r> "), "{triple}");
}
