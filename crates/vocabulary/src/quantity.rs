//! Numbers that are read off many variables at once: counts, runs, sums, and the like.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Units, Valuation, Value, VarId, Vocabulary};

/// What a [`Quantity`] measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Of {
    /// How many units hold, or their total weight.
    Count,
    /// The length of each unbroken stretch of units that hold. One that touches either end is
    /// exempt from the least.
    Run,
    /// The total of the variables' values, or of what those are worth.
    Sum,
    /// How many different values the variables have.
    Distinct,
    /// In how many pairs both variables have the same value.
    Agree,
}

/// A number that an assignment has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Quantity {
    /// What is measured.
    pub of: Of,
    /// For a sum and for `distinct` each is one variable, and for `agree` each is two.
    pub units: Units,
    /// Ascending. A unit *holds* if one of its variables has one of these. For `agree`, an empty
    /// list stands for all.
    pub values: Vec<Value>,
    /// Whether a unit instead holds if none of its variables has one of `values`.
    pub none: bool,
    /// For a count or a sum: one for each unit. Empty if each is 1.
    pub weights: Vec<i64>,
    /// For a sum: what values count as, with 0 for the others. Empty if each counts as itself.
    pub worth: Vec<(Value, i64)>,
}

/// What a quantity is sure to be, whatever goes in the blanks of an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// It cannot get below this. For a run: the longest stretch.
    pub at_least: i64,
    /// It cannot get above this. For a run: the shortest stretch that touches neither end, or
    /// `i64::MAX` if there is none.
    pub at_most: i64,
}

/// Units in a row that hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// How many there are.
    pub length: i64,
    /// Whether a unit that does not hold comes both before and after them.
    pub is_closed: bool,
}

impl Quantity {
    /// The same of some of its units. It has to have no weights.
    pub fn part(&self, positions: std::ops::Range<usize>) -> Self {
        let units = self.units.iter().take(positions.end).skip(positions.start);
        Self { units: units.map(<[_]>::to_vec).collect::<Vec<_>>().into(), ..self.clone() }
    }

    /// With no weights, and with each value worth itself.
    pub fn new(of: Of, units: Units, values: impl IntoIterator<Item = Value>) -> Self {
        let values = values.into_iter().sorted().dedup().collect();
        Self { of, units, values, none: false, weights: Vec::new(), worth: Vec::new() }
    }

    /// The variables that it depends on.
    pub fn variables(&self) -> &[VarId] {
        self.units.variables()
    }

    /// Whether it is a total with one term for each variable.
    pub fn is_linear(&self) -> bool {
        self.of == Of::Sum || self.of == Of::Count && self.units.are_single()
    }

    /// What the unit at `position` is multiplied by.
    #[inline]
    pub fn weight(&self, position: usize) -> i64 {
        self.weights.get(position).copied().unwrap_or(1)
    }

    /// For a count or a sum: what a lone variable with this value adds, before its weight.
    #[inline]
    pub fn term(&self, value: Value) -> i64 {
        if self.of != Of::Sum {
            (self.is_listed(value) != self.none).into()
        } else if self.worth.is_empty() {
            value
        } else {
            let listed = self.worth.iter().find(|&&(listed, _)| listed == value);
            listed.map_or(0, |&(_, worth)| worth)
        }
    }

    /// Whether it can tell two values of a variable apart.
    #[inline]
    pub fn tells_apart(&self, one: Value, other: Value) -> bool {
        match self.of {
            Of::Count | Of::Run | Of::Sum => self.term(one) != self.term(other),
            Of::Distinct => true,
            Of::Agree => self.values.is_empty() || self.is_listed(one) || self.is_listed(other),
        }
    }

