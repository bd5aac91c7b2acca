//! What a journal keeps, replays and refuses.

use std::path::{Path, PathBuf};

use querent_journal::{Journal, JournalError, Pass, Recall, Subject, format_of};
use querent_oracle::{Answer, Exchange, Grounds, Instance, Question, Rule, Stated};
use querent_vocabulary::{Declaration, DomainSpec, VarId, Vocabulary};
use tempfile::TempDir;

fn subject(name: &str) -> Subject {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new(name, &[2], DomainSpec::Range(1, 9))).unwrap();
    Subject { vocabulary: vocabulary.into(), ..Subject::default() }
}

fn about(value: i64) -> Question {
    Question::Membership([(VarId(0), value), (VarId(1), 1)].into_iter().collect())
}

fn yes(question: Question) -> Exchange {
    Exchange { question, answer: Answer::Yes, grounds: None }
}

fn stored(subject: Subject, exchanges: &[Exchange]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.journal");
    let mut journal = Journal::open(&path, subject).unwrap();
    for exchange in exchanges {
        journal.record(exchange.clone()).unwrap();
    }
    (folder, path)
}

fn exchanges(path: &Path, subject: &Subject) -> Vec<Exchange> {
    let journal = Journal::read(path, subject).unwrap();
    journal.entries().iter().map(|entry| entry.exchange.clone()).collect()
}

#[test]
fn questions_and_grounds_come_back_as_they_were() {
    let scope = [VarId(1), VarId(0)].into_iter().collect();
    let constraints = vec![Stated { relation: "a < b".into(), scope }];
    let culprits = Some(Grounds::Culprits(vec![VarId(1)]));
    let given = [
        Exchange { question: about(3), answer: Answer::No, grounds: culprits },
        yes(Question::Rule(Rule { text: "It falls".into(), constraints })),
    ];
    let (_folder, path) = stored(subject("x"), &given);
    assert_eq!(exchanges(&path, &subject("x")), given);
    assert_eq!(format_of(&path), Some(2));

    let zoo = Subject { classes: vec!["urn:Fish".into()], ..Subject::default() };
    let classes = vec![["urn:Fish".into(), "x".into()]];
    let fish = Instance { root: "x".into(), classes, roles: Vec::new() };
    let given = [yes(Question::Instance(fish.clone())), yes(Question::Equivalence(fish))];
    let (_folder, path) = stored(zoo.clone(), &given);
    assert_eq!(exchanges(&path, &zoo), given);
}

#[test]
fn a_file_that_is_cut_anywhere_keeps_its_whole_answers_and_takes_more() {
    let given = [yes(about(1)), yes(about(2))];
    let (_folder, path) = stored(subject("x"), &given);
    let bytes = std::fs::read(&path).unwrap();
    for length in (0..bytes.len()).step_by(7) {
        std::fs::write(&path, &bytes[..length]).unwrap();
        let lines = bytes[..=length].iter().filter(|&&byte| byte == b'\n').count();
        Journal::open(&path, subject("x")).unwrap().record(yes(about(9))).unwrap();
        let expected = [&given[..lines.saturating_sub(1)], &[yes(about(9))]].concat();
        assert_eq!(exchanges(&path, &subject("x")), expected, "cut at {length}");
    }
}

#[test]
fn each_way_to_be_unusable_has_its_own_error() {
    let (_folder, path) = stored(subject("x"), &[yes(about(1))]);
    let error = |name| Journal::open(&path, subject(name)).err().unwrap();
    assert!(matches!(error("y"), JournalError::OtherProblem { line: 1, .. }));

    let mut holder = Journal::open(&path, subject("x")).unwrap();
    assert!(matches!(error("x"), JournalError::InUse { .. }));
    holder.close();

    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + "{\"number\n").unwrap();
    assert!(matches!(error("x"), JournalError::Malformed { line: 3, .. }));
}

#[test]
fn a_check_is_not_answered_twice_from_one_answer() {
    let mut journal = Journal::in_memory(vec![yes(about(1))]);
    let known = Recall::Answered(Answer::Yes.into());
    assert_eq!(journal.recall(&about(1), false).unwrap(), known);
    assert_eq!(journal.recall(&about(1), true).unwrap(), Recall::New);
    assert_eq!(journal.recall(&about(1), false).unwrap(), known);
}

#[test]
fn a_learner_that_leaves_an_answer_unused_is_given_all_at_its_next_start() {
    let mut journal = Journal::in_memory(vec![yes(about(1))]);
    assert_eq!(journal.recall(&about(2), false).unwrap(), Recall::Superseded);
    assert_eq!(journal.end_pass(false).unwrap(), Pass::Superseded);
    assert_eq!(journal.earlier().len(), 1);
    assert_eq!(journal.recall(&about(2), false).unwrap(), Recall::New);
    assert_eq!(journal.end_pass(true).unwrap(), Pass::Stands);
}

#[test]
fn a_change_is_stored_and_the_later_answers_stay() {
    let (_folder, path) = stored(subject("x"), &[yes(about(1)), yes(about(2))]);
    let mut journal = Journal::open(&path, subject("x")).unwrap();
    assert!(!journal.change(7, None).unwrap());
    assert!(journal.change(1, Some(Answer::No)).unwrap());
    let changed = Exchange { answer: Answer::No, ..yes(about(1)) };
    assert_eq!(exchanges(&path, &subject("x")), [yes(about(2)), changed]);
}
