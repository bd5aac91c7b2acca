//! `querent fit` among classes, for a class to define, and with positive examples alone.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::support::Sandbox;

const PROCESSES: &str = "Prefix(: = <http://example.org/bio#>) Ontology(
    SubClassOf(:Development :Process) SubClassOf(:Shaping :Process) SubClassOf(:Growth :Process)
    SubClassOf(:OrganShaping :Shaping) TransitiveObjectProperty(:partOf)
    SubClassOf(:HeartDevelopment :Development) SubClassOf(:LungDevelopment :Development)
    SubClassOf(:HeartGrowth ObjectIntersectionOf(:Growth ObjectSomeValuesFrom(:partOf :HeartDevelopment)))
    SubClassOf(:HeartShaping ObjectIntersectionOf(:OrganShaping ObjectSomeValuesFrom(:partOf :HeartDevelopment)))
    SubClassOf(:ValveShaping :HeartShaping) EquivalentClasses(:HeartShaping :CardiacShaping)
    EquivalentClasses(:LungShaping ObjectIntersectionOf(:Shaping ObjectSomeValuesFrom(:partOf :LungDevelopment)))
    SubClassOf(:Absurd owl:Nothing)
)";

const TOOLS: &str = "@prefix : <http://example.org/shop#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    :Saw rdfs:subClassOf :Tool . :Plane rdfs:subClassOf :Tool . :PowerSaw rdfs:subClassOf :Saw .
    :s1 a :PowerSaw ; :has :m1 . :s2 a :PowerSaw ; :has :m2 . :s3 a :Saw, :Old . :s4 a :Saw .
    :p1 a :Plane ; :has :m3 . :p2 a :Plane, :Old . :m1 a :Motor . :m2 a :Motor . :m3 a :Motor .";

fn with(name: &str, ontology: &str, lists: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, ontology);
    for (name, list) in lists {
        sandbox.write(name, list);
    }
    sandbox
}

fn fitted(sandbox: &Sandbox, flags: &[&str]) -> Json {
    sandbox.querent(&[&["fit", ".", "--json"], flags].concat()).json(0)
}

fn rivals(result: &Json) -> Vec<&str> {
    result["rivals"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["manchester"].as_str().unwrap())
        .collect()
}

#[test]
fn listed_classes_are_examples_in_every_language() {
    let lists = [("pos.txt", "ValveShaping\nHeartGrowth"), ("neg.txt", "LungShaping\nGrowth")];
    let sandbox = with("kb.ofn", PROCESSES, &lists);
    for flags in [&[][..], &["--among", "classes", "--language", "ALCQI"]] {
        let result = fitted(&sandbox, flags);
        assert_eq!(result["concept"]["manchester"], "partOf some HeartDevelopment");
        assert_eq!([&result["among"], &result["status"]], ["Classes", "fits"]);
        assert_eq!(result["rivals"][0]["covers"], 4);
    }
    sandbox.querent(&["fit", ".", "--among", "individuals"]).fails(2, &["unknown individual"]);
    sandbox.write("neg.txt", "Absurd");
    sandbox.querent(&["fit", "."]).fails(2, &["#Absurd> can have no members"]);
}

#[test]
fn a_class_is_defined_by_a_genus_and_a_differentia_as_its_neighbours_are() {
    let sandbox = with("kb.ofn", PROCESSES, &[]);
    let result = fitted(&sandbox, &["--class", "HeartShaping"]);
    assert_eq!([&result["status"], &result["class"]], ["fits", "HeartShaping"]);
    let rivals = rivals(&result);
    assert_eq!(rivals[0], "Shaping and (partOf some HeartDevelopment)");
    assert!(rivals.contains(&"OrganShaping and (partOf some HeartDevelopment)"), "{rivals:?}");
    for circular in ["HeartShaping", "CardiacShaping", "ValveShaping"] {
        assert!(!rivals.iter().join(" ").contains(circular), "{rivals:?}");
    }

    let primitive = fitted(&sandbox, &["--class", "HeartDevelopment"]);
    assert_eq!([&primitive["status"], &primitive["concept"]["dl"]], ["none_fits", "Development"]);

    sandbox.querent(&["fit", ".", "--class", "Shapng"]).fails(2, &["did you mean `Shaping`"]);
    sandbox.querent(&["fit", ".", "--class", "Absurd"]).fails(2, &["can have no members"]);
    sandbox.querent(&["fit", ".", "--class", "Growth", "--positive", "p"]).fails(2, &["not both"]);
}

#[test]
fn a_class_with_individuals_is_defined_from_those() {
    let result = fitted(&with("kb.ttl", TOOLS, &[]), &["--class", "PowerSaw"]);
    assert_eq!(result["concept"]["manchester"], "Saw and (has some Motor)");
    assert_eq!([&result["among"], &result["status"]], ["Individuals", "fits"]);
}

#[test]
fn positive_examples_alone_are_described_and_no_other_is_an_error() {
    let sandbox = with("kb.ttl", TOOLS, &[("pos.txt", "s1\ns3\ns4")]);
    for flags in [["--language", "EL"], ["--language", "ALCQI"], ["--method", "product"]] {
        let result = fitted(&sandbox, &flags);
        assert!(result["concept"]["dl"].as_str().unwrap().starts_with("Saw"), "{result}");
        assert_eq!(result["others"], json!({"total": 6, "covered": ["s2"]}));
        assert_eq!(result["misclassified"], json!([]));
        assert_eq!(result["confusion"]["true_negatives"], 0);
    }
    let text = sandbox.querent(&["fit", "."]).out;
    assert!(
        text.contains("1 of the 6 other individuals: s2") && !text.contains("Accuracy"),
        "{text}"
    );
}

#[test]
fn rivals_differ_on_a_thing_that_is_named() {
    let sandbox = with("kb.ttl", TOOLS, &[("pos.txt", "s1\ns2"), ("neg.txt", "p2\nm1")]);
    let result = fitted(&sandbox, &[]);
    let members =
        |concept: &str| sandbox.querent(&["instances", "kb.ttl", "--concept", concept]).out;
    let all = rivals(&result).into_iter().map(members).collect_vec();
    assert!(all.len() > 2 && all.iter().all_unique(), "{result}");
    for (rival, own) in result["rivals"].as_array().unwrap().iter().zip(&all).skip(1) {
        assert_eq!(rival["covers"], own.lines().count());
        let difference = &rival["differs_on"][0];
        let is_in = |members: &str| members.lines().any(|name| difference["name"] == name);
        assert_eq!(difference["covered"], is_in(own));
        assert_ne!(is_in(own), is_in(&all[0]));
    }
}
