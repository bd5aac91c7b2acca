//! The statements of a reason entail the membership, and none of them can be left out.

use querent_ontology::*;
use querent_test_support::Dice;

use crate::reasoning::{INDIVIDUALS, axiom, with_facts};
use crate::support::{parse_axioms, reasoner};

/// `None` if the knowledge base is inconsistent, or the class can have no members.
fn why(knowledge: &KnowledgeBase, thing: Thing, concept: &Concept) -> Option<Reason> {
    let stop = &never_stop();
    let mut reasoner = Reasoner::new(knowledge, stop).ok()?;
    let world = match thing {
        Thing::Individual(it) => reasoner.world(knowledge, &[it], false, stop).unwrap(),
        Thing::Class(it) => reasoner.world_of_classes(knowledge, &[it], stop).unwrap().1,
    };
    let root = *world.roots.first()?;
    Some(reasoner.why(knowledge, &world, (thing, root), concept, stop).unwrap())
}

/// In a knowledge base with the same names, and only these statements.
fn follows(whole: &KnowledgeBase, some: &[Statement], thing: Thing, concept: &Concept) -> bool {
    let mut part = KnowledgeBase { names: whole.names.clone(), ..KnowledgeBase::default() };
    for &statement in some {
        match statement {
            Statement::Type(index) => part.types.push(whole.types[index]),
            Statement::Link(index) => part.links.push(whole.links[index]),
            Statement::Value(index) => part.values.push(whole.values[index].clone()),
            Statement::Axiom(index) => part.axioms.push(whole.axioms[index].clone()),
        }
    }
    let goal: ClassId = part.names.add("urn:goal");
    part.add(Axiom::SubClass(concept.clone(), Concept::Class(goal)));
    match thing {
        Thing::Individual(it) => reasoner(&part).is_instance(it, goal),
        Thing::Class(it) => reasoner(&part).classes_above(&[it]).unwrap().contains(&goal),
    }
}

fn all_parts(reason: &Reason) -> Vec<&Reason> {
    [reason].into_iter().chain(reason.parts.iter().flat_map(all_parts)).collect()
}

#[test]
fn a_reason_suffices_and_that_for_a_class_name_is_minimal() {
    let mut members = 0;
    for seed in 0..400 {
        let mut dice = Dice::new(seed, 4, 2);
        let mut knowledge = with_facts(dice.knowledge(), &dice.instance(INDIVIDUALS, 4, 3));
        for _ in 0..6 {
            knowledge.add(axiom(&mut dice, seed % 3 == 0));
        }
        let individual = Thing::Individual(IndividualId(0));
        let thing = if seed % 2 == 0 { individual } else { Thing::Class(dice.class()) };

        for concept in (0..4).map(|edges| dice.concept(edges)) {
            let Some(reason) = why(&knowledge, thing, &concept) else { break };
            let everything: Vec<_> = knowledge.statements().collect();
            assert_eq!(reason.holds, follows(&knowledge, &everything, thing, &concept), "{seed}");
            let parts = all_parts(&reason);
            if !reason.holds {
                assert!(parts.iter().any(|part| part.absent.is_some()), "seed {seed}");
                continue;
            }
            members += 1;
            assert!(parts.iter().all(|part| part.caveats.is_empty()), "seed {seed}");
            let sources: Vec<_> = parts.iter().flat_map(|part| part.sources.clone()).collect();
            assert!(follows(&knowledge, &sources, thing, &concept), "seed {seed}");
            for index in (0..sources.len()).filter(|_| concept.parts().is_empty()) {
                let fewer = [&sources[..index], &sources[index + 1..]].concat();
                assert!(!follows(&knowledge, &fewer, thing, &concept), "seed {seed}");
            }
        }
    }
    assert!(members > 300, "{members}");
}

/// The statements of all its parts, and what they say is absent.
fn lines(axioms: &str, concept: &str) -> Vec<String> {
    let knowledge = parse_axioms(axioms);
    let thing = knowledge.names.thing_finder(Among::Individuals).find("a").unwrap();
    let reason = why(&knowledge, thing, &knowledge.names.parse(concept).unwrap()).unwrap();
    let parts = all_parts(&reason).into_iter();
    parts.flat_map(|part| part.statements.iter().chain(&part.absent)).cloned().collect()
}

#[test]
fn a_path_is_given_from_its_start() {
    let axioms = "ObjectPropertyAssertion(:r :c :d) ObjectPropertyAssertion(:r :a :b)
        ObjectPropertyAssertion(:r :b :c) ObjectPropertyAssertion(:r :a :e) TransitiveObjectProperty(:r)";
    assert_eq!(lines(axioms, "r value d"), ["a r b", "b r c", "c r d", "Transitive: r"]);
}

#[test]
fn values_synonyms_and_facts_that_nothing_connects_are_found() {
    let axioms = r#"SameIndividual(:a :b) DataPropertyAssertion(:w :b "7"^^xsd:integer)
        SubDataPropertyOf(:w :v) ClassAssertion(:Fan :far) SubClassOf(:Fan ObjectHasValue(:likes :a))
        ObjectPropertyRange(:likes :Star)"#;
    assert_eq!(lines(axioms, "v some integer[> 3]"), ["a SameAs b", "b w 7", "w SubPropertyOf v"]);
    assert_eq!(lines(axioms, "v some integer[> 8]"), ["It has no v but 7."]);
    let star = lines(axioms, "Star");
    assert!(star.len() == 3 && star[0] == "far Type Fan", "{star:?}");
}

#[test]
fn the_closed_parts_say_what_is_absent() {
    let axioms = "ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :a :c)
        ClassAssertion(:B :b) Declaration(ObjectProperty(:s))";
    assert_eq!(lines(axioms, "r max 1 B"), ["It has no r in B but b."]);
    assert_eq!(lines(axioms, "s only B"), ["It has no s."]);
    assert_eq!(lines(axioms, "not B"), ["Nothing entails B."]);
    assert_eq!(lines(axioms, "r only B"), ["a r c", "Nothing entails B."]);
    assert_eq!(lines(axioms, "r max 1"), ["a r b", "a r c"]);
}

#[test]
fn each_unnamed_successor_that_is_counted_has_its_axiom() {
    let axioms = "ClassAssertion(:A :a) SubClassOf(:A ObjectSomeValuesFrom(:r :B))
        SubClassOf(:A ObjectSomeValuesFrom(:r :C))";
    let mut found = lines(axioms, "r min 2");
    found.sort();
    assert_eq!(found, ["A SubClassOf r some B", "A SubClassOf r some C", "a Type A"]);
}
