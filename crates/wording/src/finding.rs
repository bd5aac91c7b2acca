//! Where an assignment takes a quantity past its limits, and how far.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Bound, Of, Quantity, Reach, VarId, Vocabulary};

/// A quantity that is past a limit; or, for a run, one stretch that is.
pub struct Finding {
    /// What it is. With blanks, the nearest to the limit that it can get.
    pub value: i64,
    /// Whether the blanks can take it further.
    pub is_open: bool,
    pub is_over: bool,
    /// The units that make it up.
    pub units: Vec<Vec<VarId>>,
}

impl Finding {
    /// None if `bound` may still hold.
    pub fn all(vocabulary: &Vocabulary, bound: &Bound, assignment: &Assignment) -> Vec<Self> {
        let Bound { quantity, limits } = bound;
        let value_of = |variable| assignment.get(variable);
        let is_over = |value| limits.most.is_some_and(|most| value > most);
        let is_short = |value| limits.least.is_some_and(|least| value < least);

        let units = quantity.units.iter().map(<[VarId]>::to_vec).enumerate();
        let holding = units.filter(|(position, unit)| {
            quantity.weight(*position) != 0 && holds(vocabulary, quantity, unit, assignment)
        });
        let holding = holding.collect_vec();
        let units = |some: &[(usize, Vec<VarId>)]| some.iter().map(|it| it.1.clone()).collect();

        let mut findings = Vec::new();
        if quantity.of == Of::Run {
            let mut rest = holding.as_slice();
            quantity.stretches(vocabulary, value_of, |stretch| {
                let (own, later) = rest.split_at(stretch.length as usize);
                rest = later;
                let value = stretch.length;
                if is_over(value) || stretch.is_closed && is_short(value) {
                    let is_over = is_over(value);
                    findings.push(Self { value, is_open: false, is_over, units: units(own) });
                }
            });
        } else {
            let Reach { at_least, at_most } = quantity.reach(vocabulary, value_of);
            let is_over = is_over(at_least);
            if is_over || is_short(at_most) {
                let value = if is_over { at_least } else { at_most };
                let is_open = at_least != at_most;
                findings.push(Self { value, is_open, is_over, units: units(&holding) });
            }
        }
        findings
    }

    /// Such as "3", or "at least 3".
    pub fn number(&self) -> String {
        if !self.is_open {
            self.value.to_string()
        } else if self.is_over {
            format!("at least {}", self.value)
        } else {
            format!("at most {}", self.value)
        }
    }
}

/// Whether `unit` is sure to add to `quantity`.
fn holds(
    vocabulary: &Vocabulary,
    quantity: &Quantity,
    unit: &[VarId],
    assignment: &Assignment,
) -> bool {
    let of = if quantity.of == Of::Run { Of::Count } else { quantity.of };
    let alone = Quantity::new(of, vec![unit.to_vec()].into(), quantity.values.iter().copied());
    let alone = Quantity { none: quantity.none, ..alone };
    alone.reach(vocabulary, |variable| assignment.get(variable)).at_least > 0
}
