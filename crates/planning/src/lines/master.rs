//! The relaxation in which each row has a mix of lines, solved by column generation.
//!
//! Its equations are one for each row, whose lines' shares add up to 1, and one for each link, whose amount
//! is made up of the stretches between its corners. The duals of the links are prices. At any prices, the
//! cheapest line of each row and the cheapest amount of each link add up to a bound on every solution.

use itertools::Itertools;
use querent_solver::Random;
use rand::RngExt;

use super::link::Link;
use super::rota::Rota;
use super::row::{Line, Term};
use super::simplex::{Column, Place, Simplex, Unstable};

/// The amounts are moved by about this much, so that no two pivots tie and the method cannot cycle.
const PERTURBATION: f64 = 1e-9;
/// Lines are sought at prices this near to those of the best bound so far, which keeps them from swinging (Wentges).
const SMOOTHING: f64 = 0.6;
/// A bound is lowered by this share of the numbers that went into it, which is far more than their rounding.
const ROUNDING: f64 = 1e-12;
/// An objective this near above a whole number is taken for that number.
const NEARLY_WHOLE: f64 = 1e-4;
/// Past so many columns for each equation, the dearer ones are dropped.
const COLUMNS_PER_EQUATION: usize = 6;

pub struct Master<'a> {
    pub rota: &'a Rota,
    /// Past this [effort](Self::effort) no more lines are added.
    pub most_effort: usize,
    /// A column stands for a line of a row, or else for a stretch of a link.
    simplex: Simplex<Option<(usize, Line)>>,
    /// By row and choice: as the row's, and infinite where a decision bars it.
    costs: Vec<Vec<f64>>,
    /// By row: its one line, if the decisions leave only that.
    settled: Vec<Option<Line>>,
    /// What a barred line costs on top: so much that any other is better.
    fine: f64,
    /// The edges that shortest paths have read.
    edges: usize,
    scratch: Vec<f64>,
}

/// Narrows the lines of a row.
#[derive(Clone, Debug)]
pub enum Decision {
    Take { row: usize, choice: usize },
    Bar { row: usize, choice: usize },
    Settle { row: usize, line: Line },
}

impl<'a> Master<'a> {
    /// Starts from a line for each row.
    pub fn new(rota: &'a Rota, lines: &[Line], random: &mut Random) -> Result<Self, Unstable> {
        let mut targets = vec![1.0; rota.rows.len()];
        let mut columns = Vec::new();
        for (link, amount) in rota.links.iter().zip(rota.amounts(lines)) {
            columns.extend(stretches(link, targets.len(), amount));
            targets.push(link.corners[0].amount - PERTURBATION * random.random_range(1.0..2.0));
        }
        for (row, line) in lines.iter().enumerate() {
            columns.push(Column { place: Place::Basic, ..column(rota, row, line.clone()) });
        }

        let swing = |terms: &[Vec<_>]| -> f64 {
            let gain = |term: &Term| term.weight.abs() * rota.links[term.link].steepest();
            terms.iter().flatten().map(gain).sum()
        };
        Ok(Self {
            rota,
            most_effort: usize::MAX,
            simplex: Simplex::new(targets, columns)?,
            costs: rota.rows.iter().map(|row| row.costs.clone()).collect(),
            settled: vec![None; rota.rows.len()],
            fine: 1.0
                + rota.ceiling
                + rota.rows.iter().map(|row| swing(&row.terms)).fold(0.0, f64::max),
            edges: 0,
            scratch: Vec::new(),
        })
    }

    /// The work so far, roughly in nanoseconds. It does not depend on the machine.
    pub fn effort(&self) -> usize {
        self.simplex.effort + 2 * self.edges
    }

    /// Replaces the decisions.
    pub fn decide(&mut self, decisions: &[Decision]) {
        let width = self.rota.width;
        for (costs, row) in self.costs.iter_mut().zip(&self.rota.rows) {
            costs.copy_from_slice(&row.costs);
        }
        self.settled.fill(None);
        for decision in decisions {
            match *decision {
                Decision::Take { row, choice } => take(&mut self.costs[row], choice, width),
                Decision::Bar { row, choice } => self.costs[row][choice] = f64::INFINITY,
                Decision::Settle { row, ref line } => {
                    for &choice in line.choices.iter() {
                        take(&mut self.costs[row], choice as usize, width);
                    }
                    self.settled[row] = Some(line.clone());
                }
            }
        }

        let is_allowed = |row: usize, line: &Line| allows(&self.costs[row], line);
        self.simplex.retain(|_, column| {
            column.meaning.as_ref().is_none_or(|(row, line)| is_allowed(*row, line))
        });
        for column in &mut self.simplex.columns {
            if let Some((row, line)) = &column.meaning {
                column.cost =
                    if is_allowed(*row, line) { line.cost } else { line.cost + self.fine };
            }
        }
    }

    /// Whether the decisions leave a row another value than `choice` in its layer.
    pub fn has_rival(&self, row: usize, choice: usize) -> bool {
        let first = choice - choice % self.rota.width;
        (first..first + self.rota.width)
            .any(|other| other != choice && self.costs[row][other].is_finite())
    }

    /// The lines of the mix that the decisions allow, each with its row and its share.
    pub fn mix(&self) -> impl Iterator<Item = (usize, &Line, f64)> {
        self.simplex.basics().filter_map(|(column, share)| {
            let (row, line) = column.meaning.as_ref()?;
            allows(&self.costs[*row], line).then_some((*row, line, share))
        })
    }

