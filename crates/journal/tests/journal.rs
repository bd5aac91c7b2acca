//! What a journal keeps, replays and refuses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use querent_journal::{Journal, JournalError, Pass, Recall, Subject, predates_checks};
use querent_oracle::{
    Answer, Exchange, Grounds, Instance, Quantities, Question, Revision, Rule, Stated, Wished,
};
use querent_vocabulary::{
    Data, Declaration, DomainSpec, Interval, Of, Per, Quantity, VarId, Vocabulary,
};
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
    journal.history().iter().map(|entry| entry.exchange.clone()).collect()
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
    assert!(!predates_checks(&path));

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
fn a_changed_answer_keeps_its_place_so_undo_takes_the_last_even_after_a_restart() {
    for restarts in [false, true] {
        let (_folder, path) = stored(subject("x"), &[yes(about(1)), yes(about(2))]);
        let mut journal = Journal::open(&path, subject("x")).unwrap();
        assert_eq!(journal.change(7, None).unwrap(), None);
        journal.change(1, Some(Answer::No)).unwrap();
        if restarts {
            journal.close();
            journal = Journal::open(&path, subject("x")).unwrap();
        }
        let last = journal.history().last().unwrap().number;
        assert_eq!(journal.change(last, None).unwrap().unwrap().exchange, yes(about(2)));
        let mended = Exchange { answer: Answer::No, ..yes(about(1)) };
        assert_eq!(exchanges(&path, &subject("x")), [mended]);
    }
}

fn rota(change: impl FnOnce(&mut Declaration, &mut Vec<i64>)) -> Subject {
    let words = |text: &str| text.split(',').map(String::from).collect::<Vec<_>>();
    let mut declaration = Declaration {
        axes: words("day,person"),
        headings: vec![words("Mon 3,Tue 4"), words("Ann,Bo")],
        ..Declaration::new("x", &[2, 2], DomainSpec::Range(1, 3))
    };
    let mut numbers = vec![8, 8, 10];
    change(&mut declaration, &mut numbers);
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(declaration).unwrap();
    vocabulary
        .add_data(Data { name: "hours".into(), per: Per::Value("x".into()), numbers })
        .unwrap();
    Subject { vocabulary: vocabulary.into(), ..Subject::default() }
}

fn wider() -> Subject {
    rota(|it, hours| {
        it.domain = DomainSpec::Range(1, 4);
        hours.push(0);
    })
}

fn with_wednesday(heading: &'static str) -> Subject {
    rota(|it, _| {
        it.shape[0] = 3;
        it.headings[0].push(heading.into());
    })
}

fn rule(relation: &str) -> Question {
    let scope = [VarId(0), VarId(1)].into_iter().collect();
    let constraints = vec![Stated { relation: relation.into(), scope }];
    Question::Rule(Rule { text: String::new(), constraints })
}

fn total() -> Question {
    let sum = Quantity::new(Of::Sum, vec![vec![VarId(0)], vec![VarId(2)]].into(), Vec::new());
    Question::Bound(Quantities { text: String::new(), quantities: vec![sum.into()] })
}

#[test]
fn an_answer_counts_only_while_it_means_the_same() {
    let no = |question| Exchange { answer: Answer::No, ..yes(question) };
    let limited =
        Exchange { grounds: Some(Grounds::Limits(vec![[Some(3), None].into()])), ..yes(total()) };
    let given = [yes(rule("a <= b")), no(rule("a == b")), limited, yes(about(2)), no(about(1))];
    let (_folder, path) = stored(rota(|_, _| {}), &given);

    let narrower = rota(|it, hours| {
        it.domain = DomainSpec::Range(1, 2);
        hours.pop();
    });
    let next_week = rota(|it, _| it.headings[0] = vec!["Mon 10".into(), "tue".into()]);
    for (subject, kept) in [
        (next_week, &[0, 1, 2, 3, 4][..]),
        (wider(), &[1, 3, 4]),
        (Subject { expects_bounds: true, ..wider() }, &[1, 3]),
        (narrower, &[0, 2, 3, 4]),
        (with_wednesday("Wed 5"), &[0, 1, 3, 4]),
    ] {
        let expected: Vec<_> = kept.iter().map(|&at| given[at].clone()).collect();
        assert_eq!(exchanges(&path, &subject), expected, "{kept:?}");
    }

    // What is said of the wider domain counts for that, and nothing is lost for the first.
    Journal::open(&path, wider()).unwrap().record(yes(rule("a < b + 9"))).unwrap();
    assert_eq!(exchanges(&path, &wider()).last(), Some(&yes(rule("a < b + 9"))));
    assert_eq!(exchanges(&path, &rota(|_, _| {}))[..5], given);
}

fn wish(question: Question, weight: i64, limits: &[Interval]) -> Exchange {
    let grounds = Some(Grounds::Wish(Wished { weight, limits: limits.to_vec() }));
    Exchange { question, answer: Answer::No, grounds }
}

