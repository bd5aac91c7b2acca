//! Examples that no concept can tell apart, because they are bisimilar.

use std::hash::Hash;

use itertools::Itertools;
use querent_ontology::{Effort, GaveUp, Node, Stop, World};
use rustc_hash::FxHashMap;

use super::demand::Demand;
use crate::bits;
use crate::data::Links;

/// What it costs to colour a node, in steps.
const NODE_COST: usize = 4;

/// The best that a concept can do. Twins go with their majority, and a tie may go either way.
pub struct Ideal {
    pub demand: Demand,
    /// The errors that no concept can avoid.
    pub errors: usize,
}

impl Ideal {
    /// From the [`colours`] and the signs of the examples.
    pub fn new(colours: &[u32], signs: &[bool], covers_positives: bool) -> Self {
        let counts = colours.iter().zip(signs).counts();
        let twins = |at: usize, sign| counts.get(&(&colours[at], &sign)).copied().unwrap_or(0);
        let is_inside = |at| {
            let to_outnumber = if covers_positives { 0 } else { twins(at, false) };
            twins(at, true) > to_outnumber
        };
        let is_outside = |at| !is_inside(at) && twins(at, false) > twins(at, true);

        let inside = bits::of(signs.len(), is_inside);
        let outside = bits::of(signs.len(), is_outside);
        let errors = (0..signs.len()).filter(|&at| is_inside(at) != signs[at]).count();
        Self { demand: Demand { inside, outside }, errors }
    }
}

/// A colour for each of `examples`: the same if they are twins. With `counts`, it matters how many
/// successors have a colour. Gives up only if it is stopped.
pub fn colours(
    world: &World,
    links: &Links,
    examples: &[Node],
    counts: bool,
    stop: &Stop,
) -> Result<Vec<u32>, GaveUp> {
    // In a world that is cut off, nodes that look alike may differ further on.
    if world.horizon.is_some() {
        return Ok(examples.iter().map(|&node| node as u32).collect());
    }
    let graph = &world.graph;
    let mut effort = Effort::new(u64::MAX, stop);

    // Also the values that no test uses, so that twins are twins in any language with values.
    let own_facts = |node: Node| {
        let values = world.values[node].iter();
        let values = values.map(|(property, value)| (*property, value.canonical()));
        (graph.classes(node), links.marks(graph, node), values.sorted().dedup().collect_vec())
    };
    let mut colouring = Colouring::by(graph.nodes().map(own_facts), &mut effort)?;

    while !examples.iter().map(|&node| colouring.colours[node]).all_unique() {
        let colours = &colouring.colours;
        let neighbourhood = |node| {
            let edges = graph.edges(node).iter().map(|&(role, to)| (role, colours[to]));
            let mut edges = edges.sorted_unstable().collect_vec();
            if !counts {
                edges.dedup();
            }
            (colours[node], edges)
        };
        let finer = Colouring::by(graph.nodes().map(neighbourhood), &mut effort)?;
        if finer.count == colouring.count {
            break;
        }
        colouring = finer;
    }
    Ok(examples.iter().map(|&node| colouring.colours[node]).collect())
}

struct Colouring {
    /// By node.
    colours: Vec<u32>,
    /// How many different ones there are.
    count: usize,
}

impl Colouring {
    /// With the same colour for equal keys.
    fn by<K: Hash + Eq>(
        keys: impl Iterator<Item = K>,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let mut numbers = FxHashMap::default();
        let mut colours = Vec::new();
        for key in keys {
            effort.spend(NODE_COST)?;
            let next = numbers.len() as u32;
            colours.push(*numbers.entry(key).or_insert(next));
        }
        Ok(Self { colours, count: numbers.len() })
    }
}
