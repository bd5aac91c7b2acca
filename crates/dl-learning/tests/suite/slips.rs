//! Teachers who do not know, or who are wrong.

use querent_dl_learning::Language::*;
use querent_dl_learning::*;
use querent_oracle::{Answer, Grounds, Halt, Kind, Oracle, Question};
use querent_test_support::Dice;

use crate::setting::{Setting, seeds};
use crate::teacher::NaiveTeacher;

/// Changes some of the answers to membership questions.
struct Flawed<'a, F> {
    teacher: NaiveTeacher<'a>,
    flaw: F,
}

impl<F: FnMut(Answer) -> Answer> Oracle for Flawed<'_, F> {
    fn accepts(&self) -> Vec<Kind> {
        self.teacher.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let answer = self.teacher.ask(question)?;
        Ok(if matches!(question, Question::Instance(_)) { (self.flaw)(answer) } else { answer })
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.teacher.grounds()
    }
}

fn flipped(answer: Answer) -> Answer {
    if answer == Answer::Yes { Answer::No } else { Answer::Yes }
}

/// The share of runs that end with the target. None may claim another.
fn share_right<F: FnMut(Answer) -> Answer>(error_rate: f64, flaw_for: impl Fn(u64) -> F) -> f64 {
    let mut right = 0;
    let mut runs = 0;
    for seed in seeds() {
        let (language, has_equivalence) =
            [(EL, false), (ELI, false), (EL, true), (CQ, true)][seed as usize % 4];
        let profile = if seed % 3 == 0 && language != CQ { Profile::DLLite } else { Profile::None };
        let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
        let Some(target) = setting.query(3) else { continue };
        let settings = Settings { error_rate, ..Settings::default() };
        let problem = Problem { has_equivalence, ..Problem::default() };
        let teacher = NaiveTeacher::new(&setting, &target);
        let mut oracle = Flawed { teacher, flaw: flaw_for(seed) };

        let Learned { ending, query, .. } =
            setting.learn(&settings, &problem, &mut oracle).unwrap();

        let is_right = matches!(ending, Ending::Converged | Ending::Probable { .. })
            && query.is_some_and(|query| setting.are_equivalent(&query, &target));
        assert!(ending != Ending::Converged || is_right, "seed {seed}");
        right += u32::from(is_right);
        runs += 1;
    }
    f64::from(right) / f64::from(runs)
}

#[test]
fn doubts_are_got_round_or_stop_the_run() {
    let right_with_doubts = |share| {
        share_right(0.0, |seed| {
            let mut dice = Dice::new(seed, 0, 0);
            move |answer| if dice.chance(share) { Answer::Unknown } else { answer }
        })
    };
    let with_some = right_with_doubts(0.2);
    assert!(with_some > 0.8, "{with_some}");
    let with_all = right_with_doubts(1.0);
    assert!(with_all < 0.1, "{with_all}");
}

#[test]
fn one_slip_is_found_and_taken_back() {
    let right = share_right(0.0, |seed| {
        let mut count = 0;
        move |answer| {
            count += 1;
            if count == 1 + seed / 4 % 12 { flipped(answer) } else { answer }
        }
    });
    assert!(right > 0.95, "{right}");
}

#[test]
fn with_an_error_rate_many_slips_are_survived() {
    let right = share_right(0.05, |seed| {
        let mut dice = Dice::new(seed, 0, 0);
        move |answer| if dice.chance(0.05) { flipped(answer) } else { answer }
    });
    assert!(right > 0.9, "{right}");
}

#[test]
fn a_teacher_who_always_says_no_ends_the_run() {
    assert_eq!(share_right(0.0, |_| |_| Answer::No), 0.0);
}
