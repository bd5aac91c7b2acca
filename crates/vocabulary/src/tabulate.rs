//! Builds a [`Table`], by evaluating conditions on all the tuples of a scope.

use std::borrow::Cow;

use itertools::Itertools;

use crate::language::{Column, Expr, UNDEFINED};
use crate::limits::{self, ARITY};
use crate::sorter::Sorter;
use crate::stop::{Poller, Stopped, Unfinished};
use crate::{Assignment, BitSet, Scope, Table, Value, VarId, Vocabulary};

/// Past this many tuples, conditions such as `a + 5 < b` are tabulated by the difference alone.
const SMALL_TABLE: usize = 1 << 16;
/// Values below this are so small that an overflow does not depend on where in a range they are.
const SMALL_VALUE: u64 = 1 << 31;
/// The tuples that are evaluated together: enough to pay for walking an expression, and few enough
/// to stay in the cache.
const BATCH: usize = 4096;

/// A table, and for each condition the cells that it forbids.
pub struct Tabulated {
    pub table: Table,
    pub forbidden: Vec<BitSet>,
}

/// Why a table cannot be built.
pub struct Refusal {
    /// The index of the condition that is to blame.
    pub condition: usize,
    pub message: String,
}

/// Tabulates `conditions`, whose slots are places in `scope`. `spent` counts the tuples of all
/// tables towards the limit.
pub fn tabulate(
    vocabulary: &Vocabulary,
    scope: Scope,
    conditions: &[Expr],
    spent: &mut usize,
    poller: &Poller,
) -> Result<Tabulated, Unfinished<Refusal>> {
    let tuples = count_tuples(vocabulary, &scope);
    let domains = scope.iter().map(|&it| vocabulary.domain(it).values()).collect_vec();
    let by_difference = tuples > SMALL_TABLE && suits_differences(vocabulary, &scope, conditions);
    let entries = if by_difference { domains[0].len() + domains[1].len() } else { tuples };
    *spent = spent.saturating_add(entries);
    // A solver may still have to go through all the tuples.
    if tuples.max(*spent) > limits::TUPLES {
        let message = format!(
            "{} have {tuples} combinations of values, which takes the problem past the limit \
             of {}; use smaller domains or fewer variables",
            names(vocabulary, scope),
            limits::TUPLES
        );
        return Err(Unfinished::Refused(Refusal { condition: 0, message }));
    }

    let mut table = empty_table(&domains, by_difference);
    table.cells.reserve_exact(entries);
    let sorter = Sorter::new(conditions.len());
    let mut classifier = Classifier { vocabulary, scope, conditions, sorter, poller };
    if by_difference {
        classifier.classify(&diagonals(domains[0], domains[1]), &mut table.cells)?;
    } else {
        let (fixed, mut columns) = batch(&domains);
        let prefixes = domains[..fixed].iter().map(|domain| domain.chunks(1));
        for prefix in prefixes.multi_cartesian_product() {
            columns.splice(..fixed, prefix.into_iter().map(Cow::Borrowed));
            classifier.classify(&columns, &mut table.cells)?;
        }
    }

    let counts = tuples_by_cell(&table, classifier.sorter.cells(), by_difference, poller)?;
    table.shares = counts.into_iter().map(|count| count as f64 / tuples as f64).collect();
    Ok(Tabulated { table, forbidden: classifier.sorter.forbidden() })
}

/// Whether a table of `condition` on `scope` takes little room.
pub fn is_cheap(vocabulary: &Vocabulary, scope: &[VarId], condition: &Expr) -> bool {
    let tuples = count_tuples(vocabulary, scope);
    tuples <= SMALL_TABLE
        || tuples <= limits::TUPLES
            && suits_differences(vocabulary, scope, std::slice::from_ref(condition))
}

/// The message for a condition that has no value on `tuple`.
pub fn undefined(vocabulary: &Vocabulary, tuple: &Assignment) -> String {
    format!(
        "this divides by zero or overflows at {}; narrow the domain, or guard it as in \
         `b != 0 && a % b == 0`",
        tuple.show(vocabulary)
    )
}

struct Classifier<'a> {
    vocabulary: &'a Vocabulary,
    scope: Scope,
    conditions: &'a [Expr],
    sorter: Sorter,
    poller: &'a Poller<'a>,
}

