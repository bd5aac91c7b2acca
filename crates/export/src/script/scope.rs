//! The inside of a rule's loops: their counters, and the cells, lists and relations that use them.

use std::ops::RangeInclusive;

use itertools::Itertools;
use querent_rules::{Condition, Rule, Slice, Span, plus};
use querent_vocabulary::{Binary, Expr, Unary};

use super::dialect::{Dialect, Loop, Loops, listed};
use super::positions::Positions;
use super::preamble::Preamble;
use crate::listing::domain_of;

pub struct Scope<'s, 'a, D> {
    pub preamble: &'s mut Preamble<'a, D>,
    /// What each range of the rule is called, and then each loop inside it.
    pub counters: Vec<String>,
}

impl<'s, 'a, D: Dialect> Scope<'s, 'a, D> {
    pub fn new(preamble: &'s mut Preamble<'a, D>) -> Self {
        Self { preamble, counters: Vec::new() }
    }

    /// Enters a loop for each range of `rule`.
    pub fn enter(&mut self, rule: &Rule) -> Loops {
        let mut loops = Loops::default();
        for (number, range) in rule.ranges.iter().enumerate() {
            let (noun, source) = match self.positions_of(rule, number) {
                Some(positions) => {
                    let noun = self.preamble.axes.all[positions.axis].noun.clone();
                    (noun, self.preamble.positions(&positions))
                }
                None => {
                    let is_labelled =
                        domain_of(self.preamble.vocabulary, range.array).is_labelled();
                    let noun = if is_labelled { self.preamble.label_noun } else { "value" };
                    (noun.to_owned(), self.preamble.values(range.array, &range.numbers))
                }
            };
            let name = self.count(&noun);
            if let Some(earlier) = range.after {
                loops.filters.push(format!("{} < {name}", self.counters[earlier]));
            }
            loops.loops.push(Loop { name, source });
        }

        for binding in &rule.exceptions {
            let equality = |(number, &at): (usize, &i64)| {
                let range = &rule.ranges[number];
                let at = match range.axis {
                    Some(axis) => self.preamble.axes.of(range.array, axis).position(at),
                    None => self.preamble.literal(range.array, at),
                };
                format!("{} {} {at}", self.counters[number], D::operator(Binary::Equal))
            };
            let equalities = binding.iter().enumerate().map(equality).join(D::AND_ALSO);
            loops.filters.push(format!("not ({equalities})"));
        }
        loops
    }

