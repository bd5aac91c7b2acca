//! Carries constraints to the last vocabulary, whose arrays have their new shapes already, but may have other values.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{
    Binary, Bound, Data, Expr, Ground, Layout, Of, Quantity, Value, VarId, Vocabulary,
};

use super::item::{Item, Likeness, Outcome, bounded, for_newcomer, without_limits};
use super::logic::decided;

/// In a pattern, this stands for the one value that it is about. No domain has it.
const ANYONE: Value = Value::MIN;

/// The values of one array, in the old and in the new vocabulary.
struct Values<'a> {
    old: &'a Vocabulary,
    new: &'a Vocabulary,
    /// Each old value that is there still, with what it is now.
    targets: IndexMap<Value, Value>,
    /// The old ones, without the one for no duty.
    members: Vec<Value>,
    /// Each new value, with the old one that it is like. Only people and numbers take after the others:
    /// a new shift code may be leave as well as work.
    newcomers: Vec<(Value, Option<Value>)>,
}

pub fn carry(
    old: &Vocabulary,
    items: Vec<Item>,
    new: &Vocabulary,
    likenesses: &[Likeness],
) -> Outcome {
    let by_array =
        (0..old.arrays().len()).map(|array| Values::new(old, new, array, likenesses)).collect_vec();
    let mut outcome = Outcome::default();
    // By array and pattern, whatever its limits: the values that have it.
    let mut own = IndexMap::<(usize, Ground), Vec<(Value, Item)>>::new();
    for item in items {
        let array = old.array_of(item.ground.variables()[0]);
        let values = &by_array[array];
        if !values.newcomers.is_empty()
            && let Ok(member) = values.named_in(&item.ground).into_iter().exactly_one()
        {
            let pattern = replaced(&item.ground, member, ANYONE);
            own.entry((array, without_limits(&pattern)))
                .or_default()
                .push((member, item.with(pattern)));
        }
        values.add(&item, None, &mut outcome);
    }

    for ((array, _), holders) in own {
        let values = &by_array[array];
        let usual = for_newcomer(holders.iter().map(|(_, item)| item), values.members.len());
        for &(newcomer, like) in &values.newcomers {
            let inherited =
                holders.iter().filter(|(holder, _)| Some(*holder) == like).map(|(_, item)| item);
            for item in inherited.chain(usual.as_ref().filter(|_| like.is_none())) {
                values.add(item, Some(newcomer), &mut outcome);
            }
        }
    }
    outcome
}

impl<'a> Values<'a> {
    fn new(
        old: &'a Vocabulary,
        new: &'a Vocabulary,
        array: usize,
        likenesses: &[Likeness],
    ) -> Self {
        let layout = Layout::of(old, array);
        let first = old.arrays()[array].variables().next().unwrap_or_default();
        let domain = old.domain(first);
        let new_domain = new.domain(renamed(old, new, first));
        let now = |value: Value| match old.label(first, value) {
            Some(label) => new.value_of_label(label),
            None => Some(value),
        };
        let target = |&value: &Value| {
            Some((value, now(value).filter(|&it| new_domain.position(it).is_some())?))
        };
        let targets: IndexMap<_, _> = domain.values().iter().filter_map(target).collect();

        let mut newcomers = Vec::new();
        if layout.values_are_people || !domain.is_labelled() {
            let stayed: BTreeSet<_> = targets.values().collect();
            for &value in new_domain.values().iter().filter(|value| !stayed.contains(value)) {
                let label = new.label(renamed(old, new, first), value);
                let like =
                    label.and_then(|label| Likeness::source(likenesses, label, old.labels()));
                newcomers.push((value, like.map(|like| like as Value)));
            }
        }
        let members =
            domain.values().iter().copied().filter(|&it| Some(it) != layout.idle).collect();
        Self { old, new, targets, members, newcomers }
    }

    /// The members that `ground` names.
    fn named_in(&self, ground: &Ground) -> BTreeSet<Value> {
        let mut named = BTreeSet::new();
        match ground {
            Ground::Bound(bound) => named.extend(&bound.quantity.values),
            Ground::Condition(condition) => condition.walk(&mut |part| {
                if let Expr::Label(value) = part {
                    named.insert(*value);
                }
            }),
        }
        named.retain(|value| self.members.binary_search(value).is_ok());
        named
    }

