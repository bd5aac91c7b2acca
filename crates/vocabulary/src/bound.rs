//! Limits on a quantity.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::stop::{Poller, Stopped, unstopped};
use crate::sum::UNBOUNDED;
use crate::{Domain, Of, Quantity, Sum, Term, Units, Valuation, Vocabulary};

/// A least and a most, both included. It serialises as a pair, with `null` for no limit.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "[Option<i64>; 2]", into = "[Option<i64>; 2]")]
pub struct Interval {
    /// The lower limit, if there is one.
    pub least: Option<i64>,
    /// The upper limit, if there is one.
    pub most: Option<i64>,
}

/// A constraint that keeps a quantity within limits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bound {
    /// What is limited.
    pub quantity: Arc<Quantity>,
    /// How far it may go.
    pub limits: Interval,
}

impl Interval {
    /// Whether it limits nothing.
    pub fn is_open(self) -> bool {
        self.least.is_none() && self.most.is_none()
    }

    /// Whether the least is above the most.
    pub fn is_empty(self) -> bool {
        matches!(self, Self { least: Some(least), most: Some(most) } if least > most)
    }

    /// What is within both.
    pub fn and(self, other: Self) -> Self {
        let most = self.most.into_iter().chain(other.most).min();
        Self { least: self.least.max(other.least), most }
    }
}

impl From<[Option<i64>; 2]> for Interval {
    fn from([least, most]: [Option<i64>; 2]) -> Self {
        Self { least, most }
    }
}

impl From<Interval> for [Option<i64>; 2] {
    fn from(interval: Interval) -> Self {
        [interval.least, interval.most]
    }
}

impl Bound {
    /// Whether it is broken whatever goes in the blanks.
    #[inline]
    pub fn is_broken(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> bool {
        self.quantity.excess(self.limits, vocabulary, value_of) > 0
    }

    /// The same as a table of terms, if its quantity is linear.
    pub fn as_sum(&self, vocabulary: &Vocabulary) -> Option<Sum> {
        unstopped(|poller| self.as_sum_until(vocabulary, poller))
    }

    pub(crate) fn as_sum_until(
        &self,
        vocabulary: &Vocabulary,
        poller: &Poller,
    ) -> Result<Option<Sum>, Stopped> {
        let quantity = &self.quantity;
        if !quantity.is_linear() || !quantity.variables().iter().all_unique() {
            return Ok(None);
        }
        let mut terms = Vec::new();
        for (position, &variable) in quantity.variables().iter().enumerate() {
            let values = vocabulary.domain(variable).values();
            poller.poll(values.len())?;
            let weight = |&value| quantity.term(value) * quantity.weight(position);
            terms.push(Term::new(variable, values.iter().map(weight).collect()));
        }
        terms.sort_by_key(|term| term.variable);
        Ok(Some(Sum {
            terms,
            low: self.limits.least.map_or(-UNBOUNDED, |least| least.clamp(-UNBOUNDED, UNBOUNDED)),
            high: self.limits.most.map_or(UNBOUNDED, |most| most.clamp(-UNBOUNDED, UNBOUNDED)),
            inside: true,
        }))
    }

    /// The inverse of [`Self::as_sum`]: it works if every term is a multiple of one table.
    pub(crate) fn of_sum(
        vocabulary: &Vocabulary,
        sum: &Sum,
        poller: &Poller,
    ) -> Result<Option<Self>, Stopped> {
        let terms = sum.terms.iter().filter(|term| term.least != 0 || term.most != 0).collect_vec();
        let mut domains = terms.iter().map(|term| vocabulary.domain_id(term.variable));
        if !sum.inside || terms.is_empty() || !domains.all_equal() {
            return Ok(None);
        }

        let domain = vocabulary.domain(terms[0].variable);
        let units = Units::singles(terms.iter().map(|term| term.variable));
        let limits = Interval {
            least: (sum.low > -UNBOUNDED).then_some(sum.low),
            most: (sum.high < UNBOUNDED).then_some(sum.high),
        };
        for form in forms(domain, units, &terms[0].weights) {
            if let Some(quantity) = weighted(form, domain, &terms, poller)? {
                return Ok(Some(Self { quantity: quantity.into(), limits }));
            }
        }
        Ok(None)
    }
}

impl Quantity {
    /// By how much it is sure to pass `limits`. For a run, that is over all its stretches.
    #[inline]
    pub fn excess(
        &self,
        limits: Interval,
        vocabulary: &Vocabulary,
        value_of: impl Valuation,
    ) -> i64 {
        let over = |value: i64| limits.most.map_or(0, |most| value.saturating_sub(most).max(0));
        let short = |value: i64| limits.least.map_or(0, |least| least.saturating_sub(value).max(0));
        if self.of != Of::Run {
            let reach = self.reach(vocabulary, value_of);
            return over(reach.at_least).saturating_add(short(reach.at_most));
        }
        let mut excess = 0i64;
        self.stretches(vocabulary, value_of, |stretch| {
            let shortfall = if stretch.is_closed { short(stretch.length) } else { 0 };
            excess = excess.saturating_add(over(stretch.length)).saturating_add(shortfall);
        });
        excess
    }
}

/// The quantities that might add `table` for each value, the plainest first.
fn forms(domain: &Domain, units: Units, table: &[i64]) -> Vec<Quantity> {
    let worth = domain.values().iter().copied().zip(table.iter().copied()).collect_vec();
    let counted = worth.iter().filter(|&&(_, worth)| worth != 0).map(|&(value, _)| value);
    let total = Quantity::new(Of::Sum, units.clone(), []);
    let mut forms = vec![Quantity::new(Of::Count, units, counted)];
    if !domain.is_labelled() {
        forms.push(total.clone());
    }
    forms.push(Quantity { worth, ..total });
    forms
}

/// `form` with the weights that make its variables add these `terms`, if there are such.
fn weighted(
    form: Quantity,
    domain: &Domain,
    terms: &[&Term],
    poller: &Poller,
) -> Result<Option<Quantity>, Stopped> {
    let unit = poller.collect(domain.values().iter().map(|&value| form.term(value)))?;
    let mut weights = Vec::new();
    for term in terms {
        poller.poll(unit.len())?;
        let Some(weight) = factor(&term.weights, &unit) else { return Ok(None) };
        weights.push(weight);
    }
    if weights.iter().all(|&weight| weight == 1) {
        weights.clear();
    }
    Ok(Some(Quantity { weights, ..form }))
}

/// The whole number that turns `unit` into `multiple`.
fn factor(multiple: &[i64], unit: &[i64]) -> Option<i64> {
    let (numerator, divisor) = multiple.iter().zip(unit).find(|(_, divisor)| **divisor != 0)?;
    let factor = numerator / divisor;
    let is_exact = multiple.iter().zip(unit).all(|(&a, b)| b.checked_mul(factor) == Some(a));
    is_exact.then_some(factor)
}
