//! Examples that no concept can tell apart, because they are bisimilar.

use std::hash::Hash;

use itertools::Itertools;
use querent_ontology::{Node, Stop, World};
use rustc_hash::FxHashMap;

use super::bits;
use super::descent::Demand;

/// A colour for each of `examples`: the same if they are twins. With `counts`, it matters how many
/// successors have a colour. `None` if it was stopped.
pub fn colours(world: &World, examples: &[Node], counts: bool, stop: &Stop) -> Option<Vec<u32>> {
    let graph = &world.graph;
    // Also those that no test uses, so that twins are twins in any language with values.
    let facts = |node: Node| {
        world.values[node].iter().map(|it| (it.0, it.1.canonical())).sorted().dedup().collect_vec()
    };
    let (mut colours, mut count) =
        numbered(graph.nodes().map(|node| (graph.classes(node), facts(node))), stop)?;
    while !examples.iter().map(|&node| colours[node]).all_unique() {
        let outlook = |node| {
            let mut onward = graph
                .edges(node)
                .iter()
                .map(|&(role, to)| (role, colours[to]))
                .sorted_unstable()
                .collect_vec();
            if !counts {
                onward.dedup();
            }
            (colours[node], onward)
        };
        let (finer, more) = numbered(graph.nodes().map(outlook), stop)?;
        if more == count {
            break;
        }
        (colours, count) = (finer, more);
    }
    Some(examples.iter().map(|&node| colours[node]).collect())
}

/// The same number for equal keys, and how many there are.
fn numbered<K: Hash + Eq>(keys: impl Iterator<Item = K>, stop: &Stop) -> Option<(Vec<u32>, usize)> {
    let mut numbers = FxHashMap::default();
    let number = |(at, key)| {
        let next = numbers.len() as u32;
        (at % 1024 > 0 || !stop()).then(|| *numbers.entry(key).or_insert(next))
    };
    let all = keys.enumerate().map(number).collect::<Option<_>>()?;
    Some((all, numbers.len()))
}

/// What a concept has to do to make the fewest errors, and how many those are. Twins go with their majority, and a tie may go either way.
pub fn ideal(colours: &[u32], signs: &[bool], covers_positives: bool) -> (Demand, usize) {
    let counts = colours.iter().zip(signs).counts();
    let count = |at: usize, sign: bool| counts.get(&(&colours[at], &sign)).copied().unwrap_or(0);
    let is_inside = |at| count(at, true) > if covers_positives { 0 } else { count(at, false) };
    let inside = bits::of(signs.len(), is_inside);
    let outside = bits::of(signs.len(), |at| !is_inside(at) && count(at, false) > count(at, true));
    (Demand { inside, outside }, (0..signs.len()).filter(|&at| is_inside(at) != signs[at]).count())
}
