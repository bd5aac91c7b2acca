//! A line for each row, which may still break rules across rows; and the quickest way to a fair one.

use itertools::Itertools;
use querent_solver::Random;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::rota::Rota;
use super::row::{Line, Row, Term};

/// The sweeps that may bring no gain before a draft is left as it is.
const IDLE_SWEEPS: usize = 2;

#[derive(Clone, Debug)]
pub struct Draft {
    pub lines: Vec<Line>,
    pub cost: f64,
}

impl Draft {
    pub fn new(rota: &Rota, lines: Vec<Line>) -> Self {
        Self { cost: rota.cost(&lines), lines }
    }

    /// Gives each row in turn its best line beside the others, for as long as that helps and `stop` is false.
    pub fn swept(mut self, rota: &Rota, random: &mut Random, stop: impl Fn() -> bool) -> Self {
        let mut order =
            (0..rota.rows.len()).filter(|&row| rota.rows[row].lines.is_whole()).collect_vec();
        let mut amounts = rota.amounts(&self.lines);
        let mut idle = 0;
        while idle < IDLE_SWEEPS && self.cost > 0.0 && !stop() {
            order.shuffle(random);
            for &row in order.iter().take_while(|_| !stop()) {
                respond(rota, &rota.rows[row], &mut self.lines[row], &mut amounts, random);
            }
            let cost = rota.cost(&self.lines);
            idle = if cost < self.cost { 0 } else { idle + 1 };
            self.cost = cost;
        }
        self
    }
}

/// The best line of a whole row at these costs by choice. Chance settles a tie.
pub fn any_cheapest(
    row: &Row,
    costs: impl Iterator<Item = f64>,
    random: &mut Random,
) -> Option<Line> {
    // Costs are whole numbers, and along a line this adds up to less than 1.
    let noise = (row.costs.len() as f64).recip();
    let prices = costs.map(|cost| cost + noise * random.random::<f64>()).collect_vec();
    row.cheapest(&prices, &mut Vec::new()).map(|(line, _)| line)
}

/// Replaces `line` by the row's best beside the other rows, unless that costs more. It can, where a link
/// has several of the row's cells.
fn respond(rota: &Rota, row: &Row, line: &mut Line, amounts: &mut [f64], random: &mut Random) {
    shift(rota, row, line, -1.0, amounts);
    let costs = row.costs.iter().zip(&row.terms).map(|(cost, terms)| {
        let rise = |term: &Term| {
            let link = &rota.links[term.link];
            link.cost(amounts[term.link] + term.weight) - link.cost(amounts[term.link])
        };
        cost + terms.iter().map(rise).sum::<f64>()
    });
    if let Some(best) = any_cheapest(row, costs, random) {
        let mut cost_of = |line: &Line| {
            let rise = shift(rota, row, line, 1.0, amounts);
            shift(rota, row, line, -1.0, amounts);
            line.cost + rise
        };
        if cost_of(&best) <= cost_of(line) {
            *line = best;
        }
    }
    shift(rota, row, line, 1.0, amounts);
}

/// Adds a line to the `amounts` so many `times`, and gives the rise in the links' cost.
fn shift(rota: &Rota, row: &Row, line: &Line, times: f64, amounts: &mut [f64]) -> f64 {
    let mut rise = 0.0;
    for term in row.terms_of(line) {
        let link = &rota.links[term.link];
        rise -= link.cost(amounts[term.link]);
        amounts[term.link] += times * term.weight;
        rise += link.cost(amounts[term.link]);
    }
    rise
}
