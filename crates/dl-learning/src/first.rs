//! Where learning starts: an instance that is positive whatever the target is.

use itertools::{Itertools, iproduct};
use querent_ontology::{Atom, Graph, ROOT, Role};

use crate::background::Background;
use crate::language::Language;

impl Background {
    /// An instance whose root is an answer to every satisfiable target. There is none if classes
    /// are disjoint.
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

        if !self.language.is_tree() {
            return None;
        }
        let clique = self.ring(2 * roles.len() + 1, &roles);
        if self.is_consistent(&clique) {
            return Some(clique);
        }

        if self.language != Language::EL {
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
            let classes = iproduct!(labelled, &self.signature.classes);
            let query = shape.with(classes.map(|(node, &class)| Atom::Class(node, class)));
            if !self.is_consistent(&query) && self.language.contains(&query) {
                let least = self.least_inconsistent(&query);
                return if self.is_consistent(&least) { None } else { Some(least) };
            }
        }
        None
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
