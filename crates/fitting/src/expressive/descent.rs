//! Finds a concept of a given size with given instances, or proves that there is none.
//!
//! Of two operands, the smaller has at most half the size. So every concept is a path of operators,
//! with operands from the tables beside it, that ends in an entry of a table. The descent tries those
//! paths, and passes down what the rest has to contain and to avoid. That cuts most of them short.

use querent_ontology::{Concept, Effort, GaveUp};
use rustc_hash::FxHashSet;

use super::demand::Demand;
use super::hole::{self, Frame};
use super::space::{Context, LEVELS, Space, TableLevel};
use crate::bits;
use crate::data::Links;
use crate::enumeration::{Entry, Junction, Level};

/// Examples are checked one by one, unless the paths from each outnumber the cost of checking all
/// at once by more than this. It is tuned, and high because the first example mostly fails.
const MAX_PATHS_PER_COST: usize = 100;

/// A concept, the proof that there is none, or neither.
type Found = Result<Option<Concept>, GaveUp>;

/// `None` proves that there is none of this `size`, provided that there is no smaller one.
pub fn find(space: &Space, demand: &Demand, size: usize, effort: &mut Effort) -> Found {
    let signed = |set, is_inside| bits::ones(set).map(move |at| Example { at, is_inside });
    let examples =
        itertools::interleave(signed(&demand.inside, true), signed(&demand.outside, false));
    let mut descent = Descent {
        space,
        effort,
        frames: Vec::new(),
        examples: examples.collect(),
        tabled: ((size - 1) / 2).clamp(2, LEVELS - 1),
        paid: FxHashSet::default(),
        is_exhaustive: size <= 2 * LEVELS,
    };
    match descent.solve(Part::new(space.examples(), demand, size))? {
        None if !descent.is_exhaustive => Err(GaveUp),
        found => Ok(found),
    }
}

struct Descent<'a> {
    space: &'a Space<'a>,
    effort: &'a mut Effort,
    /// The operators from the whole down to the open part.
    frames: Vec<Frame<'a>>,
    /// Those that matter. Whichever last failed is first.
    examples: Vec<Example>,
    /// The size up to which tables are used.
    tabled: usize,
    paid: FxHashSet<*const TableLevel>,
    is_exhaustive: bool,
}

#[derive(Clone, Copy)]
struct Example {
    at: usize,
    /// Whether the whole concept has to contain it.
    is_inside: bool,
}

/// The part of the concept that is still to be found.
#[derive(Clone, Copy)]
struct Part<'a, 'd> {
    context: &'a Context,
    demand: &'d Demand,
    size: usize,
    /// In a row of like joins the operands come in order, so the next is no earlier than this.
    after: Entry,
}

impl<'a, 'd> Part<'a, 'd> {
    fn new(context: &'a Context, demand: &'d Demand, size: usize) -> Self {
        Self { context, demand, size, after: Entry::default() }
    }
}

