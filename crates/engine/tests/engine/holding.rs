//! Answering, changing an answer and cancelling, in each phase of a run.

use std::time::Duration;

use querent_engine::config::{Constraints, DomainSpec, Limits, Plugin, PluginOptions, Variable};
use querent_engine::scene::{Card, Reply};
use querent_engine::*;

use crate::problems::{for_caller, json, partial, teach, three_numbers, truth};

fn ascending() -> serde_json::Value {
    let run = for_caller().start(partial());
    teach(&run, usize::MAX);
    let result = json(run.finish().unwrap());
    assert_eq!(result["status"], "converged");
    result["model"].clone()
}

#[test]
fn a_turn_is_answered_once() {
    let run = for_caller().start(partial());
    let Phase::Asking { turn, question } = run.wait().phase else { panic!() };
    assert_eq!(run.reply(turn, Answer::Yes.into()), Err(Refusal::NoPerson));
    run.answer(turn, truth(&question)).unwrap();
    run.wait();
    assert_eq!(run.answer(turn, Answer::Unknown), Err(Refusal::Stale));
    assert_eq!(run.history().len(), 1);
}

#[test]
fn a_slip_is_changed_and_the_later_answers_stay() {
    let run = for_caller().start(partial());
    let Phase::Asking { turn, question } = run.wait().phase else { panic!() };
    run.answer(turn, Answer::Unknown).unwrap();
    let Phase::Asking { turn, .. } = teach(&run, 1) else { panic!() };
    let second = run.history().remove(1);

    assert_eq!(run.change(9, None), Err(Refusal::NoSuchAnswer(9)));
    run.change(1, Some(truth(&question))).unwrap();
    assert_eq!(run.answer(turn, Answer::Yes), Err(Refusal::Stale));
    assert_eq!(teach(&run, usize::MAX), Phase::Ended);
    assert_eq!(run.history()[1], second);
    assert_eq!(run.change(second.number, None), Err(Refusal::Closed));
    assert_eq!(json(run.finish().unwrap())["model"], ascending());
}

#[test]
fn a_cancelled_run_keeps_its_last_answer_and_goes_on_from_it() {
    let run = for_caller().start(partial());
    let Phase::Asking { turn, question } = teach(&run, 1) else { panic!() };
    run.answer(turn, truth(&question)).unwrap();
    run.cancel();
    assert_eq!(run.wait().phase, Phase::Ended);
    let answers: Vec<_> = run.history().into_iter().map(|entry| entry.exchange).collect();
    assert_eq!(answers.len(), 2);
    let result = json(run.finish().unwrap());
    assert_eq!([&result["status"], &result["reason"]], ["stopped", "interrupted"]);

    let run = for_caller().start(Options { answers: answers.clone(), ..partial() });
    let Phase::Asking { question, .. } = run.wait().phase else { panic!() };
    assert!(answers.iter().all(|earlier| earlier.question != *question));
}

#[test]
fn a_run_that_is_busy_takes_a_change_and_a_cancel() {
    let first = for_caller().start(partial());
    teach(&first, 1);
    let answers = vec![first.history().remove(0).exchange];

    let silent = r#"(run: ["sh", "-c", "cat >/dev/null"], accepts: [Membership, Partial])"#;
    let oracle =
        Plugin { options: PluginOptions::from_ron(silent).ok(), ..Plugin::named("command") };
    let config = Config { oracle: Some(oracle), ..Config::new(three_numbers()) };
    let run = Experiment::of(config).unwrap().start(Options { answers, ..Options::default() });
    while run.wait_at_most(Duration::from_millis(1)).phase == Phase::Loading {}

    run.change(1, Some(Answer::Unknown)).unwrap();
    assert_eq!(run.history()[0].exchange.answer, Answer::Unknown);
    run.cancel();
    assert_eq!(json(run.finish().unwrap())["reason"], "interrupted");
}

#[test]
fn cancelling_ends_loading() {
    let problem = Constraints {
        language: Some(vec!["a + b < c + d".into()]),
        ..Constraints::new(vec![Variable::new("x", &[40], DomainSpec::Range(1, 60))])
    };
    let run = Experiment::of(Config::new(problem)).unwrap().start(Options::default());
    run.cancel();
    assert_eq!(run.finish().unwrap_err(), Error::Stopped("interrupted while loading".into()));
}

