//! Rules in the two languages that have loops and infix operators.

use itertools::Itertools;
use querent_rules::{Amount, Condition, Counted, Parts, Range, Rule, Slice, Span, plus};
use querent_vocabulary::{Binary, Expr, Interval, Of, Unary, Value, Vocabulary};

use crate::division::portable;
use crate::spelling::Identifiers;

/// The names of a rule's first ranges.
const LOOPS: [&str; 8] = ["i", "j", "k", "l", "m", "n", "o", "p"];

/// A name, and the numbers that it runs through, or the list.
pub type Loop = (String, String);

/// How a language writes things.
pub trait Dialect {
    const NOT: &str;
    const ALL_DIFFERENT: &str;

    fn operator(operator: Binary) -> &'static str;

    /// A function of one list, such as `sum`.
    fn call(name: &str, list: &str) -> String;

    /// Ascending numbers, to loop over.
    fn numbers(numbers: &[i64]) -> String;

    /// The positions from `first` to `last`, as an index.
    fn stretch(origin: &str, first: i64, last: i64) -> String;

    /// The elements of a slice that has such indices, as a list.
    fn flat(slice: &str) -> String;

    fn comprehension(item: &str, loops: &[Loop]) -> String;

    fn concatenation(lists: &[String]) -> String;

    /// Whether `cell` has one of `values`.
    fn is_among(cell: &str, values: &[String]) -> String;

    /// Whether one of a list of conditions holds.
    fn any(list: &str) -> String;

    /// `body` for all `loops` that pass the `filters`.
    fn for_all(body: &str, loops: &[Loop], filters: &[String]) -> String;

    /// A condition on loop counters: that not all `equalities` hold.
    fn not_all(equalities: &[String]) -> String;
}

/// Writes one rule.
pub struct Infix<'a, D> {
    vocabulary: &'a Vocabulary,
    names: &'a Identifiers,
    rule: &'a Rule,
    dialect: std::marker::PhantomData<D>,
}

impl<'a, D: Dialect> Infix<'a, D> {
    pub fn rule(vocabulary: &'a Vocabulary, names: &'a Identifiers, rule: &'a Rule) -> String {
        Self { vocabulary, names, rule, dialect: std::marker::PhantomData }.write()
    }

    fn write(&self) -> String {
        let Rule { condition, ranges, exceptions } = self.rule;
        let body = match condition {
            Condition::AllDifferent(group) => match group.as_slice() {
                [slice] if slice.spans.iter().all(Span::is_unbroken) => {
                    format!("{}({})", D::ALL_DIFFERENT, self.boxed(slice, None))
                }
                _ => format!("{}({})", D::ALL_DIFFERENT, self.list(group, None)),
            },
            Condition::Holds { relation, cells } => self.relation(relation, cells),
            Condition::Within { amount, limits } => self.within(amount, *limits),
        };
        if ranges.is_empty() {
            return body;
        }
        let over = |(number, range): (usize, &Range)| (counter(number), D::numbers(&range.numbers));
        let order = |(number, range): (usize, &Range)| {
            Some(format!("{} < {}", counter(range.after?), counter(number)))
        };
        let exception = |binding: &Vec<i64>| {
            let equal = D::operator(Binary::Equal);
            D::not_all(
                &binding
                    .iter()
                    .enumerate()
                    .map(|(it, number)| format!("{} {equal} {number}", counter(it)))
                    .collect_vec(),
            )
        };
        let filters =
            ranges.iter().enumerate().filter_map(order).chain(exceptions.iter().map(exception));
        D::for_all(
            &body,
            &ranges.iter().enumerate().map(over).collect_vec(),
            &filters.collect_vec(),
        )
    }

