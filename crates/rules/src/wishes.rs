//! What a solution should have, though it need not, and what going without costs.

use itertools::Itertools;
use querent_vocabulary::{Enforced, Expr, Ground, Of, Quantity, Test, Valuation, Vocabulary};

/// All that is wished of a solution. Its cost is the total of theirs.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Wishes {
    pub constraints: Vec<Wish>,
    pub shares: Vec<Share>,
}

/// A constraint that may be broken, at a price.
#[derive(Clone, Debug)]
pub struct Wish {
    /// What is wished.
    pub constraint: Enforced,
    /// What breaking it costs: once, or [for each unit](Self::is_graded). It is above 0.
    pub weight: i64,
}

/// The wish that some counts or sums are even: that they differ by at most 1.
///
/// For any *level*, each of them should be that or one more, and costs the weight for each unit that
/// it is outside. The cost is that of the best level.
#[derive(Clone, Debug)]
pub struct Share {
    /// Such as the nights of each person. There are at least two.
    pub quantities: Vec<Quantity>,
    /// It is above 0.
    pub weight: i64,
}

impl Wishes {
    /// Whether nothing is wished.
    pub fn is_empty(&self) -> bool {
        self.constraints.is_empty() && self.shares.is_empty()
    }

    /// What a complete assignment costs.
    pub fn cost(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        let constraints = self.constraints.iter().map(|wish| wish.cost(vocabulary, value_of));
        let shares = self.shares.iter().map(|share| share.cost(vocabulary, value_of));
        constraints.chain(shares).fold(0, i64::saturating_add)
    }
}

impl Wish {
    /// Whether it limits a count or a sum, and so costs its weight for each unit that it is short or over.
    pub fn is_graded(&self) -> bool {
        match (&self.constraint.ground, &self.constraint.test) {
            (Ground::Bound(bound), _) => matches!(bound.quantity.of, Of::Count | Of::Sum),
            (Ground::Condition(condition), Test::Sum(sum)) => {
                let mut has_sum = false;
                condition.walk(&mut |part| has_sum |= matches!(part, Expr::Sum(_)));
                has_sum && sum.inside
            }
            (Ground::Condition(_), _) => false,
        }
    }

    /// What it costs when it is broken by `excess`.
    pub fn price(&self, excess: i64) -> i64 {
        let units = if self.is_graded() { excess } else { excess.min(1) };
        units.saturating_mul(self.weight)
    }

    /// What it costs in a complete assignment.
    pub fn cost(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        self.price(self.constraint.test.excess(vocabulary, value_of))
    }
}

impl Share {
    /// Its quantities in a complete assignment.
    pub fn amounts(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> Vec<i64> {
        self.quantities.iter().map(|it| it.reach(vocabulary, value_of).at_least).collect()
    }

    /// The mean of `amounts`, rounded down. It is their level once they are even.
    pub fn mean(amounts: &[i64]) -> i64 {
        let total: i128 = amounts.iter().copied().map(i128::from).sum();
        total.div_euclid(amounts.len() as i128) as i64
    }

    /// The level that these `amounts` are nearest to. Of equally good ones it is the nearest to their mean.
    pub fn level(amounts: &[i64]) -> i64 {
        let mean = Self::mean(amounts);
        let levels = amounts.iter().flat_map(|&amount| [amount - 1, amount]).chain([mean]);
        let rank = |&level: &i64| (Self::distance(amounts, level), level.abs_diff(mean));
        levels.unique().min_by_key(rank).unwrap_or(mean)
    }

    /// What it costs in a complete assignment.
    pub fn cost(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        let amounts = self.amounts(vocabulary, value_of);
        Self::distance(&amounts, Self::level(&amounts)).saturating_mul(self.weight)
    }

    fn distance(amounts: &[i64], level: i64) -> i64 {
        let outside = |&amount: &i64| (level - amount).max(amount - level - 1).max(0);
        amounts.iter().map(outside).fold(0, i64::saturating_add)
    }
}
