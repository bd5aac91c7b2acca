//! Errors that a program can match on.

use querent_engine::config::{
    Concept, Constraints, Document, Examples, Fitting, Plugin, Solutions,
};
use querent_engine::*;

use crate::problems::{three_numbers, zoo};

fn error(config: Config) -> Error {
    Experiment::of(config).and_then(|it| it.start(Options::default()).finish()).unwrap_err()
}

fn names(all: &[&str]) -> Option<Examples> {
    Some(Examples::Names(all.iter().map(|name| name.to_string()).collect()))
}

#[test]
fn a_wrong_value_names_its_field() {
    let known = vec!["x[0] < 3".into(), "x[7] < 3".into()];
    let solutions = vec![Solutions::of([("x[0]", 1)]), Solutions::of([("x[0]", 9)])];
    let fitting = |positive, negative| {
        Config::new(Fitting { ontology: zoo(), positive, negative, ..Fitting::default() })
    };
    let example = Some("bruse".into());
    for (config, field, cause) in [
        (Config::new(Constraints { known, ..three_numbers() }), "problem.known[1]", "index 7"),
        (
            Config::new(Constraints { solutions, ..three_numbers() }),
            "problem.solutions[1]",
            "domain",
        ),
        (
            Config { learner: Some("qaucq".into()), ..Config::new(three_numbers()) },
            "learner",
            "quacq",
        ),
        (
            Config { oracle: Some(Plugin::named("max")), ..Config::new(three_numbers()) },
            "oracle.plugin",
            "is a generator",
        ),
        (
            Config::new(Concept { ontology: zoo(), example, ..Concept::default() }),
            "problem.example",
            "bruce",
        ),
        (fitting(names(&["bruce"]), names(&["nemo", "bruce"])), "problem.negative[1]", "also in"),
        (fitting(names(&[]), names(&["nemo"])), "problem.positive", "no examples"),
    ] {
        let Error::Config(error) = error(config) else { panic!("{field}") };
        assert_eq!((&*error.field, &error.place), (field, &None));
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn an_ontology_is_unreadable_malformed_or_inconsistent() {
    let of = |document| {
        let example = Some("x".into());
        error(Config::new(Concept { ontology: vec![document], example, ..Concept::default() }))
    };
    let text = |text: &str| Document::Text(format!("Prefix(:=<urn:z#>)\nOntology({text})"));
    assert!(matches!(
        of(Document::File("absent.ttl".into())),
        Error::Ontology(ReadError::Unreadable { .. })
    ));
    assert!(matches!(
        of(text("SubClassOf(:A)")),
        Error::Ontology(ReadError::Mistake { line: 2, .. })
    ));
    let clash = "DisjointClasses(:A :B) ClassAssertion(:A :x) ClassAssertion(:B :x)";
    assert!(matches!(of(text(clash)), Error::Inconsistent { .. }));
}
