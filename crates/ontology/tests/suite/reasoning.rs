//! The reasoner against a naive one.

use querent_ontology::*;
use querent_test_support::{Chase, Dice};

use crate::support::{incomplete, known_of, parse_axioms, reasoner};

pub const INDIVIDUALS: usize = 3;

pub fn axiom(dice: &mut Dice, has_nominals: bool) -> Axiom {
    let nominal = |dice: &mut Dice| {
        Concept::some(dice.role(), Concept::Individual(dice.below(INDIVIDUALS).into()))
    };
    match dice.below(if has_nominals { 24 } else { 21 }) {
        0..=8 => Axiom::SubClass(dice.concept(1), dice.concept(2)),
        9 => Axiom::SubClass(Concept::or([dice.concept(1), dice.concept(2)]), dice.concept(0)),
        10 => Axiom::SubClass(dice.concept(0), Concept::only(dice.role(), dice.concept(1))),
        11 => Axiom::domain(dice.role(), dice.concept(1)),
        12 | 13 => Axiom::range(dice.role(), dice.concept(0)),
        14 | 15 => Axiom::SubRole(vec![dice.role()], dice.role()),
        16 => Axiom::transitive(dice.role()),
        17 => Axiom::SubRole((0..2 + dice.below(2)).map(|_| dice.role()).collect(), dice.role()),
        18 => Axiom::Disjoint(vec![dice.concept(1), dice.concept(2)]),
        19 => Axiom::Reflexive(dice.role()),
        20 => Axiom::SubClass(dice.concept(1), !dice.concept(2)),
        21 | 22 => Axiom::SubClass(dice.concept(0), nominal(dice)),
        _ => Axiom::SubClass(nominal(dice), dice.concept(0)),
    }
}

pub fn with_facts(mut knowledge: KnowledgeBase, facts: &Graph) -> KnowledgeBase {
    for node in facts.nodes() {
        let individual = knowledge.names.add(&format!("http://example.org/i{node}"));
        knowledge.types.extend(facts.classes(node).iter().map(|&class| (individual, class)));
    }
    for (from, role, to) in facts.all_edges() {
        knowledge.links.push((from.into(), role.id(), to.into()));
    }
    knowledge
}

/// `model` is `None` if it was found inconsistent. Says whether both directions could be checked.
#[track_caller]
fn compare(
    model: Option<CanonicalModel>,
    is_complete: bool,
    chase: &Chase,
    queries: &[Concept],
    seed: u64,
) -> bool {
    let Some(model) = model else {
        assert!(chase.is_inconsistent || chase.is_cut, "seed {seed}: it is consistent");
        return false;
    };
    if chase.is_inconsistent {
        assert!(!is_complete, "seed {seed}: it is inconsistent");
        return false;
    }
    for (node, &root) in model.roots.iter().enumerate() {
        for query in queries {
            let tree = Graph::of(query).unwrap();
            let mut simulation = Simulation::new(&tree, &model.graph);
            let holds = simulation.holds(ROOT, root, &mut Effort::unlimited()).unwrap();
            let is_excused = if holds { chase.is_cut } else { !is_complete };
            assert!(
                holds == chase.holds(node, query) || is_excused,
                "seed {seed}: {query:?} at {node} is {holds}"
            );
        }
    }
    is_complete && !chase.is_cut
}

#[test]
fn it_agrees_with_a_chase_or_says_that_it_is_incomplete() {
    let queries = Dice::new(0, 4, 3).all_trees(3);
    let mut exact = 0;
    for seed in 0..1500 {
        let mut dice = Dice::new(seed, 4, 3);
        dice.inverses = if seed % 2 == 0 { 0.0 } else { 0.2 };
        let facts = dice.instance(INDIVIDUALS, 3, 3);
        let mut knowledge = with_facts(dice.knowledge(), &facts);
        for _ in 0..5 {
            knowledge.add(axiom(&mut dice, true));
        }

        let first = [IndividualId(0)];
        let reasoner = Reasoner::around(&knowledge, &first, &never_stop()).ok();
        let is_complete = reasoner.as_ref().is_none_or(|reasoner| reasoner.incomplete().is_empty());
        let model = reasoner.map(|reasoner| reasoner.model(&first, &never_stop()).unwrap());

        let chase = Chase::new(&knowledge.axioms, &facts, 3);
        exact += usize::from(compare(model, is_complete, &chase, &queries, seed));
    }
    assert!(exact > 500, "only {exact} cases were compared both ways");
}

