//! Quantities: as a global function where one fits, and otherwise as a sum over their units.

use itertools::Itertools;
use querent_rules::{Amount, Counted, Parts, Slice, Span};
use querent_vocabulary::{Binary, Of, Value};

use super::dialect::{Dialect, Function, Loop, Loops, listed};
use super::scope::Scope;
use crate::listing::domain_of;

/// The libraries spell `nvalue` out for every number between the least value and the greatest. Past
/// this many, only the possible values are gone through.
const WIDEST_FOR_NVALUE: u64 = 1000;

/// The units of an amount as one unit that moves with some loops.
struct Moving {
    loops: Vec<Loop>,
    unit: Vec<Slice>,
    /// The weight of the unit, if that is the user's data.
    weight: Option<String>,
}

impl<D: Dialect> Scope<'_, '_, D> {
    /// The value of an amount that is no run. The libraries define `nvalue` only where it `is_enforced`.
    pub fn total(&mut self, amount: &Amount, is_enforced: bool) -> String {
        if let Some(sum) = self.as_total_of_data(amount) {
            return self.sum(&sum);
        }
        let Parts::Cells(cells) = &amount.parts else { return self.sum(amount) };
        let is_plain = amount.weights.is_empty() && amount.worth.is_empty() && !amount.none;
        let is_labelled = domain_of(self.preamble.vocabulary, cells[0].array).is_labelled();
        match amount.of {
            Of::Distinct => self.distinct(cells, is_enforced),
            Of::Sum if is_plain => D::call("sum", &self.list(cells)),
            Of::Count if is_plain && is_labelled && !D::COUNTS_LABELS => {
                D::call("count", &self.terms(amount))
            }
            Of::Count if is_plain => {
                let list = self.list(cells);
                match self.counted(amount).as_slice() {
                    [value] => self.preamble.call(Function::Count, &[&list, value]),
                    values => self.preamble.call(Function::Among, &[&list, &D::set(values)]),
                }
            }
            _ => self.sum(amount),
        }
    }

    /// A list with what each unit adds, before its weight.
    pub fn terms(&mut self, amount: &Amount) -> String {
        let depth = self.counters.len();
        let terms = if let Some(Moving { loops, unit, .. }) = self.moving(amount) {
            D::comprehension(&self.term(amount, &unit), &Loops { loops, filters: Vec::new() })
        } else if let Parts::Cells(cells) = &amount.parts {
            let list = self.list(cells);
            let cell = self.count("cell");
            D::comprehension(&self.term_of_cell(amount, &cell), &Loops::one(&cell, list))
        } else {
            let units = amount.parts.units();
            listed(units.iter().map(|unit| self.term(amount, unit)).collect_vec())
        };
        self.counters.truncate(depth);
        terms
    }

    fn sum(&mut self, amount: &Amount) -> String {
        let depth = self.counters.len();
        let factor = amount.weights.iter().all_equal_value().ok();
        let is_even = amount.weights.is_empty() || factor.is_some();
        let moving = self.moving(amount).filter(|moving| is_even || moving.weight.is_some());

        let sum = if let Some(Moving { loops, unit, weight }) = moving {
            let mut term = self.term(amount, &unit);
            if let Some(weight) = weight.or(factor.map(i64::to_string)) {
                term = format!("{weight} * ({term})");
            }
            D::sum(&term, &Loops { loops, filters: Vec::new() })
        } else {
            self.counters.truncate(depth);
            let terms = self.terms(amount);
            if amount.weights.is_empty() {
                D::call("sum", &terms)
            } else {
                self.preamble.call(Function::Weighted, &[&listed(&amount.weights), &terms])
            }
        };
        self.counters.truncate(depth);
        sum
    }

    fn distinct(&mut self, cells: &[Slice], is_enforced: bool) -> String {
        let list = self.list(cells);
        let values = self.possible_values(cells);
        let width = values[values.len() - 1].abs_diff(values[0]);
        if is_enforced && (1..WIDEST_FOR_NVALUE).contains(&width) {
            return self.preamble.call(Function::DistinctValues, &[&list]);
        }
        let values = self.preamble.values(cells[0].array, &values);
        self.preamble.call(Function::DifferentValues, &[&list, &values])
    }

    /// A total of data that has one number besides 0 is kept as a weighted count. This is that total.
    fn as_total_of_data(&self, amount: &Amount) -> Option<Amount> {
        let vocabulary = self.preamble.vocabulary;
        let worth = amount.totalled(vocabulary)?.worth(vocabulary)?;
        let sum = Amount { of: Of::Sum, worth, weights: Vec::new(), ..amount.clone() };
        (amount.of == Of::Count).then_some(sum)
    }

    /// Enters the loops. `None` if the units follow no pattern.
    fn moving(&mut self, amount: &Amount) -> Option<Moving> {
        match &amount.parts {
            Parts::Cells(cells) if let [slice] = cells.as_slice() => self.cells(amount, slice),
            Parts::Steps { first, axis, steps } => Some(self.steps(amount, first, *axis, steps)),
            Parts::Pairs([firsts, seconds]) => {
                self.pairs(firsts.iter().exactly_one().ok()?, seconds.iter().exactly_one().ok()?)
            }
            _ => None,
        }
    }

