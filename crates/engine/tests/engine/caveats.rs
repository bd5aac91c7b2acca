//! What a result does not promise goes wherever the result goes.

use querent_engine::config::{Concept, Document, Examples, Fitting, Language};
use querent_engine::scene::{Card, Ending};
use querent_engine::{Answer, Config, Experiment, Options, Phase, Run};

use crate::problems::{teach, three_numbers};

fn with_an_unused_axiom() -> Vec<Document> {
    let text = "Prefix(:=<urn:z#>) Ontology(SubClassOf(:A ObjectUnionOf(:B :C))
        ClassAssertion(:A :p) ObjectPropertyAssertion(:r :n :p) ClassAssertion(:A :n))";
    vec![Document::Text(text.into())]
}

fn start(config: Config) -> Run {
    Experiment::of(config).unwrap().start(Options::default())
}

fn always(run: &Run, answer: Answer) -> Phase {
    loop {
        match run.wait().phase {
            Phase::Asking { turn, .. } => run.answer(turn, answer).unwrap(),
            other => return other,
        }
    }
}

#[test]
fn an_export_of_a_fit_tells_of_the_closed_world_and_of_unused_axioms() {
    let named = |name: &str| Some(Examples::Names(vec![name.into()]));
    let problem = Fitting {
        ontology: with_an_unused_axiom(),
        positive: named("p"),
        negative: named("n"),
        language: Language::ALC,
        ..Fitting::default()
    };
    let export = start(Config::new(problem)).finish().unwrap().export("owl", "urn:C").unwrap();
    assert!(export.contains("closed world") && export.contains("not fully used"), "{export}");
}

#[test]
fn the_last_scene_and_the_export_of_a_concept_tell_of_unused_axioms() {
    let run =
        start(Config::new(Concept { ontology: with_an_unused_axiom(), ..Concept::default() }));
    assert!(matches!(always(&run, Answer::Yes), Phase::Reviewing { .. }));
    let caveats = run.state().scene.unwrap().caveats.join(" ");
    assert!(caveats.contains("not fully used"), "{caveats}");
    assert!(run.finish().unwrap().export("sparql", "").unwrap().contains(&caveats));
}

#[test]
fn the_last_scene_and_the_export_of_a_model_tell_of_its_risk() {
    let run = start(Config::new(three_numbers()));
    teach(&run, usize::MAX);
    let caveats = run.state().scene.unwrap().caveats;
    assert!(caveats.iter().any(|it| it.contains("wrong answers")), "{caveats:?}");
    assert!(run.finish().unwrap().export("minizinc", "").unwrap().contains(&caveats.join(" ")));
}

#[test]
fn a_person_sees_why_the_learner_is_stuck_and_can_change_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::new(Concept { ontology: with_an_unused_axiom(), ..Concept::default() });
    let options = Options { journal: Some(folder.path().join("j")), ..Options::default() };
    let experiment = Experiment::of(config).unwrap();
    always(&experiment.start(options.clone()), Answer::Unknown);

    let run = experiment.start(options);
    let state = run.wait();
    let Phase::Reviewing { ending: Ending::Stuck(reason), .. } = state.phase else {
        panic!("{state:?}")
    };
    let scene = state.scene.unwrap();
    assert!(matches!(scene.card, Card::End { prompt } if prompt.contains(&reason)));

    run.change(scene.history.last().unwrap().number, None).unwrap();
    let state = run.wait();
    assert!(matches!(state.phase, Phase::Asking { .. }), "{state:?}");
    assert!(state.scene.unwrap().notice.unwrap().starts_with("Took back \"don't know\": "));
}
