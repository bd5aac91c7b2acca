//! From a positive instance to a tree, one node at a time.
//!
//! Each node starts as a copy of an element of the instance's universal model, and is minimised
//! before its children are made. So no question is spent on a part that is then deleted, and the
//! count depends on what is entailed along the target, not on the size of the instance.

use querent_ontology::{Atom, Element, Graph, Node, ROOT, Role};
use querent_oracle::Answer;

use crate::draft::Draft;
use crate::inquiry::Inquiry;
use crate::language::Language;
use crate::outcome::Trouble;
use crate::shrink::Extent;

/// The most nodes that a hypothesis may have. For a target that is not in the language, it can grow
/// without end.
const MAX_NODES: usize = 300;
/// A tree that gets this deep, or twice as deep and so on, may be growing without end. Few targets
/// are as deep, so few runs pay for the check.
const SUSPICIOUS_DEPTH: usize = 7;

/// Which edges the tree may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Along {
    UniversalModel,
    Instance,
}

/// An edge of the draft, from a node of the tree into the shared copy of the model.
#[derive(Clone, Copy)]
struct Branch {
    from: Node,
    role: Role,
    to: Node,
    /// What `to` stands for.
    element: Element,
}

/// A node of the tree whose atoms are still to be found.
struct Pending {
    in_tree: Node,
    /// The edge that it takes over. The root has none.
    branch: Option<Branch>,
    depth: usize,
}

impl Inquiry<'_> {
    /// A positive tree in the language that holds at the root of a positive `instance`.
    pub fn unfold(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        if let Some(tree) = self.unfold_along(instance, Along::UniversalModel)? {
            return Ok(tree);
        }

        // Over a chain, what a node needs can always be left to a successor. So the model is cut off.
        let model = self.background.model(instance).ok_or_else(|| self.contradiction(None))?.graph;
        let mut depth = 2;
        loop {
            self.check_size(depth)?;
            let cut = cut_off(&model, depth);
            if self.is_positive(&cut)? == Answer::Yes {
                return self
                    .unfold_along(&cut, Along::Instance)?
                    .ok_or_else(|| self.contradiction(None));
            }
            depth *= 2;
        }
    }

    /// Ends a run whose hypothesis has so many `nodes`, unless a slip turns out to be the cause.
    pub(crate) fn check_size(&mut self, nodes: usize) -> Result<(), Trouble> {
        if nodes <= MAX_NODES {
            return Ok(());
        }
        self.find_slip(None)?;
        Err(Trouble::stopped(format!(
            "the hypothesis has grown past {MAX_NODES} nodes; the target may not be in the \
             language. Widen the `language`, or look for a wrong answer"
        )))
    }

    /// Along the universal model it gives up on a deep tree, if there are chains.
    fn unfold_along(&mut self, instance: &Graph, along: Along) -> Result<Option<Graph>, Trouble> {
        let mut draft =
            Draft::new(self.background, instance).ok_or_else(|| self.contradiction(None))?;
        let may_be_endless = along == Along::UniversalModel && self.background.features.chains;
        let is_first = self.so_far.is_none();

        let mut tree = Graph::top();
        let mut suspicious_depth = SUSPICIOUS_DEPTH;
        let mut pending = vec![Pending { in_tree: ROOT, branch: None, depth: 0 }];
        while let Some(Pending { in_tree, branch, depth }) = pending.pop() {
            // The root is expected to have a child.
            self.report(pending.len() + if depth == 0 { 2 } else { 1 });
            if depth == suspicious_depth
                && let Some(branch) = branch
            {
                if may_be_endless {
                    return Ok(None);
                }
                self.check(&draft.graph, true)?;
                self.check(&draft.graph.without(branch.atom()), false)?;
                suspicious_depth *= 2;
            }

            let (node, element) = take_over(&mut draft, branch);
            let mut branches =
                branches(&mut draft, node, element, branch.map(|branch| branch.role));
            if along == Along::Instance {
                branches.retain(|branch| instance.has_edge(element, branch.role, branch.element));
            }
            self.minimize_node(&mut draft, node, element, &mut branches)?;

            for &class in draft.graph.classes(node) {
                tree.add_class(in_tree, class);
            }
            for branch in branches {
                let in_tree = tree.add_child(in_tree, branch.role);
                pending.push(Pending { in_tree, branch: Some(branch), depth: depth + 1 });
            }
            self.check_size(tree.len())?;
            if is_first && !self.background.is_stopped() {
                self.so_far = Some(tree.clone());
            }
        }
        Ok(Some(tree))
    }

    /// Gives `node` those classes of `element`, and those `branches`, that are needed. The other
    /// branches are dropped.
    fn minimize_node(
        &mut self,
        draft: &mut Draft,
        node: Node,
        element: Element,
        branches: &mut Vec<Branch>,
    ) -> Result<(), Trouble> {
        let signature = &self.background.signature;
        let classes =
            draft.model.classes(element).iter().filter(|&&class| signature.has_class(class));
        let classes = classes.map(|&class| Atom::Class(node, class));
        let open = classes.chain(branches.iter().map(|branch| branch.atom())).collect();

        draft.graph = self.shrink(&draft.graph, open, Extent::OneNode)?;
        branches.retain(|branch| draft.graph.has_edge(node, branch.role, branch.to));
        Ok(())
    }
}

impl Branch {
    fn atom(self) -> Atom {
        Atom::Edge(self.from, self.role, self.to)
    }
}

/// Leads `branch` to a bare node in place of the shared one. Gives that, and what it is a copy of.
fn take_over(draft: &mut Draft, branch: Option<Branch>) -> (Node, Element) {
    let Some(branch) = branch else { return (ROOT, ROOT) };
    draft.graph = draft.graph.without(branch.atom());
    (draft.graph.add_child(branch.from, branch.role), branch.element)
}

/// The edges that `node` may have in the language, as a copy of `element` that `arrival` leads to.
fn branches(draft: &mut Draft, node: Node, element: Element, arrival: Option<Role>) -> Vec<Branch> {
    let background = draft.background;
    let mut branches = Vec::new();
    for (role, element) in draft.edges(element) {
        let is_in_language = match background.language {
            Language::EL => !role.is_inverse(),
            Language::SymmetryFreeELI => !(role.is_inverse() && arrival == Some(!role)),
            _ => true,
        };
        if is_in_language && background.signature.has_role(role.id()) {
            branches.push(Branch { from: node, role, to: draft.shared(element), element });
        }
    }
    branches
}

/// The paths of at most `depth` edges from the root, with a copy of a node for each level.
fn cut_off(model: &Graph, depth: usize) -> Graph {
    Graph::explore((ROOT, 0), |(node, level)| {
        let edges = if level < depth { model.edges(node) } else { &[] };
        let edges = edges.iter().map(|&(role, to)| (role, (to, level + 1)));
        (model.classes(node).to_vec(), edges.collect())
    })
}