    fn cells(&mut self, amount: &Amount, slice: &Slice) -> Option<Moving> {
        let mut cell = slice.clone();
        let mut loops = Vec::new();
        let mut weight = None;
        for axis in slice.spanned() {
            loops.push(self.run_along(&mut cell, axis, 0..=0));
            if !amount.weights.is_empty() && slice.spans[axis].range.is_none() {
                let positions = slice.cells().into_iter().map(|it| it.spans[axis].offsets[0]);
                weight = weight.or(self.weight(amount, slice.array, axis, positions));
            }
        }
        (!loops.is_empty()).then_some(Moving { loops, unit: vec![cell], weight })
    }

    fn steps(&mut self, amount: &Amount, first: &Slice, axis: usize, steps: &[i64]) -> Moving {
        let Span { range, offsets } = &first.spans[axis];
        let starts = steps.iter().map(|step| offsets[0] + step).collect_vec();
        let offsets = offsets.iter().map(|offset| offset - offsets[0]).collect_vec();

        let mut unit = first.clone();
        unit.spans[axis].offsets.clone_from(&starts);
        let along = self.run_along(&mut unit, axis, 0..=offsets[offsets.len() - 1]);
        unit.spans[axis].offsets = offsets;
        let has_data = !amount.weights.is_empty() && range.is_none();
        let weight = has_data.then(|| self.weight(amount, first.array, axis, starts.into_iter()));
        Moving { loops: vec![along], unit: vec![unit], weight: weight.flatten() }
    }

    /// `None` unless the two run side by side along one axis.
    fn pairs(&mut self, first: &Slice, second: &Slice) -> Option<Moving> {
        let [axis] = *first.spanned() else { return None };
        let [other_axis] = *second.spanned() else { return None };
        let one = &first.spans[axis];
        let other = &second.spans[other_axis];
        let mut distances = other.offsets.iter().zip(&one.offsets).map(|(its, own)| its - own);
        let distance = distances.all_equal_value().ok()?;

        let axes = &self.preamble.axes;
        let numbers = [axes.number(first.array, axis), axes.number(second.array, other_axis)];
        let is_same_place = distance == 0 && numbers[0] == numbers[1];
        let has_enum = numbers.iter().any(|&number| axes.all[number].sort.is_enum);
        if one.range != other.range || has_enum && !is_same_place {
            return None;
        }

        let mut unit = vec![first.clone(), second.clone()];
        let along = self.run_along(&mut unit[0], axis, distance.min(0)..=distance.max(0));
        unit[1].spans[other_axis] =
            Span { range: unit[0].spans[axis].range, offsets: vec![distance] };
        Some(Moving { loops: vec![along], unit, weight: None })
    }

    /// The user's data at the latest counter, if the units at these `positions` weigh that.
    fn weight(
        &self,
        amount: &Amount,
        array: usize,
        axis: usize,
        positions: impl Iterator<Item = i64>,
    ) -> Option<String> {
        let weights = positions.zip(amount.weights.iter().copied()).collect_vec();
        let data = self.preamble.data_along(self.preamble.axes.number(array, axis), &weights)?;
        Some(D::entry(data, &[self.counters.last()?.clone()]))
    }

    /// What one unit adds, before its weight.
    fn term(&mut self, amount: &Amount, unit: &[Slice]) -> String {
        if let (Of::Agree, [one, other]) = (amount.of, unit) {
            let one = self.indexed(one);
            let same = format!("{one} {} {}", D::operator(Binary::Equal), self.indexed(other));
            if self.counted(amount).is_empty() {
                return same;
            }
            let is_counted = self.is_counted(amount, &one);
            return format!("({same}) {} ({is_counted})", D::operator(Binary::And));
        }
        if let [cell] = unit
            && cell.spanned().is_empty()
        {
            return self.term_of_cell(amount, &self.indexed(cell));
        }

        let list = self.list(unit);
        let cell = self.preamble.names.local("cell");
        let holds = D::exists(&self.is_counted(amount, &cell), &Loops::one(&cell, list));
        if amount.none { format!("{}{holds}", D::NOT) } else { holds }
    }

    fn term_of_cell(&mut self, amount: &Amount, cell: &str) -> String {
        if amount.of != Of::Sum {
            let holds = self.is_counted(amount, cell);
            return if amount.none { format!("{}({holds})", D::NOT) } else { holds };
        }
        let Parts::Cells(cells) = &amount.parts else { return cell.to_owned() };
        if amount.worth.is_empty() {
            return cell.to_owned();
        }

        let values = self.possible_values(cells);
        let worths = self.preamble.worths(cells[0].array, &values, &amount.worth);
        if D::INDEXES_BY_VARIABLES && !worths.has_gaps {
            format!("{}[{cell}]", worths.name)
        } else {
            self.preamble.call(Function::WorthOf, &[&worths.name, cell])
        }
    }

    fn is_counted(&self, amount: &Amount, cell: &str) -> String {
        match self.counted(amount).as_slice() {
            [value] => format!("{cell} {} {value}", D::operator(Binary::Equal)),
            values => D::is_among(cell, values),
        }
    }

    fn counted(&self, amount: &Amount) -> Vec<String> {
        match &amount.counted {
            Counted::Listed(values) => {
                let array = amount.parts.slices()[0].array;
                values.iter().map(|&value| self.preamble.literal(array, value)).collect()
            }
            Counted::Each(range) => vec![self.counters[*range].clone()],
        }
    }

    /// Ascending.
    fn possible_values(&self, slices: &[Slice]) -> Vec<Value> {
        let arrays = slices.iter().map(|slice| slice.array).unique();
        let values = arrays.flat_map(|array| domain_of(self.preamble.vocabulary, array).values());
        values.copied().sorted().dedup().collect()
    }
}
