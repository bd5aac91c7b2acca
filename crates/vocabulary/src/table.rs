//! The tuples of a scope, grouped into cells by the conditions that they violate.
//!
//! For the six comparisons there are three cells: `<`, `=` and `>`. No answer can tell two tuples
//! of one cell apart, so learners and solvers deal in cells.

use std::borrow::Cow;

use itertools::Itertools;

use crate::language::{Column, Expr, UNDEFINED};
use crate::limits::{self, ARITY};
use crate::sorter::Sorter;
use crate::{Assignment, BitSet, Scope, Value, VarId, Vocabulary};

/// Past this many tuples, conditions such as `a + 5 < b` are tabulated by the difference alone.
const SMALL: usize = 1 << 16;

/// A cell's number in its table.
pub type Cell = usize;

/// The cell of every tuple. Scopes with the same domains and conditions share one table.
#[derive(Debug)]
pub struct Table {
    cells: Vec<u16>,
    sizes: [usize; ARITY],
    /// A tuple's place in `cells` is this, and each position times its stride.
    origin: isize,
    strides: [isize; ARITY],
    /// By cell.
    shares: Vec<f64>,
}

impl Table {
    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.shares.len()
    }

    /// The share of all tuples that are in `cell`.
    pub fn share(&self, cell: Cell) -> f64 {
        self.shares[cell]
    }

    /// The cell that `positions`, indexed by variable, touch on `scope`, if they assign all of it.
    #[inline]
    pub fn cell(&self, scope: &[VarId], positions: &[Option<usize>]) -> Option<Cell> {
        let mut index = self.origin;
        for (variable, stride) in scope.iter().zip(self.strides) {
            index += positions[variable.index()]? as isize * stride;
        }
        Some(self.cells[index as usize].into())
    }

    /// The cell for each value of `scope[slot]`, if `positions` assign the rest of the scope.
    #[inline]
    pub fn cells_along(
        &self,
        scope: &[VarId],
        slot: usize,
        positions: &[Option<usize>],
    ) -> Option<impl ExactSizeIterator<Item = Cell> + use<'_>> {
        let mut start = self.origin;
        for (other, variable) in scope.iter().enumerate().filter(|&(other, _)| other != slot) {
            start += positions[variable.index()]? as isize * self.strides[other];
        }
        let stride = self.strides[slot];
        Some(
            (0..self.sizes[slot])
                .map(move |at| self.cells[(start + at as isize * stride) as usize].into()),
        )
    }

    /// The cell of each tuple, or of each difference.
    pub(crate) fn entries(&self) -> &[u16] {
        &self.cells
    }

    /// Whether, on one scope, the entries of both stand for the same tuples.
    pub(crate) fn is_laid_out_like(&self, other: &Self) -> bool {
        (self.origin, self.strides) == (other.origin, other.strides)
    }

    /// The number of tuples on `scope`.
    pub(crate) fn tuples(vocabulary: &Vocabulary, scope: &[VarId]) -> usize {
        scope
            .iter()
            .fold(1, |count, &variable| vocabulary.domain(variable).size().saturating_mul(count))
    }

    /// Whether a table of `condition` on `scope` takes little room.
    pub(crate) fn is_cheap(vocabulary: &Vocabulary, scope: &[VarId], condition: &Expr) -> bool {
        let tuples = Self::tuples(vocabulary, scope);
        tuples <= SMALL
            || tuples <= limits::TUPLES
                && Self::suits_differences(vocabulary, scope, std::slice::from_ref(condition))
    }

    /// Needs two ranges of values so small that an overflow does not depend on where in them they are.
    fn suits_differences(vocabulary: &Vocabulary, scope: &[VarId], conditions: &[Expr]) -> bool {
        let is_range = |&variable: &VarId| {
            let values = vocabulary.domain(variable).values();
            let (first, last) = (values[0], values[values.len() - 1]);
            first.unsigned_abs().max(last.unsigned_abs()) < 1 << 31
                && (last - first) as usize + 1 == values.len()
        };
        scope.len() == 2
            && scope.iter().all(is_range)
            && conditions.iter().all(Expr::ignores_shifts)
    }

    /// Tabulates `conditions`, whose slots are places in `scope`, and gives the cells that each
    /// forbids. `spent` counts the tuples of all tables towards the limit.
    pub(crate) fn build(
        vocabulary: &Vocabulary,
        scope: Scope,
        conditions: &[Expr],
        spent: &mut usize,
    ) -> Result<(Self, Vec<BitSet>), Refusal> {
        let tuples = Self::tuples(vocabulary, &scope);
        let names = || scope.iter().map(|&variable| vocabulary.name(variable)).join(", ");
        let domains =
            scope.iter().map(|&variable| vocabulary.domain(variable).values()).collect_vec();
        let by_difference =
            tuples > SMALL && Self::suits_differences(vocabulary, &scope, conditions);
        *spent = spent.saturating_add(if by_difference {
            domains[0].len() + domains[1].len()
        } else {
            tuples
        });
        // A solver may still have to go through all the tuples.
        if tuples.max(*spent) > limits::TUPLES {
            let message = format!(
                "{} have {tuples} combinations of values, which takes the problem past the limit \
                 of {}; use smaller domains or fewer variables",
                names(),
                limits::TUPLES
            );
            return Err(Refusal { condition: 0, message });
        }
        let mut table = Self {
            cells: Vec::new(),
            sizes: [1; ARITY],
            origin: 0,
            strides: [1; ARITY],
            shares: Vec::new(),
        };
        for (slot, domain) in domains.iter().enumerate() {
            table.sizes[slot] = domain.len();
            table.strides[slot] =
                domains[slot + 1..].iter().map(|later| later.len() as isize).product();
        }
        let [rows, width, ..] = table.sizes;
        let (fixed, mut columns) = if by_difference {
            (table.origin, table.strides[0]) = (rows as isize - 1, -1);
            (0, diagonals(domains[0], domains[1]))
        } else {
            table.cells.reserve_exact(tuples);
            batch(&domains)
        };
        let mut sorter = Sorter::new(conditions.len());
        for prefix in
            domains[..fixed].iter().map(|domain| domain.chunks(1)).multi_cartesian_product()
        {
            columns.splice(..fixed, prefix.into_iter().map(Cow::Borrowed));
            let mut cells = vec![0; columns[scope.len() - 1].len()];
            for (condition, expr) in conditions.iter().enumerate() {
                let holds = expr.evaluate(&columns);
                if let Some(row) = holds.iter().position(|&value| value == UNDEFINED) {
                    let tuple = scope
                        .iter()
                        .copied()
                        .zip(columns.iter().map(|column| column[row % column.len()]));
                    return Err(Refusal {
                        condition,
                        message: undefined(vocabulary, &tuple.collect()),
                    });
                }
                if sorter.refine(condition, &holds, &mut cells) > limits::CELLS {
                    let message = format!(
                        "the relations on {} tell apart more than the limit of {} cases",
                        names(),
                        limits::CELLS
                    );
                    return Err(Refusal { condition, message });
                }
            }
            table.cells.extend(cells.iter().map(|&cell| cell as u16));
        }
        let mut counts = vec![0; sorter.cells()];
        for (at, &cell) in table.cells.iter().enumerate() {
            counts[usize::from(cell)] += if by_difference {
                (at + 1).min(table.cells.len() - at).min(rows).min(width)
            } else {
                1
            };
        }
        table.shares = counts.into_iter().map(|count| count as f64 / tuples as f64).collect();
        Ok((table, sorter.forbidden()))
    }
}

