//! From a positive instance to a tree, one node at a time.
//!
//! Each node starts as a copy of an element of the instance's universal model, and is minimised
//! before its children are made. So no question is spent on a part that is then deleted, and the
//! count depends on what is entailed along the target, not on the size of the instance.

use std::collections::VecDeque;

use itertools::Itertools;
use querent_ontology::{Atom, Element, Graph, Node, ROOT, Role};

use crate::draft::Draft;
use crate::extract::check_size;
use crate::{Language, Teacher, Trouble};

impl Teacher<'_> {
    /// A positive tree in the language that holds at the root of a positive `instance`.
    pub fn unfold(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        let background = self.background;
        let mut draft = Draft::new(background, instance).ok_or_else(|| self.collapse())?;
        let (mut tree, is_first) = (Graph::top(), self.so_far.is_none());
        // A node of the draft, the same in the tree, the element that it copies, and the role to it.
        let mut pending = VecDeque::from([(ROOT, ROOT, ROOT, None::<(Node, Role)>)]);
        while let Some((mut node, in_tree, element, source)) = pending.pop_back() {
            if let Some((parent, role)) = source {
                draft.graph = draft.graph.without(Atom::Edge(parent, role, node));
                node = draft.graph.add_child(parent, role);
            }
            let edges = self.onward(&mut draft, element, source.map(|(_, role)| role));
            let classes = draft.model.classes(element).iter();
            let classes =
                classes.filter(|class| background.signature.classes.binary_search(class).is_ok());
            let open = classes.map(|&class| Atom::Class(node, class));
            let open =
                open.chain(edges.iter().map(|&(role, _, to)| Atom::Edge(node, role, to))).collect();
            draft.graph = self.shrink(draft.graph, open, Some(node))?;

            draft.graph.classes(node).iter().for_each(|&class| tree.add_class(in_tree, class));
            for (role, element, to) in edges {
                if draft.graph.edges(node).contains(&(role, to)) {
                    pending.push_back((
                        to,
                        tree.add_child(in_tree, role),
                        element,
                        Some((node, role)),
                    ));
                }
            }
            check_size(tree.len())?;
            if is_first {
                self.so_far = Some(tree.clone());
            }
        }
        Ok(tree)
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