    /// What the range with this `number` runs through. `None` if that is values.
    pub fn positions_of<'r>(&self, rule: &'r Rule, number: usize) -> Option<Positions<'r>> {
        let range = &rule.ranges[number];
        let axes = &self.preamble.axes;
        let axis = axes.number(range.array, range.axis?);
        let slices = match &rule.condition {
            Condition::Within { amount, .. } => amount.parts.units().concat(),
            other => other.slices().into_iter().cloned().collect(),
        };

        let mut offsets = Vec::new();
        for Slice { array, spans } in slices {
            for (own, span) in spans.into_iter().enumerate() {
                if span.range == Some(number) && axes.number(array, own) == axis {
                    offsets.extend(span.offsets);
                }
            }
        }
        let (lowest, highest) = offsets.into_iter().minmax().into_option().unwrap_or_default();
        Some(Positions { axis, numbers: &range.numbers, reach: lowest..=highest })
    }

    /// Adds a counter that is named after `noun`, and hides no other.
    pub fn count(&mut self, noun: &str) -> String {
        let numbered = (3..).map(|number: usize| format!("{noun}_{number}"));
        let wanted = [noun.to_owned(), format!("other_{noun}")].into_iter().chain(numbered);
        let mut names = wanted.map(|wanted| self.preamble.names.local(&wanted));
        let name = names.find(|name| !self.counters.contains(name)).unwrap_or_default();
        self.counters.push(name.clone());
        name
    }

    /// Enters a loop over the positions of `slice` on one axis, and leaves the slice at its counter.
    pub fn run_along(
        &mut self,
        slice: &mut Slice,
        axis: usize,
        reach: RangeInclusive<i64>,
    ) -> Loop {
        let number = self.preamble.axes.number(slice.array, axis);
        let span = &slice.spans[axis];
        let source = match span.range.map(|range| &self.counters[range]) {
            None => {
                self.preamble.positions(&Positions { axis: number, numbers: &span.offsets, reach })
            }
            Some(origin) if span.is_unbroken() => {
                D::interval(&plus(origin, span.offsets[0]), origin, last(span))
            }
            Some(origin) => D::set(&span.offsets.iter().map(|&it| plus(origin, it)).collect_vec()),
        };
        slice.spans[axis] = Span { range: Some(self.counters.len()), offsets: vec![0] };
        let noun = self.preamble.axes.all[number].noun.clone();
        Loop { name: self.count(&noun), source }
    }

    /// The variables of some slices, as one list.
    pub fn list(&mut self, slices: &[Slice]) -> String {
        let is_cell = |slice: &Slice| slice.spanned().is_empty();
        let mut parts = Vec::new();
        for chunk in slices.chunk_by(|one, other| is_cell(one) && is_cell(other)) {
            parts.push(match chunk {
                [slice] if !is_cell(slice) => self.elements(slice),
                cells => listed(cells.iter().map(|cell| self.indexed(cell))),
            });
        }
        if parts.len() == 1 { parts.remove(0) } else { D::concatenation(&parts) }
    }

    /// A cell, or a slice that has an index for each axis.
    pub fn indexed(&self, slice: &Slice) -> String {
        let index = |(axis, span): (usize, &Span)| {
            let axis = self.preamble.axes.of(slice.array, axis);
            let origin = span.range.map_or("", |range| &self.counters[range]);
            match *span.offsets {
                [only] if origin.is_empty() => axis.position(only),
                [only] => plus(origin, only),
                _ if origin.is_empty() && span.offsets.len() == axis.length => D::WHOLE.to_owned(),
                _ => D::stretch(&plus(origin, span.offsets[0]), origin, last(span)),
            }
        };
        let name = &self.preamble.names.arrays[slice.array];
        let indices = slice.spans.iter().enumerate().map(index).collect_vec();
        if indices.iter().all(|index| index == D::WHOLE) {
            name.clone()
        } else {
            format!("{name}[{}]", indices.join(", "))
        }
    }

    /// Its slots are the `cells`, and then the counters.
    pub fn relation(&self, relation: &Expr, cells: &[Slice]) -> String {
        let slots = cells.iter().map(|cell| self.indexed(cell)).chain(self.counters.clone());
        let is_labelled = |side: &Expr| match *side {
            Expr::Slot(slot) if let Some(cell) = cells.get(slot as usize) => {
                domain_of(self.preamble.vocabulary, cell.array).is_labelled()
            }
            _ => false,
        };
        // In an enum, a label is not its number.
        let relation = relation.rebuild(&|part| match part {
            Expr::Binary(operator, left, right)
                if is_labelled(&left)
                    && let Expr::Number(label) = *right =>
            {
                Expr::binary(operator, *left, Expr::Label(label))
            }
            other => other,
        });
        self.expression(&relation, &slots.collect_vec())
    }

    /// The variables of a slice that has several.
    fn elements(&mut self, slice: &Slice) -> String {
        let has_index = |axis: usize| {
            let span = &slice.spans[axis];
            let axis = self.preamble.axes.of(slice.array, axis);
            let is_whole = span.offsets.len() == axis.length;
            span.is_unbroken() && (is_whole || span.range.is_some() || axis.members.is_empty())
        };
        let spanned = slice.spanned();
        if spanned.iter().copied().all(has_index) {
            let indexed = self.indexed(slice);
            return if spanned.len() == 1 { indexed } else { D::flat(&indexed) };
        }

        let depth = self.counters.len();
        let mut cell = slice.clone();
        let loops =
            spanned.into_iter().map(|axis| self.run_along(&mut cell, axis, 0..=0)).collect();
        let list = D::comprehension(&self.indexed(&cell), &Loops { loops, filters: Vec::new() });
        self.counters.truncate(depth);
        list
    }

    /// With parentheses around every operand that is compound.
    fn expression(&self, expr: &Expr, slots: &[String]) -> String {
        let whole = |part: &Expr| self.expression(part, slots);
        let operand = |part: &Expr| match part {
            Expr::Binary(Binary::Min | Binary::Max, ..) | Expr::Unary(Unary::Abs, _) => whole(part),
            Expr::Binary(..) | Expr::Unary(..) | Expr::Number(..0) => format!("({})", whole(part)),
            _ => whole(part),
        };
        match expr {
            Expr::Slot(slot) => slots[*slot as usize].clone(),
            Expr::Number(number) => number.to_string(),
            Expr::Label(label) => self.preamble.names.labels[*label as usize].clone(),
            Expr::Unary(Unary::Abs, inner) => format!("abs({})", whole(inner)),
            Expr::Unary(Unary::Negate, inner) => format!("-{}", operand(inner)),
            Expr::Unary(Unary::Not, inner) => format!("{}{}", D::NOT, operand(inner)),
            Expr::Sum(terms) => D::call("sum", &listed(terms.iter().map(whole))),
            Expr::Binary(operator @ (Binary::Min | Binary::Max), left, right) => {
                D::call(operator.symbol(), &listed([whole(left), whole(right)]))
            }
            Expr::Binary(operator, left, right) => {
                format!("{} {} {}", operand(left), D::operator(*operator), operand(right))
            }
        }
    }
}

fn last(span: &Span) -> i64 {
    span.offsets[span.offsets.len() - 1]
}
