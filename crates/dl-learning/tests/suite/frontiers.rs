//! Frontiers, cores and entailment against enumeration.

use itertools::{Itertools, iproduct};
use querent_dl_learning::Language::*;
use querent_dl_learning::{Language, Profile};
use querent_ontology::Graph;
use querent_test_support::Dice;

use crate::setting::{CLASSES, ROLES, Setting};

fn small_trees(language: Language) -> Vec<Graph> {
    let mut dice = Dice::new(0, CLASSES, ROLES);
    dice.inverses = if language == EL { 0.0 } else { 0.5 };
    dice.all_trees(4).iter().filter_map(Graph::of).collect()
}

fn is_strict_and_complete(language: Language, profile: Profile) {
    let trees = small_trees(language);
    let mut covered = 0;
    for seed in 0..150 {
        let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
        let Some(query) = setting.query(2) else { continue };
        let context = format!("seed {seed}, {:?}, {query:?}", setting.knowledge.axioms);

        let frontier = setting.background.frontier(&query);
        let members = frontier.iter().map(|member| setting.chase(member)).collect_vec();
        assert!(members.iter().all(|member| !member.answers(&query)), "{context}: not strict");

        let draws = if language.is_tree() { 0 } else { 2000 };
        let cyclic = (0..draws).filter_map(|_| setting.query(3)).collect_vec();
        let model = setting.chase(&query);
        for other in trees.iter().chain(&cyclic) {
            let is_weaker = model.answers(other);
            if members.iter().any(|member| member.answers(other)) {
                assert!(is_weaker, "{context}: a member is not weaker, by {other:?}");
                covered += 1;
            } else if is_weaker {
                assert!(setting.entails(other, &query), "{context}: {other:?} is missed");
            }
        }
    }
    assert!(covered > 300, "{covered}");
}

#[test]
fn without_an_ontology() {
    is_strict_and_complete(EL, Profile::None);
    is_strict_and_complete(ELI, Profile::None);
    is_strict_and_complete(AcyclicCQ, Profile::None);
}

#[test]
fn under_dl_lite() {
    is_strict_and_complete(EL, Profile::DLLite);
    is_strict_and_complete(ELI, Profile::DLLite);
}

#[test]
fn entailment_agrees_with_the_chase_and_a_core_has_no_spare_atom() {
    for (seed, profile) in iproduct!(0..200, [Profile::None, Profile::DLLiteHorn, Profile::EL]) {
        let language = if profile == Profile::EL { SymmetryFreeChordalCQ } else { CQ };
        let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
        let queries = (0..12).filter_map(|_| setting.query(3)).collect_vec();
        for (query, other) in queries.iter().tuple_windows() {
            let is_entailed = setting.entails(query, other);
            assert_eq!(setting.background.entails(query, other), is_entailed, "seed {seed}");

            let core = setting.background.core(query);
            assert!(setting.are_equivalent(&core, query), "seed {seed}");
            for atom in core.atoms() {
                assert!(!setting.entails(&core.without(atom).connected(), query), "seed {seed}");
            }
        }
    }
}
