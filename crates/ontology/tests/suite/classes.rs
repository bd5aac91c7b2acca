//! The world in which classes are the examples.

use querent_ontology::{ClassId, KnowledgeBase, Reasoner, ShortNames, never_stop};

/// The classes that can have members, and are below `concept`.
fn below(axioms: &str, concept: &str) -> Vec<String> {
    let text = format!("Prefix(: = <urn:x#>) Ontology({axioms})");
    let knowledge = KnowledgeBase::parse(&text).unwrap();
    let names = &knowledge.names;
    let all: Vec<ClassId> = names.all().collect();
    let mut reasoner = Reasoner::new(&knowledge, &never_stop()).unwrap();
    let (classes, world) = reasoner.world_of_classes(&knowledge, &all, &never_stop()).unwrap();

    let is_inside = world.instances(&names.parse(concept).unwrap(), &world.roots);
    let inside = classes.iter().zip(&world.roots).filter(|&(_, &root)| is_inside[root]);
    let mut found: Vec<_> = inside.map(|(&class, _)| ShortNames::new(names).of(class)).collect();
    found.sort();
    found
}

#[test]
fn a_class_inherits_relations_and_they_are_closed() {
    let axioms = "TransitiveObjectProperty(:partOf)
        SubClassOf(:Thumb :Finger) SubClassOf(:Finger ObjectSomeValuesFrom(:partOf :Hand))
        SubClassOf(:Hand ObjectSomeValuesFrom(:partOf :Arm)) SubClassOf(:Arm :Limb)
        SubClassOf(:Odd :Thumb) SubClassOf(:Odd :Limb) DisjointClasses(:Finger :Limb)";
    assert_eq!(below(axioms, "partOf some Limb"), ["Finger", "Hand", "Thumb"]);
}

#[test]
fn what_one_class_says_of_an_individual_does_not_count_for_another() {
    let axioms = "SubClassOf(:Fan ObjectHasValue(:likes :bo)) SubClassOf(:Critic ObjectHasValue(:reviews :bo))
        ObjectPropertyRange(:reviews :Author)";
    assert!(below(axioms, "likes some Author").is_empty());
    assert_eq!(below(axioms, "reviews some Author"), ["Critic"]);
    assert_eq!(below(axioms, "likes value bo"), ["Fan"]);
}
