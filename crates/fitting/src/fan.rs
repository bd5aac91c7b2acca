//! One step along all roles at once, from wherever some examples have got to.

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, Role};

/// A node of the model that an example leads to. Lists of these are sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct End {
    example: u32,
    node: u32,
}

/// What is one step on from some ends. Both lists are sorted.
pub struct Fan {
    /// Each class with the examples that have it at an end; the node is not kept.
    pub classes: Vec<(ClassId, Vec<End>)>,
    /// Each role with the ends that it leads to.
    pub roles: Vec<(Role, Vec<End>)>,
}

impl End {
    pub fn new(example: usize, node: Node) -> Self {
        Self { example: example as u32, node: node as u32 }
    }

    pub fn node(self) -> Node {
        self.node as Node
    }

    /// The same example at another node.
    pub fn moved_to(self, node: Node) -> Self {
        Self { node: node as u32, ..self }
    }
}

impl Fan {
    pub fn of(model: &Graph, ends: &[End], effort: &mut Effort) -> Result<Self, GaveUp> {
        let mut fan = Self { classes: Vec::new(), roles: Vec::new() };
        for &end in ends {
            let classes = model.classes(end.node());
            let edges = model.edges(end.node());
            effort.spend(1 + (classes.len() + edges.len()) / 2)?;
            for &class in classes {
                list(&mut fan.classes, class).push(end.moved_to(0));
            }
            for &(role, to) in edges {
                list(&mut fan.roles, role).push(end.moved_to(to));
            }
        }

        for (_, ends) in &mut fan.classes {
            ends.dedup();
        }
        for (_, ends) in &mut fan.roles {
            for of_one_example in ends.chunk_by_mut(|a, b| a.example == b.example) {
                of_one_example.sort_unstable();
            }
            ends.dedup();
        }
        Ok(fan)
    }
}

/// The examples that `ends` belong to.
pub fn examples(ends: &[End]) -> impl Iterator<Item = usize> {
    ends.chunk_by(|a, b| a.example == b.example).map(|same| same[0].example as usize)
}

/// The list for `key`, which is added if it is new.
fn list<K: Ord + Copy>(lists: &mut Vec<(K, Vec<End>)>, key: K) -> &mut Vec<End> {
    let place = lists.partition_point(|(listed, _)| *listed < key);
    if lists.get(place).is_none_or(|(listed, _)| *listed != key) {
        lists.insert(place, (key, Vec::new()));
    }
    let (_, ends) = &mut lists[place];
    ends
}
