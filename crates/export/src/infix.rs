//! Rules in the two languages that have loops and infix operators.

use std::marker::PhantomData;

use itertools::Itertools;
use querent_rules::{Amount, Condition, Counted, Parts, Rule, Slice, Span, plus};
use querent_vocabulary::{Binary, Domain, Expr, Interval, Of, Unary, Value, Vocabulary};

use crate::dialect::{Dialect, Loop};
use crate::identifiers::Identifiers;
use crate::listing::{Listing, domain_of};

/// The names of a rule's first ranges.
const LOOPS: [&str; 8] = ["i", "j", "k", "l", "m", "n", "o", "p"];

/// The lines for all the rules, after the helpers that they call.
pub fn constraints<D: Dialect>(listing: &Listing, names: &Identifiers) -> Vec<String> {
    let mut lines = Vec::new();
    for section in listing.filled_sections() {
        let mark = if section.is_active { "" } else { D::COMMENT };
        lines.push(format!("\n{}{}", D::COMMENT, section.title));
        for rule in section.rules {
            let infix =
                Infix::<D> { vocabulary: listing.vocabulary, names, rule, dialect: PhantomData };
            lines.push(format!("{mark}{}", D::constraint(&infix.write())));
        }
    }

    let is_called = |name: &str| lines.iter().any(|line| line.contains(&format!("{name}(")));
    let helpers = D::HELPERS.iter().filter(|helper| is_called(helper.name));
    let definitions = helpers.map(|helper| helper.definition.to_owned()).collect();
    [definitions, lines].concat()
}

/// Writes one rule.
struct Infix<'a, D> {
    vocabulary: &'a Vocabulary,
    names: &'a Identifiers,
    rule: &'a Rule,
    dialect: PhantomData<D>,
}

impl<'a, D: Dialect> Infix<'a, D> {
    fn write(&self) -> String {
        let Rule { condition, ranges, exceptions } = self.rule;
        let counter = |range| self.counter(range);
        let body = match condition {
            Condition::AllDifferent(group) => match group.as_slice() {
                [slice] if slice.spans.iter().all(Span::is_unbroken) => {
                    format!("{}({})", D::ALL_DIFFERENT, self.boxed(slice, None))
                }
                _ => format!("{}({})", D::ALL_DIFFERENT, self.list(group, None)),
            },
            Condition::Holds { relation: Expr::Number(0), .. } => D::FALSE.to_owned(),
            Condition::Holds { relation, cells } => self.relation(relation, cells),
            Condition::Within { amount, limits } => self.within(amount, *limits),
        };
        if ranges.is_empty() {
            return body;
        }

        let mut loops = Vec::new();
        let mut filters = Vec::new();
        for (number, range) in ranges.iter().enumerate() {
            loops.push(Loop { name: counter(number), source: D::numbers(&range.numbers) });
            if let Some(earlier) = range.after {
                filters.push(format!("{} < {}", counter(earlier), counter(number)));
            }
        }
        let equal = D::operator(Binary::Equal);
        for binding in exceptions {
            let equality = |(range, number)| format!("{} {equal} {number}", counter(range));
            filters.push(D::not_all(&binding.iter().enumerate().map(equality).collect_vec()));
        }
        D::for_all(&body, &loops, &filters)
    }