#[test]
fn one_instance_leaves_no_trace_on_the_next() {
    let queries = Dice::new(0, 4, 2).all_trees(2);
    for seed in 0..300 {
        let mut dice = Dice::new(seed, 4, 2);
        let mut knowledge = dice.knowledge();
        for _ in 0..4 {
            knowledge.add(axiom(&mut dice, false));
        }
        let Ok(mut reasoner) = Reasoner::new(&knowledge, &never_stop()) else { continue };
        for _ in 0..4 {
            let instance = dice.instance(3, 2, 3);
            let model = reasoner.model_of(&instance);
            let chase = Chase::new(&knowledge.axioms, &instance, 3);
            compare(model, reasoner.incomplete().is_empty(), &chase, &queries, seed);
        }
    }
}

#[test]
fn individuals_that_are_the_same_share_their_facts() {
    let axioms = "SameIndividual(:a :b) SameIndividual(:c :b)
        ClassAssertion(:A :a) ObjectPropertyAssertion(:r :b :d)";
    assert_eq!(known_of(&parse_axioms(axioms), "c"), "A ⊓ ∃r.⊤");
}

#[test]
fn data_values_put_individuals_in_classes() {
    let axioms = r#"SubDataPropertyOf(:age :number) DataPropertyDomain(:number :Counted)
        SubClassOf(DataHasValue(:age "7"^^xsd:integer) :Seven)
        SubClassOf(DataHasValue(:age "8"^^xsd:integer) :Eight)
        DataPropertyAssertion(:age :a "07"^^xsd:int)"#;
    assert_eq!(known_of(&parse_axioms(axioms), "a"), "Seven ⊓ Counted");
}

#[test]
fn a_class_that_may_be_empty_says_nothing_about_individuals() {
    let knowledge = parse_axioms(
        "SubClassOf(:A ObjectHasValue(:r :a)) ObjectPropertyRange(:r :B)
         SubClassOf(ObjectSomeValuesFrom(:r :B) :C)",
    );
    let mut reasoner = reasoner(&knowledge);
    let classes = knowledge.names.finder::<ClassId>();
    let above = reasoner.classes_above(&[classes.find("A").unwrap()]).unwrap();
    assert!(above.contains(&classes.find("C").unwrap()));
    assert_eq!(reasoner.model(&[IndividualId(0)], &never_stop()).unwrap().graph.classes(ROOT), []);
}

#[test]
fn a_contradiction_names_the_individual_and_the_clash() {
    for (axioms, message) in [
        (
            "DisjointClasses(:A :B :C) ClassAssertion(:D :a)
             SubClassOf(:D ObjectSomeValuesFrom(:r ObjectIntersectionOf(:A :C)))",
            "/a> has a `r` that is both `A` and `C`, which are disjoint",
        ),
        (
            "SameIndividual(:a :b) DifferentIndividuals(:a :b)",
            "/b> are both the same and different",
        ),
        (
            "IrreflexiveObjectProperty(:r) ObjectPropertyAssertion(:r :a :a)",
            "/a> has `r` to itself",
        ),
        (
            "AsymmetricObjectProperty(:r)
             ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :b :a)",
            "has both `inverse r` and `r` to one individual",
        ),
        (
            "NegativeObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :a :b)",
            "`r value b`",
        ),
    ] {
        let error = Reasoner::new(&parse_axioms(axioms), &never_stop()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_usable_part_of_a_rich_axiom_is_used_and_the_rest_is_counted() {
    let axioms =
        "SubClassOf(:A ObjectIntersectionOf(:B ObjectUnionOf(:C :D) ObjectMinCardinality(2 :r :E)))
        FunctionalObjectProperty(:r) FunctionalObjectProperty(:s) ClassAssertion(:A :a)";
    assert_eq!(known_of(&parse_axioms(axioms), "a"), "A ⊓ B ⊓ ∃r.E");
    assert_eq!(
        incomplete(&parse_axioms(axioms)),
        "FunctionalObjectProperty (2), ObjectMinCardinality (1), ObjectUnionOf (1)"
    );
}
