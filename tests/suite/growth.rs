//! Going beyond a language, and saying what was not looked at.

use itertools::Itertools;
use querent_engine::{Status, Verdict};
use querent_solver::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::rota::{self, is_verified};
use crate::support::{Case, Sandbox, built};

/// The language has the first rule, and nothing like the second.
const BEYOND: [&str; 3] = [
    r#"problem.variables=[(name: "x", shape: [6], domain: Range(1, 4))]"#,
    r#"problem.language=["a != b"]"#,
    r#"oracle.options.target=["x[i] != x[i + 1] for i in 0..5", "count(x, 1) <= 1"]"#,
];

fn is_untested(result: &Value, words: &str) -> bool {
    result["untested"].as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(words))
}

#[test]
fn a_rule_beyond_the_language_is_learned_and_marked() {
    for seed in 1..=3 {
        let seed = format!("seed={seed}");
        let result = Sandbox::new().run(&[&BEYOND[..], &[&seed]].concat()).json(0);
        is_verified(&result);
        assert_eq!(result["beyond_language"], true);
        assert_eq!(result["status"], "probable");
    }
}

#[test]
fn a_strict_language_collapses_instead() {
    let strict = [&BEYOND[..], &["learner_options.grow=false"]].concat();
    let result = Sandbox::new().run(&strict).json(1);
    assert_eq!(result["status"], "collapsed");
    assert_eq!([&result["beyond_language"], &result["bounds"]], [&json!(false), &json!([])]);
    assert!(result["conflict"]["rejected"].is_object());
}

#[test]
fn a_language_that_is_enough_costs_at_most_ten_more_questions() {
    let case = Case::new(&[8], (1, 8), &["a != b", "a < b"], &["all_different(x)", "x[0] < x[5]"]);
    // What each seed takes to settle the language.
    for (seed, within) in [(1, 38), (2, 44), (3, 44)] {
        let report = case.clone().with("seed", seed).run();
        assert_eq!((report.status, report.beyond_language), (Status::Converged, false));
        assert!(report.questions.total <= within + 10, "{:?}", report.questions);
    }
}

#[test]
fn at_most_one_in_a_hundred_problems_with_a_rule_outside_the_language_ends_wrong() {
    const PROBLEMS: u64 = 200;
    let is_wrong = |&seed: &u64| {
        let report = with_a_rule_outside(seed).with("seed", seed).run();
        report.verification != Some(Verdict::Equivalent)
    };
    let wrong = (0..PROBLEMS).filter(is_wrong).collect_vec();
    assert!(wrong.len() as u64 <= PROBLEMS / 100, "{wrong:?}");
}

/// Up to four comparisons, and one rule of another kind.
fn with_a_rule_outside(seed: u64) -> Case {
    let random = &mut Random::seed_from_u64(seed);
    let length = random.random_range(4..=6);
    let highest = random.random_range(3..=5);
    let size = random.random_range(3..=6);
    let language = ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"];
    let language = language.sample(random, size).copied().collect_vec();
    let [one, other] = [(); 2].map(|()| random.random_range(1..=highest));
    let middle = length * (highest + 1) / 2;
    let outside = [
        format!("a + b != {}", one + other),
        format!("a != {one} || b != {other}"),
        format!("a != {one}"),
        format!("a + b <= {}", highest + 1),
        format!("a - b != {}", one - 2),
        format!("sum(x) <= {middle}"),
        format!("sum(x) >= {middle}"),
        format!("count(x, {one}) <= 1"),
        format!("count(x, {one}) >= 1"),
        "a + b != c".to_owned(),
        "a + 2 <= b".to_owned(),
    ];
    let count = random.random_range(1..=4);
    let mut relations = (0..count).map(|_| *language.choose(random).unwrap()).collect_vec();
    relations.push(outside.choose(random).unwrap());
    let placed = |relation: &str| {
        let indices = (0..length).collect_vec().sample(random, 3).copied().collect_vec();
        let word = |word: &str| match ["a", "b", "c"].iter().position(|&it| it == word) {
            Some(letter) => format!("x[{}]", indices[letter]),
            None => word.to_owned(),
        };
        relation.split(' ').map(word).join(" ")
    };
    let target = relations.into_iter().map(placed).collect();
    Case { target, ..Case::new(&[length as usize], (1, highest), &language, &[]) }
}

#[test]
fn a_hidden_count_is_learned_and_nothing_else() {
    let target =
        ["all_different(x[i, ..]) for i in 0..4", "count(x[.., 0], v) <= 2 for v in values(x)"];
    let case = Case::new(&[4, 2], (1, 4), &["a != b", "a < b", "a == b"], &target);
    for seed in 0..10 {
        let report = case.clone().with("seed", seed).run();
        assert!(report.verification == Some(Verdict::Equivalent), "{seed}: {:?}", report.model);
    }
}

