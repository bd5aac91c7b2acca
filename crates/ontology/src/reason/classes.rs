//! The classes as a world of their own, in which each stands for any one of its members.

use itertools::Itertools;

use super::canonical::CanonicalModel;
use super::reasoner::Reasoner;
use super::saturation::Saturation;
use super::world::World;
use crate::knowledge::KnowledgeBase;
use crate::names::ClassId;
use crate::stop::{Poller, Stop, Stopped};

impl Reasoner {
    /// Those of `classes` that can have members, and a world with a root for each of them. A concept of `and`
    /// and `some` holds at a root if and only if the class is below it.
    ///
    /// The edges are all that are inherited, so counting them means nothing. None is inverse.
    pub fn world_of_classes(
        &mut self,
        knowledge: &KnowledgeBase,
        classes: &[ClassId],
        stop: &Stop,
    ) -> Result<(Vec<ClassId>, World), Stopped> {
        let poller = &mut Poller::new(stop);
        if !self.saturation.rules.has_nominals {
            return suppose_members(&mut self.saturation, knowledge, classes, poller);
        }

        let mut saturation = self.saturation.clone();
        let together = suppose_members(&mut saturation, knowledge, classes, poller)?;
        if self.is_untouched_in(&saturation) {
            return Ok(together);
        }

        // What a member of one class would mean for an individual must not count for another class.
        let mut satisfiable = Vec::new();
        let mut world = World::default();
        saturation = self.saturation.clone();
        for &class in classes {
            let (found, part) = suppose_members(&mut saturation, knowledge, &[class], poller)?;
            if saturation.contexts.clashing_individual().is_none() {
                satisfiable.extend(found);
                world.append(part);
            }
            if !self.is_untouched_in(&saturation) {
                saturation = self.saturation.clone();
            }
        }
        world.incomplete = self.incomplete().clone();
        Ok((satisfiable, world))
    }

    fn is_untouched_in(&self, supposed: &Saturation) -> bool {
        supposed.contexts.conclusions_on_individuals()
            == self.saturation.contexts.conclusions_on_individuals()
    }
}

fn suppose_members(
    saturation: &mut Saturation,
    knowledge: &KnowledgeBase,
    classes: &[ClassId],
    poller: &mut Poller,
) -> Result<(Vec<ClassId>, World), Stopped> {
    let mut contexts = Vec::with_capacity(classes.len());
    for &class in classes {
        contexts.push((class, saturation.init_anonymous(vec![class.into()])));
        saturation.run(poller)?;
    }
    contexts.retain(|&(_, id)| saturation.contexts[id].clash.is_none());

    let roots = contexts.iter().map(|&(_, id)| id).collect_vec();
    let mut model = CanonicalModel::of(saturation, &roots, poller)?;
    model.graph.retain_edges(|_, role, _| !role.is_inverse());
    let world = World::of_compact(model, saturation, knowledge, poller)?;
    Ok((contexts.into_iter().map(|(class, _)| class).collect(), world))
}
