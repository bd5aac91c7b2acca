//! "A tree of at most so many nodes holds here and fails there", as clauses.
//!
//! The tree's nodes are *slots*, in breadth-first order with siblings sorted by role, which breaks
//! most symmetry. An example adds one direction of the truth conditions only: for a positive one
//! what it takes to hold, and for a negative one what it takes to fail.

use itertools::Itertools;
use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT, Role, Stop};
use querent_solver::{Formula, Literal, Satisfiability};
use rustc_hash::FxHashMap;

use crate::size::Measure;

/// What it costs to add a clause, in steps.
const CLAUSE_COST: usize = 4;

/// The formula for one number of slots, and the examples so far.
pub struct Encoding {
    formula: Formula,
    classes: Vec<ClassId>,
    roles: Vec<Role>,
    slots: Vec<Slot>,
    /// What the measure counts beyond the slots, in unary. It is built when it is first bounded.
    counter: Vec<Literal>,
}

/// The largest [rank](crate::size::Rank) that a tree may have.
#[derive(Clone, Copy)]
pub struct SizeBound {
    pub primary: usize,
    /// `None` allows any number.
    pub names: Option<usize>,
}

struct Slot {
    is_used: Literal,
    /// By earlier slot.
    parents: Vec<Literal>,
    roles: Vec<Literal>,
    classes: Vec<Literal>,
}

