//! `fit` beyond EL, and `instances`, against a naive evaluator.

use itertools::Itertools;
use querent_ontology::{IndividualId, KnowledgeBase, ShortNames};
use querent_solver::Random;
use querent_test_support::closed::{PREFIXES, holds};
use rand::{RngExt, SeedableRng};
use serde_json::Value as Json;

use crate::support::Sandbox;

const PATIENTS: usize = 300;

/// The positive ones are old smokers, and every twelfth label is wrong.
fn patients() -> Sandbox {
    let mut random = Random::seed_from_u64(1);
    let mut facts = PREFIXES.to_owned();
    let mut positives = String::new();
    let mut negatives = String::new();
    for at in 0..PATIENTS {
        let age = random.random_range(20..80);
        let smokes = random.random_bool(0.6);
        let ward = random.random_range(0..4);
        let weight = random.random_range(50..99);
        facts += &format!(
            ":p{at} :age {age} ; :smokes {smokes} ; :ward \"w{ward}\" ; :weight {weight}.5 ; \
             :name \"n{at}\" .\n"
        );
        let is_positive = (age >= 50 && smokes) != (at % 12 == 0);
        let list = if is_positive { &mut positives } else { &mut negatives };
        list.push_str(&format!("p{at}\n"));
    }

    let sandbox = Sandbox::new();
    sandbox.write("kb.ttl", facts);
    sandbox.write("pos.txt", positives);
    sandbox.write("neg.txt", negatives);
    sandbox
}

fn fitted(sandbox: &Sandbox, flags: &[&str]) -> Json {
    let finished = sandbox.querent(&[&["fit", ".", "--json", "--language"], flags].concat());
    serde_json::from_str(&finished.out).unwrap_or_else(|_| panic!("{finished:?}"))
}

#[test]
fn on_noisy_examples_the_default_finds_the_rule_and_each_reported_score_is_right() {
    let sandbox = patients();
    let by_default = fitted(&sandbox, &["ELU"]);
    assert_eq!(by_default["concept"]["dl"], "∃age.[>= 50] ⊓ ∃smokes.{true}");
    assert_eq!(by_default["closed_world"], false);

    let flags = ["ALC", "--select", "accuracy", "--goal", "f1", "--max-size", "9"];
    let greedy = fitted(&sandbox, &flags);
    assert!(greedy["f1"].as_f64() > by_default["f1"].as_f64());
    assert!(greedy["symbols"].as_u64() <= Some(9));
    assert_eq!(greedy["closed_world"], true);

    let read = |name| std::fs::read_to_string(sandbox.path(name)).unwrap();
    let facts = KnowledgeBase::parse(&read("kb.ttl")).unwrap();
    let positives = read("pos.txt");
    let short = ShortNames::new(&facts.names);
    for contender in greedy["by_size"].as_array().unwrap() {
        let text = contender["manchester"].as_str().unwrap();
        let concept = facts.names.parse(text).unwrap();
        let is_inside = |at: &IndividualId| holds(&facts, *at, &concept);
        let is_positive = |at: &IndividualId| positives.lines().contains(&&*short.of(*at));

        let right = facts.names.all().filter(|at| is_inside(at) == is_positive(at)).count();
        assert_eq!(contender["accuracy"], right as f64 / PATIENTS as f64);

        let lines = facts.names.all().filter(is_inside).map(|at| short.of(at) + "\n");
        let listed = sandbox.querent(&["instances", "kb.ttl", "--concept", text]).out;
        assert_eq!(listed, lines.sorted().join(""));
    }

    let without_age = fitted(&sandbox, &["ELU", "--exclude", "age"]);
    assert!(!without_age["concept"]["dl"].as_str().unwrap().contains("age"));
    assert!(sandbox.querent(&["fit", "."]).out.contains("--language ALCQI"));
}

#[test]
fn anonymous_individuals_are_neither_shared_nor_doubled() {
    let facts = "
        :r a owl:ObjectProperty . :legs a owl:DatatypeProperty .
        :A rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :B ] .
        :C rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :legs ; owl:hasValue 4 ] .
        :Loop rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :Loop ] .
        :p a :A . :q a :A , :C . :m a :A ; :r :b . :b a :B , :D . :l a :Loop .
        :Loop rdfs:subClassOf :C .";
    let sandbox = Sandbox::new();
    sandbox.write("kb.ttl", [PREFIXES, facts].concat());

    for (concept, expected) in [
        ("r some (inverse r some C)", "l q"),
        ("r exactly 1 B", "m p q"),
        ("A and r only D", "m"),
        ("r some (r some (r some (inverse r max 1)))", "l"),
        ("legs some positiveInteger[> 3] or {b}", "b l q"),
        ("r some (r Self)", ""),
    ] {
        let found =
            sandbox.querent(&["instances", "kb.ttl", "--concept", concept, "--json"]).json(0);
        let instances = found["instances"].as_array().unwrap();
        let names = instances.iter().map(|instance| instance["name"].as_str().unwrap()).join(" ");
        assert_eq!(names, expected, "{concept}");
    }
    sandbox
        .querent(&["instances", "kb.ttl", "--concept", "A and Lop"])
        .fails(2, &["--concept:1:7", "Loop"]);
}

#[test]
fn odd_values_get_no_false_claim() {
    let infinity = "\"INF\"^^<http://www.w3.org/2001/XMLSchema#double>";
    // As floating-point numbers, these two are the same.
    let [odd, even] = ["9007199254740993", "9007199254740992"];
    for (values, status, symbols) in [
        (["5e0", "6e0", "1e0", infinity], "fits", 3),
        (["1", "2", "\"n/a\"", "\"unknown\""], "fits", 1),
        (["1, 5, 9", "0, 5, 10", "1, 9", "0, 10"], "fits", 1),
        ([odd, odd, even, even], "stopped", 1),
    ] {
        let facts = values.iter().enumerate().map(|(at, value)| format!(":i{at} :v {value} ."));
        let sandbox = Sandbox::new();
        sandbox.write("kb.ttl", format!("{PREFIXES}{}", facts.format("")));
        sandbox.write("pos.txt", "i0\ni1");
        sandbox.write("neg.txt", "i2\ni3");

        let result = fitted(&sandbox, &["ALC"]);
        assert_eq!(result["status"], status, "{values:?}");
        assert_eq!(result["symbols"], symbols, "{values:?}");
        assert_eq!(result["accuracy"] == 1.0, status == "fits", "{values:?}");

        for (concept, cause) in [
            ("v some decimel", "`decimal`"),
            ("v some date[> 3]", "no bound for this datatype"),
            ("v min 2", "data property"),
        ] {
            sandbox.querent(&["instances", "kb.ttl", "--concept", concept]).fails(2, &[cause]);
        }
    }
}
