//! Some things, in a world that has only what a task's concepts may speak of.

use itertools::Itertools;
use querent_config::Fitting;
use querent_ontology::{
    Among, KnowledgeBase, Names, PropertyId, Reasoner, Signature, Stop, Stopped, Thing, World,
};

/// Things, and the world that has them as its roots.
pub struct Population {
    pub things: Vec<Thing>,
    pub world: World,
}

/// What populations are made from.
pub struct Census<'a> {
    pub task: &'a Fitting,
    pub among: Among,
    pub knowledge: &'a KnowledgeBase,
    pub signature: &'a Signature,
    pub reasoner: &'a mut Reasoner,
}

impl Census<'_> {
    /// Without the classes that can have no members.
    pub fn of(&mut self, mut things: Vec<Thing>, stop: &Stop) -> Result<Population, Stopped> {
        let Self { task, knowledge, .. } = *self;
        let individuals = things.iter().filter_map(|thing| thing.individual()).collect_vec();
        let mut world = World::default();
        if self.among == Among::Classes {
            let classes = things.iter().filter_map(|thing| thing.class()).collect_vec();
            let (satisfiable, found) = self.reasoner.world_of_classes(knowledge, &classes, stop)?;
            things = satisfiable.into_iter().map(Thing::Class).collect();
            world = found;
        } else if task.is_plain() {
            // EL cannot tell the compact model from the closed world, which takes longer to build.
            let model = self.reasoner.model(&individuals, stop)?;
            world.graph = model.graph;
            world.roots = model.roots;
            world.graph.retain_edges(|_, role, _| !role.is_inverse());
        } else {
            let inverses = task.language.has_inverses();
            world = self.reasoner.world(knowledge, &individuals, inverses, stop)?;
        }
        self.signature.restrict(&mut world.graph);
        drop_excluded_values(&mut world, task, &knowledge.names);
        Ok(Population { things, world })
    }
}

/// EL has no data values at all.
fn drop_excluded_values(world: &mut World, task: &Fitting, names: &Names) {
    let finder = names.finder::<PropertyId>();
    let excluded = task.exclude.iter().flat_map(|name| finder.matches(name)).collect_vec();
    for values in &mut world.values {
        values.retain(|(property, _)| task.language.has_values() && !excluded.contains(property));
    }
}
