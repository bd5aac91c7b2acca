//! From a positive instance to a tree, one node at a time.
//!
//! Each node starts as a copy of an element of the instance's universal model, and is minimised
//! before its children are made. So no question is spent on a part that is then deleted, and the
//! count depends on what is entailed along the target, not on the size of the instance.

use itertools::Itertools;
use querent_ontology::{Atom, Element, Graph, Node, ROOT, Role};
use querent_oracle::Answer;

use crate::draft::Draft;
use crate::extract::check_size;
use crate::{Inquiry, Language, Trouble};

/// A tree that gets this deep, or twice as deep and so on, may be growing without end.
const DEEP: usize = 7;

/// A node of the tree whose atoms are still to be found.
struct Pending {
    in_tree: Node,
    /// What it is a copy of.
    element: Element,
    /// The edge of the draft that leads to the original.
    edge: Option<(Node, Role, Node)>,
    depth: usize,
}

impl Inquiry<'_> {
    /// A positive tree in the language that holds at the root of a positive `instance`.
    pub fn unfold(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        if let Some(tree) = self.unfold_along(instance, true)? {
            return Ok(tree);
        }
        // Over a chain, what a node needs can always be left to a successor. So the model is cut off.
        let model = self.background.model(instance).ok_or_else(|| self.collapse())?.graph;
        for depth in (1..).map(|power| 1 << power) {
            check_size(depth)?;
            let cut = Graph::explore((ROOT, 0), |(node, level)| {
                let edges = model.edges(node).iter().filter(|_| level < depth);
                (
                    model.classes(node).to_vec(),
                    edges.map(|&(role, to)| (role, (to, level + 1))).collect(),
                )
            });
            if self.is_positive(&cut)? == Answer::Yes {
                return self.unfold_along(&cut, false)?.ok_or_else(|| self.collapse());
            }
        }
        unreachable!("the depth has a limit")
    }

    /// Follows all of the universal model, or else the edges of the instance only. In the first case
    /// it gives up on a deep tree, if there are chains.
    fn unfold_along(
        &mut self,
        instance: &Graph,
        follows_all: bool,
    ) -> Result<Option<Graph>, Trouble> {
        let background = self.background;
        let mut draft = Draft::new(background, instance).ok_or_else(|| self.collapse())?;
        let (mut tree, is_first, mut suspicious) = (Graph::top(), self.so_far.is_none(), DEEP);
        let mut pending = vec![Pending { in_tree: ROOT, element: ROOT, edge: None, depth: 0 }];
        while let Some(Pending { in_tree, element, edge, depth }) = pending.pop() {
            self.report(1 + pending.len() + usize::from(depth == 0));
            let mut node = ROOT;
            if let Some((parent, role, original)) = edge {
                let without = draft.graph.without(Atom::Edge(parent, role, original));
                if depth == suspicious && follows_all && background.features.chains {
                    return Ok(None);
                } else if depth == suspicious {
                    self.check(&draft.graph, true)?;
                    self.check(&without, false)?;
                    suspicious *= 2;
                }
                draft.graph = without;
                node = draft.graph.add_child(parent, role);
            }
            let mut edges = self.onward(&mut draft, element, edge.map(|(_, role, _)| role));
            edges.retain(|&(role, to, _)| {
                follows_all || instance.edges(element).contains(&(role, to))
            });
            let classes = draft.model.classes(element).iter();
            let classes =
                classes.filter(|class| background.signature.classes.binary_search(class).is_ok());
            let open = classes.map(|&class| Atom::Class(node, class));
            let open =
                open.chain(edges.iter().map(|&(role, _, to)| Atom::Edge(node, role, to))).collect();
            draft.graph = self.shrink(draft.graph, open, Some(node))?;

            draft.graph.classes(node).iter().for_each(|&class| tree.add_class(in_tree, class));
            for (role, element, to) in
                edges.into_iter().filter(|it| draft.graph.edges(node).contains(&(it.0, it.2)))
            {
                let in_tree = tree.add_child(in_tree, role);
                pending.push(Pending {
                    in_tree,
                    element,
                    edge: Some((node, role, to)),
                    depth: depth + 1,
                });
            }
            check_size(tree.len())?;
            if is_first {
                self.so_far = Some(tree.clone());
            }
        }
        Ok(Some(tree))
    }

    /// The edges that a copy of `element` may have: each with its end, as an element and as a node.
    fn onward(
        &self,
        draft: &mut Draft,
        element: Element,
        arrival: Option<Role>,
    ) -> Vec<(Role, Element, Node)> {
        let is_allowed = |role: Role| match self.background.language {
            _ if self.background.signature.roles.binary_search(&role.id()).is_err() => false,
            Language::EL => !role.is_inverse(),
            Language::SymmetryFreeELI => !(role.is_inverse() && arrival == Some(!role)),
            _ => true,
        };
        let edges = draft.edges(element).into_iter().filter(|edge| is_allowed(edge.0));
        edges.map(|(role, to)| (role, to, draft.shared(to))).collect_vec()
    }
}
