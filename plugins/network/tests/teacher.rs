//! The simulated teacher's answers to each kind of question, through the plugin interface.

use querent_network::Teacher;
use querent_oracle::Limits;
use querent_plugin::host::{Launch, Module, Subject};
use querent_plugin::*;
use querent_vocabulary::{Declaration, DomainSpec, Units};

/// An array `x` of so many variables from 1 to 3.
fn teacher_within(length: usize, options: &str, limits: &Limits) -> impl Oracle + use<> {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("x", &[length], DomainSpec::Range(1, 3))).unwrap();
    let subject = Subject { vocabulary: &vocabulary, ontology: &[] };
    let launch =
        Launch { name: "network", subject, options, folder: ".".as_ref(), seed: 1, limits };
    Module::oracle::<Teacher>().start_oracle(launch).unwrap()
}

fn teacher(options: &str) -> impl Oracle + use<> {
    teacher_within(5, options, &Limits::default())
}

/// Assigns the first variables.
fn membership(values: &[Value]) -> Question {
    Question::Membership((0..).map(VarId).zip(values.iter().copied()).collect())
}

fn rule(relation: &str, variables: [u32; 2]) -> Question {
    let scope = variables.into_iter().map(VarId).collect();
    let constraints = vec![Stated { relation: relation.into(), scope }];
    Question::Rule(Rule { text: relation.into(), constraints })
}

/// Asks for the limits on how many variables have one of `values`.
fn count(values: &[Value]) -> Question {
    let units = Units::singles((0..5).map(VarId));
    let quantity = Quantity::new(Of::Count, units, values.iter().copied());
    Question::Bound(Quantities { text: String::new(), quantities: vec![quantity.into()] })
}

#[test]
fn it_does_not_know_when_only_an_unsure_constraint_decides() {
    let mut teacher =
        teacher(r#"(target: ["x[0] < x[1]", "x[1] != x[2]"], unsure: ["x[1] != x[2]"])"#);
    for (question, answer) in [
        (membership(&[1, 2, 3]), Answer::Yes),
        (membership(&[2, 2, 2]), Answer::No),
        (membership(&[1, 2, 2]), Answer::Unknown),
        (membership(&[3]), Answer::Yes),
        (rule("a != b", [0, 1]), Answer::Yes),
        (rule("a != b", [1, 2]), Answer::Unknown),
        (rule("a < b", [1, 2]), Answer::No),
    ] {
        assert_eq!(teacher.ask(&question).unwrap(), answer, "{question:?}");
    }
}

#[test]
fn it_gives_a_limit_however_the_quantity_is_written() {
    let mut teacher = teacher(r#"(target: ["2 * count(x, 1) <= 5"], accepts: [Bound])"#);
    let at_most_two = Interval { least: None, most: Some(2) };
    let at_least_three = Interval { least: Some(3), most: None };
    for (question, limits) in [(count(&[1]), at_most_two), (count(&[2, 3]), at_least_three)] {
        assert_eq!(teacher.ask(&question).unwrap(), Answer::Yes);
        assert_eq!(teacher.grounds(), Some(Grounds::Limits(vec![limits])));
    }
    assert_eq!(teacher.ask(&count(&[2])).unwrap(), Answer::No);
}

#[test]
fn a_fallible_teacher_does_not_know_the_same_questions_each_time() {
    let mut teacher = teacher(r#"(target: ["x[0] > 0"], teacher: Fallible(0.5))"#);
    let questions =
        itertools::iproduct!(1..=3, 1..=3, 1..=3).map(|(a, b, c)| membership(&[a, b, c]));
    let mut round =
        || -> Vec<_> { questions.clone().map(|it| teacher.ask(&it).unwrap()).collect() };
    let first = round();
    assert!(first.contains(&Answer::Yes) && first.contains(&Answer::Unknown));
    assert_eq!(round(), first);
}

#[test]
fn a_stopped_run_does_not_wait_for_a_large_target() {
    let limits = Limits::default();
    limits.interrupted.store(true, std::sync::atomic::Ordering::Relaxed);
    let options = r#"(target: ["all_different(x)"])"#;
    let question = membership(&[1, 1]);
    assert_eq!(teacher_within(5, options, &limits).ask(&question), Ok(Answer::No));
    assert!(matches!(teacher_within(2000, options, &limits).ask(&question), Err(Halt::Stopped(_))));
}
