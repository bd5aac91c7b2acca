//! Branch and bound, for a fit that is smaller than the best.
//!
//! While a tree matches a negative example, every fit that extends it has an atom that breaks that
//! match, and that the positive examples share. Where they share little, these atoms are few, and
//! trying each is much faster than a formula.

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT, Role, Simulation};
use rustc_hash::FxHashMap;

use super::common::Common;
use crate::best::Best;
use crate::size::Size;

/// What a draft costs, in steps for each node.
const DRAFT_COST: usize = 20;
/// The most atoms in a draft, which bounds the recursion.
const MAX_ATOMS: usize = 128;

/// Succeeds once `best`, which has to fit, is the smallest fit.
pub fn branch_and_bound(best: &mut Best, effort: &mut Effort) -> Result<(), GaveUp> {
    check_size(best.size)?;
    let model = best.sample.model;
    let positives = best.sample.signed(true);
    let shared = &Common::around(model, &positives, best.rank().primary, effort)?.graph;
    let negatives = best.sample.signed(false).into_iter();
    let top = Draft {
        tree: Graph::top(),
        size: Size::default(),
        places: vec![ROOT],
        to_break: negatives.map(|image| Match { node: ROOT, image }).collect(),
        tried: Vec::new(),
    };
    Search { best, model, shared, positives, known: FxHashMap::default(), effort }.extend(top)
}

/// The part of a fit that has been chosen.
#[derive(Clone)]
struct Draft {
    tree: Graph,
    size: Size,
    /// By node: its place in what the positive examples share.
    places: Vec<Node>,
    /// Where a subtree has yet to fail.
    to_break: Vec<Match>,
    tried: Vec<Tried>,
}

/// A node of the tree, at a node of the model.
#[derive(Clone, Copy)]
struct Match {
    node: Node,
    image: Node,
}

/// A step that an earlier branch has taken.
#[derive(Clone, Copy)]
struct Tried {
    step: Step,
    /// How many nodes the tree had then.
    nodes: usize,
}

/// What can be added to a node.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Class(Node, ClassId),
    /// A child that fails at all the successors of `image`.
    Child {
        node: Node,
        role: Role,
        place: Node,
        image: Node,
    },
}

struct Search<'a, 'b> {
    best: &'a mut Best<'b>,
    model: &'a Graph,
    shared: &'a Graph,
    positives: Vec<Node>,
    /// The results of `can_fail`.
    known: FxHashMap<(Node, Node, usize), bool>,
    effort: &'a mut Effort,
}

impl Search<'_, '_> {
    /// Offers every fit that extends `draft` and beats the best.
    fn extend(&mut self, mut draft: Draft) -> Result<(), GaveUp> {
        check_size(draft.size)?;
        self.effort
            .spend(DRAFT_COST * draft.tree.len() + draft.to_break.len() / 8 + draft.tried.len())?;
        let mut matching = Simulation::new(&draft.tree, self.model);
        if !self.beats(draft.size)
            || self.repeats(&draft, &mut matching)?
            || self.misses(&mut matching)?
        {
            return Ok(());
        }

        // Branch on the match with the fewest ways to break it.
        let mut unbroken = Vec::new();
        let mut fewest: Option<Vec<Step>> = None;
        while let Some(next) = draft.to_break.pop() {
            if !matching.holds(next.node, next.image, self.effort)? {
                continue;
            }
            unbroken.push(next);
            let steps = self.steps(&draft, next, &mut matching)?;
            if steps.is_empty() {
                return Ok(());
            }
            if fewest.as_ref().is_none_or(|fewest| steps.len() < fewest.len()) {
                fewest = Some(steps);
            }
            // A child is finished before anything else is begun.
            if next.node != ROOT {
                break;
            }
        }
        let Some(steps) = fewest else { return self.best.offer(draft.tree, self.effort) };

        draft.to_break.extend(unbroken.into_iter().rev());
        for step in steps {
            self.extend(draft.with(step, self.model))?;
            draft.tried.push(Tried { step, nodes: draft.tree.len() });
        }
        Ok(())
    }

