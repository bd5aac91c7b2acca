//! A person who slips about a rule or a limit, or who marks the wrong cells.

use itertools::Itertools;
use querent_acquisition::{Learned, Learner, Settings};
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question, Response};

use crate::support::{COMPARISONS, Case, Teacher};

const ERROR_RATE: f64 = 0.01;

/// Says what `distort` makes of the number of answers so far, the question and the truth.
struct Person<'a, F> {
    knower: Teacher<'a>,
    distort: F,
}

impl<F: Fn(usize, &Question, Response) -> Response> Oracle for Person<'_, F> {
    fn accepts(&self) -> Vec<Kind> {
        self.knower.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let truth = Response::of(&mut self.knower, question)?;
        let transcript = &mut self.knower.transcript;
        transcript.pop();
        let Response { answer, grounds } = (self.distort)(transcript.len(), question, truth);
        transcript.push(Exchange { question: question.clone(), answer, grounds });
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.knower.grounds()
    }
}

fn settings(case: &Case) -> Settings {
    Settings { is_person: true, error_rate: ERROR_RATE, ..case.settings(Learner::Guided) }
}

/// One who also answers about rules and limits.
fn expert(case: &Case) -> Teacher<'_> {
    let mut teacher = case.teacher();
    teacher.accepts.extend([Kind::Rule, Kind::Bound]);
    teacher
}

/// The results of a single slip, at each question at which `slip` gives one.
fn with_each_slip(case: &Case, slip: impl Fn(&Exchange) -> Option<Response>) -> Vec<Learned> {
    let mut flawless = expert(case);
    case.assert_learned(&case.learn(&settings(case), &mut flawless));
    let learn = |(position, exchange)| {
        let wrong = slip(exchange)?;
        let distort =
            |asked, _: &Question, truth| if asked == position { wrong.clone() } else { truth };
        Some(case.learn(&settings(case), &mut Person { knower: expert(case), distort }))
    };
    flawless.transcript.iter().enumerate().filter_map(learn).collect()
}

/// The likely rules of these hold at most places, so an example seldom shows that they are false.
fn nearly_regular(language: &[&str]) -> Vec<Case> {
    let target = ["x[i] != x[i + 1] for i in 0..3", "x[i] != 4 for i in 0..4"];
    let with_past =
        |seed| Case::new(language, &target, seed).with_solutions(8, "x[3] != x[4] && x[4] != 4");
    (1..=3).map(with_past).collect()
}

#[test]
fn a_wrong_answer_to_a_rule_is_caught() {
    for language in [&[][..], &["a != b", "a != 4"]] {
        let mut overruled = 0;
        for case in nearly_regular(language) {
            let opposite = |exchange: &Exchange| {
                let answer = if exchange.answer == Answer::Yes { Answer::No } else { Answer::Yes };
                matches!(exchange.question, Question::Rule(_)).then(|| answer.into())
            };
            for learned in with_each_slip(&case, opposite) {
                case.assert_learned(&learned);
                overruled += learned.overruled_rules.len();
            }
        }
        assert!(overruled > 0, "{language:?}");
    }
}

#[test]
fn a_limit_that_is_too_tight_is_caught() {
    let tighter = |exchange: &Exchange| {
        let Some(Grounds::Limits(mut limits)) = exchange.grounds.clone() else { return None };
        for limits in &mut limits {
            limits.most = limits.most.map(|most| most - 1);
        }
        Some(Response { answer: Answer::Yes, grounds: Some(Grounds::Limits(limits)) })
    };
    for language in [&[][..], &["a != b"]] {
        let mut slips = 0;
        for bound in ["count(x, 1) <= 2", "sum(x) <= 13"] {
            let case = Case::new(language, &[bound], 1)
                .with_solutions(12, "count(x, 1) <= 1 && sum(x) <= 12");
            for learned in with_each_slip(&case, tighter) {
                case.assert_learned(&learned);
                slips += 1;
            }
        }
        assert!(slips > 0, "{language:?}");
    }
}

#[test]
fn the_risk_counts_each_rule_that_was_given_only_once() {
    for language in [&[][..], &["a != b"]] {
        let target = ["x[i] != x[i + 1] for i in 0..4"];
        let case = Case::new(language, &target, 1).with_solutions(8, target[0]);
        let checked = case.learn(&settings(&case), &mut expert(&case));
        assert!(checked.risk.unwrap() < ERROR_RATE * 2.0, "{:?}", checked.risk);

        let trusting = Settings { takes_first_word: true, ..settings(&case) };
        let unchecked = case.learn(&trusting, &mut expert(&case));
        let of_rules = ERROR_RATE * unchecked.rules.len() as f64;
        assert!(of_rules > 0.0 && unchecked.risk.unwrap() >= of_rules, "{language:?}");
    }
}

#[test]
fn wrong_marks_confirm_nothing_wherever_the_run_is_stopped() {
    let language = [&COMPARISONS[..], &["a != 1", "a != 2", "a != 3", "a != 4"]].concat();
    let target = ["x[0] < x[1]", "x[1] != x[2]", "x[3] != x[4]"];
    for (language, marked) in [&[][..], &language].into_iter().cartesian_product(1..=2) {
        let case = Case::new(language, &target, 1);
        let distort = |_, question: &Question, truth: Response| match question {
            Question::Membership(shown) if truth.answer == Answer::No => {
                let first = shown.variables().take(marked).collect();
                Response { grounds: Some(Grounds::Culprits(first)), ..truth }
            }
            _ => truth,
        };
        let mut patient = Person { knower: case.teacher(), distort };
        let learned = case.learn(&settings(&case), &mut patient);
        case.assert_learned(&learned);
        assert!(learned.overruled.is_empty(), "{:?}", learned.overruled);

        for most_questions in 1..20 {
            let mut leaving = Person { knower: case.teacher(), distort };
            leaving.knower.most_questions = most_questions;
            let stopped = case.learn(&settings(&case), &mut leaving);
            assert!(case.is_sound(&stopped.confirmed), "{most_questions}: {:?}", stopped.confirmed);
        }
    }
}
