//! Teachers who omit answers, lack knowledge, or make slips.

use querent_acquisition::{Ending, Learner, Settings};
use querent_oracle::Halt;

use crate::support::{COMPARISONS, Case, Flaw};

#[test]
fn random_omissions_change_no_result() {
    for case in (1..=8).map(Case::random) {
        for learner in [Learner::Guided, Learner::Om1] {
            let mut teacher = case.teacher();
            teacher.flaw = Flaw::Omits(0.15);
            let learned = case.learn(&case.settings(learner), &mut teacher);
            case.assert_learned(&learned);
            assert!(learned.uncertain.is_empty(), "{learner:?}");
        }
    }
}

#[test]
fn a_gap_in_knowledge_is_learned_as_uncertain() {
    for seed in 1..=4 {
        let case = Case::new(&COMPARISONS, &["x[0] < x[1]", "x[1] != x[2]"], seed);
        let gap = Case::new(&COMPARISONS, &["x[3] != x[4]"], seed);
        for learner in [Learner::Guided, Learner::Om2] {
            let mut teacher = case.teacher();
            teacher.flaw = Flaw::Unsure(Box::new(gap.target.clone()));
            let learned = case.learn(&case.settings(learner), &mut teacher);
            case.assert_learned(&learned);
            assert!(gap.is_target(&learned.uncertain), "{learner:?}: {:?}", learned.uncertain);
        }
    }
}

#[test]
fn a_learner_that_cannot_use_an_omission_stops_and_says_so() {
    let case = Case::random(1);
    let mut teacher = case.teacher();
    teacher.flaw = Flaw::Omits(1.0);
    let ending = case.learn(&case.settings(Learner::QuAcq), &mut teacher).ending;
    assert!(
        matches!(ending, Ending::Halted(Halt::Stopped(reason)) if reason.contains("`quacq` cannot use"))
    );
}

#[test]
fn slips_are_outvoted_and_the_risk_is_small() {
    let mut overruled = 0;
    for case in (1..=8).map(Case::random) {
        let mut teacher = case.teacher();
        teacher.flaw = Flaw::Slips(0.04);
        let settings = Settings { error_rate: 0.04, ..case.settings(Learner::Guided) };
        let learned = case.learn(&settings, &mut teacher);
        case.assert_learned(&learned);
        assert!(learned.risk.is_some_and(|risk| risk <= 0.005), "{:?}", learned.risk);
        overruled += learned.overruled.len();
    }
    assert!(overruled > 0);
}
