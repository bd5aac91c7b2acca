//! A person who has a class in mind, and answers about invented instances.

use querent_dl_learning::{Background, Language};
use querent_engine::scene::{Card, Picture};
use querent_engine::{Answer, Experiment, Options, Phase, Question, Run, Source};
use querent_ontology::{Document, Graph, KnowledgeBase, MissingImports, Signature, never_stop};
use serde_json::{Value, json};

use super::Sandbox;

pub const PREFIXES: &str = "@prefix : <http://example.org/> . \
    @prefix owl: <http://www.w3.org/2002/07/owl#> . \
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .";
pub const PERSON: &str = r#"oracle: (plugin: "terminal", options: (accepts: [Membership]))"#;

/// What the person saw.
pub struct Lesson {
    pub pictures: Vec<Picture>,
    /// That of the last screen.
    pub model: Vec<String>,
    pub result: Value,
}

/// Starts `config.ron`.
pub fn start(sandbox: &Sandbox) -> Run {
    let source = Source::read(&sandbox.path("config.ron")).unwrap();
    Experiment::new(source).unwrap().start(Options::default())
}

impl Lesson {
    /// About the sandbox's `ontology`, with more `fields` of the problem. It resumes any journal.
    pub fn new(sandbox: &Sandbox, ontology: &str, fields: &str, target: &str) -> Self {
        Self::with_slip(sandbox, ontology, fields, target, None)
    }

    /// The question at the position `slip` gets the wrong answer.
    pub fn with_slip(
        sandbox: &Sandbox,
        ontology: &str,
        fields: &str,
        target: &str,
        slip: Option<usize>,
    ) -> Self {
        let problem = format!("Concept(ontology: {ontology:?}, {fields})");
        sandbox.write("config.ron", format!("(problem: {problem}, {PERSON})"));

        let stop = never_stop();
        let documents = [Document::File(sandbox.path(ontology))];
        let knowledge = KnowledgeBase::read(&documents, MissingImports::Skip, &stop).unwrap();
        let signature = Signature::of(&knowledge.names);
        let background = Background::new(&knowledge, Language::EL, signature, None, &stop).unwrap();
        let target = Graph::of(&knowledge.names.parse(target).unwrap()).unwrap();

        let run = start(sandbox);
        let mut pictures = Vec::new();
        loop {
            let state = run.wait();
            let scene = state.scene.unwrap();
            let (Phase::Asking { turn, question }, Card::Instance { picture, .. }) =
                (state.phase, scene.card)
            else {
                return Self { pictures, model: scene.model, result: json!(run.finish().unwrap()) };
            };
            let Question::Instance(instance) = &*question else { panic!("{question:?}") };
            let is_one = background.entails(&background.names.graph(instance).unwrap(), &target);
            let says_yes = is_one != (slip == Some(pictures.len()));
            pictures.push(picture);
            run.reply(turn, if says_yes { Answer::Yes } else { Answer::No }.into()).unwrap();
        }
    }
}
