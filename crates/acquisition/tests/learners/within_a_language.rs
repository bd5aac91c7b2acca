//! A teacher who is always right, and a language that is enough.

use querent_acquisition::{Ending, FindC, FindScope, Learner, Settings};
use querent_oracle::{Answer, Exchange, Kind, Question};

use crate::support::{COMPARISONS, Case, network};

/// Ten pairs have three cells each, and 60 candidates in all.
const MOST_QUESTIONS: usize = 120;

#[test]
fn each_learner_finds_random_targets_within_a_bound_on_questions() {
    for case in (1..=10).map(Case::random) {
        for learner in Learner::ALL {
            let mut teacher = case.teacher();
            let learned = case.learn(&case.settings(learner), &mut teacher);
            case.assert_learned(&learned);
            assert!(learned.is_proved, "{learner:?}");
            assert!(teacher.transcript.len() <= MOST_QUESTIONS, "{learner:?}");
        }
    }
}

#[test]
fn the_variants_of_the_published_learners_find_them_too() {
    for case in (1..=10).map(Case::random) {
        let usual = case.settings(Learner::MQuAcq2);
        for settings in [
            Settings { find_scope: Some(FindScope::Plain), ..usual.clone() },
            Settings { find_c: FindC::Single, ..usual.clone() },
            Settings { analyze_and_learn: true, ..usual },
        ] {
            case.assert_learned(&case.learn(&settings, &mut case.teacher()));
        }
    }
}

#[test]
fn complete_assignments_are_enough_for_guided() {
    for case in (1..=6).map(Case::random).map(Case::with_a_solution) {
        let mut teacher = case.teacher();
        teacher.accepts = vec![Kind::Membership];
        case.assert_learned(&case.learn(&case.settings(Learner::Guided), &mut teacher));
    }
}

#[test]
fn a_seed_fixes_the_questions() {
    let case = Case::random(1);
    for learner in Learner::ALL {
        let transcript = |seed| {
            let mut teacher = case.teacher();
            case.learn(&Settings { seed, ..Settings::new(learner) }, &mut teacher);
            teacher.transcript
        };
        assert_eq!(transcript(1), transcript(1));
        assert_ne!(transcript(1), transcript(2));
    }
}

#[test]
fn a_stopped_run_is_sound_and_the_next_goes_on_from_its_answers() {
    for case in (1..=5).map(Case::random) {
        for learner in [Learner::Guided, Learner::MQuAcq2] {
            let mut first = case.teacher();
            first.most_questions = 12;
            let stopped = case.learn(&case.settings(learner), &mut first);
            assert!(matches!(stopped.ending, Ending::Halted(_)) && !stopped.is_proved);
            assert!(case.is_sound(&stopped.confirmed));

            let mut second = case.teacher();
            second.earlier = first.transcript;
            case.assert_learned(&case.learn(&case.settings(learner), &mut second));
            assert_eq!(second.count(|exchange| second.earlier.contains(exchange)), 0);
        }
    }
}

#[test]
fn no_question_breaks_what_is_known_or_passes_the_size() {
    let mut case = Case::new(&COMPARISONS, &["x[0] < x[1]", "x[1] != x[2]", "x[3] <= x[4]"], 1);
    case.problem.known = network(&case.problem.vocabulary, &["x[0] < x[1]"]);
    let is_out_of_bounds = |exchange: &Exchange| match &exchange.question {
        Question::Membership(asked) => {
            asked.len() > 3 || case.problem.known.rejects(&case.problem.vocabulary, asked)
        }
        _ => true,
    };
    for learner in Learner::ALL {
        let mut teacher = case.teacher();
        let learned = case
            .learn(&Settings { question_size: Some(3), ..case.settings(learner) }, &mut teacher);
        assert_eq!(teacher.count(is_out_of_bounds), 0, "{learner:?}");
        assert_eq!(learned.confirmed.len(), 2, "{learner:?}");
    }
}

#[test]
fn a_rule_question_settles_a_pattern() {
    let case = Case::new(&COMPARISONS, &["x[i] <= x[j] for i in 0..5, j in i + 1..5"], 1);
    let mut teacher = case.teacher();
    teacher.accepts.push(Kind::Rule);
    let learned = case.learn(&case.settings(Learner::Guided), &mut teacher);
    case.assert_learned(&learned);
    assert!(!learned.rules.is_empty());
}

#[test]
fn marked_culprits_save_rejections() {
    let rejections = |marks_culprits| {
        let mut total = 0;
        for case in (1..=10).map(Case::random) {
            let mut teacher = case.teacher();
            teacher.marks_culprits = marks_culprits;
            let settings = Settings { checks: false, ..case.settings(Learner::Guided) };
            case.assert_learned(&case.learn(&settings, &mut teacher));
            total += teacher.count(|exchange| exchange.answer == Answer::No);
        }
        total
    };
    assert!(rejections(true) < rejections(false));
}
