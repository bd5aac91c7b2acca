//! Finds a concept of a given size with given instances, or proves that there is none.
//!
//! Of two operands, the smaller has at most half the size. So every concept is a path of operators,
//! with operands from the tables beside it, that ends in an entry of a table. The descent tries those
//! paths, and passes down what the rest has to contain and to avoid. That cuts most of them short.

use querent_ontology::{Concept, Effort, GaveUp};
use rustc_hash::FxHashSet;

use super::bits::{self, Bits};
use super::hole::{self, Frame};
use super::quantifier::{Quantifier, Step};
use super::space::{Context, Space};
use super::table::{LEVELS, Level};

/// What a concept has to contain, and to avoid.
#[derive(Clone)]
pub struct Demand {
    pub inside: Bits,
    pub outside: Bits,
}

/// An operand's size, and its position in that level.
type Entry = (usize, usize);

struct Descent<'a> {
    space: &'a Space<'a>,
    effort: &'a mut Effort,
    frames: Vec<Frame<'a>>,
    /// The examples that matter, with their signs. Whichever last failed is first.
    examples: Vec<(usize, bool)>,
    /// The size up to which tables are used.
    tabled: usize,
    paid: FxHashSet<*const Level>,
    is_exhaustive: bool,
}

/// `None` proves that there is none of this `size`, provided that there is no smaller one.
pub fn find(
    space: &Space,
    demand: &Demand,
    size: usize,
    effort: &mut Effort,
) -> Result<Option<Concept>, GaveUp> {
    let signed = |set, sign| bits::ones(set).map(move |at| (at, sign));
    let examples =
        itertools::interleave(signed(&demand.inside, true), signed(&demand.outside, false))
            .collect();
    let tabled = ((size - 1) / 2).clamp(2, LEVELS - 1);
    let is_exhaustive = size <= 2 * LEVELS;
    let mut descent = Descent {
        space,
        effort,
        frames: Vec::new(),
        examples,
        tabled,
        paid: FxHashSet::default(),
        is_exhaustive,
    };
    match descent.solve(space.examples(), demand, size, (0, 0))? {
        None if !descent.is_exhaustive => Err(GaveUp),
        found => Ok(found),
    }
}

