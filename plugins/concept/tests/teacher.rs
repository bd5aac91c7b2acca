//! The simulated teacher, as a host starts and asks it.

use std::sync::atomic::Ordering;

use querent_oracle::Limits;
use querent_plugin::host::{Launch, Module, Subject};
use querent_plugin::{Answer, Grounds, Halt, Instance, Oracle, Question};

const ZOO: &str = "Prefix(:=<urn:zoo#>) Ontology(
    SubClassOf(:Trout :Fish) SubClassOf(:Shark ObjectSomeValuesFrom(:eats :Trout))
    ClassAssertion(:Shark :bruce) ClassAssertion(:Trout :tina))";

fn start(options: &str, limits: &Limits) -> Result<impl Oracle + use<>, String> {
    let ontology = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&ontology, ZOO).unwrap();
    let launch = Launch {
        name: "concept",
        subject: Subject { vocabulary: &Default::default(), ontology: &[ontology.path().into()] },
        options,
        folder: ".".as_ref(),
        seed: 1,
        limits,
    };
    let started = Module::oracle::<querent_concept::Teacher>().start_oracle(launch);
    started.map_err(|error| format!("{error:?}"))
}

/// A root with one class.
fn a(class: &str) -> Instance {
    let classes = vec![[format!("urn:zoo#{class}"), "x".into()]];
    Instance { root: "x".into(), classes, roles: Vec::new() }
}

#[test]
fn it_answers_by_what_is_entailed_however_the_target_is_written() {
    for target in ["eats some Fish", "?- eats(x, y), Fish(y)"] {
        let mut teacher = start(&format!("(target: {target:?})"), &Limits::default()).unwrap();
        assert_eq!(teacher.ask(&Question::Instance(a("Shark"))), Ok(Answer::Yes), "{target}");
        assert_eq!(teacher.ask(&Question::Instance(a("Trout"))), Ok(Answer::No), "{target}");
    }
}

#[test]
fn a_counterexample_of_each_style_is_positive_and_missed() {
    for style in ["Minimal", "Padded", "Data"] {
        let options = format!(r#"(target: "Fish", counterexamples: {style})"#);
        let mut teacher = start(&options, &Limits::default()).unwrap();
        assert_eq!(teacher.ask(&Question::Equivalence(a("Fish"))), Ok(Answer::Yes));

        let mut too_specific = a("Fish");
        too_specific.classes.extend(a("Shark").classes);
        assert_eq!(teacher.ask(&Question::Equivalence(too_specific)), Ok(Answer::No));
        let Some(Grounds::Counterexample(instance)) = teacher.grounds() else { panic!("{style}") };
        assert!(!instance.classes.contains(&a("Shark").classes[0]), "{style}");
        assert_eq!(teacher.ask(&Question::Instance(instance)), Ok(Answer::Yes), "{style}");
    }
}

#[test]
fn a_target_that_is_no_query_is_refused() {
    for (target, cause) in [
        ("Fish or Shark", "can only use `and`"),
        ("?- Fish(y)", "has to be connected"),
        ("?- Fish(x), eats(x, y, z)", "expected an atom"),
        ("?- Fsh(x)", "did you mean `Fish`"),
    ] {
        let error = start(&format!("(target: {target:?})"), &Limits::default()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_stop_while_it_loads_is_no_mistake_in_its_options() {
    let limits = Limits::default();
    limits.interrupted.store(true, Ordering::Relaxed);
    let mut teacher = start(r#"(target: "Fish")"#, &limits).unwrap();
    assert!(matches!(teacher.ask(&Question::Instance(a("Fish"))), Err(Halt::Stopped(_))));
}
