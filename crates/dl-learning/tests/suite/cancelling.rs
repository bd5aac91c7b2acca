//! A stop is neither a result nor an inconsistency, wherever it comes.

use querent_dl_learning::*;
use querent_generators::Halves;
use querent_ontology::*;
use querent_test_support::{Countdown, Dice};

use crate::setting::Setting;
use crate::teacher::NaiveTeacher;

fn check<T>(work: impl Fn(&Stop) -> Result<T, ReasonError>) {
    let whole = Countdown::new(usize::MAX);
    assert!(work(&whole.stop).is_ok());
    assert!(whole.polls() >= 3, "only {} polls", whole.polls());

    for allowed in 0..whole.polls() {
        let countdown = Countdown::new(allowed);
        assert_eq!(work(&countdown.stop).err(), Some(ReasonError::Stopped));
        assert_eq!(countdown.polls(), allowed + 1);
    }
}

#[test]
fn preparing_stops_at_any_poll() {
    let mut dice = Dice::new(0, 3000, 2);
    let mut knowledge = dice.knowledge();
    for number in 0..3000 {
        let individual = knowledge.names.add(&format!("urn:i{number}"));
        knowledge.add(Axiom::Instance(individual, Concept::Class(dice.class())));
        knowledge.add(Axiom::SubClass(Concept::Class(dice.class()), Concept::Class(ClassId(0))));
    }
    let signature = Signature::of(&knowledge.names);
    let prepare =
        |stop: &Stop| Background::new(&knowledge, Language::ELI, signature.clone(), None, stop);
    check(prepare);

    let background = prepare(&never_stop()).unwrap();
    check(|stop| Population::new(&knowledge, &[IndividualId(0)], &background, stop));
}

#[test]
fn learning_stops_at_any_poll_and_leaves_the_background_fit_for_use() {
    for seed in 0..12 {
        let Some(mut setting) = Setting::new(seed, Language::EL, Profile::EL, seed % 2 == 0) else {
            continue;
        };
        let Some(target) = setting.query(3) else { continue };
        let settings = Settings::default();
        let problem = Problem { has_equivalence: true, ..Problem::default() };

        for allowed in 0.. {
            let stop = Countdown::new(allowed).stop;
            let mut teacher = NaiveTeacher::new(&setting, &target);
            let generator = &mut Halves;
            let mut inquiry =
                Inquiry::new(&setting.background, &settings, &mut teacher, generator, stop);
            let Learned { ending, query, is_fragment, .. } = learn(&problem, &mut inquiry).unwrap();
            if ending == Ending::Converged {
                assert!(setting.are_equivalent(&query.unwrap(), &target), "seed {seed}");
                break;
            }
            assert!(matches!(ending, Ending::Halted(_)), "seed {seed}, {allowed}: {ending:?}");
            assert!(is_fragment || setting.entails(&query.unwrap(), &target), "seed {seed}");
        }
    }
}

/// Many roles that chains connect, and one more axiom.
fn tangle(last: Axiom) -> Background {
    let mut dice = Dice::new(0, 40, 80);
    let mut knowledge = dice.knowledge();
    for _ in 0..40 {
        knowledge.add(Axiom::SubRole(vec![dice.role(), dice.role()], dice.role()));
    }
    knowledge.add(last);
    let signature = Signature::of(&knowledge.names);
    Background::new(&knowledge, Language::EL, signature, None, &never_stop()).unwrap()
}

#[test]
fn the_search_for_a_first_instance_is_short() {
    let classes = Axiom::Disjoint([0, 1].map(|id| Concept::Class(ClassId(id))).into());
    let roles = Axiom::DisjointRoles([0, 1].map(|id| RoleId(id).into()).into());
    for background in [tangle(classes), tangle(roles)] {
        background.heed(&Countdown::new(100).stop);
        assert_eq!(background.everything(), None);
        assert!(!background.is_stopped());
    }
}

#[test]
fn one_long_step_of_reasoning_can_be_stopped() {
    let background =
        tangle(Axiom::SubClass(Concept::Class(ClassId(0)), Concept::Class(ClassId(1))));
    let dense = Dice::new(1, 40, 80).instance(100, 20_000, 100);
    let countdown = Countdown::new(5);
    background.heed(&countdown.stop);
    assert!(!background.entails(&dense, &Graph::top()) && background.is_stopped());
    assert_eq!(countdown.polls(), 6);

    background.heed(&never_stop());
    assert!(background.entails(&Graph::top(), &Graph::top()) && !background.is_stopped());
}