impl<'a> Descent<'a> {
    /// In a row of like joins the operands come in order, so the next is `after` the last.
    fn solve(
        &mut self,
        context: &'a Context,
        demand: &Demand,
        size: usize,
        after: Entry,
    ) -> Result<Option<Concept>, GaveUp> {
        self.effort.spend(4 + context.all.len())?;
        if size <= self.tabled && (size == 1 || self.level(context, size)?.is_complete) {
            return self.look_up(context, demand, size);
        }
        // A negation goes through a restriction at no cost, so none is tried just above one.
        if !matches!(self.frames.last(), Some(Frame::Not(_))) {
            for step in self.space.steps(context) {
                for quantifier in Quantifier::all(self.space.language, step) {
                    self.effort.spend(step.cost())?;
                    let onward = self.space.onward(step);
                    if let Some(inner) = demand.through(quantifier, step, onward)
                        && let Some(filler) = self.within(
                            Frame::Restrict(quantifier, step),
                            onward,
                            &inner,
                            size - 1,
                            (0, 0),
                        )?
                    {
                        return Ok(Some(quantifier.concept(step.role, filler)));
                    }
                }
            }
            if self.space.language.has_negation()
                && let Some(other) =
                    self.within(Frame::Not(context), context, &demand.opposite(), size - 1, (0, 0))?
            {
                return Ok(Some(!other));
            }
        }
        for is_and in self.space.language.joins() {
            let goes_on = matches!(self.frames.last(), Some(Frame::Join { is_and: last, .. }) if *last == is_and);
            if let Some(found) =
                self.join(is_and, context, demand, size, if goes_on { after } else { (0, 0) })?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn join(
        &mut self,
        is_and: bool,
        context: &'a Context,
        demand: &Demand,
        size: usize,
        after: Entry,
    ) -> Result<Option<Concept>, GaveUp> {
        // An operand of `and` has to contain the inside, and leaves part of the outside to the rest.
        let (kept, open) = if is_and {
            (&demand.inside, &demand.outside)
        } else {
            (&demand.outside, &demand.inside)
        };
        let is_whole_demand = !self.frames.iter().any(|frame| matches!(frame, Frame::Restrict(..)));
        let is_neutral =
            |set: &[u64]| if is_and { set == context.all } else { bits::common(set, set) == 0 };
        let mut tried = vec![open.clone()];
        for left_size in after.0.max(1)..=((size - 1) / 2).min(LEVELS - 1) {
            let level = self.level(context, left_size)?;
            self.is_exhaustive &= level.is_complete;
            self.effort.spend(level.len() / 8)?;
            for (position, operand) in
                level.sets().enumerate().filter(|it| (left_size, it.0) >= after)
            {
                let is_allowed = if is_and {
                    bits::is_subset(kept, operand)
                } else {
                    bits::are_disjoint(kept, operand)
                };
                if !is_allowed {
                    continue;
                }
                let left =
                    if is_and { bits::and(open, operand) } else { bits::minus(open, operand) };
                if is_whole_demand {
                    self.effort.spend(tried.len() / 8)?;
                    if tried.iter().any(|earlier| bits::is_subset(earlier, &left)) {
                        continue;
                    }
                    tried.push(left.clone());
                } else if is_neutral(operand) {
                    continue;
                }
                let inner = if is_and {
                    Demand { inside: kept.clone(), outside: left }
                } else {
                    Demand { inside: left, outside: kept.clone() }
                };
                let frame = Frame::Join { is_and, others: operand.to_vec() };
                if let Some(rest) = self.within(
                    frame.clone(),
                    context,
                    &inner,
                    size - 1 - left_size,
                    (left_size, position),
                )? {
                    return Ok(Some(
                        frame.around(rest, [self.space.concept(context, left_size, position)]),
                    ));
                }
            }
        }
        Ok(None)
    }

    fn within(
        &mut self,
        frame: Frame<'a>,
        context: &'a Context,
        demand: &Demand,
        size: usize,
        after: Entry,
    ) -> Result<Option<Concept>, GaveUp> {
        self.frames.push(frame);
        let found = match self.can_succeed(context, demand)? {
            true => self.solve(context, demand, size, after)?,
            false => None,
        };
        self.frames.pop();
        Ok(found)
    }

    /// Whether the examples of each sign would be right, if the open part did all it can for them.
    fn can_succeed(&mut self, context: &Context, demand: &Demand) -> Result<bool, GaveUp> {
        let flips = |frame: &&Frame| match frame {
            Frame::Restrict(quantifier, _) => quantifier.counts_others != quantifier.is_negated,
            other => matches!(other, Frame::Not(_)),
        };
        let is_monotone = self.frames.iter().filter(flips).count() % 2 == 0;
        let most = bits::minus(&context.all, &demand.outside);
        self.are_right(if is_monotone { [&demand.inside, &most] } else { [&most, &demand.inside] })
    }

    fn look_up(
        &mut self,
        context: &'a Context,
        demand: &Demand,
        size: usize,
    ) -> Result<Option<Concept>, GaveUp> {
        let level = self.level(context, size)?;
        self.is_exhaustive &= level.is_complete;
        self.effort.spend(level.len() / 8)?;
        for (position, set) in level.sets().enumerate() {
            if bits::is_subset(&demand.inside, set)
                && bits::are_disjoint(&demand.outside, set)
                && self.are_right([set, set])?
            {
                return Ok(Some(self.space.concept(context, size, position)));
            }
        }
        Ok(None)
    }

    /// Whether the negative examples are right with the first part, and the positive with the second.
    fn are_right(&mut self, parts: [&[u64]; 2]) -> Result<bool, GaveUp> {
        let degree = |frame: &Frame| {
            if let Frame::Restrict(_, step) = frame { step.degree as usize } else { 1 }
        };
        let (paths, cost) = (
            self.frames.iter().map(degree).fold(1, usize::saturating_mul),
            hole::cost(&self.frames),
        );
        let failure = if paths <= 100 * cost {
            let mut visits = 0;
            let is_wrong = |&(at, sign): &(usize, bool)| {
                hole::holds(&self.frames, parts[usize::from(sign)], at, &mut visits) != sign
            };
            let failure = self.examples.iter().position(is_wrong);
            self.effort.spend(1 + visits / 4)?;
            failure
        } else {
            self.effort.spend(2 * cost)?;
            let wholes = parts.map(|part| hole::fill(&self.frames, part));
            self.examples
                .iter()
                .position(|&(at, sign)| bits::has(&wholes[usize::from(sign)], at) != sign)
        };
        failure.iter().for_each(|&position| self.examples[..=position].rotate_right(1));
        Ok(failure.is_none())
    }

    /// Each is paid for once, whoever has built it, so that the effort does not depend on other threads.
    fn level(&mut self, context: &'a Context, size: usize) -> Result<&'a Level, GaveUp> {
        let level = self.space.level(context, size);
        if self.paid.insert(level) {
            self.effort.spend(level.cost)?;
        }
        Ok(level)
    }
}

impl Demand {
    fn opposite(&self) -> Self {
        Self { inside: self.outside.clone(), outside: self.inside.clone() }
    }

    /// What follows for the filler. `None` if no filler will do.
    fn through(&self, quantifier: Quantifier, step: &Step, onward: &Context) -> Option<Self> {
        let (reach, miss) = if quantifier.is_negated {
            (&self.outside, &self.inside)
        } else {
            (&self.inside, &self.outside)
        };
        let none = vec![0; onward.all.len()];
        let mut counted = Self { inside: none.clone(), outside: none };
        if quantifier.least == 1 {
            bits::ones(miss)
                .flat_map(|at| step.from(at))
                .for_each(|&to| bits::insert(&mut counted.outside, to as usize));
        }
        for at in bits::ones(reach) {
            let open =
                step.from(at).iter().filter(|&&to| !bits::has(&counted.outside, to as usize));
            if open.clone().count().checked_sub(quantifier.least as usize)? == 0 {
                open.for_each(|&to| bits::insert(&mut counted.inside, to as usize));
            }
        }
        Some(if quantifier.counts_others { counted.opposite() } else { counted })
    }
}