impl Classifier<'_> {
    /// Adds the cell of each tuple in `columns` to `entries`.
    fn classify(
        &mut self,
        columns: &[Column],
        entries: &mut Vec<u16>,
    ) -> Result<(), Unfinished<Refusal>> {
        let mut cells = vec![0; columns[self.scope.len() - 1].len()];
        for (condition, expr) in self.conditions.iter().enumerate() {
            self.poller.poll(cells.len())?;
            let refuse = |message| Err(Unfinished::Refused(Refusal { condition, message }));
            let holds = expr.evaluate(columns);
            if let Some(row) = holds.iter().position(|&value| value == UNDEFINED) {
                let values = columns.iter().map(|column| column[row % column.len()]);
                let tuple = self.scope.iter().copied().zip(values).collect();
                return refuse(undefined(self.vocabulary, &tuple));
            }
            if self.sorter.refine(condition, &holds, &mut cells) > limits::CELLS {
                return refuse(format!(
                    "the relations on {} tell apart more than the limit of {} cases",
                    names(self.vocabulary, self.scope),
                    limits::CELLS
                ));
            }
        }
        entries.extend(cells.iter().map(|&cell| cell as u16));
        Ok(())
    }
}

fn count_tuples(vocabulary: &Vocabulary, scope: &[VarId]) -> usize {
    let sizes = scope.iter().map(|&variable| vocabulary.domain(variable).size());
    sizes.fold(1, usize::saturating_mul)
}

/// Whether the conditions depend only on the difference of two variables with ranges for domains.
fn suits_differences(vocabulary: &Vocabulary, scope: &[VarId], conditions: &[Expr]) -> bool {
    let is_range = |&variable: &VarId| {
        let values = vocabulary.domain(variable).values();
        let first = values[0];
        let last = values[values.len() - 1];
        first.unsigned_abs().max(last.unsigned_abs()) < SMALL_VALUE
            && (last - first) as usize + 1 == values.len()
    };
    scope.len() == 2 && scope.iter().all(is_range) && conditions.iter().all(Expr::ignores_shifts)
}

/// A table with its layout, and no entries yet.
fn empty_table(domains: &[&[Value]], by_difference: bool) -> Table {
    let mut table = Table {
        cells: Vec::new(),
        sizes: [1; ARITY],
        origin: 0,
        strides: [1; ARITY],
        shares: Vec::new(),
    };
    for (slot, domain) in domains.iter().enumerate() {
        table.sizes[slot] = domain.len();
        table.strides[slot] = domains[slot + 1..].iter().map(|it| it.len() as isize).product();
    }
    if by_difference {
        table.origin = domains[0].len() as isize - 1;
        table.strides[0] = -1;
    }
    table
}

fn tuples_by_cell(
    table: &Table,
    cells: usize,
    by_difference: bool,
    poller: &Poller,
) -> Result<Vec<usize>, Stopped> {
    let mut counts = vec![0; cells];
    if by_difference {
        let longest = table.sizes[0].min(table.sizes[1]);
        for (at, &cell) in table.cells.iter().enumerate() {
            let diagonal = (at + 1).min(table.cells.len() - at).min(longest);
            counts[usize::from(cell)] += diagonal;
        }
        return Ok(counts);
    }
    for chunk in table.cells.chunks(BATCH) {
        poller.poll(chunk.len())?;
        for &cell in chunk {
            counts[usize::from(cell)] += 1;
        }
    }
    Ok(counts)
}

fn names(vocabulary: &Vocabulary, scope: Scope) -> String {
    scope.iter().map(|&variable| vocabulary.name(variable)).join(", ")
}

/// Columns with one pair for each difference, ascending.
fn diagonals(first: &[Value], second: &[Value]) -> [Column<'static>; 2] {
    let down_the_first = first.iter().rev().map(|&a| (a, second[0]));
    let up_the_second = second[1..].iter().map(|&b| (first[0], b));
    let (left, right): (Vec<_>, Vec<_>) = down_the_first.chain(up_the_second).unzip();
    [left.into(), right.into()]
}

/// How many slots stay fixed in a batch, and columns that run through the later ones together.
fn batch<'a>(domains: &[&'a [Value]]) -> (usize, Vec<Column<'a>>) {
    let rows = |from: usize| domains[from..].iter().map(|domain| domain.len()).product::<usize>();
    let last = domains.len() - 1;
    let fixed = (0..last).find(|&from| rows(from) <= BATCH).unwrap_or(last);
    let column = |slot: usize| {
        let domain = domains[slot];
        let repeats = rows(slot + 1);
        let length = if slot < fixed { 1 } else { rows(fixed) };
        (0..length).map(|row| domain[row / repeats % domain.len()]).collect()
    };
    (fixed, (0..=last).map(column).collect())
}
