//! A claim as a constraint, with a global one where that fits.

use itertools::Itertools;
use querent_rules::{Amount, Condition, Counted, Parts, Rule, Slice, Span};
use querent_vocabulary::{Binary, Expr, Interval, Of, Value};

use super::dialect::{Dialect, Function, Loops};
use super::scope::Scope;
use crate::listing::domain_of;
use crate::outline::{Claim, Detail, Limit};
use crate::spelling::commas;

/// The limits of an amount, as expressions. There is at least one.
pub struct Limits {
    pub least: Option<String>,
    pub most: Option<String>,
}

impl Limits {
    pub fn fixed(Interval { least, most }: Interval) -> Self {
        Self { least: least.map(|it| it.to_string()), most: most.map(|it| it.to_string()) }
    }

    /// The one limit, if the least is the most.
    pub fn exact(&self) -> Option<&String> {
        self.most.as_ref().filter(|_| self.least == self.most)
    }
}

impl<D: Dialect> Scope<'_, '_, D> {
    pub fn constraint(&mut self, claim: &Claim) -> String {
        let Claim { rule, detail, .. } = claim;
        let mut loops = self.enter(rule);
        let condition = match (&rule.condition, detail) {
            (Condition::AllDifferent(group), _) => {
                let list = self.list(group);
                self.preamble.call(Function::AllDifferent, &[&list])
            }
            (Condition::Holds { cells, .. }, Detail::Allowed(rows)) => {
                let arguments = [self.list(cells), self.allowed(rows)];
                self.preamble.call(Function::Table, &[&arguments[0], &arguments[1]])
            }
            (Condition::Holds { relation: Expr::Number(0), .. }, _) => D::FALSE.to_owned(),
            (Condition::Holds { relation, cells }, _) => self.relation(relation, cells),
            (Condition::Within { amount, limits }, _) => {
                let limits = self.limits(claim, *limits);
                self.cardinality(rule, amount, &limits, &mut loops)
                    .or_else(|| self.sliding_sum(claim, amount, &limits, &mut loops))
                    .unwrap_or_else(|| self.within(amount, &limits))
            }
        };
        D::constraint(&condition, &loops)
    }

    fn within(&mut self, amount: &Amount, limits: &Limits) -> String {
        let mut conditions = Vec::new();
        if amount.of == Of::Run {
            let holds = self.terms(amount);
            let sides =
                [(Function::RunsAtLeast, &limits.least), (Function::RunsAtMost, &limits.most)];
            for (function, limit) in sides {
                conditions
                    .extend(limit.iter().map(|it| self.preamble.call(function, &[&holds, it])));
            }
            return D::all_of(&conditions);
        }

        let total = self.total(amount, true);
        let compared = |operator, limit| format!("{total} {} {limit}", D::operator(operator));
        if let Some(limit) = limits.exact() {
            return compared(Binary::Equal, limit);
        }
        conditions.extend(limits.least.iter().map(|least| compared(Binary::AtLeast, least)));
        conditions.extend(limits.most.iter().map(|most| compared(Binary::AtMost, most)));
        D::all_of(&conditions)
    }

    /// For both limits on the count of each of some values. It takes the loop over those.
    fn cardinality(
        &mut self,
        rule: &Rule,
        amount: &Amount,
        limits: &Limits,
        loops: &mut Loops,
    ) -> Option<String> {
        let Counted::Each(range) = amount.counted else { return None };
        let Parts::Cells(cells) = &amount.parts else { return None };
        // With two values one count says it all, and CPMpy refuses this on Boolean variables.
        let is_binary = |cell: &Slice| domain_of(self.preamble.vocabulary, cell.array).size() <= 2;
        if !is_plain_count(rule, amount) || amount.none || cells.iter().any(is_binary) {
            return None;
        }

        let each_value = Loops::one(&self.counters[range], loops.loops[range].source.clone());
        let for_each = |item: &String| D::comprehension(item, &each_value);
        let least = for_each(limits.least.as_ref()?);
        let counts = D::cardinalities(least, for_each(limits.most.as_ref()?))?;
        let values = for_each(&self.counters[range]);
        let arguments = [self.list(cells), values].into_iter().chain(counts).collect_vec();
        loops.loops.remove(range);
        Some(self.preamble.call(Function::Cardinality, &[&commas(arguments)]))
    }