    /// A whole number that no solution under the decisions costs less than; infinite if there is none. It adds
    /// lines until the bound can rise no more, or reaches `cutoff`, or `stop` is true.
    pub fn bound(
        &mut self,
        cutoff: impl Fn() -> f64,
        stop: impl Fn() -> bool + Copy,
    ) -> Result<f64, Unstable> {
        let mut best = f64::NEG_INFINITY;
        let mut centre: Option<Vec<f64>> = None;
        let mut is_smoothed = true;
        loop {
            self.simplex.optimise(stop)?;
            let mut prices = self.simplex.duals[self.rota.rows.len()..].to_vec();
            if is_smoothed && let Some(centre) = &centre {
                for (price, old) in prices.iter_mut().zip(centre) {
                    *price += SMOOTHING * (old - *price);
                }
            }
            let is_exact = !is_smoothed || centre.is_none();
            let Some((bound, lines)) = self.lines_at(&prices, stop) else {
                return Ok(if stop() { best.ceil() } else { f64::INFINITY });
            };
            if bound > best {
                best = bound;
                centre = Some(prices);
            }

            let is_final = best.ceil() >= (self.objective() - NEARLY_WHOLE).ceil();
            if is_final || best.ceil() >= cutoff() || self.effort() > self.most_effort || stop() {
                return Ok(best.ceil());
            }
            is_smoothed = self.add_improving(lines);
            if is_exact && !is_smoothed {
                return Ok(best.ceil());
            }
        }
    }

    /// What the mix costs.
    fn objective(&self) -> f64 {
        self.simplex.objective()
            + self.rota.links.iter().map(|link| link.corners[0].cost).sum::<f64>()
    }

    /// The bound at these `prices`, and each row's cheapest line. `None` if a row has none, or `stop` is true.
    fn lines_at(&mut self, prices: &[f64], stop: impl Fn() -> bool) -> Option<(f64, Vec<Line>)> {
        let mut bound = 0.0;
        let mut magnitude = self.rota.ceiling + 1.0;
        for (link, &price) in self.rota.links.iter().zip(prices) {
            let least = link.least_cost_at(price);
            let reach = link.corners[link.corners.len() - 1].amount - link.corners[0].amount;
            bound += least;
            magnitude += least.abs() + price.abs() * reach;
        }

        let mut lines = Vec::new();
        for (number, row) in self.rota.rows.iter().enumerate() {
            let worth = |term: &Term| prices[term.link] * term.weight;
            let (line, price) = match &self.settled[number] {
                Some(line) => {
                    (line.clone(), line.cost - row.terms_of(line).map(|it| worth(&it)).sum::<f64>())
                }
                None if stop() => return None,
                None => {
                    let costs = self.costs[number].iter().zip(&row.terms);
                    let priced =
                        costs.map(|(cost, terms)| cost - terms.iter().map(worth).sum::<f64>());
                    self.edges += row.lines.size() + row.costs.len();
                    row.cheapest(&priced.collect_vec(), &mut self.scratch)?
                }
            };
            bound += price;
            lines.push(line);
        }
        Some((bound - ROUNDING * magnitude, lines))
    }

    /// Adds those of the rows' `lines` that would improve the mix, and says whether there are any.
    fn add_improving(&mut self, lines: Vec<Line>) -> bool {
        let most = COLUMNS_PER_EQUATION * self.simplex.duals.len();
        if self.simplex.columns.len() > most {
            let costs = self.simplex.columns.iter().map(|column| self.simplex.reduced_cost(column));
            let median = costs
                .sorted_by(f64::total_cmp)
                .nth(most / 2 + self.rota.links.len())
                .unwrap_or(f64::INFINITY);
            self.simplex.retain(|simplex, column| {
                column.meaning.is_none() || simplex.reduced_cost(column) <= median
            });
        }

        let tolerance = self.simplex.tolerance();
        let columns = lines.into_iter().enumerate().map(|(row, line)| column(self.rota, row, line));
        let improving = columns
            .filter(|column| self.simplex.reduced_cost(column) < -2.0 * tolerance)
            .collect_vec();
        let has_any = !improving.is_empty();
        self.simplex.columns.extend(improving);
        has_any
    }
}

fn allows(costs: &[f64], line: &Line) -> bool {
    line.choices.iter().all(|&choice| costs[choice as usize].is_finite())
}

/// Bars the other values of its layer.
fn take(costs: &mut [f64], choice: usize, width: usize) {
    let first = choice - choice % width;
    for other in (first..first + width).filter(|&other| other != choice) {
        costs[other] = f64::INFINITY;
    }
}

fn column(rota: &Rota, row: usize, line: Line) -> Column<Option<(usize, Line)>> {
    let terms =
        rota.rows[row].terms_of(&line).map(|term| (rota.rows.len() + term.link, term.weight));
    Column {
        entries: terms.chain([(row, 1.0)]).collect(),
        cost: line.cost,
        upper: f64::INFINITY,
        place: Place::AtZero,
        meaning: Some((row, line)),
    }
}

/// A column for each stretch between two corners of the link in this `equation`, filled up to `amount`.
/// The last has no end, which leaves room for the perturbation.
fn stretches<T>(link: &Link, equation: usize, amount: f64) -> Vec<Column<Option<T>>> {
    let mut columns = Vec::new();
    for (number, from) in link.corners.iter().enumerate() {
        let end = link.corners.get(number + 1).map_or(f64::INFINITY, |corner| corner.amount);
        let place = if end <= amount {
            Place::AtUpper
        } else if from.amount <= amount {
            Place::Basic
        } else {
            Place::AtZero
        };
        columns.push(Column {
            entries: vec![(equation, -1.0)],
            cost: link.cost(from.amount + 1.0) - from.cost,
            upper: end - from.amount,
            place,
            meaning: None,
        });
    }
    columns
}
