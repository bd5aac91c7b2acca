//! A draft's text is its config, with each note at its field.

use querent_config::{Config, DomainSpec, FileError, Problem, Profile, Solutions, Source};
use querent_draft::{Draft, DraftError, Request};

fn drafted(name: &str, content: &str) -> Result<Draft, DraftError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    let config = Some(folder.path().join("new.ron"));
    let draft = Draft::new(&Request { files: vec![path], config, ..Request::default() })?;
    assert_eq!(Config::read(&Source::new("new.ron", draft.text()?))?, draft.config);
    Ok(draft)
}

#[test]
fn names_that_look_like_ron_stay_names() {
    let draft = drafted("w.csv", "Slot,Mon,Tue\nearly,a\\b,// c\nlate,// c,])\n").unwrap();
    let Problem::Constraints(problem) = &draft.config.problem else { panic!("{draft:?}") };
    let labels = ["// c", "])", "a\\b"].map(String::from).into();
    assert_eq!(problem.variables[0].domain, DomainSpec::Labels(labels));
    assert_eq!(problem.solutions, [Solutions::File("w.csv".into())]);
    assert!(draft.text().unwrap().contains("// 1 in all\n        solutions: ["));
}

#[test]
fn an_ontology_without_individuals_keeps_to_the_axioms_that_yes_and_no_can_use() {
    let ontology = "Prefix(:=<urn:z#>) Ontology(SubClassOf(ObjectSomeValuesFrom(:r :A) :B))";
    let draft = drafted("o.ofn", ontology).unwrap();
    let Problem::Concept(problem) = &draft.config.problem else { panic!("{draft:?}") };
    assert_eq!(problem.axioms, Some(Profile::DLLite));
    assert!(draft.text().unwrap().ends_with("        // example: \"\",\n    ),\n)\n"));
}

#[test]
fn a_damaged_workbook_is_refused() {
    let error = drafted("w.XLSX", "").unwrap_err();
    assert!(matches!(error, DraftError::File(FileError::Unsuited { .. })), "{error}");
}