    /// For the same limits on a count in every window along an axis. It takes the loop over those.
    fn sliding_sum(
        &mut self,
        Claim { rule, detail, .. }: &Claim,
        amount: &Amount,
        limits: &Limits,
        loops: &mut Loops,
    ) -> Option<String> {
        let mut whole = amount.clone();
        let (slice, axis, steps) = match &mut whole.parts {
            Parts::Cells(cells) => {
                let slice = cells.iter_mut().exactly_one().ok()?;
                let axis = slice.spanned().into_iter().exactly_one().ok()?;
                (slice, axis, None)
            }
            Parts::Steps { first, axis, steps } if first.spans[*axis].offsets == [0] => {
                (first, *axis, Some(steps))
            }
            _ => return None,
        };
        let range = slice.spans[axis].range?;
        let window = steps.as_deref().unwrap_or(&slice.spans[axis].offsets).clone();

        let positions = self.positions_of(rule, range)?;
        let is_everywhere =
            self.preamble.possible(&positions).eq(positions.numbers.iter().copied());
        let is_unbroken = window.iter().copied().eq(0..window.len() as i64);
        let varies = matches!(detail, Detail::Limits { least, most, .. }
            if least.iter().chain(most).any(|limit| limit.ranges.contains(&range)));
        if !is_plain_count(rule, amount) || !is_everywhere || !is_unbroken || varies {
            return None;
        }

        let all = (0..self.preamble.axes.all[positions.axis].length as i64).collect_vec();
        slice.spans[axis].range = None;
        match steps {
            Some(steps) => *steps = all,
            None => slice.spans[axis] = Span { range: None, offsets: all },
        }
        loops.loops.remove(range);
        self.counters[range].clear();

        let width = window.len().to_string();
        let least = limits.least.as_deref().unwrap_or("0");
        let most = limits.most.as_deref().unwrap_or(&width);
        let terms = self.terms(&whole);
        Some(self.preamble.call(Function::SlidingSum, &[least, most, &width, &terms]))
    }

    fn limits(&mut self, Claim { rule, detail, .. }: &Claim, own: Interval) -> Limits {
        let Detail::Limits { least, most, noun } = detail else { return Limits::fixed(own) };
        let mut entry = |side: &str, limit: &Option<Limit>| {
            limit.as_ref().map(|limit| self.limit(rule, limit, &format!("{side} {noun}")))
        };
        if least == most {
            let exact = entry("required", most);
            return Limits { least: exact.clone(), most: exact };
        }
        Limits { least: entry("least", least), most: entry("most", most) }
    }

    /// A number, or an entry of a new parameter that is called as `wanted`.
    fn limit(&mut self, rule: &Rule, Limit { ranges, numbers }: &Limit, wanted: &str) -> String {
        if let Some(number) = numbers.get(&Vec::new()) {
            return number.to_string();
        }

        let preamble = &mut *self.preamble;
        let axis = |&range: &usize| match rule.ranges[range].axis {
            Some(axis) => {
                let axis = preamble.axes.of(rule.ranges[range].array, axis);
                (axis.sort.clone(), 0..axis.length as i64)
            }
            None => (preamble.labels.clone(), 0..preamble.names.labels.len() as i64),
        };
        let (sorts, indices): (Vec<_>, Vec<_>) = ranges.iter().map(axis).unzip();
        let width = indices[indices.len() - 1].end as usize;
        let entries =
            indices.into_iter().multi_cartesian_product().map(|at| numbers.get(&at).copied());
        let rows = entries.collect_vec().chunks(width).map(<[_]>::to_vec).collect_vec();

        // Two rules do not share a table that is the same by chance: it is there to be changed.
        let name = preamble.names.claim(wanted.trim_end());
        preamble.parameters.push(D::array(&name, &sorts, &rows));
        D::entry(&name, &ranges.iter().map(|&range| self.counters[range].clone()).collect_vec())
    }

    /// The name of a parameter with these `rows` of labels.
    fn allowed(&mut self, rows: &[Vec<Value>]) -> String {
        let labels = &self.preamble.names.labels;
        let named = |row: &Vec<Value>| row.iter().map(|&it| labels[it as usize].clone()).collect();
        let rows = rows.iter().map(named).collect_vec();
        let set = self.preamble.labels.set.clone();
        self.preamble.declare("allowed", |name| D::tuples(name, &set, &rows))
    }
}

/// Whether it counts without weights, for every combination of its ranges.
fn is_plain_count(rule: &Rule, amount: &Amount) -> bool {
    amount.of == Of::Count
        && amount.weights.is_empty()
        && rule.exceptions.is_empty()
        && rule.ranges.iter().all(|range| range.after.is_none())
}
