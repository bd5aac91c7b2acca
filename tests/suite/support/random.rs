//! Small random concepts and instances.

use querent_ontology::*;
use querent_solver::Random;
use rand::{RngExt, SeedableRng};

pub struct Dice {
    random: Random,
    pub classes: usize,
    pub roles: usize,
    /// The chance that a role is inverse.
    pub inverses: f64,
}

impl Dice {
    pub fn new(seed: u64, classes: usize, roles: usize) -> Self {
        Self { random: Random::seed_from_u64(seed), classes, roles, inverses: 0.0 }
    }

    /// With the classes `C0`, `C1`, … and the roles `r0`, `r1`, …, and nothing else.
    pub fn knowledge(&self) -> KnowledgeBase {
        let mut knowledge = KnowledgeBase::default();
        (0..self.classes).for_each(|it| {
            _ = knowledge.names.add::<ClassId>(&format!("http://example.org/C{it}"))
        });
        (0..self.roles)
            .for_each(|it| _ = knowledge.names.add::<RoleId>(&format!("http://example.org/r{it}")));
        knowledge
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.random.random_bool(chance)
    }

    pub fn class(&mut self) -> ClassId {
        self.below(self.classes).into()
    }

    pub fn role(&mut self) -> Role {
        let role = Role::from(RoleId::from(self.below(self.roles)));
        if self.chance(self.inverses) { !role } else { role }
    }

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

    /// Of at most `edges`, and most often with a name or two.
    pub fn concept(&mut self, edges: usize) -> Concept {
        let (edges, names) = (self.below(edges + 1), [0, 1, 1, 1, 2][self.below(5)]);
        self.tree(edges, names.max(usize::from(edges == 0))).concept(ROOT)
    }

    pub fn instance(&mut self, nodes: usize, edges: usize, names: usize) -> Graph {
        let mut graph = Graph::default();
        (0..nodes).for_each(|_| _ = graph.push(Vec::new(), Vec::new()));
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
        let roles = (0..self.roles).map(|it| Role::from(RoleId::from(it)));
        let roles: Vec<Role> = roles
            .flat_map(|it| [it, !it])
            .filter(|it| self.inverses > 0.0 || !it.is_inverse())
            .collect();
        let mut by_size = vec![vec![Concept::Top]];
        for size in 1..=atoms {
            let mut all = std::collections::BTreeSet::new();
            for first in 1..=size {
                let names =
                    (0..self.classes).filter(|_| first == 1).map(|it| Concept::Class(it.into()));
                let edges = itertools::iproduct!(&roles, &by_size[first - 1])
                    .map(|(&role, it)| Concept::some(role, it.clone()));
                for (part, rest) in itertools::iproduct!(names.chain(edges), &by_size[size - first])
                {
                    all.insert(Concept::and([part, rest.clone()]));
                }
            }
            by_size.push(all.into_iter().collect());
        }
        by_size.concat()
    }
}
