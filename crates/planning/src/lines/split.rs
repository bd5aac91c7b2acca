//! Cuts a race's array into rows, and sorts its constraints into those within a row and links.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use querent_rules::Wish;
use querent_vocabulary::{
    Assignment, Bound, Enforced, Layout, Of, Restriction, Sum, Test, VarId, Vocabulary,
};
use rayon::prelude::*;

use super::link::Limit;
use super::rota::Rota;
use super::row::{Line, Row, Ruled, Term};
use super::tracker::{Price, Tracker};
use super::tracking::barred_tuples;
use crate::race::Race;

/// With more values a row has too many lines to be worth it, and a tracker no bit for each.
const MOST_VALUES: usize = 32;
/// Whole numbers up to this are exact as floats, with room for the rounding in a linear program.
const MOST_COST: f64 = 1e13;

/// Which row and layer each variable is.
pub struct Split {
    /// By row and layer.
    pub cells: Vec<Vec<VarId>>,
    /// By row: the numbers of the rules within it.
    pub rules: Vec<Vec<usize>>,
    row_of: Vec<usize>,
    layer_of: Vec<usize>,
    width: usize,
}

/// A variable's value by its position, with what that adds to a total.
type Addend = (VarId, usize, i64);

/// The constraints so far, by where they go.
struct Sorter<'a> {
    vocabulary: &'a Vocabulary,
    split: &'a Split,
    /// By row.
    trackers: Vec<Vec<Tracker>>,
    /// By row and choice.
    costs: Vec<Vec<f64>>,
    /// A rule's limits have an infinite weight for now.
    links: IndexMap<Vec<Addend>, Vec<Limit>>,
    /// How many more links may stand for one barred tuple each. SAT does better with a model of those.
    spare_tuples: usize,
}

impl Split {
    /// The first axis along which the race makes a rota, trying the people first.
    pub fn of(race: &Race) -> Option<(Self, Rota)> {
        let vocabulary = race.vocabulary;
        let [array] = vocabulary.arrays() else { return None };
        let axes =
            Layout::of(vocabulary, 0).people.into_iter().chain(0..array.declaration.shape.len());
        axes.unique().find_map(|axis| {
            let split = Self::along(race, axis)?;
            let rota = split.rota(race)?;
            Some((split, rota))
        })
    }

    pub fn assignment(&self, vocabulary: &Vocabulary, lines: &[Line]) -> Assignment {
        let value = |variable: VarId| {
            let choice =
                lines[self.row_of[variable.index()]].choices[self.layer_of[variable.index()]];
            (variable, vocabulary.domain(variable).values()[choice as usize % self.width])
        };
        vocabulary.variables().map(value).collect()
    }

    /// The choices that `assignment` makes in a row.
    pub fn choices(
        &self,
        vocabulary: &Vocabulary,
        row: usize,
        assignment: &Assignment,
    ) -> Option<Vec<u32>> {
        let choice = |&variable: &VarId| {
            let position = vocabulary.domain(variable).position(assignment.get(variable)?)?;
            Some(self.choice(variable, position) as u32)
        };
        self.cells[row].iter().map(choice).collect()
    }

    fn along(race: &Race, axis: usize) -> Option<Self> {
        let vocabulary = race.vocabulary;
        let width = Some(vocabulary.domain(VarId(0)).size()).filter(|&it| it <= MOST_VALUES)?;
        let row_of = vocabulary.variables().map(|it| vocabulary.indices(it)[axis]).collect_vec();
        let mut cells = vec![Vec::new(); vocabulary.arrays()[0].declaration.shape[axis]];
        let mut layer_of = Vec::new();
        for (variable, &row) in vocabulary.variables().zip(&row_of) {
            layer_of.push(cells[row].len());
            cells[row].push(variable);
        }
        let mut split =
            Self { rules: vec![Vec::new(); cells.len()], cells, row_of, layer_of, width };
        for (number, rule) in race.rules.iter().enumerate() {
            if let Some(row) = split.row_with(&rule.ground.variables()) {
                split.rules[row].push(number);
            }
        }
        Some(split)
    }

    /// The row that has all these `variables`.
    fn row_with(&self, variables: &[VarId]) -> Option<usize> {
        variables.iter().map(|variable| self.row_of[variable.index()]).all_equal_value().ok()
    }

    fn choice(&self, variable: VarId, position: usize) -> usize {
        self.layer_of[variable.index()] * self.width + position
    }

    fn rota(&self, race: &Race) -> Option<Rota> {
        let length = self.cells[0].len();
        let mut sorter = Sorter {
            vocabulary: race.vocabulary,
            split: self,
            trackers: vec![Vec::new(); self.cells.len()],
            costs: vec![vec![0.0; length * self.width]; self.cells.len()],
            links: IndexMap::new(),
            spare_tuples: race.vocabulary.len(),
        };
        for rule in race.rules {
            sorter.add(rule, None)?;
        }
        for wish in race.wishes {
            let price = if wish.is_graded() { Price::PerUnit } else { Price::Once };
            sorter.add(&wish.constraint, Some(price(wish.weight)))?;
        }
        let ceiling: f64 = race.wishes.iter().map(|wish| highest_cost(race.vocabulary, wish)).sum();
        sorter.rota(ceiling, &|| race.finish.is_over())
    }
}