/// Why a table cannot be built.
pub(crate) struct Refusal {
    /// The index of the condition that is to blame.
    pub condition: usize,
    pub message: String,
}

pub(crate) fn undefined(vocabulary: &Vocabulary, tuple: &Assignment) -> String {
    format!(
        "this divides by zero or overflows at {}; narrow the domain, or guard it as in \
         `b != 0 && a % b == 0`",
        tuple.show(vocabulary)
    )
}

/// Columns with one pair for each difference, ascending.
fn diagonals(first: &[Value], second: &[Value]) -> Vec<Column<'static>> {
    let pairs = first
        .iter()
        .rev()
        .map(|&a| (a, second[0]))
        .chain(second[1..].iter().map(|&b| (first[0], b)));
    let (left, right): (Vec<_>, Vec<_>) = pairs.unzip();
    vec![left.into(), right.into()]
}

/// Columns that run through the last slots together, and the number of slots before those.
fn batch<'a>(domains: &[&'a [Value]]) -> (usize, Vec<Column<'a>>) {
    const ROWS: usize = 4096;
    let rows = |from: usize| domains[from..].iter().map(|domain| domain.len()).product::<usize>();
    let last = domains.len() - 1;
    let fixed = (0..last).find(|&from| rows(from) <= ROWS).unwrap_or(last);
    let column = |slot: usize| {
        let (domain, repeats) = (domains[slot], rows(slot + 1));
        let length = if slot < fixed { 1 } else { rows(fixed) };
        (0..length).map(|row| domain[row / repeats % domain.len()]).collect()
    };
    (fixed, (0..=last).map(column).collect())
}
