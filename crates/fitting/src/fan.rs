//! One step along all roles at once, from wherever some examples have got to.

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, Role};

/// The index of an example, and a node of the model that it leads to. Lists of these are sorted.
pub type End = (u32, u32);

pub struct Fan {
    /// Each class with the examples that have it at an end; the node is not kept.
    pub classes: Vec<(ClassId, Vec<End>)>,
    pub roles: Vec<(Role, Vec<End>)>,
}

impl Fan {
    pub fn of(model: &Graph, ends: &[End], effort: &mut Effort) -> Result<Self, GaveUp> {
        let mut fan = Self { classes: Vec::new(), roles: Vec::new() };
        for &(example, node) in ends {
            let (classes, edges) = (model.classes(node as Node), model.edges(node as Node));
            effort.spend(1 + (classes.len() + edges.len()) / 2)?;
            classes.iter().for_each(|&class| list(&mut fan.classes, class).push((example, 0)));
            edges
                .iter()
                .for_each(|&(role, to)| list(&mut fan.roles, role).push((example, to as u32)));
        }
        fan.classes.iter_mut().for_each(|(_, ends)| ends.dedup());
        for (_, ends) in &mut fan.roles {
            ends.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[End]>::sort_unstable);
            ends.dedup();
        }
        Ok(fan)
    }
}

/// The examples that `ends` belong to.
pub fn examples(ends: &[End]) -> impl Iterator<Item = usize> {
    ends.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0 as usize)
}

fn list<K: Ord + Copy>(lists: &mut Vec<(K, Vec<End>)>, key: K) -> &mut Vec<End> {
    let place = lists.binary_search_by_key(&key, |list| list.0).unwrap_or_else(|place| {
        lists.insert(place, (key, Vec::new()));
        place
    });
    &mut lists[place].1
}
