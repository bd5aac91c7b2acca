//! The limits that a target states. As a person would, it works nothing out from its other rules.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::{Bound, Interval, Network, Of, Quantity, Sum, Term, VarId, Vocabulary};

/// A network's bounds, by what they limit.
#[derive(Debug)]
pub struct Limits {
    by_key: HashMap<Key, Interval>,
}

/// The same for all ways to write a quantity.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    /// With no common divisor, and with the first step that is not 0 above 0.
    Linear(Vec<Steps>),
    Other(Quantity),
}

/// What each value of a variable adds, beyond what its first one does.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Steps {
    variable: VarId,
    by_value: Vec<i64>,
}

/// A linear quantity is `scale` times its key's total, plus `offset`.
struct Linear {
    key: Key,
    scale: i64,
    offset: i64,
}

impl Limits {
    pub fn new(vocabulary: &Vocabulary, network: &Network) -> Self {
        let mut limits = Self { by_key: HashMap::new() };
        let blanks = vec![None; vocabulary.len()];
        for sum in network.sums().filter(|sum| sum.inside) {
            // An end that no total gets to is no limit.
            let (least, most) = sum.bounds(&blanks);
            let stated = Interval {
                least: (sum.low >= least).then_some(sum.low),
                most: (sum.high <= most).then_some(sum.high),
            };
            let linear = Linear::of(sum);
            let on_key = linear.limits_on_key(stated);
            limits.add(linear.key, on_key);
        }
        for bound in network.bounds() {
            limits.add(other(&bound.quantity), bound.limits);
        }
        limits
    }

    /// Open, if the network has no bound on `quantity`.
    pub fn of(&self, vocabulary: &Vocabulary, quantity: &Arc<Quantity>) -> Interval {
        let unlimited = Bound { quantity: quantity.clone(), limits: Interval::default() };
        let Some(sum) = unlimited.as_sum(vocabulary) else {
            return self.get(&other(quantity));
        };
        let linear = Linear::of(&sum);
        linear.limits_on_quantity(self.get(&linear.key))
    }

    fn get(&self, key: &Key) -> Interval {
        self.by_key.get(key).copied().unwrap_or_default()
    }

    fn add(&mut self, key: Key, limits: Interval) {
        let known = self.by_key.entry(key).or_default();
        *known = known.and(limits);
    }
}

impl Linear {
    fn of(sum: &Sum) -> Self {
        let terms = sum.terms.iter().filter(|term| term.least < term.most);
        let mut steps = terms.map(Steps::of).collect_vec();
        let nonzero = || steps.iter().flat_map(|it| &it.by_value).filter(|&&step| step != 0);
        let divisor = nonzero().map(|step| step.abs()).reduce(common_divisor).unwrap_or(1);
        let sign = nonzero().next().map_or(1, |first| first.signum());

        let scale = sign * divisor;
        for step in steps.iter_mut().flat_map(|it| &mut it.by_value) {
            *step /= scale;
        }
        let offset = sum.terms.iter().map(|term| term.weights[0]).sum();
        Self { key: Key::Linear(steps), scale, offset }
    }

    /// Rounded inwards.
    fn limits_on_key(&self, on_quantity: Interval) -> Interval {
        let Interval { least, most } = self.oriented(on_quantity);
        let step = self.scale.abs();
        let unscaled = |limit: i64| (limit - self.offset) * self.scale.signum();
        Interval {
            least: least.map(|least| -(-unscaled(least)).div_euclid(step)),
            most: most.map(|most| unscaled(most).div_euclid(step)),
        }
    }

    fn limits_on_quantity(&self, on_key: Interval) -> Interval {
        let Interval { least, most } = self.oriented(on_key);
        let scaled = |limit: i64| limit * self.scale + self.offset;
        Interval { least: least.map(scaled), most: most.map(scaled) }
    }

    /// A negative scale swaps the ends.
    fn oriented(&self, limits: Interval) -> Interval {
        if self.scale > 0 { limits } else { Interval { least: limits.most, most: limits.least } }
    }
}

impl Steps {
    fn of(term: &Term) -> Self {
        let by_value = term.weights.iter().map(|weight| weight - term.weights[0]).collect();
        Self { variable: term.variable, by_value }
    }
}

/// The order of units matters only to a run, and that of a unit's variables to nothing.
fn other(quantity: &Quantity) -> Key {
    let mut units =
        quantity.units.iter().map(|unit| unit.iter().copied().sorted().collect_vec()).collect_vec();
    if quantity.of != Of::Run && quantity.weights.is_empty() {
        units.sort();
    }
    Key::Other(Quantity { units: units.into(), ..quantity.clone() })
}

fn common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
