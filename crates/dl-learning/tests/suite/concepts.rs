//! Every row of the table of efficient settings, on random ontologies and targets.

use querent_dl_learning::Language::*;
use querent_dl_learning::*;

use crate::setting::{Setting, seeds};
use crate::teacher::NaiveTeacher;

/// With `published` as the learner that is tried besides `guided`.
fn learns(language: Language, profile: Profile, published: Learner) {
    let has_equivalence = published == Learner::Product;
    let mut cases = 0;
    for seed in seeds() {
        let Some(mut setting) = Setting::new(seed, language, profile, seed % 4 == 0) else {
            continue;
        };
        let Some(target) = setting.query(4) else { continue };
        let needs_example =
            setting.background.everything().is_none() && (!has_equivalence || seed % 8 == 0);
        let example = needs_example.then(|| target.facts());
        let problem = Problem { has_equivalence, example, ..Problem::default() };

        for learner in [Learner::Guided, published] {
            let axioms = &setting.knowledge.axioms;
            let context = format!("seed {seed}, {learner:?}, {axioms:?}, target {target:?}");
            let settings = Settings { learner, ..Settings::default() };
            let mut teacher = NaiveTeacher::new(&setting, &target);

            let learned = setting.learn(&settings, &problem, &mut teacher).expect(&context);

            assert_eq!(learned.ending, Ending::Converged, "{context}");
            let query = learned.query.unwrap();
            assert!(setting.are_equivalent(&query, &target), "{context}: {query:?}");
            assert!(language.contains(&query), "{context}: {query:?}");
        }
        cases += 1;
    }
    assert!(cases >= seeds().end / 4, "only {cases} cases");
}

#[test]
fn without_an_ontology_membership_is_enough_for_acyclic_targets() {
    learns(EL, Profile::None, Learner::Frontier);
    learns(ELI, Profile::None, Learner::Frontier);
    learns(AcyclicCQ, Profile::None, Learner::Frontier);
}

#[test]
fn under_dl_lite_membership_is_enough_for_trees() {
    learns(EL, Profile::DLLite, Learner::Frontier);
    learns(ELI, Profile::DLLite, Learner::Frontier);
}

#[test]
fn el_is_learned_under_el() {
    learns(EL, Profile::EL, Learner::Product);
}

#[test]
fn queries_are_learned_without_an_ontology() {
    learns(CQ, Profile::None, Learner::Product);
    learns(AcyclicCQ, Profile::None, Learner::Product);
}

#[test]
fn symmetry_free_targets_are_learned_under_el() {
    learns(SymmetryFreeELI, Profile::EL, Learner::Product);
    learns(SymmetryFreeChordalCQ, Profile::EL, Learner::Product);
}

#[test]
fn trees_are_learned_under_dl_lite_horn() {
    learns(EL, Profile::DLLiteHorn, Learner::Product);
    learns(ELI, Profile::DLLiteHorn, Learner::Product);
}

#[test]
fn guided_asks_nothing_that_an_earlier_answer_implies_but_its_closing_checks() {
    for (seed, language) in itertools::iproduct!(0..60, [EL, ELI]) {
        let mut setting = Setting::new(seed, language, Profile::None, false).unwrap();
        let target = setting.query(4).unwrap();
        let mut teacher = NaiveTeacher::new(&setting, &target);
        let problem = Problem { has_equivalence: true, ..Problem::default() };

        setting.learn(&Settings::default(), &problem, &mut teacher).unwrap();

        for (number, later) in teacher.asked.iter().enumerate() {
            for earlier in &teacher.asked[..number] {
                let is_implied = if earlier.is_positive {
                    setting.entails(&later.instance, &earlier.instance)
                } else {
                    setting.entails(&earlier.instance, &later.instance)
                };
                assert!(!is_implied, "seed {seed}, question {number}");
            }
        }
    }
}
