//! The surroundings of an individual as a tree, and that in pieces which a person can read.

use itertools::Itertools;
use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT, Role, Signature};

/// A piece has about so many links beside those of its root, unless that makes too many pieces.
const LINKS_PER_PIECE: usize = 6;
/// Each piece may cost a question.
const MOST_PIECES: usize = 8;

/// The paths from a node up to some length, without the branches that another one covers. Whatever
/// holds of it holds of that node.
#[derive(Clone)]
pub struct Outline {
    /// Sorted.
    classes: Vec<ClassId>,
    branches: Vec<(Role, Outline)>,
}

/// A graph to be outlined. Its nodes have all the classes that follow.
pub struct Surroundings<'a> {
    pub graph: &'a Graph,
    pub signature: &'a Signature,
}

/// From the root to a node: which branch to take at each step.
type Path = Vec<usize>;

impl Surroundings<'_> {
    pub fn outline(
        &self,
        root: Node,
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Outline, GaveUp> {
        self.below(root, None, depth, effort)
    }

    /// It does not take the edge `back`, by which it came.
    fn below(
        &self,
        node: Node,
        back: Option<(Role, Node)>,
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Outline, GaveUp> {
        let edges = if depth == 0 { &[] } else { self.graph.edges(node) };
        effort.spend(1 + edges.len())?;
        let mut branches: Vec<(Role, Outline)> = Vec::new();
        for &(role, to) in edges {
            if Some((role, to)) == back || !self.signature.has_role(role.id()) {
                continue;
            }
            let new = self.below(to, Some((!role, node)), depth - 1, effort)?;
            effort.spend(branches.len() * (1 + new.links()))?;
            if !branches.iter().any(|(own, old)| *own == role && old.covers(&new)) {
                branches.retain(|(own, old)| !(*own == role && new.covers(old)));
                branches.push((role, new));
            }
        }
        Ok(Outline { classes: self.graph.classes(node).to_vec(), branches })
    }
}

impl Outline {
    pub fn whole(&self) -> Graph {
        let mut tree = Graph::top();
        self.copy(&mut tree, ROOT, &mut Vec::new(), &|_| true);
        tree
    }

    /// Trees that together have every node at `depth`, which is the deepest. Most targets say something
    /// of the root's neighbours too, so each has those, if they are few.
    pub fn pieces(&self, depth: usize) -> Vec<Graph> {
        if self.branches.is_empty() {
            return vec![self.whole()];
        }
        let ends = self.paths(depth);
        let room = LINKS_PER_PIECE.max(ends.len().div_ceil(MOST_PIECES));
        // Siblings stay together, since a target may ask several things of their parent.
        let families = ends.chunk_by(|one, next| one[..depth - 1] == next[..depth - 1]);
        let mut groups: Vec<Vec<Path>> = Vec::new();
        for family in families.flat_map(|family| family.chunks(2 * room)) {
            // They join the last group if more than half of them fit.
            match groups.last_mut() {
                Some(group) if group.len() + family.len() / 2 < room => {
                    group.extend_from_slice(family);
                }
                _ => groups.push(family.to_vec()),
            }
        }

        let neighbours = self.plain_neighbours();
        let common = if neighbours.len() <= 2 * LINKS_PER_PIECE { neighbours } else { Vec::new() };
        let piece = |group: &Vec<Path>| {
            let is_wanted = |path: &[usize]| {
                group.iter().any(|end| end.starts_with(path))
                    || path.len() == 1 && self.adds_to(path[0], group, &common)
            };
            let mut tree = Graph::top();
            self.copy(&mut tree, ROOT, &mut Vec::new(), &is_wanted);
            tree
        };
        groups.iter().map(piece).collect()
    }

    fn links(&self) -> usize {
        self.branches.iter().map(|(_, below)| 1 + below.links()).sum()
    }

    /// Whether it says all that `other` does.
    fn covers(&self, other: &Self) -> bool {
        let is_covered = |(role, theirs): &(Role, Self)| {
            self.branches.iter().any(|(own, ours)| own == role && ours.covers(theirs))
        };
        self.has_classes_of(other) && other.branches.iter().all(is_covered)
    }

    fn has_classes_of(&self, other: &Self) -> bool {
        other.classes.iter().all(|class| self.classes.binary_search(class).is_ok())
    }

    /// Whether the branch `one` has the role and the classes of `other`, whatever is below them.
    fn stands_for(&self, one: usize, other: usize) -> bool {
        let (role, neighbour) = &self.branches[one];
        let (other_role, other_neighbour) = &self.branches[other];
        role == other_role && neighbour.has_classes_of(other_neighbour)
    }

    /// The branches that it takes to have every kind of neighbour.
    fn plain_neighbours(&self) -> Vec<usize> {
        let all = 0..self.branches.len();
        let yields_to = |own: usize, other: usize| {
            self.stands_for(other, own) && (other < own || !self.stands_for(own, other))
        };
        all.clone().filter(|&own| !all.clone().any(|other| yields_to(own, other))).collect()
    }

    /// Whether `branch` is one of the `common` ones, and the paths of `group` have none like it.
    fn adds_to(&self, branch: usize, group: &[Path], common: &[usize]) -> bool {
        common.contains(&branch) && !group.iter().any(|end| self.stands_for(end[0], branch))
    }

    fn paths(&self, length: usize) -> Vec<Path> {
        if length == 0 {
            return vec![Vec::new()];
        }
        let through = |(branch, (_, below)): (usize, &(Role, Self))| {
            let rests = below.paths(length - 1).into_iter();
            rests.map(move |rest| [vec![branch], rest].concat())
        };
        self.branches.iter().enumerate().flat_map(through).collect_vec()
    }

    /// To the `node` of `tree`, which is at the end of `path`.
    fn copy(
        &self,
        tree: &mut Graph,
        node: Node,
        path: &mut Path,
        is_wanted: &dyn Fn(&[usize]) -> bool,
    ) {
        for &class in &self.classes {
            tree.add_class(node, class);
        }
        for (branch, (role, below)) in self.branches.iter().enumerate() {
            path.push(branch);
            if is_wanted(path) {
                let child = tree.add_child(node, *role);
                below.copy(tree, child, path, is_wanted);
            }
            path.pop();
        }
    }
}