/// That a part of the tree holds at a node of a positive example, or fails at one of a negative.
#[derive(Clone, Copy)]
struct Claim<'a> {
    literal: Literal,
    slot: usize,
    example: &'a Graph,
    node: Node,
    is_positive: bool,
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

        let mut formula = Formula::default();
        let stop = stop.clone();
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
            let claim = |node, literal| Claim { literal, slot, example, node, is_positive };
            for (&node, &branch) in &std::mem::take(&mut branches[slot]) {
                effort.spend(CLAUSE_COST * (self.roles.len() + example.edges(node).len()))?;
                self.require_branch(claim(node, branch), &mut subtrees[slot]);
            }
            for (&node, &subtree) in &subtrees[slot] {
                effort.spend(CLAUSE_COST * (self.classes.len() + 2 * self.slots.len()))?;
                self.require_subtree(claim(node, subtree), &mut branches);
            }
        }
        Ok(())
    }

    /// A tree whose rank under `measure` is within `bound`. From one call to the next, what is
    /// counted may only fall.
    pub fn solve(
        &mut self,
        measure: Measure,
        bound: SizeBound,
        conflicts: u32,
    ) -> Satisfiability<Graph> {
        let assumptions = self.assumptions(measure, bound);
        let is_true = match self.formula.solve(&assumptions, conflicts) {
            Satisfiability::Found(solution) => solution,
            Satisfiability::Impossible => return Satisfiability::Impossible,
            Satisfiability::GaveUp => return Satisfiability::GaveUp,
        };

        let chosen = |among: &[Literal]| among.iter().position(|&literal| is_true(literal));
        let used = self.slots.iter().take_while(|slot| is_true(slot.is_used));
        let mut tree = Graph::top();
        for (node, slot) in used.enumerate() {
            if let Some(parent) = chosen(&slot.parents)
                && let Some(role) = chosen(&slot.roles)
            {
                tree.add_child(parent, self.roles[role]);
            }
            for (&class, &has_class) in self.classes.iter().zip(&slot.classes) {
                if is_true(has_class) {
                    tree.add_class(node, class);
                }
            }
        }
        Satisfiability::Found(tree)
    }

    /// The literals that keep a tree within `bound`.
    fn assumptions(&mut self, measure: Measure, bound: SizeBound) -> Vec<Literal> {
        let mut assumptions = Vec::new();
        if let Some(one_too_many) = self.slots.get(bound.primary + 1) {
            assumptions.push(!one_too_many.is_used);
        }
        let most = match measure {
            Measure::Total => Some(bound.primary),
            Measure::Existentials => bound.names,
        };
        let Some(most) = most else { return assumptions };

        if self.counter.is_empty() {
            let mut counted = Vec::new();
            for (index, slot) in self.slots.iter().enumerate() {
                counted.extend(&slot.classes);
                if measure == Measure::Total && index != ROOT {
                    counted.push(slot.is_used);
                }
            }
            self.counter = self.formula.count(&counted, most + 1);
        }
        if let Some(&has_more) = self.counter.get(most) {
            assumptions.push(!has_more);
        }
        assumptions
    }

    /// The used slots come first, each has one parent and one role, and they are in order.
    fn require_tree(&mut self) {
        let Self { formula, slots, .. } = self;
        formula.require_any([slots[ROOT].is_used]);
        let mut previous_parents = Vec::new();
        let mut previous_roles = Vec::new();
        for (previous, slot) in slots.iter().tuple_windows() {
            formula.require_any([!slot.is_used, previous.is_used]);
            for &class in &slot.classes {
                formula.require_any([!class, slot.is_used]);
            }
            let parents = require_one(formula, slot.is_used, &slot.parents);
            let roles = require_one(formula, slot.is_used, &slot.roles);

            for (&parent, &before) in parents.iter().zip(&previous_parents) {
                formula.require_any([!parent, before]);
            }
            let are_siblings = formula.literal();
            for (&parent, &same) in slot.parents.iter().zip(&previous.parents) {
                formula.require_any([!parent, !same, are_siblings]);
            }
            for (&role, &before) in roles.iter().zip(&previous_roles) {
                formula.require_any([!are_siblings, !role, before]);
            }
            previous_parents = parents;
            previous_roles = roles;
        }
    }

    /// A subtree holds if its classes and all its branches do, and fails for one of those as a cause.
    fn require_subtree(&mut self, claim: Claim, branches: &mut [FxHashMap<Node, Literal>]) {
        let Self { formula, slots, classes, .. } = self;
        let Claim { literal: subtree, slot, example, node, is_positive } = claim;
        let mut causes = Vec::new();
        let mut fails_if = |formula: &mut Formula, cause: Literal| {
            if is_positive {
                formula.require_any([!subtree, !cause]);
            } else {
                causes.push(cause);
            }
        };

        for (&class, &has_class) in classes.iter().zip(&slots[slot].classes) {
            if !example.has(node, class) {
                fails_if(formula, has_class);
            }
        }
        for child in slot + 1..slots.len() {
            let is_child = slots[child].parents[slot];
            if example.edges(node).is_empty() {
                fails_if(formula, is_child);
                continue;
            }
            let branch = *branches[child].entry(node).or_insert_with(|| formula.literal());
            if is_positive {
                formula.require_any([!subtree, !is_child, branch]);
            } else {
                let cause = formula.literal();
                formula.require_any([!cause, is_child]);
                formula.require_any([!cause, branch]);
                fails_if(formula, cause);
            }
        }
        if !is_positive {
            formula.require_any(causes.into_iter().chain([!subtree]));
        }
    }

    /// A branch holds if its subtree does at some successor along its role, and fails if that does at all.
    fn require_branch(&mut self, claim: Claim, subtrees: &mut FxHashMap<Node, Literal>) {
        let Self { formula, slots, roles, .. } = self;
        let Claim { literal: branch, slot, example, node, is_positive } = claim;
        for (&role, &has_role) in roles.iter().zip(&slots[slot].roles) {
            let mut successors = Vec::new();
            for &(_, to) in example.along(node, role) {
                successors.push(*subtrees.entry(to).or_insert_with(|| formula.literal()));
            }
            if is_positive {
                formula.require_any(successors.into_iter().chain([!branch, !has_role]));
            } else {
                for successor in successors {
                    formula.require_any([!branch, !has_role, successor]);
                }
            }
        }
    }
}

/// Requires one of `choices` if `condition` holds, and none otherwise. For each choice it gives a
/// literal that says that the one taken is no later.
fn require_one(formula: &mut Formula, condition: Literal, choices: &[Literal]) -> Vec<Literal> {
    let mut earlier = !formula.always();
    let mut ladder = Vec::new();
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
