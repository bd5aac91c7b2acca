//! "A tree of at most so many nodes holds here and fails there", as clauses.
//!
//! The tree's nodes are *slots*, in breadth-first order with siblings sorted by role, which breaks
//! most symmetry. An example adds one direction of the truth conditions only: for a positive one
//! what it takes to hold, and for a negative one what it takes to fail.

use itertools::Itertools;
use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT, Role, Stop};
use querent_solver::{Formula, Literal, Satisfiability};
use rustc_hash::FxHashMap;

use crate::Measure;

/// What it costs to add a clause, in steps.
const CLAUSE: usize = 4;

pub struct Encoding {
    formula: Formula,
    classes: Vec<ClassId>,
    roles: Vec<Role>,
    slots: Vec<Slot>,
    /// What the measure counts beyond the slots, in unary. It is built when it is first bounded.
    counter: Vec<Literal>,
}

struct Slot {
    is_used: Literal,
    /// By earlier slot.
    parents: Vec<Literal>,
    roles: Vec<Literal>,
    classes: Vec<Literal>,
}

impl Encoding {
    /// Trees of at most `existentials` edges, over the symbols of `base`.
    pub fn new(base: &Graph, existentials: usize, stop: &Stop) -> Self {
        let classes = base
            .nodes()
            .flat_map(|node| base.classes(node))
            .copied()
            .sorted()
            .dedup()
            .collect_vec();
        let roles = base.all_edges().map(|(_, role, _)| role).sorted().dedup().collect_vec();
        let (mut formula, stop) = (Formula::default(), stop.clone());
        formula.stop_when(move || stop());
        let mut literals = |count| (0..count).map(|_| formula.literal()).collect_vec();
        let slots = (0..=existentials).map(|slot| Slot {
            is_used: literals(1)[0],
            parents: literals(slot),
            roles: literals(if slot == ROOT { 0 } else { roles.len() }),
            classes: literals(classes.len()),
        });
        let slots = slots.collect_vec();
        let mut encoding = Self { formula, classes, roles, slots, counter: Vec::new() };
        encoding.require_tree();
        encoding
    }

    pub fn existentials(&self) -> usize {
        self.slots.len() - 1
    }

    /// Requires that the tree holds at the root of `example`, or else fails there.
    pub fn add_example(
        &mut self,
        example: &Graph,
        is_positive: bool,
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        // By slot and node: the slot's subtree holds (or fails) at the node; and, for a slot other
        // than the root, its edge and subtree together do.
        let mut subtrees = vec![FxHashMap::default(); self.slots.len()];
        let mut branches = vec![FxHashMap::default(); self.slots.len()];
        subtrees[ROOT].insert(ROOT, self.formula.always());
        for slot in 0..self.slots.len() {
            for (&node, &branch) in &std::mem::take(&mut branches[slot]) {
                effort.spend(CLAUSE * (self.roles.len() + example.edges(node).len()))?;
                self.require_branch(
                    (slot, branch),
                    (example, node),
                    is_positive,
                    &mut subtrees[slot],
                );
            }
            for (&node, &subtree) in &subtrees[slot] {
                effort.spend(CLAUSE * (self.classes.len() + 2 * self.slots.len()))?;
                self.require_subtree((slot, subtree), (example, node), is_positive, &mut branches);
            }
        }
        Ok(())
    }

    /// A tree whose rank under `measure` is at most `bound` in both its numbers. From one call to
    /// the next, what is counted may only fall.
    pub fn solve(
        &mut self,
        measure: Measure,
        bound: (usize, Option<usize>),
        conflicts: u32,
    ) -> Satisfiability<Graph> {
        let mut assumptions = Vec::from_iter(self.slots.get(bound.0 + 1).map(|slot| !slot.is_used));
        if let Some(most) = if measure == Measure::Total { Some(bound.0) } else { bound.1 } {
            if self.counter.is_empty() {
                let counted = self.slots.iter().enumerate().flat_map(|(index, slot)| {
                    let edge = (measure == Measure::Total && index != ROOT).then_some(slot.is_used);
                    slot.classes.iter().copied().chain(edge)
                });
                self.counter = self.formula.count(&counted.collect_vec(), most + 1);
            }
            assumptions.extend(self.counter.get(most).map(|&more| !more));
        }
        let is_true = match self.formula.solve(&assumptions, conflicts) {
            Satisfiability::Found(model) => model,
            Satisfiability::Impossible => return Satisfiability::Impossible,
            Satisfiability::GaveUp => return Satisfiability::GaveUp,
        };
        let (mut tree, chosen) =
            (Graph::top(), |among: &[Literal]| among.iter().position(|&it| is_true(it)));
        for (node, slot) in
            self.slots.iter().enumerate().take_while(|(_, slot)| is_true(slot.is_used))
        {
            if let Some((parent, role)) = chosen(&slot.parents).zip(chosen(&slot.roles)) {
                tree.add_child(parent, self.roles[role]);
            }
            let classes = self.classes.iter().zip(&slot.classes).filter(|(_, has)| is_true(**has));
            classes.for_each(|(&class, _)| tree.add_class(node, class));
        }
        Satisfiability::Found(tree)
    }

