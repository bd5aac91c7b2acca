//! Counts and sums: constraints on any number of variables, one term for each.

use std::sync::Arc;

use crate::{Valuation, VarId, Vocabulary};

/// What one variable adds to a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The variable.
    pub variable: VarId,
    /// Its contribution, by the position of its value.
    pub weights: Arc<[i64]>,
    /// The least of the weights.
    pub least: i64,
    /// The greatest of the weights.
    pub most: i64,
}

/// A total that has to lie within a range, or outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// One for each variable, ascending.
    pub terms: Vec<Term>,
    /// The range's lower end, included.
    pub low: i64,
    /// The range's upper end, included.
    pub high: i64,
    /// Whether the total has to be in the range.
    pub inside: bool,
}

/// Beyond any total, and far enough from overflow to calculate with.
pub(crate) const UNBOUNDED: i64 = 1 << 60;

impl Term {
    pub(crate) fn new(variable: VarId, weights: Vec<i64>) -> Self {
        let least = weights.iter().copied().min().unwrap_or(0);
        let most = weights.iter().copied().max().unwrap_or(0);
        Self { variable, weights: weights.into(), least, most }
    }
}

impl Sum {
    /// Whether some total from `least` to `most` would do.
    #[inline]
    pub fn admits(&self, least: i64, most: i64) -> bool {
        if self.inside {
            most >= self.low && least <= self.high
        } else {
            least < self.low || most > self.high
        }
    }

    /// The least and the greatest total that `positions`, indexed by variable, leave possible.
    pub fn bounds(&self, positions: &[Option<usize>]) -> (i64, i64) {
        self.terms.iter().fold((0, 0), |(least, most), term| {
            match positions[term.variable.index()] {
                Some(at) => (least + term.weights[at], most + term.weights[at]),
                None => (least + term.least, most + term.most),
            }
        })
    }

    /// Whether the variables that `positions` leave free might still make the total right.
    pub fn is_within_reach(&self, positions: &[Option<usize>]) -> bool {
        let (least, most) = self.bounds(positions);
        self.admits(least, most)
    }

    /// By how much the total is sure to miss.
    #[inline]
    pub fn excess(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        let mut least = 0;
        let mut most = 0;
        for term in &self.terms {
            let domain = vocabulary.domain(term.variable);
            let position = value_of(term.variable).and_then(|value| domain.position(value));
            least += position.map_or(term.least, |position| term.weights[position]);
            most += position.map_or(term.most, |position| term.weights[position]);
        }
        if self.inside {
            (least - self.high).max(self.low - most).max(0)
        } else {
            (!self.admits(least, most)).into()
        }
    }

    /// How far one value of `variable` raises the least total, and lowers the greatest.
    pub fn narrowing(&self, variable: VarId, position: usize) -> (i64, i64) {
        let term = &self.terms[self.terms.partition_point(|term| term.variable < variable)];
        (term.weights[position] - term.least, term.most - term.weights[position])
    }

    /// The constraint that holds exactly where this one does not.
    pub fn negated(&self) -> Self {
        Self { inside: !self.inside, ..self.clone() }
    }

    /// The same on other `variables`, with which it shares its weights.
    pub(crate) fn on(&self, variables: &[VarId]) -> Self {
        let terms = self.terms.iter().zip(variables);
        Self {
            terms: terms.map(|(term, &variable)| Term { variable, ..term.clone() }).collect(),
            ..*self
        }
    }
}
