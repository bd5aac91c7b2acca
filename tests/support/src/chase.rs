//! A naive reasoner: it applies axioms to facts until nothing changes, and shares no successors.

use std::collections::BTreeSet;

use itertools::Itertools;
use querent_ontology::{Axiom, ClassId, Concept, Entity, Graph, Node, ROOT, Role};

/// The facts that follow from an instance. Individual `n` is its node `n`.
#[derive(Clone, Debug, Default)]
pub struct Chase {
    /// Whether the facts contradict the axioms.
    pub is_inconsistent: bool,
    /// Whether a successor was left out for its depth.
    pub is_cut: bool,
    classes: BTreeSet<(Node, ClassId)>,
    /// Each from both of its ends.
    edges: BTreeSet<(Node, Role, Node)>,
    /// By node. Those that were given have 0.
    depths: Vec<usize>,
    max_depth: usize,
    /// Each existential restriction gets one successor of its own at each node.
    fired: BTreeSet<(Node, Concept)>,
}

impl Chase {
    /// Makes successors down to `max_depth`.
    pub fn new(axioms: &[Axiom], instance: &Graph, max_depth: usize) -> Self {
        let mut chase = Self { depths: vec![0; instance.len()], max_depth, ..Self::default() };
        for node in instance.nodes() {
            chase.classes.extend(instance.classes(node).iter().map(|&class| (node, class)));
        }
        for (from, role, to) in instance.all_edges() {
            chase.link(from, role, to);
        }

        loop {
            let before = chase.classes.len() + chase.edges.len();
            for axiom in axioms {
                for node in 0..chase.depths.len() {
                    chase.apply(axiom, node);
                }
            }
            if chase.is_inconsistent || before == chase.classes.len() + chase.edges.len() {
                return chase;
            }
        }
    }

    /// How many edges there are, counted from both ends.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Whether a concept without negation holds at `node`.
    pub fn holds(&self, node: Node, concept: &Concept) -> bool {
        match concept {
            Concept::Top => true,
            Concept::Bottom => false,
            Concept::Class(class) => self.classes.contains(&(node, *class)),
            Concept::Individual(individual) => individual.index() == node,
            Concept::And(parts) => parts.iter().all(|part| self.holds(node, part)),
            Concept::Or(parts) => parts.iter().any(|part| self.holds(node, part)),
            Concept::Some(role, filler) => self.along(node, *role).any(|to| self.holds(to, filler)),
            other => panic!("{other:?} is not positive"),
        }
    }

    /// Whether the root is an answer to a connected `query`, by trying every way to place its nodes.
    pub fn answers(&self, query: &Graph) -> bool {
        self.is_inconsistent || self.extends(&query.mirrored().from_root(ROOT), &mut vec![ROOT])
    }

    /// Whether the last of `images` fits the others, and the rest of `query` can be placed too.
    fn extends(&self, query: &Graph, images: &mut Vec<Node>) -> bool {
        let last = images.len() - 1;
        let image = images[last];
        let to_placed = |node| query.edges(node).iter().filter(move |&&(_, to)| to <= last);
        let fits = query.classes(last).iter().all(|&class| self.classes.contains(&(image, class)))
            && to_placed(last).all(|&(role, to)| self.edges.contains(&(image, role, images[to])));
        if !fits || images.len() == query.len() {
            return fits;
        }

        let &(role, parent) = to_placed(last + 1).next().expect("it is numbered breadth first");
        for next in self.along(images[parent], !role) {
            images.push(next);
            if self.extends(query, images) {
                return true;
            }
            images.pop();
        }
        false
    }

    fn along(&self, node: Node, role: Role) -> impl Iterator<Item = Node> {
        self.edges.range((node, role, 0)..=(node, role, Node::MAX)).map(|&(_, _, to)| to)
    }

    fn apply(&mut self, axiom: &Axiom, node: Node) {
        match axiom {
            Axiom::SubClass(sub, sup) if self.holds(node, sub) => self.make(node, sup),
            Axiom::Instance(individual, concept) if individual.index() == node => {
                self.make(node, concept);
            }
            Axiom::Disjoint(members) => {
                let held = members.iter().filter(|member| self.holds(node, member)).count();
                self.is_inconsistent |= held > 1;
            }
            Axiom::SubRole(chain, role) => {
                let mut ends = BTreeSet::from([node]);
                for &step in chain {
                    ends = ends.iter().flat_map(|&end| self.along(end, step)).collect();
                }
                for end in ends {
                    self.link(node, *role, end);
                }
            }
            Axiom::Reflexive(role) => self.link(node, *role, node),
            Axiom::DisjointRoles(roles) => {
                let has_both = |to| self.edges.contains(&(node, roles[1], to));
                let is_shared = self.along(node, roles[0]).any(has_both);
                self.is_inconsistent |= is_shared;
            }
            _ => {}
        }
    }

    /// Makes a Horn concept hold at `node`.
    fn make(&mut self, node: Node, concept: &Concept) {
        match concept {
            Concept::Top => {}
            Concept::Bottom => self.is_inconsistent = true,
            Concept::Class(class) => {
                self.classes.insert((node, *class));
            }
            Concept::And(parts) => {
                for part in parts {
                    self.make(node, part);
                }
            }
            Concept::Not(other) => self.is_inconsistent |= self.holds(node, other),
            Concept::Only(role, filler) => {
                for successor in self.along(node, *role).collect_vec() {
                    self.make(successor, filler);
                }
            }
            Concept::Some(role, filler) => self.make_successor(node, *role, filler),
            other => panic!("{other:?} is not Horn"),
        }
    }

    fn make_successor(&mut self, node: Node, role: Role, filler: &Concept) {
        if let Concept::Individual(individual) = filler {
            self.link(node, role, individual.index());
        } else if self.depths[node] == self.max_depth {
            self.is_cut = true;
        } else if self.fired.insert((node, Concept::some(role, filler.clone()))) {
            let successor = self.depths.len();
            self.depths.push(self.depths[node] + 1);
            self.link(node, role, successor);
            self.make(successor, filler);
        }
    }

    fn link(&mut self, from: Node, role: Role, to: Node) {
        self.edges.extend([(from, role, to), (to, !role, from)]);
    }
}
