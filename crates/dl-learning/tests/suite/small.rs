//! Keeping the questions small changes no result.

use querent_dl_learning::Language::*;
use querent_dl_learning::*;
use querent_ontology::Graph;
use querent_test_support::Dice;

use crate::setting::{CLASSES, ROLES, Setting, seeds};
use crate::teacher::NaiveTeacher;

/// Enough to make an example too large to read.
const PADDING: usize = 14;

/// With more nodes, each of which has a class.
fn padded(target: &Graph, seed: u64) -> Graph {
    let mut dice = Dice::new(seed, CLASSES, ROLES);
    let mut example = target.clone();
    for _ in 0..PADDING {
        let child = example.add_child(dice.below(example.len()), dice.role());
        example.add_class(child, dice.class());
    }
    example.facts()
}

#[test]
fn the_target_is_learned_from_a_large_example_or_from_individuals() {
    let rows =
        [(EL, Profile::DLLite), (ELI, Profile::DLLite), (EL, Profile::EL), (CQ, Profile::None)];
    for (language, profile) in rows {
        let mut cases = 0;
        for seed in seeds() {
            let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
            let Some(target) = setting.query(3) else { continue };
            let Some(population) = setting.population(&target) else { continue };
            let example = (seed % 3 > 0).then(|| padded(&target, seed));
            cases += 1;

            let has_equivalence = !setting.background.has_frontiers();
            let problem = Problem { example, population, has_equivalence };
            let settings = Settings { wants_small_questions: true, ..Settings::default() };
            let mut teacher = NaiveTeacher::new(&setting, &target);
            let context = format!("seed {seed}, {language:?}, {profile:?}");

            let learned = setting.learn(&settings, &problem, &mut teacher).expect(&context);

            assert_eq!(learned.ending, Ending::Converged, "{context}");
            assert!(setting.are_equivalent(&learned.query.unwrap(), &target), "{context}");
        }
        assert!(cases >= seeds().end / 4, "only {cases} cases");
    }
}
