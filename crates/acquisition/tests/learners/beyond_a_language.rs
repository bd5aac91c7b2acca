//! Targets with a count or a sum, with no language or with one that lacks it.

use querent_acquisition::{Ending, Learner, Settings};
use querent_oracle::{Kind, Question};

use crate::support::{Case, Flaw};

const NEIGHBOURS_DIFFER: &str = "x[i] != x[i + 1] for i in 0..4";
const BOUNDS: [&str; 3] = ["count(x, 1) <= 1", "sum(x) <= 13", "count(x, 4) >= 1"];

/// Each bound with a few seeds.
fn cases(language: &[&str]) -> Vec<Case> {
    let seeded =
        |bound| (1..=2).map(move |seed| Case::new(language, &[NEIGHBOURS_DIFFER, bound], seed));
    BOUNDS.into_iter().flat_map(seeded).collect()
}

#[test]
fn with_no_language_the_target_is_found_but_not_proved() {
    for case in cases(&[]) {
        let learned = case.learn(&case.settings(Learner::Guided), &mut case.teacher());
        case.assert_learned(&learned);
        assert!(!learned.is_proved);
    }
}

#[test]
fn a_teacher_who_gives_limits_is_asked_for_them() {
    for case in cases(&[]).into_iter().map(Case::with_a_solution) {
        let mut teacher = case.teacher();
        teacher.accepts.extend([Kind::Rule, Kind::Bound]);
        case.assert_learned(&case.learn(&case.settings(Learner::Guided), &mut teacher));
        assert!(teacher.count(|exchange| matches!(exchange.question, Question::Bound(_))) > 0);
    }
}

#[test]
fn with_no_language_slips_are_outvoted() {
    for case in cases(&[]) {
        let mut teacher = case.teacher();
        teacher.flaw = Flaw::Slips(0.02);
        let settings = Settings { error_rate: 0.02, ..case.settings(Learner::Guided) };
        case.assert_learned(&case.learn(&settings, &mut teacher));
    }
}

#[test]
fn a_language_that_is_not_enough_is_outgrown() {
    for case in cases(&["a != b"]) {
        let learned = case.learn(&case.settings(Learner::Guided), &mut case.teacher());
        case.assert_learned(&learned);
        assert!(!learned.is_proved && !learned.confirmed.bounds.is_empty());
    }
}

#[test]
fn a_learner_that_may_not_grow_collapses_with_a_sound_model() {
    for case in cases(&["a != b"]) {
        let settings = Settings { grow: false, ..case.settings(Learner::Guided) };
        let learned = case.learn(&settings, &mut case.teacher());
        let Ending::Collapsed(collapse) = &learned.ending else { panic!("{:?}", learned.ending) };
        assert!(case.target.rejects(&case.problem.vocabulary, &collapse.rejected));
        assert!(case.is_sound(&learned.confirmed));
    }
}

#[test]
fn a_stop_in_the_closing_checks_ends_the_run_unless_they_may_be_skipped() {
    let case = Case::new(&["a != b"], &[NEIGHBOURS_DIFFER], 1);
    let mut patient = case.teacher();
    assert!(case.learn(&case.settings(Learner::Guided), &mut patient).is_proved);

    let cut_short = |may_skip_closing| {
        let mut teacher = case.teacher();
        teacher.most_questions = patient.transcript.len() - 1;
        case.learn(&Settings { may_skip_closing, ..case.settings(Learner::Guided) }, &mut teacher)
    };
    assert!(matches!(cut_short(false).ending, Ending::Halted(_)));
    let skipped = cut_short(true);
    case.assert_learned(&skipped);
    assert!(!skipped.is_proved);
}
