//! What has changed from one instance to the next.

use querent_oracle::{Instance, Question};
use querent_wording::scene::{Card, Presenter};

/// From facts such as `Otter x` and `eats x a`, with commas between them.
fn question(facts: &str) -> Question {
    let mut instance = Instance { root: "x".into(), classes: Vec::new(), roles: Vec::new() };
    for fact in facts.split(", ") {
        match fact.split(' ').collect::<Vec<_>>()[..] {
            [class, node] => instance.classes.push([class, node].map(String::from)),
            [role, from, to] => instance.roles.push([role, from, to].map(String::from)),
            _ => panic!("{fact}"),
        }
    }
    Question::Instance(instance)
}

fn changes(old: Option<&str>, new: &str) -> Vec<String> {
    let presenter = Presenter::default();
    let card = presenter.card(&question(new), None).unwrap();
    let card = presenter.with_changes(card, old.map(question).as_ref());
    let Card::Instance { picture, .. } = card else { panic!("{card:?}") };
    picture.changes
}

const OTTER: &str = "Otter x, eats x a, Fly a, eats x b, Fish b, in b c";

#[test]
fn things_are_matched_by_their_facts_and_not_by_their_letters() {
    assert_eq!(
        changes(Some(OTTER), "Mammal x, eats x a, Fish a, in a b"),
        ["Dropped from X: Otter; eats → something (Fly).", "Added to X: Mammal."]
    );
    assert_eq!(
        changes(Some(OTTER), "Otter x, eats x a, Fly a"),
        ["Dropped from X: eats → something (Fish), with its links."]
    );
    assert_eq!(
        changes(Some("Otter x, likes x x, feeds a x"), "Otter x, eats x a, Fly a"),
        [
            "Dropped from X: likes → itself; “feeds” of something.",
            "Added to X: eats → A.",
            "Added to A: Fly."
        ]
    );
}

#[test]
fn nothing_is_said_of_the_first_the_same_or_a_very_different_instance() {
    assert!(changes(None, OTTER).is_empty());
    assert!(changes(Some(OTTER), "eats x p, Fish p, in p q, eats x r, Fly r, Otter x").is_empty());
    assert!(changes(Some(OTTER), "Oak x, has x a, Leaf a, has x b, Root b").is_empty());
}
