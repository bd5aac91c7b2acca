//! A naive reasoner: it applies axioms to facts until nothing changes, and shares no successors.

use std::collections::BTreeSet;

use querent_ontology::*;

#[derive(Clone, Debug, Default)]
pub struct Chase {
    pub classes: BTreeSet<(Node, ClassId)>,
    pub edges: BTreeSet<(Node, Role, Node)>,
    /// By node. Those that were given have 0.
    depths: Vec<usize>,
    /// Each existential restriction gets one successor of its own at each node.
    fired: BTreeSet<(Node, Concept)>,
    limit: usize,
    pub is_inconsistent: bool,
    /// Whether a successor was left out for its depth.
    pub is_cut: bool,
}

impl Chase {
    pub fn new(axioms: &[Axiom], instance: &Graph, depth: usize) -> Self {
        let mut chase = Self { depths: vec![0; instance.len()], limit: depth, ..Self::default() };
        for node in instance.nodes() {
            chase.classes.extend(instance.classes(node).iter().map(|&class| (node, class)));
        }
        instance.all_edges().for_each(|(from, role, to)| chase.link(from, role, to));
        loop {
            let before = (chase.classes.len(), chase.edges.len());
            axioms.iter().for_each(|axiom| chase.apply(axiom));
            if chase.is_inconsistent || before == (chase.classes.len(), chase.edges.len()) {
                return chase;
            }
        }
    }

    pub fn holds(&self, node: Node, concept: &Concept) -> bool {
        match concept {
            Concept::Top => true,
            Concept::Bottom => false,
            Concept::Class(class) => self.classes.contains(&(node, *class)),
            Concept::Individual(individual) => individual.index() == node,
            Concept::And(parts) => parts.iter().all(|part| self.holds(node, part)),
            Concept::Or(parts) => parts.iter().any(|part| self.holds(node, part)),
            Concept::Some(role, filler) => self.along(node, *role).any(|it| self.holds(it, filler)),
            other => panic!("{other:?} is not positive"),
        }
    }

    /// Whether the root is an answer to a connected `query`, by trying every way to place its nodes.
    pub fn answers(&self, query: &Graph) -> bool {
        self.is_inconsistent || self.extends(&query.mirrored().from_root(ROOT), &mut vec![ROOT])
    }

    fn extends(&self, query: &Graph, images: &mut Vec<Node>) -> bool {
        let (last, image) = (images.len() - 1, images[images.len() - 1]);
        let mut earlier = query.edges(last).iter().filter(|edge| edge.1 <= last);
        let fits = query.classes(last).iter().all(|&class| self.classes.contains(&(image, class)))
            && earlier.all(|&(role, to)| self.edges.contains(&(image, role, images[to])));
        if !fits || images.len() == query.len() {
            return fits;
        }
        let &(role, parent) = query.edges(last + 1).iter().find(|edge| edge.1 <= last).unwrap();
        self.along(images[parent], !role).any(|next| {
            images.push(next);
            let extends = self.extends(query, images);
            images.pop();
            extends
        })
    }

    fn along(&self, node: Node, role: Role) -> impl Iterator<Item = Node> {
        self.edges.range((node, role, 0)..=(node, role, Node::MAX)).map(|edge| edge.2)
    }

    fn apply(&mut self, axiom: &Axiom) {
        for node in 0..self.depths.len() {
            match axiom {
                Axiom::SubClass(sub, sup) if self.holds(node, sub) => self.make(node, sup),
                Axiom::Instance(individual, concept) if individual.index() == node => {
                    self.make(node, concept)
                }
                Axiom::Disjoint(all) => {
                    self.is_inconsistent |=
                        all.iter().filter(|it| self.holds(node, it)).count() > 1;
                }
                Axiom::SubRole(chain, role) => {
                    let step = |ends: BTreeSet<Node>, &role| {
                        ends.iter().flat_map(|&it| self.along(it, role)).collect()
                    };
                    let ends = chain.iter().fold(BTreeSet::from([node]), step);
                    ends.into_iter().for_each(|end| self.link(node, *role, end));
                }
                Axiom::Reflexive(role) => self.link(node, *role, node),
                Axiom::DisjointRoles(roles) => {
                    let is_shared = self
                        .along(node, roles[0])
                        .any(|to| self.edges.contains(&(node, roles[1], to)));
                    self.is_inconsistent |= is_shared;
                }
                _ => {}
            }
        }
    }

    fn make(&mut self, node: Node, concept: &Concept) {
        match concept {
            Concept::Top => {}
            Concept::Bottom => self.is_inconsistent = true,
            Concept::Class(class) => _ = self.classes.insert((node, *class)),
            Concept::And(parts) => parts.iter().for_each(|part| self.make(node, part)),
            Concept::Not(other) => {
                self.is_inconsistent |= self.holds(node, other);
            }
            Concept::Only(role, filler) => {
                self.along(node, *role)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|it| self.make(it, filler));
            }
            Concept::Some(role, filler) => match **filler {
                Concept::Individual(individual) => self.link(node, *role, individual.index()),
                _ if self.depths[node] == self.limit => self.is_cut = true,
                _ if self.fired.insert((node, concept.clone())) => {
                    let successor = self.depths.len();
                    self.depths.push(self.depths[node] + 1);
                    self.link(node, *role, successor);
                    self.make(successor, filler);
                }
                _ => {}
            },
            other => panic!("{other:?} is not Horn"),
        }
    }

    fn link(&mut self, from: Node, role: Role, to: Node) {
        self.edges.extend([(from, role, to), (to, !role, from)]);
    }
}
