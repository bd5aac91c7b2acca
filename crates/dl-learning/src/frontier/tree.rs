//! The frontier of an EL or ELI concept under DL-Lite, after Funk, Jung and Lutz (IJCAI 2022).
//!
//! A node is weakened by dropping classes, or by replacing one child with all of its weakenings, and
//! with the child itself under each weaker role. Then it is compensated: it gets edges to all that
//! its original has besides its children, as far as that does not bring back what was dropped.

use itertools::Itertools;
use querent_ontology::{Atom, ClassId, Graph, Node, ROOT, Role};
use rustc_hash::FxHashSet;

use crate::Background;
use crate::draft::Draft;

/// A concept, and the weakenings of its nodes.
pub struct Weakenings<'a> {
    /// Saturated, and without redundant subtrees. Its nodes are numbered breadth first.
    tree: Graph,
    draft: Draft<'a>,
    /// By node: the edge to it.
    sources: Vec<Option<(Node, Role)>>,
}

/// How a copy of a node differs from it.
#[derive(Clone, Copy)]
enum Change<'a> {
    None,
    Classes(&'a [ClassId]),
    /// This child is replaced by its weakenings.
    Child(Node),
}

impl<'a> Weakenings<'a> {
    /// `None` if `concept` is no tree, or is unsatisfiable.
    pub fn new(background: &'a Background, concept: &Graph) -> Option<Self> {
        let tree = background.reduced_tree(concept)?;
        let mut sources = vec![None; tree.len()];
        tree.all_edges().for_each(|(from, role, to)| sources[to] = Some((from, role)));
        Some(Self { draft: Draft::new(background, &tree)?, tree, sources })
    }

    /// The weakenings of the root.
    pub fn frontier(&mut self) -> Vec<Graph> {
        let roots = self.weakenings(ROOT);
        roots.into_iter().map(|root| self.instance(root)).collect()
    }

    fn instance(&self, root: Node) -> Graph {
        let Draft { background, graph, .. } = &self.draft;
        let graph = if background.is_forward() {
            graph.from_root(root)
        } else {
            graph.mirrored().from_root(root)
        };
        background.trimmed(&graph)
    }

    fn weakenings(&mut self, node: Node) -> Vec<Node> {
        let (subsets, children) = (self.weaker_classes(node), self.tree.edges(node).to_vec());
        let changes = subsets
            .iter()
            .map(|it| Change::Classes(it))
            .chain(children.iter().map(|it| Change::Child(it.1)));
        changes.map(|change| self.copy(node, change)).collect()
    }

    fn copy(&mut self, node: Node, change: Change) -> Node {
        let background = self.draft.background;
        let classes =
            if let Change::Classes(fewer) = change { fewer } else { self.tree.classes(node) }
                .to_vec();
        let mut edges = Vec::new();
        for (role, child) in self.tree.edges(node).to_vec() {
            match change {
                Change::Child(target) if target == child => {
                    edges.extend(self.weakenings(child).into_iter().map(|weaker| (role, weaker)));
                    let mut above = background.roles_above(role);
                    above.retain(|&other| !background.roles_above(other).contains(&role));
                    edges.extend(
                        above.into_iter().map(|weaker| (weaker, self.copy(child, Change::None))),
                    );
                }
                _ => edges.push((role, self.draft.shared(child))),
            }
        }
        for (role, other) in self.draft.edges(node) {
            let is_child =
                self.sources.get(other).is_some_and(|source| source.is_some_and(|it| it.0 == node));
            let restores = || {
                matches!(change, Change::Classes(_))
                    && self.closure(node, &classes, Some(role)) != classes
            };
            if !is_child && !restores() {
                edges.push((role, self.draft.shared(other)));
            }
        }
        self.draft.graph.push(classes, edges)
    }

    /// The largest sets of a node's classes that, with its edges, do not imply them all. Under
    /// DL-Lite core there are few. With conjunction on the left there can be exponentially many.
    fn weaker_classes(&self, node: Node) -> Vec<Vec<ClassId>> {
        let all = self.tree.classes(node);
        let implies_all = |some: &[ClassId]| self.closure(node, some, None).len() == all.len();
        let without =
            |some: &[ClassId], class| some.iter().copied().filter(|&it| it != class).collect_vec();
        let (mut found, mut seen, mut pending) =
            (Vec::new(), FxHashSet::default(), vec![all.to_vec()]);
        while let Some(some) = pending.pop() {
            if !implies_all(&some) {
                let is_largest = all
                    .iter()
                    .all(|it| some.contains(it) || implies_all(&[&some[..], &[*it]].concat()));
                found.extend(is_largest.then_some(some));
                continue;
            }
            let least = some.iter().fold(some.clone(), |least, &class| {
                Some(without(&least, class)).filter(|fewer| implies_all(fewer)).unwrap_or(least)
            });
            pending.extend(
                least
                    .into_iter()
                    .map(|class| without(&some, class))
                    .filter(|it| seen.insert(it.clone())),
            );
        }
        found
    }

    /// The classes that follow from these, from the node's edges, and from one more edge.
    fn closure(&self, node: Node, classes: &[ClassId], role: Option<Role>) -> Vec<ClassId> {
        let mut star = Graph::top().with(classes.iter().map(|&class| Atom::Class(ROOT, class)));
        let roles = self
            .tree
            .edges(node)
            .iter()
            .map(|edge| edge.0)
            .chain(self.sources[node].map(|it| !it.1));
        roles.chain(role).for_each(|role| _ = star.add_child(ROOT, role));
        self.draft.background.saturated(&star).classes(ROOT).to_vec()
    }
}

impl Background {
    /// The tree of `concept` with all the classes that follow, and without the subtrees that do.
    pub(crate) fn reduced_tree(&self, concept: &Graph) -> Option<Graph> {
        let saturated = self.saturated(&concept.tree()?);
        Some(self.without_redundant(saturated, |atom| matches!(atom, Atom::Edge(..))))
    }
}
