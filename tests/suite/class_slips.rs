//! A class of the zoo, taught through invented instances by a person who slips or does not know.

use itertools::Itertools;
use querent_dl_learning::{Background, Language};
use querent_engine::{Answer, Experiment, Options, Phase, Question, Source};
use querent_ontology::{Document, Graph, KnowledgeBase, MissingImports, Signature, never_stop};
use serde_json::{Value, json};

use crate::support::{Sandbox, root};

const TARGET: &str = "(eats some Fish) and (livesIn some Pool)";
/// What it takes, if every answer is true.
const QUESTIONS: usize = 18;
/// A slip, and the three answers that outvote it.
const MOST_REPEATS: usize = 4;

struct Keeper {
    background: Background,
    target: Graph,
    sandbox: Sandbox,
}

struct Lesson {
    asked: Vec<Question>,
    result: Value,
}

impl Keeper {
    fn new() -> Self {
        let zoo = root().join("configs/zoo/zoo.ttl");
        let sandbox = Sandbox::new();
        let problem = format!(r#"Concept(ontology: {zoo:?}, example: "ottoline", epsilon: 0.1)"#);
        sandbox.write("fishers.ron", format!("(problem: {problem})"));

        let stop = never_stop();
        let knowledge =
            KnowledgeBase::read(&[Document::File(zoo)], MissingImports::Skip, &stop).unwrap();
        let signature = Signature::of(&knowledge.names);
        let background = Background::new(&knowledge, Language::EL, signature, None, &stop).unwrap();
        let target = Graph::of(&knowledge.names.parse(TARGET).unwrap()).unwrap();
        Self { background, target, sandbox }
    }

    fn truth(&self, question: &Question) -> Answer {
        let Question::Instance(instance) = question else { panic!("{question:?}") };
        let instance = self.background.names.graph(instance).unwrap();
        if self.background.entails(&instance, &self.target) { Answer::Yes } else { Answer::No }
    }

    /// From the start. `answer` gets the questions so far, and the true answer to the last.
    fn teach(&self, answer: impl Fn(&[Question], Answer) -> Answer) -> Lesson {
        std::fs::remove_file(self.sandbox.path("fishers.journal")).unwrap_or_default();
        let source = Source::read(&self.sandbox.path("fishers.ron")).unwrap();
        let run = Experiment::new(source).unwrap().start(Options::default());
        let mut asked = Vec::new();
        loop {
            match run.wait().phase {
                Phase::Asking { turn, question } => {
                    asked.push(Question::clone(&question));
                    run.reply(turn, answer(&asked, self.truth(&question)).into()).unwrap();
                }
                Phase::Ended => return Lesson { asked, result: json!(run.finish().unwrap()) },
                _ => run.leave(),
            }
        }
    }

    /// The journal has to give the class too.
    #[track_caller]
    fn assert_right(&self, lesson: &Lesson, extra_questions: usize, position: usize) {
        let Lesson { asked, result } = lesson;
        assert_eq!(result["status"], "probable", "at {position}: {result}");
        assert_eq!(result["concept"]["manchester"], TARGET, "at {position}");
        assert!(asked.len() <= QUESTIONS + extra_questions, "at {position}: {}", asked.len());
        let repeats = asked.iter().counts().into_values().max().unwrap();
        assert!(repeats <= MOST_REPEATS, "at {position}: {repeats}");
        self.assert_exported();
    }

    #[track_caller]
    fn assert_exported(&self) {
        let export = self.sandbox.querent(&["export", "fishers.ron", "--to", "sparql"]);
        assert!(export.code == 0 && export.out.contains("Fish"), "{export:?}");
        assert!(export.out.contains("Pool") && !export.out.contains("partOf"), "{export:?}");
    }
}

#[test]
fn true_answers_confirm_each_other_so_none_is_asked_again() {
    let keeper = Keeper::new();
    let lesson = keeper.teach(|_, truth| truth);
    keeper.assert_right(&lesson, 0, 0);
    assert!(lesson.asked.iter().all_unique());
}

#[test]
fn a_slip_at_any_question_is_taken_back() {
    let keeper = Keeper::new();
    for position in 1..=QUESTIONS {
        let lesson = keeper.teach(|asked, truth| match truth {
            _ if asked.len() != position => truth,
            Answer::Yes => Answer::No,
            _ => Answer::Yes,
        });
        keeper.assert_right(&lesson, 12, position);
    }
}

#[test]
fn a_doubt_at_any_question_is_got_round() {
    let keeper = Keeper::new();
    for position in 1..=QUESTIONS {
        let lesson = keeper
            .teach(|asked, truth| if asked.len() == position { Answer::Unknown } else { truth });
        keeper.assert_right(&lesson, 4, position);
    }
}

#[test]
fn so_is_a_question_that_never_gets_an_answer() {
    let keeper = Keeper::new();
    for position in 1..=QUESTIONS {
        let lesson = keeper.teach(|asked, truth| {
            if asked.get(position - 1) == asked.last() { Answer::Unknown } else { truth }
        });
        keeper.assert_right(&lesson, 4, position);
    }
}

#[test]
fn a_finished_journal_of_format_one_still_gives_its_class() {
    let keeper = Keeper::new();
    let zoo = root().join("configs/zoo/zoo.ttl");
    let init = ["init", zoo.to_str().unwrap(), "--example", "ottoline", "-o", "anew.ron"];
    assert_eq!(keeper.sandbox.querent(&init).code, 0);

    // A config that is drafted today would ask for labels, but for its journal.
    for name in ["fishers", "anew"] {
        keeper.sandbox.write(&format!("{name}.journal"), include_str!("../formats/class.journal"));
        let export = keeper.sandbox.querent(&["export", &format!("{name}.ron"), "--to", "sparql"]);
        assert!(export.code == 0 && export.out.contains("Otter"), "{export:?}");
    }
}
