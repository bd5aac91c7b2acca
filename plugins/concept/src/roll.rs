//! What the teacher knows for labels: who the target's members are.

use std::collections::HashSet;

use querent_ontology::{
    ClassId, Concept, Entity, IndividualId, KnowledgeBase, ReasonError, Reasoner, Stop, World,
};

/// The IRIs of the individuals that `target` holds of, and of the classes below it.
pub fn members(
    knowledge: &KnowledgeBase,
    target: &Concept,
    stop: &Stop,
) -> Result<HashSet<String>, ReasonError> {
    let names = &knowledge.names;
    let mut reasoner = Reasoner::new(knowledge, stop)?;
    let individuals: Vec<IndividualId> = names.all().collect();
    let has_inverses = target.walk().filter_map(Concept::role).any(|role| role.is_inverse());
    let world = reasoner.world(knowledge, &individuals, has_inverses, stop)?;
    let mut members = inside(target, &world, &individuals, knowledge);

    // An IRI that names both is taken for the individual.
    let is_only_class = |&class: &ClassId| names.get::<IndividualId>(names.iri(class)).is_none();
    let classes: Vec<ClassId> = names.all().filter(is_only_class).collect();
    let (classes, world) = reasoner.world_of_classes(knowledge, &classes, stop)?;
    members.extend(inside(target, &world, &classes, knowledge));
    Ok(members)
}

/// `things` are at the roots of `world`.
fn inside<E: Entity>(
    target: &Concept,
    world: &World,
    things: &[E],
    knowledge: &KnowledgeBase,
) -> HashSet<String> {
    let instances = world.instances(target, &world.roots);
    let members = things.iter().zip(&world.roots).filter(|&(_, &root)| instances[root]);
    members.map(|(&thing, _)| knowledge.names.iri(thing).to_owned()).collect()
}
