//! Where learning starts: an instance that is positive whatever the target is.

use itertools::Itertools;
use querent_ontology::{Atom, Graph, ROOT, Role};

use crate::{Background, Language};

impl Background {
    /// An instance whose root is an answer to every satisfiable target. There is none if classes
    /// are disjoint.
    ///
    /// It is one node with every class and every loop. If roles are disjoint and the target is a
    /// tree, it is a clique in which each role has cycles of its own. If only ranges are disjoint, EL
    /// can do with a node for the end of each role.
    pub fn everything(&self) -> Option<Graph> {
        let is_consistent = |instance: &Graph| self.model(instance).is_some();
        let roles = self.satisfiable_roles();
        let clique = || self.language.is_tree().then(|| self.ring(2 * roles.len() + 1, &roles));
        let by_role = || {
            let mut instance = self.ring(1 + roles.len(), &[]);
            instance
                .nodes()
                .cartesian_product(roles.iter().zip(1..))
                .for_each(|(from, (&role, to))| instance.add_edge(from, role, to));
            (self.language == Language::EL).then_some(instance)
        };
        let one = Some(self.ring(1, &roles)).filter(is_consistent);
        one.or_else(|| clique().filter(is_consistent)).or_else(|| by_role().filter(is_consistent))
    }

    /// A small query in the language that has no answers, so that its counterexample is positive.
    pub fn unsatisfiable(&self) -> Option<Graph> {
        let roles = self.signature.roles.iter().map(|&role| Role::from(role)).collect_vec();
        let mut star = Graph::top();
        let inverses = roles.iter().filter(|_| self.language != Language::EL).map(|&role| !role);
        roles.iter().copied().chain(inverses).for_each(|role| _ = star.add_child(ROOT, role));
        // Two levels meet every pair of a range and a domain.
        let mut deep = star.clone();
        for (child, &role) in star.nodes().skip(1).cartesian_product(&roles) {
            deep.add_child(child, role);
        }
        let candidates = [Graph::top(), star, deep, self.ring(1, &roles)].map(|shape| {
            let labelled =
                shape.nodes().take(1 + roles.len()).cartesian_product(&self.signature.classes);
            move || shape.with(labelled.map(|(node, &class)| Atom::Class(node, class)))
        });
        let queries = candidates.into_iter().map(|build| build());
        let query = { queries }
            .find(|query| self.model(query).is_none() && self.language.contains(query))?;
        Some(self.least_inconsistent(&query)).filter(|least| self.model(least).is_none())
    }

    /// Each of `size` nodes has every class, and the `n`th role leads `n` nodes on.
    fn ring(&self, size: usize, roles: &[Role]) -> Graph {
        let mut classes = self.signature.classes.clone();
        classes.retain(|&class| self.is_satisfiable(class));
        let mut ring = Graph::default();
        for node in 0..size {
            ring.push(
                classes.clone(),
                roles.iter().zip(1..).map(|(&role, step)| (role, (node + step) % size)).collect(),
            );
        }
        ring
    }

    fn satisfiable_roles(&self) -> Vec<Role> {
        let is_satisfiable = |&role: &Role| {
            let mut edge = Graph::top();
            edge.add_child(ROOT, role);
            self.model(&edge).is_some()
        };
        self.signature.roles.iter().map(|&role| role.into()).filter(is_satisfiable).collect()
    }

    /// Finds the last atom that the clash needs by bisection, then the last before that, and so on.
    fn least_inconsistent(&self, query: &Graph) -> Graph {
        let (mut atoms, mut needed) = (query.atoms().collect_vec(), query.bare());
        let clashes = |graph: &Graph| self.model(&graph.connected()).is_none();
        while !clashes(&needed) && !atoms.is_empty() {
            let lengths = (1..atoms.len()).collect_vec();
            let last = lengths
                .partition_point(|&length| !clashes(&needed.with(atoms[..length].iter().copied())));
            needed = needed.with([atoms[last]]);
            atoms.truncate(last);
        }
        needed.tree().unwrap_or(needed.connected())
    }
}
