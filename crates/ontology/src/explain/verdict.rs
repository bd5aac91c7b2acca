//! What decides whether a concept holds at a node of a closed world.

use itertools::Itertools;

use crate::concept::{Concept, Role};
use crate::graph::Node;
use crate::reason::World;

/// A restriction as a count: it turns on whether enough successors are *hits*.
pub struct Count<'a> {
    pub role: Role,
    pub filler: &'a Concept,
    /// The successors in the filler; for `only`, those outside it. Individuals come first.
    pub hits: Vec<Node>,
    /// The other successors.
    pub misses: Vec<Node>,
    /// Whether it matters which successors the hits are, beyond being in the filler.
    pub tells_apart: bool,
    needed: usize,
}

impl<'a> Count<'a> {
    /// `None` if `concept` has no filler.
    pub fn of(concept: &'a Concept, node: Node, world: &World) -> Option<Self> {
        let (role, filler, needed) = match concept {
            Concept::Some(role, filler) | Concept::Only(role, filler) => (*role, filler, 1),
            Concept::AtLeast(least, role, filler) => (*role, filler, *least as usize),
            Concept::AtMost(most, role, filler) => (*role, filler, *most as usize + 1),
            _ => return None,
        };
        let mut successors = world.graph.along(node, role).iter().map(|&(_, to)| to).collect_vec();
        successors.sort_by_key(|&to| (world.individual(to).is_none(), world.individual(to)));
        let is_inside = world.instances(filler, &successors);
        let is_only = matches!(concept, Concept::Only(..));
        let (hits, misses) = successors.into_iter().partition(|&to| is_inside[to] != is_only);
        let tells_apart = is_only || needed > 1;
        Some(Self { role, filler, hits, misses, tells_apart, needed })
    }

    /// Just enough hits. `None` if there are too few.
    pub fn witnesses(&self) -> Option<&[Node]> {
        self.hits.get(..self.needed)
    }
}

pub fn holds(concept: &Concept, node: Node, world: &World) -> bool {
    world.instances(concept, &[node])[node]
}

/// Of an `and` or an `or`: the first true part of a true `or`, and else all that agree with the whole.
pub fn deciding_parts<'a>(concept: &'a Concept, node: Node, world: &World) -> Vec<&'a Concept> {
    let whole = holds(concept, node, world);
    let agreeing = concept.parts().iter().filter(|part| holds(part, node, world) == whole);
    let is_one_enough = whole && matches!(concept, Concept::Or(_));
    agreeing.take(if is_one_enough { 1 } else { usize::MAX }).collect()
}

/// What has to be present at `node` for the verdict on `concept`, as a concept of `and` and `some`.
pub fn present(concept: &Concept, node: Node, world: &World) -> Concept {
    if let Some(count) = Count::of(concept, node, world) {
        let witnesses = count.witnesses().unwrap_or_default().iter();
        let leads_to = |&to: &Node| Concept::some(count.role, present(count.filler, to, world));
        return Concept::and(witnesses.map(leads_to));
    }
    match concept {
        Concept::Not(other) => present(other, node, world),
        Concept::And(_) | Concept::Or(_) => {
            let parts = deciding_parts(concept, node, world).into_iter();
            Concept::and(parts.map(|part| present(part, node, world)))
        }
        _ if !world.has(node, concept) => Concept::Top,
        Concept::HasSelf(role) => {
            Concept::some(*role, world.individual(node).map_or(Concept::Top, Concept::Individual))
        }
        leaf => leaf.clone(),
    }
}
