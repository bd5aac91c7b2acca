//! A stop while the ontology is prepared is neither a result nor an inconsistency.

use querent_dl_learning::{Background, Language, Population};
use querent_ontology::*;
use querent_test_support::{Countdown, Dice};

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