#[test]
fn the_time_limit_holds_while_the_holder_is_waited_for() {
    let limits = Limits { seconds: Some(0.05), ..Limits::default() };
    let config = Config { limits, ..Config::new(three_numbers()) };
    let run = Experiment::of(config).unwrap().start(Options::default());
    while run.phase() != Phase::Ended {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(json(run.finish().unwrap())["reason"], "reached the time limit of 0.05 s");
}

#[test]
fn dropping_a_run_lets_go_of_its_journal() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || for_caller().start(Options { journal: Some(folder.path().join("j")), ..partial() });
    let first = start();
    let open = teach(&first, 2);
    assert!(matches!(start().finish(), Err(Error::Journal(JournalError::InUse { .. }))));
    drop(first);

    let question = |phase| match phase {
        Phase::Asking { question, .. } => question,
        other => panic!("{other:?}"),
    };
    assert_eq!(question(start().wait().phase), question(open));
}

#[test]
fn a_person_reviews_the_result_and_can_still_undo() {
    let run = Experiment::of(Config::new(three_numbers())).unwrap().start(Options::default());
    assert!(matches!(teach(&run, usize::MAX), Phase::Reviewing { .. }));
    let scene = run.state().scene.unwrap();
    assert!(matches!(scene.card, Card::End { .. }) && !scene.model.is_empty(), "{scene:?}");

    run.change(scene.history.last().unwrap().number, None).unwrap();
    let Phase::Asking { turn, .. } = run.wait().phase else { panic!() };
    let limits = Reply::Limits { common: Interval::default(), apart: Vec::new() };
    assert!(matches!(run.reply(turn, limits), Err(Refusal::Objection(_))));

    assert!(matches!(teach(&run, 1), Phase::Reviewing { .. }));
    assert_eq!(json(run.finish().unwrap())["status"], "probable");
}

#[test]
fn a_callers_oracle_is_asked_and_its_failure_is_the_reports() {
    struct Tiring(usize);

    impl Oracle for Tiring {
        fn accepts(&self) -> Vec<Kind> {
            partial().accepts
        }

        fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
            self.0 = self.0.checked_sub(1).ok_or(Halt::Failed("tired".into()))?;
            Ok(truth(question))
        }
    }

    let plugins = Plugins::bundled();
    let result = |patience| {
        let oracle = Some(&mut Tiring(patience) as &mut dyn Oracle);
        json(for_caller().run_with(Conditions { oracle, ..Conditions::new(&plugins) }).unwrap())
    };
    assert_eq!(result(100)["model"], ascending());
    assert_eq!(result(2)["error"], "tired");
    assert_eq!(result(2)["questions"]["total"], 2);
}

#[test]
fn a_failure_in_the_review_is_reported() {
    let run = Experiment::of(Config::new(three_numbers())).unwrap().start(Options::default());
    teach(&run, usize::MAX);
    run.stop(Halt::Failed("the disk is full".into()));
    let report = run.finish().unwrap();
    assert_eq!((report.error(), report.exit_code()), (Some("the disk is full"), 1));
}

#[test]
fn leaving_just_after_an_undo_reports_what_the_other_answers_gave() {
    let report = |waits| {
        let run = Experiment::of(Config::new(three_numbers())).unwrap().start(Options::default());
        teach(&run, usize::MAX);
        run.change(run.history().last().unwrap().number, None).unwrap();
        if waits {
            run.wait();
        }
        run.leave();
        json(run.finish().unwrap())["model"].clone()
    };
    assert_ne!(report(true), serde_json::json!([]));
    assert_eq!(report(false), report(true));
}

#[test]
fn only_answered_questions_count_towards_the_limit_and_strange_culprits_are_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let journal = Some(folder.path().join("j"));
    let run = for_caller().start(Options { questions: Some(2), journal, ..partial() });
    let turn = run.wait().phase.turn().unwrap();
    let grounds = Some(Grounds::Culprits(vec![VarId(99)]));
    run.answer(turn, Response { answer: Answer::No, grounds }).unwrap();
    run.wait();
    assert_eq!(run.history()[0].exchange.grounds, None);

    for _ in 0..3 {
        run.change(run.history()[0].number, Some(Answer::Yes)).unwrap();
        assert!(matches!(run.wait().phase, Phase::Asking { .. }));
    }
}
