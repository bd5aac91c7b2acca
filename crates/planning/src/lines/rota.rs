//! A problem as rows and links: the whole, or the part that a neighbourhood frees.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;

use super::link::{Limit, Link};
use super::row::{Line, Row, Term};

/// The cost of a line for each row is their own costs, and those of the links. A rule across rows is
/// a link whose weight is above all that the wishes can cost.
#[derive(Debug)]
pub struct Rota {
    pub rows: Vec<Row>,
    pub links: Vec<Link>,
    /// The values of a cell.
    pub width: usize,
    /// The wishes cost no more than this. A higher cost shows that a rule is broken.
    pub ceiling: f64,
}

impl Rota {
    /// With the `limits` of each link.
    pub fn new(rows: Vec<Row>, limits: Vec<Vec<Limit>>, width: usize, ceiling: f64) -> Self {
        let mut reaches = vec![[0.0; 2]; limits.len()];
        for cell in rows.iter().flat_map(|row| row.terms.chunks(width)) {
            for (link, terms) in cell.iter().flatten().into_group_map_by(|term| term.link) {
                let weights = terms.iter().map(|term| term.weight);
                reaches[link][0] += weights.clone().fold(0.0, f64::min);
                reaches[link][1] += weights.fold(0.0, f64::max);
            }
        }
        let links = limits.into_iter().zip(reaches).map(|(limits, reach)| Link::new(limits, reach));
        Self { rows, links: links.collect(), width, ceiling }
    }

    /// The layers of a row.
    pub fn length(&self) -> usize {
        self.rows[0].costs.len() / self.width
    }

    /// By link: what `lines` add up to.
    pub fn amounts(&self, lines: &[Line]) -> Vec<f64> {
        let mut amounts = vec![0.0; self.links.len()];
        for term in self.rows.iter().zip(lines).flat_map(|(row, line)| row.terms_of(line)) {
            amounts[term.link] += term.weight;
        }
        amounts
    }

    pub fn cost(&self, lines: &[Line]) -> f64 {
        let links =
            self.links.iter().zip(self.amounts(lines)).map(|(link, amount)| link.cost(amount));
        links.chain(lines.iter().map(|line| line.cost)).sum()
    }

    /// What is left to choose if all but these `layers` of these `rows` stay as in `lines`. Its costs differ
    /// from the whole's by a constant. `None` if a row has too many lines.
    pub fn part(&self, lines: &[Line], rows: &[usize], layers: &Range<usize>) -> Option<Self> {
        let free = layers.start * self.width..layers.end * self.width;
        let mut fixed_amounts = self.amounts(lines);
        let mut links = IndexSet::new();
        let mut parts = Vec::new();
        for &number in rows {
            let row = &self.rows[number];
            let line = &lines[number];
            let allowed = |choice: usize| {
                let is_kept = || line.choices[choice / self.width] as usize == choice;
                row.costs[choice].is_finite() && (free.contains(&choice) || is_kept())
            };
            let is_all_free = layers.len() == self.length() && row.lines.is_whole();
            let ruled =
                if is_all_free { row.lines.clone() } else { Arc::new(row.lines.within(allowed)?) };

            let mut terms = vec![Vec::new(); row.terms.len()];
            for choice in free.clone() {
                let renumbered = |it: &Term| Term { link: links.insert_full(it.link).0, ..*it };
                terms[choice] = row.terms[choice].iter().map(renumbered).collect();
            }
            for term in line.choices[layers.clone()].iter().flat_map(|&it| &row.terms[it as usize])
            {
                fixed_amounts[term.link] -= term.weight;
            }
            parts.push(Row { lines: ruled, costs: row.costs.clone(), terms });
        }
        let limits = links.iter().map(|&link| self.links[link].limits_after(fixed_amounts[link]));
        Some(Self::new(parts, limits.collect(), self.width, self.ceiling))
    }
}
