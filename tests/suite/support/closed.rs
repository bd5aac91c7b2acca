//! A naive evaluator of concepts in a closed world.

use itertools::Itertools;
use querent_ontology::*;

pub const PREFIXES: &str =
    "@prefix : <http://example.org/#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .";

/// By the definitions, on the facts as they were read. There must be no axioms.
pub fn holds(facts: &KnowledgeBase, at: IndividualId, concept: &Concept) -> bool {
    let count = |wanted: bool| {
        let role = concept.role().unwrap();
        let links = facts
            .links
            .iter()
            .filter(|it| it.1 == role.id())
            .map(|it| if role.is_inverse() { (it.2, it.0) } else { (it.0, it.2) });
        links
            .filter(|it| it.0 == at)
            .unique()
            .filter(|it| holds(facts, it.1, &concept.parts()[0]) == wanted)
            .count() as u32
    };
    match concept {
        Concept::Top => true,
        Concept::Bottom => false,
        Concept::Class(class) => facts.types.contains(&(at, *class)),
        Concept::Data(property, test) => {
            facts.values.iter().any(|it| (it.0, it.1) == (at, *property) && test.holds(&it.2))
        }
        Concept::Not(other) => !holds(facts, at, other),
        Concept::And(parts) => parts.iter().all(|part| holds(facts, at, part)),
        Concept::Or(parts) => parts.iter().any(|part| holds(facts, at, part)),
        Concept::Some(..) => count(true) > 0,
        Concept::Only(..) => count(false) == 0,
        Concept::AtLeast(least, ..) => count(true) >= *least,
        Concept::AtMost(most, ..) => count(true) <= *most,
        other => unreachable!("{other:?}"),
    }
}