#[test]
fn growing_never_ends_in_a_model_that_a_past_solution_breaks() {
    let sandbox = Sandbox::new();
    // The teacher wants all values to differ, so this contradicts it.
    sandbox.write("past.csv", "x[0],x[1]\n2,2\n");
    let teacher = format!(
        r#"oracle=(plugin: "command", options: (run: [{:?}], accepts: [Membership, Partial]))"#,
        built("examples/teacher")
    );
    let past = r#"problem.solutions="past.csv""#;
    let arguments = ["check", "config.ron", "past.csv", "--json", "--set", past, "--set", &teacher];
    let finished = sandbox.querent(&arguments);
    assert_eq!(finished.json(finished.code)["assignments"][0]["breaks"], json!([]));
}

#[test]
fn a_teacher_with_no_solution_gives_a_model_with_none() {
    let case = Case::new(&[4], (1, 3), &["a < b"], &["all_different(x)"]);
    let report = case.run();
    assert!(case.solutions(&[&report.model]).is_empty(), "{:?}", report.model);
}

#[test]
fn the_closing_questions_find_a_minimum_that_no_part_shows() {
    let target = r#"oracle.options.target=["x[i] != x[i + 1] for i in 0..5", "count(x, 4) >= 1"]"#;
    for seed in 1..=3 {
        let seed = format!("seed={seed}");
        is_verified(&Sandbox::new().run(&[BEYOND[0], BEYOND[1], target, &seed]).json(0));
    }
}

#[test]
fn a_question_size_is_never_passed_and_the_result_says_what_that_hides() {
    for language in [r#"["a != b"]"#, "None"] {
        let sandbox = Sandbox::new();
        let language = format!("problem.language={language}");
        let target = r#"oracle.options.target=["x[i] != x[i + 1] for i in 0..5"]"#;
        let mut arguments = vec!["run", "config.ron", "--json", "--journal", "j"];
        for field in [BEYOND[0], &language, target, "limits.question_size=3"] {
            arguments.extend(["--set", field]);
        }
        let result = sandbox.querent(&arguments).json(0);
        is_verified(&result);
        assert_eq!(result["status"], "probable");
        assert!(is_untested(&result, "more than 3 cells"), "{result:#}");
        for line in &sandbox.json_lines("j")[1..] {
            assert!(line["question"]["assignment"].as_object().unwrap().len() <= 3, "{line}");
        }
    }
}

#[test]
fn a_rule_that_the_question_size_hides_ends_with_the_status_of_a_limit() {
    let hidden = [r#"oracle.options.target=["count(x, 1) >= 1"]"#, "limits.question_size=2"];
    let result = Sandbox::new().run(&[&BEYOND[..2], &hidden].concat()).json(3);
    assert_eq!(result["status"], "probable");
    assert!(is_untested(&result, "more than 2 cells"), "{result:#}");
}

#[test]
fn a_checker_of_whole_assignments_teaches_the_same_model() {
    let result = rota::sandbox().run(&["oracle.options.accepts=[Membership]"]).json(0);
    is_verified(&result);
}

#[test]
fn with_no_questions_the_past_solutions_give_a_presumed_model() {
    let sandbox = rota::sandbox();
    let rows = [
        "N,N,off,E,E",
        "E,off,N,N,off",
        "off,E,E,N,off",
        "N,off,E,off,N",
        "E,E,E,off,N",
        "off,N,off,E,E",
        "E,N,N,off,off",
        "off,off,E,N,N",
        "N,E,off,N,E",
        "E,off,E,N,N",
        "off,N,N,E,off",
        "N,N,E,off,E",
        "E,N,off,N,E",
        "off,E,N,off,N",
        "N,E,N,off,off",
        "E,E,off,N,N",
    ];
    for (week, pair) in rows.iter().zip(rows.iter().cycle().skip(3)).enumerate() {
        sandbox.write(&format!("past/{week}.csv"), rota::sheet([pair.0, pair.1]));
    }
    let past = r#"problem.solutions="past""#;
    let arguments = ["run", "config.ron", "--json", "--max-questions", "0", "--set", past];
    let result = sandbox.querent(&arguments).json(3);
    assert_eq!(result["questions"]["total"], 0);
    assert_eq!([&result["constraints"], &result["bounds"]], [&json!([]); 2]);
    assert!(!result["presumed_bounds"].as_array().unwrap().is_empty(), "{result:#}");

    // It allows all that it was drawn from, and not a week of nights.
    let known = format!("problem.known={}", result["presumed_model"]);
    sandbox.write("nights.csv", rota::sheet(["N,N,N,N,N", rows[0]]));
    let check = |sheets| {
        let nothing = "oracle.options.target=[]";
        sandbox.querent(&["check", "config.ron", sheets, "--set", &known, "--set", nothing]).code
    };
    assert_eq!([check("past"), check("nights.csv")], [0, 1]);
}
