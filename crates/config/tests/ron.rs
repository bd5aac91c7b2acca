//! Configs go to RON and come back, and their errors name their fields.

use std::path::Path;

use querent_config::*;
use serde::Serialize;

fn read(text: &str) -> Config {
    Config::read(&Source::new("a.ron", text)).unwrap()
}

#[test]
fn every_bundled_config_is_the_same_after_it_is_written() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
    assert!(paths.len() >= 5);
    for path in paths {
        let config = Config::read(&Source::read(&path).unwrap()).unwrap();
        assert_eq!(read(&config.to_ron().unwrap()), config, "{}", path.display());
    }
}

#[test]
fn inputs_in_memory_are_the_same_after_they_are_written() {
    let awkward = "\"), seed: 2 // \\ \n O'Neil é";
    let ontology = vec![Document::File("a.ttl".into()), Document::Text(awkward.into())];
    let crew = Variable::new("crew", &[], DomainSpec::Labels(vec![awkward.into()]));
    let solutions = vec![
        Solutions::File("past".into()),
        Solutions::of([("crew", awkward)]),
        Solutions::of([("x[0]", -3)]),
        Solutions::Values(Default::default()),
    ];
    let fitting = Fitting {
        ontology: ontology.clone(),
        positive: Some(Examples::Names(vec![awkward.into()])),
        negative: Some(Examples::File("neg.txt".into())),
        select: Some(Select::Training),
        holdout: Some(Share::EPSILON),
        ..Fitting::default()
    };
    for config in [
        Config::new(Constraints { solutions, ..Constraints::new(vec![crew]) }),
        Config::new(Concept { ontology, axioms: Some(Profile::EL), ..Concept::default() }),
        Config::new(fitting),
    ] {
        assert_eq!(read(&config.to_ron().unwrap()), config);
    }
}

#[test]
fn tables_and_columns_are_the_same_after_they_are_written() {
    let config = read(
        r#"(problem: Fitting(
            ontology: (table: "a.csv", id: "Tag", classes: ["Kind"], values: {"Kg": "weight"}),
            positive: (table: "a.csv", column: "Kind", is: "cat")))"#,
    );
    let Problem::Fitting(task) = &config.problem else { panic!("{config:?}") };
    assert!(matches!(&task.ontology[..], [Document::Table(it)] if it.values.0["Kg"] == "weight"));
    assert_eq!(read(&config.to_ron().unwrap()), config);

    let error = Document::from_argument(r#"(table: "a.csv", clases: [])"#.into()).unwrap_err();
    assert!(error.to_string().contains("did you mean `classes`?"), "{error}");
}

#[test]
fn a_struct_becomes_the_options_of_a_plugin() {
    #[derive(Serialize)]
    struct Options {
        port: u16,
    }
    let oracle = Plugin::named("web").with_options(&Options { port: 8080 }).unwrap();
    let config = Config { oracle: Some(oracle), ..Config::new(Concept::default()) };
    let person = Respondent::Person { interface: Interface::Web(8080), accepts: None };
    assert_eq!(read(&config.to_ron().unwrap()).respondent().unwrap(), person);
}

#[test]
fn an_error_names_its_field_and_finds_its_place() {
    let text = r#"(problem: Constraints(variables: []),
        oracle: (plugin: "web", options: (prot: 1)))"#;
    let error = read(text).respondent().unwrap_err();
    assert_eq!(
        error.to_string(),
        "in `oracle.options`: unknown field `prot`; did you mean `port`?"
    );
    let place = error.placed_in(&Source::new("a.ron", text)).place.unwrap();
    assert!(matches!(*place, Place::Line { line: 2, column: 43, .. }), "{place:?}");
}

#[test]
fn fitting_takes_no_oracle_and_no_two_kinds_of_validation() {
    let problem = Fitting { holdout: Some(Share::EPSILON), folds: Some(3), ..Fitting::default() };
    assert_eq!(problem.settings(1, false).unwrap_err().field, "problem.folds");
    let config = Config { oracle: Some(Plugin::caller()), ..Config::new(problem) };
    assert_eq!(config.respondent().unwrap_err().field, "oracle.plugin");
}

#[test]
fn a_person_may_take_fewer_kinds_of_question() {
    let accepts = vec![querent_oracle::Kind::Membership];
    let config =
        Config { oracle: Some(Plugin::person(&accepts)), ..Config::new(Concept::default()) };
    let person = Respondent::Person { interface: Interface::Terminal, accepts: Some(accepts) };
    assert_eq!(config.respondent().unwrap(), person);
}
