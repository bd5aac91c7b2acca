//! A rule in the language of `known`.

use itertools::{Itertools, izip};
use querent_vocabulary::{Expr, Interval, Of, Per, Value, Vocabulary, is_name};

use crate::headings::NamedAxis;
use crate::{Amount, Condition, Counted, Parts, Range, Rule, Slice, Span};

impl Rule {
    /// A statement that stands for just its constraints.
    pub fn statement(&self, vocabulary: &Vocabulary) -> String {
        self.written(vocabulary, false)
    }

    /// The same with people and dates by their headings, and with no end to a loop over a whole axis. So it still
    /// says the same once someone is added to that axis, or taken off it.
    pub fn statement_by_name(&self, vocabulary: &Vocabulary) -> String {
        self.written(vocabulary, true)
    }

    /// The name of the axis that its weights run along.
    fn weighted_axis(&self, vocabulary: &Vocabulary) -> Option<String> {
        let Condition::Within { amount, .. } = &self.condition else { return None };
        let (data, _) = amount.weight_data(vocabulary)?;
        let Per::Position(axis) = &data.per else { return None };
        Some(axis.clone())
    }

    fn written(&self, vocabulary: &Vocabulary, is_by_name: bool) -> String {
        let weighted_axis = self.weighted_axis(vocabulary).filter(|_| is_by_name);
        let names = loop_names(vocabulary, &self.ranges, weighted_axis);
        Writer { vocabulary, rule: self, names, is_by_name }.statement()
    }
}

struct Writer<'a> {
    vocabulary: &'a Vocabulary,
    rule: &'a Rule,
    /// One for each range, and then one for a loop inside the condition.
    names: Vec<String>,
    is_by_name: bool,
}

/// The names of the axes where they will do, and otherwise letters.
fn loop_names(vocabulary: &Vocabulary, ranges: &[Range], inner: Option<String>) -> Vec<String> {
    let axis_name = |range: &Range| match range.axis {
        Some(axis) => vocabulary.arrays()[range.array].declaration.axes.get(axis).cloned(),
        None => Some("value".to_owned()),
    };
    let mut names = Vec::new();
    for wanted in ranges.iter().map(axis_name).chain([inner]) {
        let letters =
            ["i", "j", "k"].map(String::from).into_iter().chain((1..).map(|it| format!("i{it}")));
        let is_free = |name: &String| {
            is_name(name)
                && !names.contains(name)
                && vocabulary.array_named(name).is_none()
                && vocabulary.data_named(name).is_none()
        };
        let name = wanted.into_iter().chain(letters).find(is_free);
        names.extend(name);
    }
    names
}

