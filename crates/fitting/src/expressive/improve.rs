//! Improves a concept by one change: a part is replaced, narrowed or widened by the best entries of a table.

use itertools::Itertools;
use querent_ontology::{Concept, Effort};

use rayon::prelude::*;

use super::beam::{Beam, Candidate, Judge};
use super::bits;
use super::hole::{self, Frame};
use super::quantifier::Quantifier;
use super::space::{Context, Space};
use super::table::LEVELS;

struct Changes<'a> {
    space: &'a Space<'a>,
    judge: &'a Judge,
    beam: &'a Beam,
    frames: Vec<Frame<'a>>,
    /// For each frame: the other operands, if it is a join.
    others: Vec<Vec<Concept>>,
    /// The steps for each hole.
    steps: u64,
    found: Vec<Candidate>,
}

/// Changes each concept in the `beam`, and each that comes of it, until none gets a place.
pub fn converge(space: &Space, judge: &Judge, mut beam: Beam, steps: u64) -> Beam {
    beam.rows.iter_mut().flatten().for_each(|candidate| candidate.is_expanded = false);
    while !(space.stop)() {
        // The best of each size first: what comes of them pushes many of the others out.
        let next = beam.rows.iter_mut().filter_map(|row| row.iter_mut().find(|it| !it.is_expanded));
        let next =
            next.update(|it| it.is_expanded = true).map(|it| it.concept.clone()).collect_vec();
        if next.is_empty() {
            break;
        }
        let found: Vec<_> = next
            .par_iter()
            .map(|concept| changes(space, judge, &beam, concept, steps / 16))
            .collect();
        found.into_iter().flatten().for_each(|candidate| beam.offer(candidate));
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

impl<'a> Changes<'a> {
    fn visit(&mut self, context: &'a Context, part: &Concept) {
        if (self.space.stop)() {
            return;
        }
        let space = self.space;
        self.refill(context);
        for is_and in space.language.joins() {
            // It would be the same as one more operand of the join around it.
            if !matches!(self.frames.last(), Some(Frame::Join { is_and: outer, .. }) if *outer == is_and)
            {
                let frame = Frame::Join { is_and, others: space.evaluate(context, part) };
                self.within(frame, vec![part.clone()], |this| this.refill(context));
            }
        }
        match part {
            Concept::Not(inner) => {
                self.within(Frame::Not(context), Vec::new(), |this| this.visit(context, inner))
            }
            Concept::And(parts) | Concept::Or(parts) => {
                let is_and = matches!(part, Concept::And(_));
                let sets = parts.iter().map(|it| space.evaluate(context, it)).collect_vec();
                for (at, inner) in parts.iter().enumerate() {
                    let sets =
                        sets.iter().enumerate().filter(|it| it.0 != at).map(|it| it.1.clone());
                    let others = sets
                        .reduce(|a, b| if is_and { bits::and(&a, &b) } else { bits::or(&a, &b) })
                        .unwrap_or_default();
                    self.within(
                        Frame::Join { is_and, others: others.clone() },
                        [&parts[..at], &parts[at + 1..]].concat(),
                        |this| {
                            this.offer(
                                if is_and { Concept::Top } else { Concept::Bottom },
                                &others,
                            );
                            this.visit(context, inner);
                        },
                    );
                }
            }
            _ => self.visit_restriction(context, part),
        }
    }

    fn visit_restriction(&mut self, context: &'a Context, part: &Concept) {
        let step = part.role().and_then(|role| self.space.step_along(context, role));
        let (Some(step), Some(quantifier), [filler]) = (step, Quantifier::of(part), part.parts())
        else {
            return;
        };
        let onward = self.space.onward(step);
        let set = self.space.evaluate(onward, filler);
        for other in Quantifier::all(self.space.language, step).filter(|&other| other != quantifier)
        {
            self.offer(other.concept(step.role, filler.clone()), &other.apply(step, &set));
        }
        self.within(Frame::Restrict(quantifier, step), Vec::new(), |this| {
            this.visit(onward, filler)
        });
    }

    /// Tries the entries of the table in the hole, the smaller first.
    fn refill(&mut self, context: &'a Context) {
        let (space, judge) = (self.space, self.judge);
        let mut effort = Effort::new(self.steps, space.stop);
        let around = self
            .others
            .iter()
            .map(|others| {
                1 + others.iter().map(Concept::symbols).sum::<usize>()
                    + others.len().saturating_sub(1)
            })
            .sum::<usize>();
        // Above the first restriction, the whole is a function of each example's own bit.
        let (outer, inner) = self.frames.split_at(
            self.frames
                .iter()
                .position(|it| matches!(it, Frame::Restrict(..)))
                .unwrap_or(self.frames.len()),
        );
        let all = &space.examples().all;
        let [without, with] = [&bits::minus(all, all), all].map(|part| hole::fill(outer, part));
        let (base, is_monotone) = (judge.confusion_of(&without), bits::is_subset(&without, &with));
        let swayed =
            if is_monotone { bits::minus(&with, &without) } else { bits::minus(&without, &with) };
        let swayed = [bits::and(&swayed, &judge.labels), bits::minus(&swayed, &judge.labels)];
        let loss = |set: &[u64]| {
            let shift = |count: usize, sign: usize| {
                let moved = bits::common(set, &swayed[sign]);
                if is_monotone { count + moved } else { count - moved }
            };
            judge.loss(
                judge.confusion(shift(base.true_positives, 0), shift(base.false_positives, 1)),
            )
        };
        let (cost, mut chosen) =
            (if inner.is_empty() { all.len() } else { 8 * hole::cost(inner) }, Vec::new());
        for size in 1..LEVELS {
            let (bar, level) = (self.beam.bar(around + size), || space.level(context, size));
            if bar == 0.0
                || effort.left() == 0
                || size > 1
                    && space.level(context, size - 1).len() * 4 * cost > 8 * effort.left() as usize
            {
                break;
            }
            let sets = level()
                .sets()
                .enumerate()
                .take_while(|(at, _)| at % 8 > 0 || effort.spend(cost).is_ok());
            let losses = sets.map(|(at, set)| {
                (if inner.is_empty() { loss(set) } else { loss(&hole::fill(inner, set)) }, at, set)
            });
            let best = losses
                .filter(|it| it.0 < bar)
                .k_smallest_by(self.beam.width.div_ceil(2), |a, b| {
                    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
                });
            chosen.extend(best.map(|(_, at, set)| (space.concept(context, size, at), set)));
        }
        chosen.into_iter().for_each(|(part, set)| self.offer(part, set));
    }

    fn offer(&mut self, part: Concept, set: &[u64]) {
        let whole = self
            .frames
            .iter()
            .zip(&self.others)
            .rfold(part, |inner, (frame, others)| frame.around(inner, others.iter().cloned()));
        let candidate = self.judge.candidate(whole, hole::fill(&self.frames, set));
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