    fn relation(&self, relation: &Expr, cells: &[Slice]) -> String {
        let ends = |slot: u32| {
            let values = match cells.get(slot as usize) {
                Some(cell) => self.domain(cell.array),
                None => &self.rule.ranges[slot as usize - cells.len()].numbers,
            };
            [values[0], values[values.len() - 1]]
        };
        let slots = cells
            .iter()
            .map(|cell| self.boxed(cell, None))
            .chain((0..self.rule.ranges.len()).map(counter));
        self.expression(&portable(relation, &ends), &slots.collect_vec())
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
            Of::Distinct => format!("different_values({terms})"),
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
            (None, most) => compared(Binary::AtMost, most.unwrap_or(i32::MAX.into())),
        }
    }

    /// A list with what each unit adds, before its weight.
    fn terms(&self, amount: &Amount) -> String {
        let array = self.rule.condition.slices()[0].array;
        let literal = |value: Value| self.literal(array, value);
        let values = match &amount.counted {
            Counted::Listed(values) => values.iter().copied().map(literal).collect(),
            Counted::Each(range) => vec![counter(*range)],
        };
        let for_cells = |item: &str, list: String| D::comprehension(item, &[("cell".into(), list)]);
        let is_counted = || D::is_among("cell", &values);
        let signed =
            |holds: String| if amount.none { format!("{}({holds})", D::NOT) } else { holds };
        let holds = |unit: String| signed(D::any(&for_cells(&is_counted(), unit)));
        match &amount.parts {
            Parts::Pairs([firsts, seconds]) => {
                let values = if values.is_empty() {
                    let possible = firsts.iter().flat_map(|slice| self.domain(slice.array));
                    possible.copied().sorted().dedup().map(literal).collect()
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
                    format!("({worth}) * ({})", D::is_among("cell", &[literal(value)]))
                };
                for_cells(&amount.worth.iter().map(term).join(" + "), self.list(cells, None))
            }
            Parts::Steps { first, axis, steps } => {
                let unit = self.list(std::slice::from_ref(first), Some(*axis));
                D::comprehension(&holds(unit), &[("at".into(), D::numbers(steps))])
            }
            Parts::Units(units) => listed(units.iter().map(|unit| holds(self.list(unit, None)))),
        }
    }

    /// The variables of some slices, as one list. The loop `at` moves them along an axis.
    fn list(&self, slices: &[Slice], moved: Option<usize>) -> String {
        if let [slice] = slices
            && slice.spans.iter().all(Span::is_unbroken)
            && !slice.spanned().is_empty()
        {
            return D::flat(&self.boxed(slice, moved));
        }
        let is_box = |slice: &Slice| {
            !slice.spanned().is_empty() && slice.spans.iter().all(Span::is_unbroken)
        };
        let part = |slices: &[Slice]| match slices {
            [slice] if is_box(slice) => D::flat(&self.boxed(slice, moved)),
            _ => listed(slices.iter().flat_map(Slice::cells).map(|cell| self.boxed(&cell, moved))),
        };
        D::concatenation(
            &slices.chunk_by(|one, other| !is_box(one) && !is_box(other)).map(part).collect_vec(),
        )
    }

    /// A cell, or a slice with no gaps.
    fn boxed(&self, slice: &Slice, moved: Option<usize>) -> String {
        let index = |(axis, span): (usize, &Span)| {
            let origin = span
                .range
                .map(counter)
                .into_iter()
                .chain((moved == Some(axis)).then(|| "at".into()))
                .join(" + ");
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

    fn domain(&self, array: usize) -> &'a [Value] {
        let first = self.vocabulary.arrays()[array].variables().next().unwrap_or_default();
        self.vocabulary.domain(first).values()
    }

    fn literal(&self, array: usize, value: Value) -> String {
        let first = self.vocabulary.arrays()[array].variables().next().unwrap_or_default();
        if self.vocabulary.domain(first).is_labelled() {
            self.names.labels[value as usize].clone()
        } else {
            value.to_string()
        }
    }
}

/// The definitions among `helpers`, each with its name, that some of the `lines` call.
pub fn used(helpers: &[(&str, &str)], lines: &[String]) -> Vec<String> {
    let is_called = |name: &str| lines.iter().any(|line| line.contains(&format!("{name}(")));
    helpers.iter().filter(|(name, _)| is_called(name)).map(|(_, text)| text.to_string()).collect()
}

fn counter(range: usize) -> String {
    LOOPS.get(range).map_or_else(|| format!("i__{range}"), ToString::to_string)
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).join(", "))
}
