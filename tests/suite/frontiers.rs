//! Frontiers, cores and entailment against enumeration.

use itertools::Itertools;
use querent_dl_learning::Language::*;
use querent_dl_learning::{Language, Profile};
use querent_ontology::*;

use crate::support::setting::Setting;

fn is_strict_and_complete(language: Language, profile: Profile) {
    let mut trees = crate::support::random::Dice::new(0, 3, 2);
    trees.inverses = if language == EL { 0.0 } else { 0.5 };
    let (trees, mut weaker) = (trees.all_trees(4).iter().filter_map(Graph::of).collect_vec(), 0);
    for seed in 0..150 {
        let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
        let Some(query) = setting.query(2) else { continue };
        let context = format!("seed {seed}, {:?}, {query:?}", setting.knowledge.axioms);
        let members = setting
            .background
            .frontier(&query)
            .iter()
            .map(|member| setting.chase(member))
            .collect_vec();
        assert!(members.iter().all(|member| !member.answers(&query)), "{context}: not strict");

        let cyclic = (0..2000)
            .filter(|_| !language.is_tree())
            .filter_map(|_| setting.query(3))
            .collect_vec();
        let model = setting.chase(&query);
        for other in trees.iter().chain(&cyclic) {
            let (is_weaker, is_covered) =
                (model.answers(other), members.iter().any(|member| member.answers(other)));
            assert!(is_weaker || !is_covered, "{context}: a member is not weaker, by {other:?}");
            assert!(
                is_covered || !is_weaker || setting.entails(other, &query),
                "{context}: {other:?} is missed"
            );
            weaker += usize::from(is_covered);
        }
    }
    assert!(weaker > 300, "{weaker}");
}

#[test]
fn without_an_ontology() {
    [EL, ELI, AcyclicCQ]
        .into_iter()
        .for_each(|language| is_strict_and_complete(language, Profile::None));
}

#[test]
fn under_dl_lite() {
    [EL, ELI].into_iter().for_each(|language| is_strict_and_complete(language, Profile::DLLite));
}

#[test]
fn entailment_agrees_with_the_chase_and_a_core_has_no_spare_atom() {
    for (seed, profile) in
        itertools::iproduct!(0..200, [Profile::None, Profile::DLLiteHorn, Profile::EL])
    {
        let language = if profile == Profile::EL { SymmetryFreeChordalCQ } else { CQ };
        let Some(mut setting) = Setting::new(seed, language, profile, false) else { continue };
        let queries = (0..12).filter_map(|_| setting.query(3)).collect_vec();
        for (one, other) in queries.iter().tuple_windows() {
            assert_eq!(
                setting.background.entails(one, other),
                setting.entails(one, other),
                "seed {seed}"
            );
            let core = setting.background.core(one);
            assert!(setting.entails(&core, one) && setting.entails(one, &core), "seed {seed}");
            assert!(
                core.atoms().all(|atom| !setting.entails(&core.without(atom).connected(), one)),
                "seed {seed}"
            );
        }
    }
}