    /// How far it can still go. On a complete assignment that is its value, except for a run.
    #[inline]
    pub fn reach(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> Reach {
        match self.of {
            Of::Count => self.total(|unit| match self.holds(vocabulary, unit, value_of) {
                Some(holds) => [holds.into(); 2],
                None => [0, 1],
            }),
            Of::Sum => self.total(|unit| match value_of(unit[0]) {
                Some(value) => [self.term(value); 2],
                None => self.extreme_terms(vocabulary, unit[0]),
            }),
            Of::Agree => self.total(|pair| self.agreement(pair.iter().map(|&it| value_of(it)))),
            Of::Distinct => self.distinct(vocabulary, value_of),
            Of::Run => {
                let mut reach = Reach { at_least: 0, at_most: i64::MAX };
                self.stretches(vocabulary, value_of, |stretch| {
                    reach.at_least = reach.at_least.max(stretch.length);
                    if stretch.is_closed {
                        reach.at_most = reach.at_most.min(stretch.length);
                    }
                });
                reach
            }
        }
    }

    /// Visits each stretch of units that are sure to hold.
    #[inline]
    pub fn stretches(
        &self,
        vocabulary: &Vocabulary,
        value_of: impl Valuation,
        mut visit: impl FnMut(Stretch),
    ) {
        let mut length = 0;
        let mut follows_a_break = false;
        let outcomes = self.units.iter().map(|unit| self.holds(vocabulary, unit, value_of));
        for holds in outcomes.chain([None]) {
            if holds == Some(true) {
                length += 1;
                continue;
            }
            let is_break = holds == Some(false);
            if length > 0 {
                visit(Stretch { length, is_closed: follows_a_break && is_break });
            }
            length = 0;
            follows_a_break = is_break;
        }
    }

    #[inline]
    #[expect(
        clippy::manual_contains,
        reason = "`contains` is tuned for long slices; these are short"
    )]
    fn is_listed(&self, value: Value) -> bool {
        self.values.iter().any(|&listed| listed == value)
    }

    /// `None` if that depends on a blank.
    #[inline]
    fn holds(
        &self,
        vocabulary: &Vocabulary,
        unit: &[VarId],
        value_of: impl Valuation,
    ) -> Option<bool> {
        let mut is_open = false;
        for &variable in unit {
            match value_of(variable) {
                Some(value) if self.is_listed(value) => return Some(!self.none),
                Some(_) => {}
                None => {
                    let domain = vocabulary.domain(variable);
                    is_open |= self.values.iter().any(|&value| domain.position(value).is_some());
                }
            }
        }
        (!is_open).then_some(self.none)
    }

    /// `terms` gives the least and the most that a unit may add, before its weight.
    #[inline]
    fn total(&self, terms: impl Fn(&[VarId]) -> [i64; 2]) -> Reach {
        let mut reach = Reach { at_least: 0, at_most: 0 };
        for (position, unit) in self.units.iter().enumerate() {
            let [one, other] = terms(unit).map(|term| term.saturating_mul(self.weight(position)));
            reach.at_least = reach.at_least.saturating_add(one.min(other));
            reach.at_most = reach.at_most.saturating_add(one.max(other));
        }
        reach
    }

    /// The least and the most that a blank adds to a sum.
    fn extreme_terms(&self, vocabulary: &Vocabulary, variable: VarId) -> [i64; 2] {
        let values = vocabulary.domain(variable).values();
        if self.worth.is_empty() {
            return [values[0], values[values.len() - 1]];
        }
        let terms = values.iter().map(|&value| self.term(value));
        terms.minmax().into_option().map_or([0, 0], Into::into)
    }

    /// The least and the most that one pair adds to `agree`.
    #[inline]
    fn agreement(&self, mut pair: impl Iterator<Item = Option<Value>>) -> [i64; 2] {
        let counts = |value| self.values.is_empty() || self.is_listed(value);
        match (pair.next().flatten(), pair.next().flatten()) {
            (Some(one), Some(other)) => [(one == other && counts(one)).into(); 2],
            (Some(only), None) | (None, Some(only)) => [0, counts(only).into()],
            (None, None) => [0, 1],
        }
    }

    fn distinct(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> Reach {
        let mut seen = self.variables().iter().filter_map(|&it| value_of(it)).collect_vec();
        let blanks = self.variables().len() - seen.len();
        seen.sort_unstable();
        seen.dedup();
        let mut most = seen.len() + blanks;
        if blanks > 0 {
            let domains = self.variables().iter().unique_by(|&&it| vocabulary.domain_id(it));
            most = most.min(domains.map(|&it| vocabulary.domain(it).size()).sum());
        }
        Reach { at_least: seen.len() as i64, at_most: most as i64 }
    }
}
