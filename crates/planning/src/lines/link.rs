//! A total across rows, and what each of its amounts costs.

use itertools::Itertools;

/// Limits on a total. Each unit outside them costs the weight.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub least: f64,
    pub most: f64,
    pub weight: f64,
}

/// Its cost is convex, and straight between its corners.
#[derive(Clone, Debug)]
pub struct Link {
    limits: Vec<Limit>,
    /// Ascending, from the lowest amount that the rows can make to the highest.
    pub corners: Vec<Corner>,
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub amount: f64,
    pub cost: f64,
}

impl Link {
    pub fn new(limits: Vec<Limit>, [lowest, highest]: [f64; 2]) -> Self {
        let bends = limits.iter().flat_map(|limit| [limit.least, limit.most]);
        let amounts =
            bends.filter(|&amount| lowest < amount && amount < highest).chain([lowest, highest]);
        let amounts = amounts.sorted_by(f64::total_cmp).dedup().collect_vec();
        let mut link = Self { limits, corners: Vec::new() };
        link.corners =
            amounts.into_iter().map(|amount| Corner { amount, cost: link.cost(amount) }).collect();
        link
    }

    pub fn cost(&self, amount: f64) -> f64 {
        let cost =
            |limit: &Limit| limit.weight * (limit.least - amount).max(amount - limit.most).max(0.0);
        self.limits.iter().map(cost).sum()
    }

    /// Its limits on what is left, once other cells have made this `amount`.
    pub fn limits_after(&self, amount: f64) -> Vec<Limit> {
        let shifted =
            |it: &Limit| Limit { least: it.least - amount, most: it.most - amount, ..*it };
        self.limits.iter().map(shifted).collect()
    }

    /// The most that one unit can cost.
    pub fn steepest(&self) -> f64 {
        self.limits.iter().map(|limit| limit.weight).sum()
    }

    /// The least that it can cost, if each unit also costs `price`.
    pub fn least_cost_at(&self, price: f64) -> f64 {
        self.corners.iter().map(|it| it.cost + price * it.amount).fold(f64::INFINITY, f64::min)
    }
}