    fn require_tree(&mut self) {
        let Self { formula, slots, .. } = self;
        formula.require_any([slots[ROOT].is_used]);
        let mut earlier = (Vec::new(), Vec::new());
        for (previous, slot) in slots.iter().tuple_windows() {
            formula.require_any([!slot.is_used, previous.is_used]);
            slot.classes.iter().for_each(|&class| formula.require_any([!class, slot.is_used]));
            let parents = require_one(formula, slot.is_used, &slot.parents);
            let roles = require_one(formula, slot.is_used, &slot.roles);
            for (&parent, &before) in parents.iter().zip(&earlier.0) {
                formula.require_any([!parent, before]);
            }
            let are_siblings = formula.literal();
            for (&parent, &same) in slot.parents.iter().zip(&previous.parents) {
                formula.require_any([!parent, !same, are_siblings]);
            }
            for (&role, &before) in roles.iter().zip(&earlier.1) {
                formula.require_any([!are_siblings, !role, before]);
            }
            earlier = (parents, roles);
        }
    }

    fn require_subtree(
        &mut self,
        (slot, subtree): (usize, Literal),
        (example, node): (&Graph, Node),
        is_positive: bool,
        branches: &mut [FxHashMap<Node, Literal>],
    ) {
        let Self { formula, slots, classes, .. } = self;
        let lacking = classes
            .iter()
            .zip(&slots[slot].classes)
            .filter(|(class, _)| !example.has(node, **class));
        let mut causes = lacking.map(|(_, &has)| has).collect_vec();
        if is_positive {
            causes.iter().for_each(|&has| formula.require_any([!subtree, !has]));
        }
        for child in slot + 1..slots.len() {
            let is_child = slots[child].parents[slot];
            if example.edges(node).is_empty() {
                match is_positive {
                    true => formula.require_any([!subtree, !is_child]),
                    false => causes.push(is_child),
                }
                continue;
            }
            let branch = *branches[child].entry(node).or_insert_with(|| formula.literal());
            if is_positive {
                formula.require_any([!subtree, !is_child, branch]);
            } else {
                let cause = formula.literal();
                formula.require_any([!cause, is_child]);
                formula.require_any([!cause, branch]);
                causes.push(cause);
            }
        }
        if !is_positive {
            formula.require_any(causes.into_iter().chain([!subtree]));
        }
    }

    fn require_branch(
        &mut self,
        (slot, branch): (usize, Literal),
        (example, node): (&Graph, Node),
        is_positive: bool,
        subtrees: &mut FxHashMap<Node, Literal>,
    ) {
        let Self { formula, slots, roles, .. } = self;
        for (&role, &has_role) in roles.iter().zip(&slots[slot].roles) {
            let successors = example.along(node, role).iter();
            let successors =
                successors.map(|edge| *subtrees.entry(edge.1).or_insert_with(|| formula.literal()));
            let successors = successors.collect_vec();
            match is_positive {
                true => formula.require_any(successors.into_iter().chain([!branch, !has_role])),
                false => successors
                    .into_iter()
                    .for_each(|it| formula.require_any([!branch, !has_role, it])),
            }
        }
    }
}

/// Requires one of `choices` if `condition` holds, and none otherwise. For each choice it gives a
/// literal that says that the one taken is no later.
fn require_one(formula: &mut Formula, condition: Literal, choices: &[Literal]) -> Vec<Literal> {
    let (mut earlier, mut ladder) = (!formula.always(), Vec::new());
    for &choice in choices {
        let rung = formula.literal();
        for clause in [[!earlier, !choice], [!earlier, rung], [!choice, rung]] {
            formula.require_any(clause);
        }
        formula.require_any([!rung, earlier, choice]);
        ladder.push(rung);
        earlier = rung;
    }
    formula.require_any([!condition, earlier]);
    formula.require_any([condition, !earlier]);
    ladder
}