#[test]
fn a_wish_is_stored_and_an_answer_is_changed_to_one_and_back() {
    let limits = [[Some(3), None].into()];
    let given = [yes(rule("a < b")), wish(total(), 5, &limits), yes(about(1))];
    let (_folder, path) = stored(rota(|_, _| {}), &given);
    let change = |place: usize, revision| {
        let mut journal = Journal::open(&path, rota(|_, _| {})).unwrap();
        journal.change(journal.history()[place].number, revision).unwrap();
        exchanges(&path, &rota(|_, _| {}))
    };
    assert_eq!(exchanges(&path, &rota(|_, _| {})), given);
    assert_eq!(change(0, Revision::Wish { weight: 2 })[0], wish(rule("a < b"), 2, &[]));
    assert_eq!(change(1, Revision::Wish { weight: 7 })[1], wish(total(), 7, &limits));
    assert_eq!(exchanges(&path, &wider()), [yes(about(1))]);

    assert_eq!(change(0, Revision::Answer(Answer::Yes))[0], yes(rule("a < b")));
    assert_eq!(change(1, Revision::Answer(Answer::No))[1].grounds, None);
    // With no limits to wish for, the question has to be put again.
    assert_eq!(change(1, Revision::Wish { weight: 7 }), [yes(rule("a < b")), yes(about(1))]);
}

#[test]
fn a_wish_that_cannot_be_is_refused_with_its_line() {
    let (_folder, path) = stored(rota(|_, _| {}), &[wish(rule("a < b"), 5, &[])]);
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace(r#""wish":5"#, r#""wish":0"#)).unwrap();
    let Err(JournalError::Malformed { line: 2, cause, .. }) =
        Journal::read(&path, &rota(|_, _| {}))
    else {
        panic!("it was not refused");
    };
    assert_eq!(cause, "the weight of a wish is from 1 to 1000000000, and not 0");
}

#[test]
fn a_journal_is_refused_once_its_names_stand_for_something_else() {
    let (_folder, path) = stored(rota(|_, _| {}), &[yes(about(1))]);
    let refusal = |subject| Journal::read(&path, &subject).err().unwrap().to_string();
    assert!(
        refusal(rota(|it, _| it.headings[1][1] = "Cy".into()))
            .contains("`Bo` where it now has `Cy`")
    );
    assert!(refusal(rota(|it, _| it.headings.swap(0, 1))).contains("`Mon 3` where"));
    assert!(refusal(rota(|_, hours| hours[2] = 12)).contains("`hours` was 10 for 3, and is 12"));
    let transposed = rota(|it, _| {
        it.headings.clear();
        it.axes.swap(0, 1);
    });
    assert!(refusal(transposed).contains("the axis `day`"));
}

#[test]
fn undoing_an_addition_sets_aside_only_the_answers_that_were_given_with_it() {
    let first = || rota(|_, _| {});
    let (_folder, path) = stored(first(), &[yes(about(1))]);
    Journal::open(&path, with_wednesday("Wed 5")).unwrap().record(yes(about(2))).unwrap();
    assert_eq!(exchanges(&path, &with_wednesday("Thu 6")), [yes(about(1))]);
    Journal::open(&path, wider()).unwrap().record(yes(about(4))).unwrap();
    Journal::open(&path, first()).unwrap().record(yes(about(3))).unwrap();

    assert_eq!(exchanges(&path, &first()), [1, 3].map(|it| yes(about(it))));
    assert_eq!(exchanges(&path, &wider()), [1, 4, 3].map(|it| yes(about(it))));
    assert_eq!(exchanges(&path, &with_wednesday("Wed 5")), [1, 2, 3].map(|it| yes(about(it))));
}

#[test]
fn an_answer_about_an_instance_counts_only_under_its_axioms() {
    let under = |axioms: &'static str| Subject {
        classes: vec!["urn:Fish".into()],
        premises: Some(Arc::new(move |_| axioms.into())),
        ..Subject::default()
    };
    let anything = Instance { root: "x".into(), classes: Vec::new(), roles: Vec::new() };
    let given = [yes(Question::Instance(anything))];
    let (_folder, path) = stored(under("old"), &given);
    assert_eq!(Journal::read(&path, &under("new")).unwrap().outdated(), 1);
    assert_eq!(exchanges(&path, &under("new")), []);
    assert_eq!(exchanges(&path, &under("old")), given);
}

#[test]
fn the_relative_iris_of_an_old_journal_find_their_symbols() {
    let about = |class: &str, role: &str| {
        let classes = vec![[class.into(), "x".into()]];
        let roles = vec![[role.into(), "x".into(), "y".into()]];
        [yes(Question::Instance(Instance { root: "x".into(), classes, roles }))]
    };
    let naming = |class: &str, roles: &[&str]| Subject {
        classes: vec![class.into()],
        roles: roles.iter().map(|&role| role.into()).collect(),
        ..Subject::default()
    };
    let (_folder, path) = stored(naming("#Fish", &["eats"]), &about("#Fish", "eats"));
    let fish = "file:///zoo/a.ttl#Fish";
    let now = naming(fish, &["file:///zoo/eats", "file:///zoo/beats"]);
    assert_eq!(exchanges(&path, &now), about(fish, "file:///zoo/eats"));

    let ambiguous = naming(fish, &["file:///zoo/eats", "file:///farm/eats"]);
    assert!(matches!(Journal::read(&path, &ambiguous), Err(JournalError::OtherProblem { .. })));
}

#[test]
fn a_huge_range_in_a_journal_is_compared_by_its_ends() {
    let (_folder, path) = stored(subject("x"), &[yes(about(1))]);
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains("[1,9]"), "{text}");
    std::fs::write(&path, text.replace("[1,9]", &format!("[1,{}]", i64::MAX))).unwrap();
    assert_eq!(exchanges(&path, &subject("x")), [yes(about(1))]);
}
