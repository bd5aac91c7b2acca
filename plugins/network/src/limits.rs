//! The limits that a target states. As a person would, it works nothing out from its other rules.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::{Bound, Interval, Network, Of, Quantity, Sum, VarId, Vocabulary};

/// A network's bounds, by what they limit.
#[derive(Debug)]
pub struct Limits(HashMap<Key, Interval>);

/// The same for all ways to write a quantity.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    /// For each variable, what its values add beyond its first, in the smallest steps.
    Linear(Vec<(VarId, Vec<i64>)>),
    Other(Quantity),
}

/// A linear quantity is `scale` times its key's total, plus `offset`.
struct Linear {
    key: Key,
    scale: i64,
    offset: i64,
}

impl Limits {
    pub fn new(vocabulary: &Vocabulary, network: &Network) -> Self {
        let mut limits = HashMap::<Key, Interval>::new();
        let mut add = |key, own: Interval| {
            let both = limits.entry(key).or_default();
            *both = both.and(own);
        };
        for sum in network.sums().filter(|sum| sum.inside) {
            let Linear { key, scale, offset } = Linear::of(sum);
            let (least, most) = sum.bounds(&vec![None; vocabulary.len()]);
            let own = [
                (sum.low >= least).then(|| sum.low - offset),
                (sum.high <= most).then(|| sum.high - offset),
            ];
            let [least, most] =
                if scale > 0 { own } else { [own[1], own[0]].map(|it| it.map(|limit| -limit)) };
            let step = scale.abs();
            add(
                key,
                Interval {
                    least: least.map(|it| -(-it).div_euclid(step)),
                    most: most.map(|it| it.div_euclid(step)),
                },
            );
        }
        network.bounds().for_each(|bound| add(other(&bound.quantity), bound.limits));
        Self(limits)
    }

    pub fn of(&self, vocabulary: &Vocabulary, quantity: &Arc<Quantity>) -> Interval {
        let unlimited = Bound { quantity: quantity.clone(), limits: Interval::default() };
        let Some(sum) = unlimited.as_sum(vocabulary) else {
            return self.0.get(&other(quantity)).copied().unwrap_or_default();
        };
        let Linear { key, scale, offset } = Linear::of(&sum);
        let limits: [Option<i64>; 2] = self.0.get(&key).copied().unwrap_or_default().into();
        let [one, other] = limits.map(|limit| limit.map(|limit| limit * scale + offset));
        if scale > 0 { [one, other].into() } else { [other, one].into() }
    }
}

impl Linear {
    fn of(sum: &Sum) -> Self {
        let terms = sum.terms.iter().filter(|term| term.least < term.most);
        let mut steps = terms
            .map(|it| {
                (it.variable, it.weights.iter().map(|weight| weight - it.weights[0]).collect_vec())
            })
            .collect_vec();
        let all = || steps.iter().flat_map(|(_, steps)| steps).copied().filter(|&step| step != 0);
        let scale = all().map(i64::abs).reduce(common_divisor).unwrap_or(1)
            * all().next().map_or(1, i64::signum);
        steps.iter_mut().flat_map(|(_, steps)| steps).for_each(|step| *step /= scale);
        Self {
            key: Key::Linear(steps),
            scale,
            offset: sum.terms.iter().map(|term| term.weights[0]).sum(),
        }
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
