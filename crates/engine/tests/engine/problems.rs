//! Small problems, and a teacher for them.

use querent_engine::config::{Constraints, Document, DomainSpec, Plugin, Variable};
use querent_engine::{Answer, Config, Experiment, Kind, Options, Phase, Question, Report, Run};

pub fn three_numbers() -> Constraints {
    Constraints {
        language: Some(["a != b", "a < b", "a <= b"].map(String::from).into()),
        ..Constraints::new(vec![Variable::new("x", &[3], DomainSpec::Range(1, 4))])
    }
}

pub fn zoo() -> Vec<Document> {
    let text = "@prefix : <urn:zoo#> . :bruce a :Shark; :eats :nemo . :nemo a :Fish .";
    vec![Document::Text(text.into())]
}

pub fn for_caller() -> Experiment {
    Experiment::of(Config { oracle: Some(Plugin::caller()), ..Config::new(three_numbers()) })
        .unwrap()
}

pub fn partial() -> Options {
    Options { accepts: vec![Kind::Membership, Kind::Partial], ..Options::default() }
}

/// The numbers have to ascend.
pub fn truth(question: &Question) -> Answer {
    let Question::Membership(assignment) = question else { return Answer::Unknown };
    let ascends = assignment.pairs().is_sorted_by(|(_, first), (_, second)| first < second);
    if ascends { Answer::Yes } else { Answer::No }
}

/// Gives up to `count` true answers, and waits for what comes next.
pub fn teach(run: &Run, count: usize) -> Phase {
    for _ in 0..count {
        let Phase::Asking { turn, question } = run.wait().phase else { break };
        run.answer(turn, truth(&question)).unwrap();
    }
    run.wait().phase
}

pub fn json(report: Report) -> serde_json::Value {
    serde_json::json!(report)
}