impl Writer<'_> {
    fn statement(&self) -> String {
        let Rule { condition, ranges, exceptions } = self.rule;
        let body = match condition {
            Condition::AllDifferent(group) => {
                format!("all_different({})", group.iter().map(|it| self.slice(it)).join(", "))
            }
            Condition::Holds { relation, cells } => {
                let cells = cells.iter().map(|cell| self.slice(cell));
                let slots = cells.chain(self.names.iter().cloned()).collect_vec();
                relation.show(self.vocabulary, &|slot| slots[slot as usize].clone())
            }
            Condition::Within { amount, limits } => within(&self.amount(amount), *limits),
        };
        if ranges.is_empty() {
            return body;
        }

        let mut loops = Vec::new();
        let mut filters = Vec::new();
        for (range, name) in ranges.iter().zip(&self.names) {
            loops.push(format!("{name} in {}", self.range(range, name)));
            if let Some(earlier) = range.after {
                filters.push(format!("{} < {name}", self.names[earlier]));
            }
        }
        filters.extend(exceptions.iter().map(|binding| self.exception(binding)));
        let statement = format!("{body} for {}", loops.join(", "));
        if filters.is_empty() {
            statement
        } else {
            format!("{statement} if {}", filters.join(" && "))
        }
    }

    fn exception(&self, binding: &[i64]) -> String {
        let mut equalities = Vec::new();
        for (range, name, &number) in izip!(&self.rule.ranges, &self.names, binding) {
            let number = match range.axis {
                Some(axis) => {
                    let named = self.axis(range.array, axis).filter(|it| it.is_called(name));
                    named
                        .and_then(|it| it.headings(&[number]))
                        .unwrap_or_else(|| number.to_string())
                }
                None => self.value(range.array, number),
            };
            equalities.push(format!("{name} == {number}"));
        }
        format!("!({})", equalities.join(" && "))
    }

    fn range(&self, range: &Range, name: &str) -> String {
        let array = &self.vocabulary.arrays()[range.array];
        let all = array.variables().next().map(|first| self.vocabulary.domain(first).values());
        match range.axis {
            Some(axis) => {
                let named = self.axis(range.array, axis).filter(|it| it.is_called(name));
                let source = named.and_then(|it| it.source(&range.numbers));
                source.unwrap_or_else(|| numbers("", &range.numbers))
            }
            None if all == Some(&range.numbers) => format!("values({})", array.declaration.name),
            None => self.values(range.array, &range.numbers),
        }
    }

    /// `None` if positions are written as numbers.
    fn axis(&self, array: usize, axis: usize) -> Option<NamedAxis<'_>> {
        self.is_by_name.then(|| NamedAxis::new(self.vocabulary, array, axis))
    }

    /// The name of the loop inside the condition.
    fn inner(&self) -> &str {
        &self.names[self.rule.ranges.len()]
    }

    fn amount(&self, amount: &Amount) -> String {
        let array = self.rule.condition.slices()[0].array;
        let values = match &amount.counted {
            Counted::Listed(values) => self.values(array, values),
            Counted::Each(range) => self.names[*range].clone(),
        };
        let is_plain = amount.weights.is_empty() && !amount.none;
        let has_named_worth =
            || amount.worth.is_empty() || amount.worth_data(self.vocabulary).is_some();
        match (amount.of, &amount.parts) {
            (_, Parts::Pairs([firsts, seconds])) => {
                let values = if amount.counted == Counted::Listed(Vec::new()) {
                    String::new()
                } else {
                    format!(", {values}")
                };
                format!("agree({}, {}{values})", self.group(firsts), self.group(seconds))
            }
            (Of::Distinct, Parts::Cells(cells)) => format!("distinct({})", self.group(cells)),
            (Of::Count, Parts::Cells(cells)) if is_plain => {
                format!("count({}, {values})", self.group(cells))
            }
            (Of::Run, Parts::Cells(cells)) if is_plain => {
                format!("run({}, {values})", self.group(cells))
            }
            (Of::Sum, Parts::Cells(cells)) if is_plain && has_named_worth() => {
                format!("sum({})", self.worth(amount, &self.group(cells)))
            }
            (Of::Sum, _) => {
                format!("sum({})", self.terms(amount, &|cell| self.worth(amount, cell)))
            }
            (of, _) => {
                let function = if of == Of::Run { "run" } else { "count" };
                let test = if amount.none { "none" } else { "any" };
                let terms = self.terms(amount, &|unit| format!("{test}({unit}, {values})"));
                format!("{function}({terms})")
            }
        }
    }

    /// A list with a `term` for each unit, times its weight.
    fn terms(&self, amount: &Amount, term: &dyn Fn(&str) -> String) -> String {
        let inner = self.inner();
        match (&amount.parts, amount.weight_data(self.vocabulary)) {
            (Parts::Cells(cells), Some((data, axis))) if cells[0].spanned() == [axis] => {
                let offsets = &cells[0].spans[axis].offsets;
                let named = self.axis(cells[0].array, axis).filter(|it| it.is_called(inner));
                let positions =
                    named.and_then(|it| it.source(offsets)).unwrap_or_else(|| numbers("", offsets));
                let mut cell = cells[0].clone();
                cell.spans[axis].offsets = vec![0];
                format!(
                    "{}[{inner}] * {} for {inner} in {positions}",
                    data.name,
                    term(&self.moving(&cell, Some(axis)))
                )
            }
            (Parts::Cells(cells), _) if amount.weights.is_empty() => {
                format!("{} for {inner} in {}", term(inner), self.group(cells))
            }
            (Parts::Steps { first, axis, steps }, _) if amount.weights.is_empty() => {
                format!(
                    "{} for {inner} in {}",
                    term(&self.moving(first, Some(*axis))),
                    numbers("", steps)
                )
            }
            (parts, _) => {
                let weighted =
                    |(position, unit): (usize, &Vec<Slice>)| match amount.weights.get(position) {
                        Some(weight) => format!("{weight} * {}", term(&self.group(unit))),
                        None => term(&self.group(unit)),
                    };
                format!("[{}]", parts.units().iter().enumerate().map(weighted).join(", "))
            }
        }
    }

    /// What the value of `cell` counts as in a sum.
    fn worth(&self, amount: &Amount, cell: &str) -> String {
        let array = self.rule.condition.slices()[0].array;
        let term = |&(value, worth): &(Value, i64)| {
            format!("{worth} * ({cell} == {})", self.value(array, value))
        };
        match amount.worth_data(self.vocabulary) {
            _ if amount.worth.is_empty() => cell.to_owned(),
            Some(data) => format!("{}[{cell}]", data.name),
            None => format!("({})", amount.worth.iter().map(term).join(" + ")),
        }
    }

    fn values(&self, array: usize, values: &[Value]) -> String {
        match values {
            [value] => self.value(array, *value),
            _ => format!("[{}]", values.iter().map(|&value| self.value(array, value)).join(", ")),
        }
    }

    fn value(&self, array: usize, value: Value) -> String {
        let first = self.vocabulary.arrays()[array].variables().next().unwrap_or_default();
        let is_label = self.vocabulary.domain(first).is_labelled();
        let literal = if is_label { Expr::Label(value) } else { Expr::Number(value) };
        literal.show(self.vocabulary, &|_| String::new())
    }

    fn group(&self, slices: &[Slice]) -> String {
        match slices {
            [slice] => self.slice(slice),
            _ => format!("[{}]", slices.iter().map(|slice| self.slice(slice)).join(", ")),
        }
    }

    fn slice(&self, slice: &Slice) -> String {
        self.moving(slice, None)
    }

    /// A slice that the inner loop moves along an axis.
    fn moving(&self, slice: &Slice, moved: Option<usize>) -> String {
        let declaration = &self.vocabulary.arrays()[slice.array].declaration;
        let index = |(axis, span): (usize, &Span)| {
            let outer = span.range.map(|range| self.names[range].as_str());
            let inner = (moved == Some(axis)).then(|| self.inner());
            let origin = outer.into_iter().chain(inner).join(" + ");
            let named = self.axis(slice.array, axis).filter(|_| origin.is_empty());
            match &*span.offsets {
                all if let Some(headings) = named.and_then(|it| it.headings(all)) => headings,
                [offset] => plus(&origin, *offset),
                all if origin.is_empty() && all.len() == declaration.shape[axis] => "..".to_owned(),
                all => numbers(&origin, all),
            }
        };
        let indices = slice.spans.iter().enumerate().map(index).collect_vec();
        let is_fixed_cell = !self.is_by_name
            && slice.spanned().is_empty()
            && moved.is_none()
            && slice.spans.iter().all(|it| it.range.is_none());
        if indices.iter().all(|index| index == "..") {
            return declaration.name.clone();
        }
        format!("{}[{}]", declaration.name, indices.join(if is_fixed_cell { "," } else { ", " }))
    }
}

fn within(amount: &str, limits: Interval) -> String {
    match (limits.least, limits.most) {
        (Some(least), Some(most)) if least == most => format!("{amount} == {most}"),
        (Some(least), Some(most)) => format!("{amount} >= {least} && {amount} <= {most}"),
        (Some(least), None) => format!("{amount} >= {least}"),
        (None, most) => format!("{amount} <= {}", most.unwrap_or(i64::MAX)),
    }
}

/// Ascending `offsets` from `origin`, which may be empty, as a range or a list.
fn numbers(origin: &str, offsets: &[i64]) -> String {
    match *offsets {
        [first, .., last] if last - first + 1 == offsets.len() as i64 => {
            format!("{}..{}", plus(origin, first), plus(origin, last + 1))
        }
        _ => format!("[{}]", offsets.iter().map(|&offset| plus(origin, offset)).join(", ")),
    }
}

/// Such as `i + 1`, or `1` if the origin is empty.
pub fn plus(origin: &str, offset: i64) -> String {
    match offset {
        _ if origin.is_empty() => offset.to_string(),
        0 => origin.to_owned(),
        1.. => format!("{origin} + {offset}"),
        _ => format!("{origin} - {}", -offset),
    }
}
