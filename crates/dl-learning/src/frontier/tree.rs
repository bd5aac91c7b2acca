//! The frontier of an EL or ELI concept under DL-Lite, after Funk, Jung and Lutz (IJCAI 2022).
//!
//! A node is weakened by dropping classes, or by replacing one child with all of its weakenings, and
//! with the child itself under each weaker role. Then it is compensated: it gets edges to all that
//! its original has besides its children, as far as that does not bring back what was dropped.

use itertools::Itertools;
use querent_ontology::{Atom, ClassId, Element, Graph, Node, ROOT, Role};
use rustc_hash::FxHashSet;

use crate::background::Background;
use crate::draft::Draft;

/// The weakenings of the root. There are none if `concept` is no tree, or is unsatisfiable.
pub fn frontier(background: &Background, concept: &Graph) -> Vec<Graph> {
    let Some(mut weakenings) = Weakenings::new(background, concept) else { return Vec::new() };
    let roots = weakenings.of(ROOT);

    let drafted = weakenings.draft.graph;
    let drafted = if background.is_forward() { drafted } else { drafted.mirrored() };
    roots.into_iter().map(|root| background.trimmed(&drafted.from_root(root))).collect()
}

/// A concept, and the weakenings of its nodes.
struct Weakenings<'a> {
    /// Saturated, and without redundant subtrees. Its nodes are numbered breadth first.
    tree: Graph,
    /// By node: the role of the edge to it.
    arrivals: Vec<Option<Role>>,
    /// The weakenings are nodes of this.
    draft: Draft<'a>,
}

/// How a copy of a node differs from it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change<'a> {
    None,
    /// It has only these.
    Classes(&'a [ClassId]),
    /// This child is replaced by its weakenings.
    Child(Node),
}

impl<'a> Weakenings<'a> {
    fn new(background: &'a Background, concept: &Graph) -> Option<Self> {
        let tree = background.reduced_tree(concept)?;
        let mut arrivals = vec![None; tree.len()];
        for (_, role, child) in tree.all_edges() {
            arrivals[child] = Some(role);
        }
        Some(Self { draft: Draft::new(background, &tree)?, tree, arrivals })
    }

    fn of(&mut self, node: Node) -> Vec<Node> {
        let mut weakenings = Vec::new();
        for fewer in self.weaker_classes(node) {
            weakenings.push(self.copy(node, Change::Classes(&fewer)));
        }
        for (_, child) in self.tree.edges(node).to_vec() {
            weakenings.push(self.copy(node, Change::Child(child)));
        }
        weakenings
    }

    fn copy(&mut self, node: Node, change: Change) -> Node {
        let mut edges = Vec::new();
        for (role, child) in self.tree.edges(node).to_vec() {
            if change == Change::Child(child) {
                edges.extend(self.weaker_edges(role, child));
            } else {
                edges.push((role, self.draft.shared(child)));
            }
        }
        edges.extend(self.compensation(node, change));

        let classes = match change {
            Change::Classes(fewer) => fewer,
            Change::None | Change::Child(_) => self.tree.classes(node),
        };
        self.draft.graph.push(classes.to_vec(), edges)
    }

    /// What replaces the edge to `child`.
    fn weaker_edges(&mut self, role: Role, child: Node) -> Vec<(Role, Node)> {
        let background = self.draft.background;
        let mut edges = self.of(child).into_iter().map(|weaker| (role, weaker)).collect_vec();
        for above in background.roles_above(role) {
            let is_equivalent = background.roles_above(above).contains(&role);
            if !is_equivalent {
                edges.push((above, self.copy(child, Change::None)));
            }
        }
        edges
    }

    /// The edges that `node` has in the universal model, besides those to its children.
    fn compensation(&mut self, node: Node, change: Change) -> Vec<(Role, Node)> {
        let mut edges = Vec::new();
        for (role, other) in self.draft.edges(node) {
            if self.is_child(node, other) {
                continue;
            }
            if let Change::Classes(fewer) = change
                && self.closure(node, fewer, Some(role)) != fewer
            {
                // This edge would bring back a class that was dropped.
                continue;
            }
            edges.push((role, self.draft.shared(other)));
        }
        edges
    }

    fn is_child(&self, node: Node, element: Element) -> bool {
        self.tree.edges(node).iter().any(|&(_, child)| child == element)
    }

    /// The largest sets of a node's classes that, with its edges, do not imply them all. Under
    /// DL-Lite core there are few. With conjunction on the left there can be exponentially many.
    fn weaker_classes(&self, node: Node) -> Vec<Vec<ClassId>> {
        let all = self.tree.classes(node);
        let implies_all = |subset: &[ClassId]| self.closure(node, subset, None).len() == all.len();

        let mut largest = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![all.to_vec()];
        while let Some(subset) = pending.pop() {
            if implies_all(&subset) {
                // One class of any part that is enough has to go.
                for class in minimal_part(&subset, implies_all) {
                    let smaller = without(&subset, class);
                    if seen.insert(smaller.clone()) {
                        pending.push(smaller);
                    }
                }
                continue;
            }
            let mut missing = all.iter().filter(|class| !subset.contains(class));
            if missing.all(|&class| implies_all(&[&subset[..], &[class]].concat())) {
                largest.push(subset);
            }
        }
        largest
    }

    /// The classes that follow from these, from the node's edges, and from one more edge.
    fn closure(&self, node: Node, classes: &[ClassId], one_more: Option<Role>) -> Vec<ClassId> {
        let to_children = self.tree.edges(node).iter().map(|&(role, _)| role);
        let to_parent = self.arrivals[node].map(|role| !role);
        let mut star = Graph::top().with(classes.iter().map(|&class| Atom::Class(ROOT, class)));
        for role in to_children.chain(to_parent).chain(one_more) {
            star.add_child(ROOT, role);
        }
        self.draft.background.saturated(&star).classes(ROOT).to_vec()
    }
}

/// A part of `classes` that is enough, and from which none can go.
fn minimal_part(classes: &[ClassId], is_enough: impl Fn(&[ClassId]) -> bool) -> Vec<ClassId> {
    let mut part = classes.to_vec();
    for &class in classes {
        let smaller = without(&part, class);
        if is_enough(&smaller) {
            part = smaller;
        }
    }
    part
}

fn without(classes: &[ClassId], dropped: ClassId) -> Vec<ClassId> {
    classes.iter().copied().filter(|&class| class != dropped).collect()
}