impl<'a> Descent<'a> {
    fn solve(&mut self, part: Part<'a, '_>) -> Found {
        let Part { context, size, .. } = part;
        self.effort.spend(4 + context.all.len())?;
        if size <= self.tabled && (size == 1 || self.level(context, size)?.is_complete) {
            return self.look_up(part);
        }

        // A negation goes through a restriction at no cost, so none is tried just above one.
        if !matches!(self.frames.last(), Some(Frame::Not(_))) {
            if let Some(found) = self.restriction(part)? {
                return Ok(Some(found));
            }
            if let Some(found) = self.negation(part)? {
                return Ok(Some(found));
            }
        }
        if size == Links::SYMBOLS {
            return self.value(part);
        }
        for &junction in Junction::all(self.space.language) {
            if let Some(found) = self.join(junction, part)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn restriction(&mut self, part: Part<'a, '_>) -> Found {
        for step in self.space.steps(part.context) {
            let onward = self.space.onward(step);
            for quantifier in step.quantifiers(self.space.language) {
                self.effort.spend(step.cost())?;
                let Some(demand) = part.demand.through(quantifier, step, onward) else { continue };
                let filler = Part::new(onward, &demand, part.size - 1);
                if let Some(filler) = self.within(Frame::Restrict(quantifier, step), filler)? {
                    return Ok(Some(quantifier.concept(step.role, filler)));
                }
            }
        }
        Ok(None)
    }

    fn value(&mut self, part: Part<'a, '_>) -> Found {
        for (value, holders) in self.space.values(part.context) {
            self.effort.spend(1 + part.context.all.len() / 4)?;
            let set = bits::from_positions(part.context.nodes.len(), holders.iter().copied());
            if part.demand.is_met_by(&set) && self.are_right(&set, &set)? {
                return Ok(Some(value.clone()));
            }
        }
        Ok(None)
    }

    fn negation(&mut self, part: Part<'a, '_>) -> Found {
        if !self.space.language.has_negation() {
            return Ok(None);
        }
        let demand = part.demand.opposite();
        let inner = Part::new(part.context, &demand, part.size - 1);
        Ok(self.within(Frame::Not(part.context), inner)?.map(|inner| !inner))
    }

    /// Takes the smaller operand from a table, and looks for the rest.
    fn join(&mut self, junction: Junction, part: Part<'a, '_>) -> Found {
        let Part { context, demand, size, .. } = part;
        let after =
            if hole::is_in_join(&self.frames, junction) { part.after } else { Entry::default() };
        // Below a restriction, the demand is only a part of what the examples need.
        let is_whole_demand = !self.frames.iter().any(Frame::is_restriction);
        let is_neutral = |operand: &[u64]| match junction {
            Junction::And => operand == context.all,
            Junction::Or => bits::count(operand) == 0,
        };

        let mut tried = vec![demand.shared_out(junction).clone()];
        for operand_size in after.size().max(1)..=((size - 1) / 2).min(LEVELS - 1) {
            for (position, operand) in self.scan(context, operand_size)?.sets().enumerate() {
                let entry = Entry::new(operand_size, position);
                if entry < after {
                    continue;
                }
                let Some(left) = demand.left_by(junction, operand) else { continue };
                if is_whole_demand {
                    self.effort.spend(tried.len() / 8)?;
                    if tried.iter().any(|earlier| bits::is_subset(earlier, &left)) {
                        continue;
                    }
                    tried.push(left.clone());
                } else if is_neutral(operand) {
                    continue;
                }

                let demand = &demand.for_the_rest(junction, left);
                let rest = Part { context, demand, size: size - 1 - operand_size, after: entry };
                let frame = Frame::Join { junction, others: operand.to_vec() };
                if let Some(rest) = self.within(frame, rest)? {
                    return Ok(Some(junction.concept([self.space.concept(context, entry), rest])));
                }
            }
        }
        Ok(None)
    }

    fn look_up(&mut self, part: Part<'a, '_>) -> Found {
        for (position, set) in self.scan(part.context, part.size)?.sets().enumerate() {
            if part.demand.is_met_by(set) && self.are_right(set, set)? {
                return Ok(Some(self.space.concept(part.context, Entry::new(part.size, position))));
            }
        }
        Ok(None)
    }

    /// Solves `part` below one more operator.
    fn within(&mut self, frame: Frame<'a>, part: Part<'a, '_>) -> Found {
        self.frames.push(frame);
        let found = if self.can_succeed(part)? { self.solve(part)? } else { None };
        self.frames.pop();
        Ok(found)
    }

    /// Whether the examples of each sign would be right, if the open part did all it can for them.
    fn can_succeed(&mut self, part: Part) -> Result<bool, GaveUp> {
        let least = &part.demand.inside;
        let most = &bits::minus(&part.context.all, &part.demand.outside);
        if hole::is_monotone(&self.frames) {
            self.are_right(least, most)
        } else {
            self.are_right(most, least)
        }
    }

    /// Whether the examples that belong outside are right if the open part has the instances
    /// `for_outside`, and the others if it has those `for_inside`.
    fn are_right(&mut self, for_outside: &[u64], for_inside: &[u64]) -> Result<bool, GaveUp> {
        let cost = hole::cost(&self.frames);
        let failure = if hole::paths(&self.frames) <= MAX_PATHS_PER_COST * cost {
            let mut visits = 0;
            let failure = self.examples.iter().position(|&Example { at, is_inside }| {
                let part = if is_inside { for_inside } else { for_outside };
                hole::holds(&self.frames, part, at, &mut visits) != is_inside
            });
            self.effort.spend(1 + visits / 4)?;
            failure
        } else {
            self.effort.spend(2 * cost)?;
            let whole_for_outside = hole::fill(&self.frames, for_outside);
            let whole_for_inside = hole::fill(&self.frames, for_inside);
            self.examples.iter().position(|&Example { at, is_inside }| {
                let whole = if is_inside { &whole_for_inside } else { &whole_for_outside };
                bits::has(whole, at) != is_inside
            })
        };
        if let Some(position) = failure {
            self.examples[..=position].rotate_right(1);
        }
        Ok(failure.is_none())
    }

    /// A level to go through. If it lacks any concept, the descent proves nothing.
    fn scan(&mut self, context: &'a Context, size: usize) -> Result<&'a Level, GaveUp> {
        let level = self.level(context, size)?;
        self.is_exhaustive &= level.is_complete;
        self.effort.spend(level.concepts.len() / 8)?;
        Ok(&level.concepts)
    }

    /// Each is paid for once, whoever has built it, so that the effort does not depend on other threads.
    fn level(&mut self, context: &'a Context, size: usize) -> Result<&'a TableLevel, GaveUp> {
        let level = self.space.level(context, size);
        if self.paid.insert(level) {
            self.effort.spend(level.cost)?;
        }
        Ok(level)
    }
}