    fn relation(&self, relation: &Expr, cells: &[Slice]) -> String {
        let counters = (0..self.rule.ranges.len()).map(|range| self.counter(range));
        let slots = cells.iter().map(|cell| self.boxed(cell, None)).chain(counters).collect_vec();
        self.expression(relation, &slots)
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
            Expr::Label(label) => self.names.labels[*label as usize].clone(),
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

    /// The functions that it calls are defined at the top of the file.
    fn within(&self, amount: &Amount, limits: Interval) -> String {
        let terms = self.terms(amount);
        if amount.of == Of::Run {
            let most = limits.most.unwrap_or(amount.parts.units().len() as i64);
            return format!("runs_within({terms}, {}, {most})", limits.least.unwrap_or(0));
        }
        let total = match amount.of {
            Of::Distinct => {
                let values = self.possible_values(self.rule.condition.slices());
                format!("different_values({terms}, {})", D::numbers(&values))
            }
            _ if amount.weights.is_empty() => D::call("sum", &terms),
            _ => format!("weighted({}, {terms})", listed(&amount.weights)),
        };
        let compared = |operator, limit: i64| format!("{total} {} {limit}", D::operator(operator));
        match (limits.least, limits.most) {
            (Some(least), Some(most)) if least == most => compared(Binary::Equal, most),
            (Some(least), Some(most)) => {
                format!(
                    "({}) {} ({})",
                    compared(Binary::AtLeast, least),
                    D::operator(Binary::And),
                    compared(Binary::AtMost, most)
                )
            }
            (Some(least), None) => compared(Binary::AtLeast, least),
            (None, most) => compared(Binary::AtMost, most.expect("a restated rule has a limit")),
        }
    }

    /// A list with what each unit adds, before its weight.
    fn terms(&self, amount: &Amount) -> String {
        let array = self.rule.condition.slices()[0].array;
        let literal = |value: Value| self.literal(array, value);
        let values = match &amount.counted {
            Counted::Listed(values) => values.iter().copied().map(literal).collect(),
            Counted::Each(range) => vec![self.counter(*range)],
        };
        let cell = self.names.unused("cell");
        let for_cells = |item: &str, list: String| {
            D::comprehension(item, &[Loop { name: cell.clone(), source: list }])
        };
        let is_counted = || D::is_among(&cell, &values);
        let signed =
            |holds: String| if amount.none { format!("{}({holds})", D::NOT) } else { holds };
        let holds = |unit: String| signed(D::any(&for_cells(&is_counted(), unit)));

        match &amount.parts {
            Parts::Pairs([firsts, seconds]) => {
                let values = if values.is_empty() {
                    self.possible_values(firsts).into_iter().map(literal).collect()
                } else {
                    values
                };
                format!(
                    "agreements({}, {}, {})",
                    self.list(firsts, None),
                    self.list(seconds, None),
                    listed(values)
                )
            }
            Parts::Cells(cells) if matches!(amount.of, Of::Count | Of::Run) => {
                for_cells(&signed(is_counted()), self.list(cells, None))
            }
            Parts::Cells(cells) if amount.worth.is_empty() => self.list(cells, None),
            Parts::Cells(cells) => {
                let term = |&(value, worth): &(Value, i64)| {
                    format!("({worth}) * ({})", D::is_among(&cell, &[literal(value)]))
                };
                for_cells(&amount.worth.iter().map(term).join(" + "), self.list(cells, None))
            }
            Parts::Steps { first, axis, steps } => {
                let unit = self.list(std::slice::from_ref(first), Some(*axis));
                D::comprehension(
                    &holds(unit),
                    &[Loop { name: self.names.unused("at"), source: D::numbers(steps) }],
                )
            }
            Parts::Units(units) => listed(units.iter().map(|unit| holds(self.list(unit, None)))),
        }
    }

    /// The variables of some slices, as one list. The loop `at` moves them along an axis.
    fn list(&self, slices: &[Slice], moved: Option<usize>) -> String {
        let is_box = |slice: &Slice| {
            !slice.spanned().is_empty() && slice.spans.iter().all(Span::is_unbroken)
        };
        let part = |slices: &[Slice]| match slices {
            [slice] if is_box(slice) => D::flat(&self.boxed(slice, moved)),
            _ => listed(slices.iter().flat_map(Slice::cells).map(|cell| self.boxed(&cell, moved))),
        };
        let parts = slices.chunk_by(|one, other| !is_box(one) && !is_box(other));
        D::concatenation(&parts.map(part).collect_vec())
    }

    /// A cell, or a slice with no gaps.
    fn boxed(&self, slice: &Slice, moved: Option<usize>) -> String {
        let index = |(axis, span): (usize, &Span)| {
            let outer = span.range.map(|range| self.counter(range));
            let inner = (moved == Some(axis)).then(|| self.names.unused("at"));
            let origin = outer.into_iter().chain(inner).join(" + ");
            match *span.offsets {
                [first, .., last] => D::stretch(&origin, first, last),
                _ => plus(&origin, span.offsets[0]),
            }
        };
        let name = &self.names.arrays[slice.array];
        if slice.spans.is_empty() {
            name.clone()
        } else {
            format!("{name}[{}]", slice.spans.iter().enumerate().map(index).join(", "))
        }
    }

    fn counter(&self, range: usize) -> String {
        match LOOPS.get(range) {
            Some(name) => self.names.unused(name),
            None => self.names.unused(&format!("i{range}")),
        }
    }

    /// Ascending.
    fn possible_values<'s>(&self, slices: impl IntoIterator<Item = &'s Slice>) -> Vec<Value> {
        let arrays = slices.into_iter().map(|slice| slice.array).unique();
        arrays.flat_map(|array| self.domain(array).values()).copied().sorted().dedup().collect()
    }

    fn domain(&self, array: usize) -> &'a Domain {
        domain_of(self.vocabulary, &self.vocabulary.arrays()[array])
    }

    fn literal(&self, array: usize, value: Value) -> String {
        if self.domain(array).is_labelled() {
            self.names.labels[value as usize].clone()
        } else {
            value.to_string()
        }
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).join(", "))
}
