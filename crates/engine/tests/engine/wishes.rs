//! A teacher calls rules and limits only wishes.

use itertools::Itertools;
use querent_engine::config::{Constraints, DomainSpec, Plugin, Solutions, Variable};
use querent_engine::scene::Reply;
use querent_engine::*;

use crate::problems::json;

const SEATS: usize = 6;
/// Two ways to say it.
const ALL_DIFFERENT: [&str; 2] =
    ["all_different(x)", "count(x, value) <= 1 for value in values(x)"];

/// Past solutions that all have different values, and a total of at most 27.
fn seats(language: Option<&[&str]>) -> Constraints {
    let past = [[1, 2, 3, 4, 5, 6], [7, 6, 5, 4, 3, 2], [2, 7, 1, 8, 3, 4], [5, 1, 8, 2, 6, 3]];
    let solution =
        |values: [i64; SEATS]| Solutions::of((0..SEATS).map(|it| format!("x[{it}]")).zip(values));
    Constraints {
        language: language.map(|it| it.iter().map(|&relation| relation.into()).collect()),
        solutions: past.map(solution).into(),
        ..Constraints::new(vec![Variable::new("x", &[SEATS], DomainSpec::Range(1, 8))])
    }
}

fn start(config: Config) -> Run {
    let accepts = vec![Kind::Membership, Kind::Partial, Kind::Rule, Kind::Bound];
    Experiment::of(config).unwrap().start(Options { accepts, ..Options::default() })
}

fn is_about_differing(question: &Question) -> bool {
    let differs = |it: &Stated| it.relation == "a != b";
    matches!(question, Question::Rule(rule) if rule.constraints.iter().all(differs))
}

/// Has the rule that all values differ.
fn strict(question: &Question) -> Response {
    let holds = match question {
        Question::Membership(asked) => asked.pairs().iter().map(|(_, value)| value).all_unique(),
        _ => is_about_differing(question),
    };
    if holds { Answer::Yes } else { Answer::No }.into()
}

/// Only wishes that they do.
fn lenient(question: &Question) -> Response {
    match question {
        Question::Membership(_) => Answer::Yes.into(),
        _ if is_about_differing(question) => Wished { weight: 3, limits: Vec::new() }.into(),
        _ => Answer::No.into(),
    }
}

fn teach(run: &Run, mut teacher: impl FnMut(&Question) -> Response) {
    while let Phase::Asking { turn, question } = run.wait().phase {
        run.answer(turn, teacher(&question)).unwrap();
    }
}

fn wishes(run: &Run) -> usize {
    run.history().iter().filter(|entry| entry.exchange.wish().is_some()).count()
}

const LANGUAGES: [Option<&[&str]>; 2] = [None, Some(&["a == b", "a != b", "a < b"])];

#[test]
fn a_wish_is_asked_once_and_is_no_rule() {
    for language in LANGUAGES {
        for error_rate in [0.0, 0.05] {
            let config = Config::new(seats(language));
            let run = start(Config {
                oracle: Some(Plugin::caller()),
                error_rate: Some(error_rate),
                ..config
            });
            teach(&run, lenient);
            assert_eq!(wishes(&run), 1, "{language:?}, {error_rate}");
            assert_eq!(json(run.finish().unwrap())["model"], serde_json::json!([]));
        }
    }
}

#[test]
fn a_wish_in_place_of_the_second_yes_settles_it() {
    for language in LANGUAGES {
        let run = start(Config::new(seats(language)));
        let mut times = 0;
        teach(&run, |question| {
            times += usize::from(is_about_differing(question));
            if times < 2 { strict(question) } else { lenient(question) }
        });
        assert_eq!(wishes(&run), 1, "{language:?}");
        assert_eq!(json(run.finish().unwrap())["model"], serde_json::json!([]), "{language:?}");
    }
}

#[test]
fn a_rule_is_changed_to_a_wish_and_back() {
    for language in LANGUAGES {
        let run = start(Config::new(seats(language)));
        let rule = || {
            run.history()
                .into_iter()
                .find(|it| is_about_differing(&it.exchange.question))
                .unwrap()
                .number
        };
        teach(&run, strict);
        run.change(rule(), Revision::Wish { weight: 100 }).unwrap();
        teach(&run, lenient);
        let scene = run.state().scene.unwrap();
        let wished = scene.history.iter().filter(|it| it.is_wish).map(|it| &it.question);
        assert_eq!(wished.collect_vec(), ["The x values are all different (matters a lot)"]);
        assert_eq!(scene.model, ["A wish: The x values are all different"], "{language:?}");

        run.change(rule(), Some(Answer::Yes)).unwrap();
        teach(&run, strict);
        assert_eq!(wishes(&run), 0);
        let model = json(run.finish().unwrap())["model"].clone();
        assert!(ALL_DIFFERENT.iter().any(|it| model == serde_json::json!([it])), "{model}");
    }
}

