//! Improves a concept by one change: a part is replaced, narrowed or widened by the best entries of a table.

use itertools::Itertools;
use querent_ontology::{Concept, Effort};
use rayon::prelude::*;

use super::beam::Beam;
use super::hole::{self, Frame};
use super::space::{Context, LEVELS, Space};
use crate::bits::{self, Bits};
use crate::confusion::Confusion;
use crate::enumeration::{Entry, Junction, Quantifier};
use crate::judge::{Candidate, Judge};

/// Each hole gets one part in so many of a turn's steps. It is tuned.
const HOLE_SHARE: u64 = 16;
/// Entries are paid for so many at a time.
const BATCH: usize = 8;
/// A level is taken to have this many times the entries of the one below, to tell whether it can
/// be afforded before it is built.
const LEVEL_GROWTH: usize = 4;

/// Changes each concept in the `beam`, and each that comes of it, until none gets a place.
pub fn converge(space: &Space, judge: &Judge, mut beam: Beam, steps: u64) -> Beam {
    beam.forget_expansions();
    while !(space.stop)() {
        let next = beam.next_to_expand();
        if next.is_empty() {
            break;
        }
        let change = |concept| changes(space, judge, &beam, concept, steps / HOLE_SHARE);
        let found: Vec<Vec<Candidate>> = next.par_iter().map(change).collect();
        for candidate in found.into_iter().flatten() {
            beam.offer(candidate);
        }
    }
    beam
}

/// The changed concepts that would have a place in the `beam`.
fn changes(
    space: &Space,
    judge: &Judge,
    beam: &Beam,
    concept: &Concept,
    steps: u64,
) -> Vec<Candidate> {
    let mut changes = Changes {
        space,
        judge,
        beam,
        frames: Vec::new(),
        others: Vec::new(),
        steps,
        found: Vec::new(),
    };
    changes.visit(space.examples(), concept);
    changes.found
}

/// A walk through one concept, which opens a hole at each part.
struct Changes<'a> {
    space: &'a Space<'a>,
    judge: &'a Judge,
    beam: &'a Beam,
    /// The operators from the whole down to the hole.
    frames: Vec<Frame<'a>>,
    /// For each frame: the other operands, if it is a join.
    others: Vec<Vec<Concept>>,
    /// The steps for each hole.
    steps: u64,
    found: Vec<Candidate>,
}

impl<'a> Changes<'a> {
    fn visit(&mut self, context: &'a Context, part: &Concept) {
        let space = self.space;
        if (space.stop)() {
            return;
        }
        self.refill(context);
        for &junction in Junction::all(space.language) {
            // It would be the same as one more operand of the join around it.
            if !hole::is_in_join(&self.frames, junction) {
                let frame = Frame::Join { junction, others: space.evaluate(context, part) };
                self.within(frame, vec![part.clone()], |this| this.refill(context));
            }
        }

        if let Concept::Not(inner) = part {
            self.within(Frame::Not(context), Vec::new(), |this| this.visit(context, inner));
        } else if let Some(junction) = Junction::of(part) {
            self.visit_operands(context, junction, part.parts());
        } else {
            self.visit_restriction(context, part);
        }
    }

    /// Tries the join without each operand, and then visits that.
    fn visit_operands(&mut self, context: &'a Context, junction: Junction, operands: &[Concept]) {
        let sets = operands.iter().map(|it| self.space.evaluate(context, it)).collect_vec();
        for (at, operand) in operands.iter().enumerate() {
            let other_sets = sets[..at].iter().chain(&sets[at + 1..]).cloned();
            let joined = other_sets.reduce(|a, b| junction.apply(&a, &b)).unwrap_or_default();
            let others = [&operands[..at], &operands[at + 1..]].concat();
            self.within(Frame::Join { junction, others: joined.clone() }, others, |this| {
                this.offer(junction.concept([]), &joined);
                this.visit(context, operand);
            });
        }
    }

    /// Tries the other quantifiers, and then visits the filler.
    fn visit_restriction(&mut self, context: &'a Context, part: &Concept) {
        let Some(quantifier) = Quantifier::of(part) else { return };
        let Some(role) = part.role() else { return };
        let Some(step) = self.space.step_along(context, role) else { return };
        let [filler] = part.parts() else { return };
        // An individual only stands in a `value`.
        if matches!(filler, Concept::Individual(_)) {
            return;
        }

        let onward = self.space.onward(step);
        let in_filler = self.space.evaluate(onward, filler);
        for other in step.quantifiers(self.space.language) {
            if other != quantifier {
                self.offer(other.concept(role, filler.clone()), &step.apply(other, &in_filler));
            }
        }
        self.within(Frame::Restrict(quantifier, step), Vec::new(), |this| {
            this.visit(onward, filler)
        });
    }

