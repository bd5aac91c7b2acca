//! A naive evaluator of concepts in a closed world.

use itertools::Itertools;
use querent_ontology::{Concept, IndividualId, KnowledgeBase, Role};

/// The start of a test's Turtle.
pub const PREFIXES: &str =
    "@prefix : <http://example.org/#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .";

/// By the definitions, on the facts as they were read. There must be no axioms.
pub fn holds(facts: &KnowledgeBase, at: IndividualId, concept: &Concept) -> bool {
    let count = |role: &Role, filler: &Concept| {
        neighbours(facts, at, *role).filter(|&other| holds(facts, other, filler)).count() as u32
    };
    match concept {
        Concept::Top => true,
        Concept::Bottom => false,
        Concept::Class(class) => facts.types.contains(&(at, *class)),
        Concept::Data(wanted, test) => facts.values.iter().any(|(individual, property, value)| {
            *individual == at && property == wanted && test.holds(value)
        }),
        Concept::Individual(individual) => *individual == at,
        Concept::Not(other) => !holds(facts, at, other),
        Concept::And(parts) => parts.iter().all(|part| holds(facts, at, part)),
        Concept::Or(parts) => parts.iter().any(|part| holds(facts, at, part)),
        Concept::Some(role, filler) => count(role, filler) > 0,
        Concept::Only(role, filler) => {
            neighbours(facts, at, *role).all(|other| holds(facts, other, filler))
        }
        Concept::AtLeast(least, role, filler) => count(role, filler) >= *least,
        Concept::AtMost(most, role, filler) => count(role, filler) <= *most,
        other => panic!("{other:?} is not evaluated"),
    }
}

fn neighbours(
    facts: &KnowledgeBase,
    at: IndividualId,
    role: Role,
) -> impl Iterator<Item = IndividualId> {
    let ends = facts.links.iter().filter_map(move |&(from, property, to)| {
        let (near, far) = if role.is_inverse() { (to, from) } else { (from, to) };
        (property == role.id() && near == at).then_some(far)
    });
    ends.unique()
}
