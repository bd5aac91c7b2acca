//! Where learning starts: an instance that is positive whatever the target is.

use itertools::{Itertools, iproduct};
use querent_ontology::{Atom, Graph, ROOT, Role};

use crate::background::Background;
use crate::language::Language;

/// The most atoms in a first instance of several nodes. Reasoning about so many takes some tenths
/// of a second, and every early question is as large.
const MAX_ATOMS: usize = 500_000;
/// Chains can link any two nodes of such an instance by any role, by way of any third. This many
/// such ways take about as long.
const MAX_COMPOSITIONS: usize = 5_000_000;

impl Background {
    /// An instance whose root is an answer to every satisfiable target. There is none if classes
    /// are disjoint, and none is given that is too large to reason about.
    ///
    /// It is one node with every class and every loop. If roles are disjoint and the target is a
    /// tree, it is a clique in which each role has cycles of its own. If only ranges are disjoint, EL
    /// can do with a node for the end of each role.
    pub fn everything(&self) -> Option<Graph> {
        let roles = self.satisfiable_roles();
        let one_node = self.ring(1, &roles);
        if self.is_consistent(&one_node) {
            return Some(one_node);
        }

        // More nodes do not help if the classes of one clash.
        if !self.language.is_tree() || !self.is_consistent(&self.ring(1, &[])) {
            return None;
        }
        let clique_size = 2 * roles.len() + 1;
        if self.is_affordable(clique_size) {
            let clique = self.ring(clique_size, &roles);
            if self.is_consistent(&clique) {
                return Some(clique);
            }
        }

        if self.language != Language::EL || !self.is_affordable(1 + roles.len()) {
            return None;
        }
        let mut by_role = self.ring(1 + roles.len(), &[]);
        for from in by_role.nodes() {
            for (index, &role) in roles.iter().enumerate() {
                by_role.add_edge(from, role, 1 + index);
            }
        }
        self.is_consistent(&by_role).then_some(by_role)
    }

    /// A small query in the language that has no answers, so that its counterexample is positive.
    pub fn unsatisfiable(&self) -> Option<Graph> {
        let roles = self.signature.roles.iter().map(|&role| Role::from(role)).collect_vec();
        for shape in self.shapes_that_may_clash(&roles) {
            // The root, and its children along the roles.
            let labelled = shape.nodes().take(1 + roles.len());
            if shape.len() > 1 && labelled.len() * self.signature.size() > MAX_ATOMS {
                continue;
            }
            let classes = iproduct!(labelled, &self.signature.classes);
            let query = shape.with(classes.map(|(node, &class)| Atom::Class(node, class)));
            if !self.is_consistent(&query) && self.language.contains(&query) {
                let least = self.least_inconsistent(&query);
                return if self.is_consistent(&least) { None } else { Some(least) };
            }
        }
        None
    }

    /// Whether an instance is small enough if each of so many `nodes` has every symbol.
    fn is_affordable(&self, nodes: usize) -> bool {
        let compositions = self.signature.roles.len().saturating_mul(nodes.saturating_pow(3));
        nodes * self.signature.size() <= MAX_ATOMS
            && (!self.features.chains || compositions <= MAX_COMPOSITIONS)
    }

    /// The smallest come first.
    fn shapes_that_may_clash(&self, roles: &[Role]) -> [Graph; 4] {
        let mut star = Graph::top();
        for &role in roles {
            star.add_child(ROOT, role);
        }
        if self.language != Language::EL {
            for &role in roles {
                star.add_child(ROOT, !role);
            }
        }

        // Two levels meet every pair of a range and a domain.
        let mut two_levels = star.clone();
        for (child, &role) in iproduct!(star.nodes().skip(1), roles) {
            two_levels.add_child(child, role);
        }
        [Graph::top(), star, two_levels, self.ring(1, roles)]
    }

    /// Each of `size` nodes has every class, and the `n`th role leads `n` nodes on.
    fn ring(&self, size: usize, roles: &[Role]) -> Graph {
        let mut classes = self.signature.classes.clone();
        classes.retain(|&class| self.is_satisfiable(class));
        let mut ring = Graph::default();
        for node in 0..size {
            let edges = roles.iter().zip(1..).map(|(&role, step)| (role, (node + step) % size));
            ring.push(classes.clone(), edges.collect());
        }
        ring
    }

    fn satisfiable_roles(&self) -> Vec<Role> {
        let is_satisfiable = |&role: &Role| {
            let mut edge = Graph::top();
            edge.add_child(ROOT, role);
            self.is_consistent(&edge)
        };
        self.signature.roles.iter().map(|&role| role.into()).filter(is_satisfiable).collect()
    }

    /// Finds the last atom that the clash needs by bisection, then the last before that, and so on.
    fn least_inconsistent(&self, query: &Graph) -> Graph {
        let is_consistent = |graph: &Graph| self.is_consistent(&graph.connected());
        let mut open = query.atoms().collect_vec();
        let mut needed = query.bare();
        while is_consistent(&needed) && !open.is_empty() {
            let lengths = (1..open.len()).collect_vec();
            let last = lengths.partition_point(|&length| {
                is_consistent(&needed.with(open[..length].iter().copied()))
            });
            needed = needed.with([open[last]]);
            open.truncate(last);
        }
        needed.tree().unwrap_or(needed.connected())
    }
}
