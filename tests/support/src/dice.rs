//! Small random concepts and instances.

use std::collections::BTreeSet;

use itertools::iproduct;
use querent_ontology::{ClassId, Concept, Graph, KnowledgeBase, ROOT, Role, RoleId};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Seeded draws over a few classes and roles.
pub struct Dice {
    /// The chance that a role is inverse.
    pub inverses: f64,
    random: Pcg64Mcg,
    classes: usize,
    roles: usize,
}

impl Dice {
    /// No role is inverse at first.
    pub fn new(seed: u64, classes: usize, roles: usize) -> Self {
        Self { inverses: 0.0, random: Pcg64Mcg::seed_from_u64(seed), classes, roles }
    }

    /// With the classes `C0`, `C1`, … and the roles `r0`, `r1`, …, and nothing else.
    pub fn knowledge(&self) -> KnowledgeBase {
        let mut knowledge = KnowledgeBase::default();
        for class in 0..self.classes {
            knowledge.names.add::<ClassId>(&format!("http://example.org/C{class}"));
        }
        for role in 0..self.roles {
            knowledge.names.add::<RoleId>(&format!("http://example.org/r{role}"));
        }
        knowledge
    }

    /// A number from 0.
    pub fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    /// True with this chance.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.random.random_bool(chance)
    }

    /// One of the classes.
    pub fn class(&mut self) -> ClassId {
        self.below(self.classes).into()
    }

    /// One of the roles, or its inverse.
    pub fn role(&mut self) -> Role {
        let role = Role::from(RoleId::from(self.below(self.roles)));
        if self.chance(self.inverses) { !role } else { role }
    }

    /// With so many edges, and at most so many class names.
    pub fn tree(&mut self, edges: usize, names: usize) -> Graph {
        let mut tree = Graph::top();
        for _ in 0..edges {
            tree.add_child(self.below(tree.len()), self.role());
        }
        for _ in 0..names {
            tree.add_class(self.below(tree.len()), self.class());
        }
        tree
    }

    /// Of at most `max_edges`, and most often with a name or two. It is never ⊤.
    pub fn concept(&mut self, max_edges: usize) -> Concept {
        let edges = self.below(max_edges + 1);
        let names = [0, 1, 1, 1, 2][self.below(5)];
        let names = if edges == 0 { names.max(1) } else { names };
        self.tree(edges, names).concept(ROOT)
    }

    /// With so many nodes, and at most so many edges and class names.
    pub fn instance(&mut self, nodes: usize, edges: usize, names: usize) -> Graph {
        let mut graph = Graph::default();
        for _ in 0..nodes {
            graph.push(Vec::new(), Vec::new());
        }
        for _ in 0..edges {
            graph.add_edge(self.below(nodes), self.role().id().into(), self.below(nodes));
        }
        for _ in 0..names {
            graph.add_class(self.below(nodes), self.class());
        }
        graph
    }

    /// Every tree of at most `atoms`.
    pub fn all_trees(&self, atoms: usize) -> Vec<Concept> {
        let mut roles: Vec<Role> = (0..self.roles).map(|id| RoleId::from(id).into()).collect();
        if self.inverses > 0.0 {
            roles = roles.into_iter().flat_map(|role| [role, !role]).collect();
        }

        let mut by_size = vec![vec![Concept::Top]];
        for size in 1..=atoms {
            // A tree is one conjunct, and the rest.
            let mut trees = BTreeSet::new();
            for (class, rest) in iproduct!(0..self.classes, &by_size[size - 1]) {
                trees.insert(Concept::and([Concept::Class(class.into()), rest.clone()]));
            }
            for filler_size in 0..size {
                let rests = &by_size[size - 1 - filler_size];
                for (&role, filler, rest) in iproduct!(&roles, &by_size[filler_size], rests) {
                    trees.insert(Concept::and([Concept::some(role, filler.clone()), rest.clone()]));
                }
            }
            by_size.push(trees.into_iter().collect());
        }
        by_size.concat()
    }
}