    /// Tries the entries of the table in the hole, the smaller first.
    fn refill(&mut self, context: &'a Context) {
        let space = self.space;
        let around = self.symbols_around();
        let scorer = Scorer::new(self.judge, &self.frames, &space.examples().all);
        let mut effort = Effort::new(self.steps, space.stop);

        let mut chosen = Vec::new();
        for size in 1..LEVELS {
            let bar = self.beam.bar(around + size);
            if bar == 0.0 || effort.left() == 0 {
                break;
            }
            if size > 1 {
                let expected = LEVEL_GROWTH * space.level(context, size - 1).concepts.len();
                if expected * scorer.batch_cost > BATCH * effort.left() as usize {
                    break;
                }
            }

            let level = &space.level(context, size).concepts;
            let mut below_the_bar = Vec::new();
            for (position, set) in level.sets().enumerate() {
                if position % BATCH == 0 && effort.spend(scorer.batch_cost).is_err() {
                    break;
                }
                let loss = scorer.loss(set);
                if loss < bar {
                    below_the_bar.push(Scored { loss, position });
                }
            }
            let wanted = self.beam.width.div_ceil(2);
            for Scored { position, .. } in
                below_the_bar.into_iter().k_smallest_by(wanted, Scored::compare)
            {
                let part = space.concept(context, Entry::new(size, position));
                chosen.push((part, level.set(position)));
            }
        }
        for (part, instances) in chosen {
            self.offer(part, instances);
        }
    }

    /// The symbols of the whole concept but for the hole.
    fn symbols_around(&self) -> usize {
        let of_frame = |others: &Vec<Concept>| {
            let operators = others.len().max(1);
            operators + others.iter().map(Concept::symbols).sum::<usize>()
        };
        self.others.iter().map(of_frame).sum()
    }

    /// Keeps the whole concept with `part` in the hole, if it would have a place in the beam.
    fn offer(&mut self, part: Concept, instances: &[u64]) {
        let mut whole = part;
        for (frame, others) in self.frames.iter().zip(&self.others).rev() {
            whole = frame.around(whole, others);
        }
        let candidate = self.judge.candidate(whole, hole::fill(&self.frames, instances));
        if candidate.loss < self.beam.bar(candidate.concept.symbols())
            && self.space.world.reaches(&candidate.concept)
        {
            self.found.push(candidate);
        }
    }

    fn within(&mut self, frame: Frame<'a>, others: Vec<Concept>, work: impl FnOnce(&mut Self)) {
        self.frames.push(frame);
        self.others.push(others);
        work(self);
        self.frames.pop();
        self.others.pop();
    }
}

/// An entry of a level, with the loss of the whole concept if it is in the hole.
struct Scored {
    loss: f64,
    position: usize,
}

impl Scored {
    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.loss.total_cmp(&other.loss).then(self.position.cmp(&other.position))
    }
}

/// Gives the loss of a concept for many fillings of one hole.
///
/// Above the first restriction, the whole is a function of each example's own bit. So those
/// operators are applied once, and a filling only has to count the examples that it sways.
struct Scorer<'a> {
    judge: &'a Judge,
    /// The frames from the first restriction down.
    inner: &'a [Frame<'a>],
    /// How the whole does if those hold for no example.
    base: Confusion,
    /// Whether a swayed example joins the instances. Otherwise it leaves them.
    is_monotone: bool,
    swayed_positives: Bits,
    swayed_negatives: Bits,
    /// The steps for a [`BATCH`] of fillings.
    batch_cost: usize,
}

impl<'a> Scorer<'a> {
    fn new(judge: &'a Judge, frames: &'a [Frame<'a>], examples: &[u64]) -> Self {
        let first_restriction = frames.iter().position(Frame::is_restriction);
        let (outer, inner) = frames.split_at(first_restriction.unwrap_or(frames.len()));
        let without = hole::fill(outer, &vec![0; examples.len()]);
        let with = hole::fill(outer, examples);
        let is_monotone = bits::is_subset(&without, &with);
        let swayed =
            if is_monotone { bits::minus(&with, &without) } else { bits::minus(&without, &with) };
        Self {
            judge,
            inner,
            base: judge.confusion_of(&without),
            is_monotone,
            swayed_positives: bits::and(&swayed, &judge.labels),
            swayed_negatives: bits::minus(&swayed, &judge.labels),
            batch_cost: if inner.is_empty() { examples.len() } else { BATCH * hole::cost(inner) },
        }
    }

    #[inline]
    fn loss(&self, filling: &[u64]) -> f64 {
        if self.inner.is_empty() {
            self.loss_on_examples(filling)
        } else {
            self.loss_on_examples(&hole::fill(self.inner, filling))
        }
    }

    #[inline]
    fn loss_on_examples(&self, examples: &[u64]) -> f64 {
        let shifted = |count: usize, swayed: &[u64]| {
            let moved = bits::common(examples, swayed);
            if self.is_monotone { count + moved } else { count - moved }
        };
        let true_positives = shifted(self.base.true_positives, &self.swayed_positives);
        let false_positives = shifted(self.base.false_positives, &self.swayed_negatives);
        self.judge.loss(self.judge.confusion(true_positives, false_positives))
    }
}