impl Sorter<'_> {
    /// `None` if it fits neither a row nor a link.
    fn add(&mut self, Enforced { ground, test }: &Enforced, price: Option<Price>) -> Option<()> {
        let variables = ground.variables();
        let Some(row) = self.split.row_with(&variables) else {
            return self.add_across(test, price);
        };

        if let [variable] = *variables {
            for (position, &value) in self.vocabulary.domain(variable).values().iter().enumerate() {
                let excess = test.excess(self.vocabulary, |_| Some(value));
                if excess > 0 {
                    let cost = price.map_or(f64::INFINITY, |price| price.of(excess));
                    self.costs[row][self.split.choice(variable, position)] += cost;
                }
            }
        } else {
            let layer_of = &self.split.layer_of;
            self.trackers[row].push(Tracker::new(
                self.vocabulary,
                &variables,
                test,
                price,
                layer_of,
            )?);
        }
        Some(())
    }

    fn add_across(&mut self, test: &Test, price: Option<Price>) -> Option<()> {
        let weight = price.map_or(f64::INFINITY, |price| price.of(1));
        match (test, price) {
            (Test::Table(restriction), _) => self.add_table(restriction, weight),
            (Test::Sum(sum), None | Some(Price::PerUnit(_))) if sum.inside => {
                self.add_sum(sum, weight);
                Some(())
            }
            (Test::Bound(bound), None) => self.add_apart(bound),
            _ => None,
        }
    }

    fn add_sum(&mut self, sum: &Sum, weight: f64) {
        let mut addends = Vec::new();
        for term in &sum.terms {
            let weights = term.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
            addends.extend(weights.map(|(position, &weight)| (term.variable, position, weight)));
        }
        let limit = Limit { least: sum.low as f64, most: sum.high as f64, weight };
        self.links.entry(addends).or_default().push(limit);
    }

    /// At most one tuple is taken, so a wish is charged for once.
    fn add_table(&mut self, restriction: &Restriction, weight: f64) -> Option<()> {
        for tuple in barred_tuples(restriction, self.split.width) {
            self.bar(restriction.scope.iter().copied().zip(tuple), weight)?;
        }
        Some(())
    }

    /// For the rule that two rows never agree.
    fn add_apart(&mut self, Bound { quantity, limits }: &Bound) -> Option<()> {
        if quantity.of != Of::Agree || limits.most != Some(0) || limits.least > Some(0) {
            return None;
        }
        let domain = self.vocabulary.domain(quantity.variables()[0]);
        let is_meant = |value| quantity.values.is_empty() || quantity.values.contains(value);
        for (pair, position) in quantity
            .units
            .iter()
            .cartesian_product(domain.values().iter().positions(is_meant).collect_vec())
        {
            self.bar(pair.iter().map(|&variable| (variable, position)), f64::INFINITY)?;
        }
        Some(())
    }

    fn bar(&mut self, tuple: impl Iterator<Item = (VarId, usize)>, weight: f64) -> Option<()> {
        self.spare_tuples = self.spare_tuples.checked_sub(1)?;
        let addends = tuple.map(|(variable, position)| (variable, position, 1)).collect_vec();
        let limit = Limit { least: 0.0, most: addends.len() as f64 - 1.0, weight };
        self.links.entry(addends).or_default().push(limit);
        Some(())
    }

    /// `None` if its costs are too large to calculate with.
    fn rota(self, ceiling: f64, stop: &(dyn Fn() -> bool + Sync)) -> Option<Rota> {
        let Self { split, trackers, costs, links, .. } = self;
        let largest_total = links.keys().map(|all| all.iter().map(|it| it.2.abs() as f64).sum());
        if (ceiling + 1.0) * largest_total.fold(1.0, f64::max) > MOST_COST {
            return None;
        }

        let kinds: IndexSet<_> = trackers.iter().collect();
        let build = |trackers: &&Vec<Tracker>| {
            Arc::new(Ruled::new(trackers, split.cells[0].len(), split.width, stop))
        };
        let ruled: Vec<_> = kinds.iter().copied().collect_vec().par_iter().map(build).collect();
        let mut rows = Vec::new();
        for (trackers, costs) in trackers.iter().zip(costs) {
            let lines = ruled[kinds.get_index_of(&trackers)?].clone();
            rows.push(Row { lines, terms: vec![Vec::new(); costs.len()], costs });
        }

        let mut all_limits = Vec::new();
        for (link, (addends, mut limits)) in links.into_iter().enumerate() {
            for (variable, position, weight) in addends {
                let row = &mut rows[split.row_of[variable.index()]];
                row.terms[split.choice(variable, position)]
                    .push(Term { link, weight: weight as f64 });
            }
            for limit in &mut limits {
                limit.weight = limit.weight.min(ceiling + 1.0);
            }
            all_limits.push(limits);
        }
        Some(Rota::new(rows, all_limits, split.width, ceiling))
    }
}

/// The most that a wish can cost, or more.
fn highest_cost(vocabulary: &Vocabulary, wish: &Wish) -> f64 {
    let excess = match &wish.constraint.test {
        Test::Sum(sum) if wish.is_graded() => {
            let most: i64 = sum.terms.iter().map(|term| term.most).sum();
            let least: i64 = sum.terms.iter().map(|term| term.least).sum();
            (most - sum.high).max(sum.low - least)
        }
        Test::Bound(Bound { quantity, limits }) if wish.is_graded() => {
            let reach = quantity.reach(vocabulary, |_| None);
            let over = limits.most.map(|most| reach.at_most.saturating_sub(most));
            let short = limits.least.map(|least| least.saturating_sub(reach.at_least));
            over.max(short).unwrap_or(0)
        }
        _ => 1,
    };
    wish.price(excess.max(0)) as f64
}