    /// Adds `item` in the new vocabulary, unless nothing is left of it. If it is a pattern, it is for `anyone`.
    fn add(&self, item: &Item, anyone: Option<Value>, outcome: &mut Outcome) {
        let ground = match &item.ground {
            Ground::Bound(bound) => self.bound(bound, anyone, &mut outcome.missing_data),
            Ground::Condition(condition) => match self.condition(condition, anyone) {
                Expr::Number(0) => return outcome.lost.push(item.ground.clone()),
                Expr::Number(_) => None,
                condition => Some(Ground::Condition(condition)),
            },
        };
        outcome.items.extend(
            ground
                .map(|it| item.with(it.renamed(|variable| renamed(self.old, self.new, variable)))),
        );
    }

    fn bound(
        &self,
        bound: &Bound,
        anyone: Option<Value>,
        missing_data: &mut Vec<String>,
    ) -> Option<Ground> {
        let Bound { quantity, limits } = bound;
        let target = |value: &Value| {
            if *value == ANYONE { anyone } else { self.targets.get(value).copied() }
        };
        let mut values = quantity.values.iter().filter_map(target).collect_vec();
        if quantity.values.len() > 1 {
            let is_everyone = self.members.iter().all(|member| quantity.values.contains(member));
            let joins = |like: &Option<Value>| {
                is_everyone || like.is_some_and(|it| quantity.values.contains(&it))
            };
            values.extend(
                self.newcomers.iter().filter(|(_, like)| joins(like)).map(|(value, _)| value),
            );
        }
        if values.is_empty() && !quantity.values.is_empty() {
            return None;
        }
        values.sort_unstable();
        let worth =
            if quantity.of == Of::Sum { self.worth(quantity, missing_data) } else { Vec::new() };
        Some(bounded(Quantity { values, worth, ..Quantity::clone(quantity) }, *limits))
    }

    fn worth(&self, quantity: &Quantity, missing_data: &mut Vec<String>) -> Vec<(Value, i64)> {
        let is_source = |data: &&Data| data.worth(self.old).as_ref() == Some(&quantity.worth);
        if let Some(data) = self.old.data().iter().find(is_source) {
            match self.new.data_named(&data.name).and_then(|new| new.worth(self.new)) {
                Some(worth) => return worth,
                None => missing_data.push(data.name.clone()),
            }
        }
        let kept = |(value, worth): &(Value, i64)| Some((*self.targets.get(value)?, *worth));
        quantity.worth.iter().filter_map(kept).sorted().collect()
    }

    /// No variable has a label that is gone. A condition that this decides becomes the number 0 or 1.
    fn condition(&self, condition: &Expr, anyone: Option<Value>) -> Expr {
        const GONE: Expr = Expr::Label(Value::MAX);
        condition.rebuild(&|part| match part {
            Expr::Label(ANYONE) => anyone.map_or(GONE, Expr::Label),
            Expr::Label(old) => {
                self.new.value_of_label(&self.old.labels()[old as usize]).map_or(GONE, Expr::Label)
            }
            Expr::Binary(operator, left, right) if *left == GONE || *right == GONE => {
                Expr::Number((operator == Binary::NotEqual).into())
            }
            other => decided(other),
        })
    }
}

fn replaced(ground: &Ground, value: Value, by: Value) -> Ground {
    match ground {
        Ground::Condition(condition) => {
            let replace = |part| if part == Expr::Label(value) { Expr::Label(by) } else { part };
            Ground::Condition(condition.rebuild(&replace))
        }
        Ground::Bound(Bound { quantity, limits }) => {
            let values = quantity.values.iter().map(|&it| if it == value { by } else { it });
            bounded(
                Quantity { values: values.sorted().collect(), ..Quantity::clone(quantity) },
                *limits,
            )
        }
    }
}

/// The variable of the same name.
fn renamed(old: &Vocabulary, new: &Vocabulary, variable: VarId) -> VarId {
    let name = &old.arrays()[old.array_of(variable)].declaration.name;
    new.array_named(name).expect("the arrays were compared").element(old.indices(variable))
}