#[test]
fn rejections_from_before_a_wish_make_no_rule_of_it() {
    for language in LANGUAGES {
        let problem = || Constraints { solutions: Vec::new(), ..seats(language) };
        let run = start(Config { oracle: Some(Plugin::caller()), ..Config::new(problem()) });
        let mut has_wished = false;
        teach(&run, |question| {
            has_wished |= is_about_differing(question);
            if has_wished { lenient(question) } else { strict(question) }
        });
        assert!(has_wished);
        assert_eq!(json(run.finish().unwrap())["model"], serde_json::json!([]), "{language:?}");
    }
}

#[test]
fn a_part_of_a_wish_that_does_bind_is_learned() {
    for language in LANGUAGES {
        let run = start(Config::new(seats(language)));
        teach(&run, |question| match question {
            Question::Membership(asked) => {
                strict(&Question::Membership(asked.project(&[VarId(0), VarId(1)])))
            }
            _ => lenient(question),
        });
        assert_eq!(json(run.finish().unwrap())["model"], serde_json::json!(["x[0] != x[1]"]));
    }
}

#[test]
fn limits_that_are_wished_each_time_and_yet_bind_come_to_an_end() {
    let problem = Constraints { solutions: Vec::new(), ..seats(None) };
    let run = start(Config::new(problem));
    let mut questions = 0;
    teach(&run, |question| {
        questions += 1;
        assert!(questions < 1_000);
        match question {
            Question::Membership(asked) => {
                let ones = asked.pairs().iter().filter(|(_, value)| *value == 1).count();
                if ones <= 2 { Answer::Yes } else { Answer::No }.into()
            }
            Question::Bound(asked) if asked.text.starts_with("The number of x values with") => {
                let limits = vec![[None, Some(1)].into(); asked.quantities.len()];
                Wished { weight: 1, limits }.into()
            }
            _ => Answer::No.into(),
        }
    });
    assert!(wishes(&run) > 0);
    assert_eq!(json(run.finish().unwrap())["model"], serde_json::json!(["count(x, 1) <= 2"]));
}

#[test]
fn past_sheets_may_break_limits_that_are_a_wish() {
    let run = start(Config::new(seats(None)));
    let turn = loop {
        let Phase::Asking { turn, question } = run.wait().phase else { panic!("none is a bound") };
        if matches!(*question, Question::Bound(_)) {
            break turn;
        }
        run.answer(turn, lenient(&question)).unwrap();
    };
    let common: Interval = [Some(100), None].into();
    let refusal = run.reply(turn, Reply::Limits { common, apart: Vec::new() }).unwrap_err();
    assert!(refusal.to_string().starts_with("Past sheet 1 has "), "{refusal}");

    let turn = run.wait().phase.turn().unwrap();
    run.reply(turn, Reply::Wish { weight: 1, common, apart: Vec::new() }).unwrap();
    teach(&run, lenient);
    let last_wish = run.history().iter().rev().find_map(|it| it.exchange.wish().cloned());
    assert_eq!(last_wish, Some(Wished { weight: 1, limits: vec![common; 8] }));
    assert_eq!(json(run.finish().unwrap())["model"], serde_json::json!([]));
}

#[test]
fn a_wish_that_does_not_suit_its_question_is_not_kept() {
    let problem = Constraints { solutions: Vec::new(), ..seats(LANGUAGES[1]) };
    let run = start(Config { oracle: Some(Plugin::caller()), ..Config::new(problem) });
    run.answer(run.wait().phase.turn().unwrap(), Answer::No).unwrap();
    run.wait();
    let cause = "only a rule or limits can be a wish";
    assert_eq!(run.change(1, Revision::Wish { weight: 1 }), Err(Refusal::Objection(cause.into())));

    teach(&run, |_| Wished { weight: 1, limits: Vec::new() }.into());
    assert_eq!(run.history().len(), 1);
    assert!(run.finish().unwrap().error().unwrap().ends_with(cause));
}