    /// Whether a positive example is not matched. That one is tried first the next time.
    fn misses(&mut self, matching: &mut Simulation) -> Result<bool, GaveUp> {
        for position in 0..self.positives.len() {
            if !matching.holds(ROOT, self.positives[position], self.effort)? {
                self.positives[..=position].rotate_right(1);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether it has a child that an earlier branch has tried.
    fn repeats(&mut self, draft: &Draft, matching: &mut Simulation) -> Result<bool, GaveUp> {
        for &Tried { step, nodes } in &draft.tried {
            let Step::Child { node, role, place, image } = step else { continue };
            for &(_, child) in draft.tree.along(node, role) {
                if child >= nodes
                    && draft.places[child] == place
                    && self.image(child, image, role, matching)?.is_none()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// All that could break one match of a subtree, within the size that is left.
    fn steps(
        &mut self,
        draft: &Draft,
        start: Match,
        matching: &mut Simulation,
    ) -> Result<Vec<Step>, GaveUp> {
        let edges = |existentials| Size { existentials, names: 0 };
        let depth = (1..).take_while(|&more| self.beats(draft.size + edges(more))).count();
        let has_room_for_a_class = self.beats(draft.size + Size::NAME);

        let mut steps = Vec::new();
        let mut pending = vec![start];
        while let Some(Match { node, image }) = pending.pop() {
            let place = draft.places[node];
            self.effort.spend(1 + self.shared.classes(place).len())?;
            for &(role, place) in self.shared.edges(place) {
                if self.child_can_fail(role, place, image, depth)? {
                    steps.push(Step::Child { node, role, place, image });
                }
            }
            for &class in self.shared.classes(place) {
                let step = Step::Class(node, class);
                if has_room_for_a_class
                    && !self.model.has(image, class)
                    && draft.tried.iter().all(|tried| tried.step != step)
                {
                    steps.push(step);
                }
            }
            for &(role, child) in draft.tree.edges(node) {
                if self.child_can_fail(
                    role,
                    draft.places[child],
                    image,
                    depth + draft.tree.len(),
                )? && let Some(image) = self.image(child, image, role, matching)?
                {
                    pending.push(Match { node: child, image });
                }
            }
        }
        steps.reverse();
        Ok(steps)
    }

    /// A successor at which the subtree of `child` holds.
    fn image(
        &mut self,
        child: Node,
        from: Node,
        role: Role,
        matching: &mut Simulation,
    ) -> Result<Option<Node>, GaveUp> {
        for &(_, to) in self.model.along(from, role) {
            if matching.holds(child, to, self.effort)? {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    /// Whether something of at most `depth` that is shared at `place` fails at `image`.
    fn can_fail(&mut self, place: Node, image: Node, depth: usize) -> Result<bool, GaveUp> {
        self.effort.spend(1)?;
        if let Some(&known) = self.known.get(&(place, image, depth)) {
            return Ok(known);
        }
        self.effort.spend(4 + self.shared.classes(place).len())?;
        let mut fails =
            self.shared.classes(place).iter().any(|&class| !self.model.has(image, class));
        for &(role, child) in self.shared.edges(place) {
            fails = fails || self.child_can_fail(role, child, image, depth)?;
        }
        self.known.insert((place, image, depth), fails);
        Ok(fails)
    }

    /// The same for what starts with one edge.
    fn child_can_fail(
        &mut self,
        role: Role,
        place: Node,
        image: Node,
        depth: usize,
    ) -> Result<bool, GaveUp> {
        let mut fails = depth > 0;
        for &(_, to) in self.model.along(image, role) {
            fails = fails && self.can_fail(place, to, depth - 1)?;
        }
        Ok(fails)
    }

    fn beats(&self, size: Size) -> bool {
        self.best.settings.measure.rank(size) < self.best.rank()
    }
}

impl Draft {
    fn with(&self, step: Step, model: &Graph) -> Self {
        let mut next = self.clone();
        match step {
            Step::Class(node, class) => {
                next.tree.add_class(node, class);
                next.size.names += 1;
            }
            Step::Child { node, role, place, image } => {
                let child = next.tree.add_child(node, role);
                next.size.existentials += 1;
                next.places.push(place);
                let successors = model.along(image, role).iter();
                next.to_break.extend(successors.map(|&(_, image)| Match { node: child, image }));
            }
        }
        next
    }
}

fn check_size(size: Size) -> Result<(), GaveUp> {
    if size.total() <= MAX_ATOMS { Ok(()) } else { Err(GaveUp) }
}
