//! The tests on data values that concepts may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp, Node, PropertyId, Stop, Test, Value, World, XSD};

use super::thresholds::{Holder, MAX_CATEGORIES, Numbers, holders};

/// The values of a world, sorted into *features*. A feature is a property's numbers of one value
/// space, or one other value of a property, or its having any.
pub struct Data {
    features: Vec<Feature>,
    /// By node, sorted.
    facts: Vec<Vec<Fact>>,
    /// By property: how many different values it has.
    pub variety: BTreeMap<PropertyId, usize>,
}

struct Feature {
    property: PropertyId,
    kind: Kind,
}

enum Kind {
    /// With the datatype that tests on them are written in.
    Numbers(Arc<str>),
    Plain(Test),
}

/// That a node has a feature.
#[derive(Clone, Copy, PartialEq)]
struct Fact {
    feature: u32,
    /// 0 if the feature is not one of numbers.
    number: f64,
}

/// What tells the features of one property apart.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Any,
    Numbers { space: String },
    Value { space: String, text: String },
}

/// A feature, with the nodes that have it.
struct Occurrences {
    kind: Kind,
    holders: Vec<Holder>,
}

impl Data {
    /// Gives up only if it is stopped.
    pub fn new(world: &World, stop: &Stop) -> Result<Self, GaveUp> {
        let mut effort = Effort::new(u64::MAX, stop);
        let found = occurrences(world, &mut effort)?;

        let mut variety = BTreeMap::new();
        for ((property, key), Occurrences { holders, .. }) in &found {
            effort.spend(holders.len())?;
            if *key != Key::Any {
                let numbers = holders.iter().map(|holder| holder.number.to_bits());
                *variety.entry(*property).or_default() += numbers.unique().count();
            }
        }

        let mut features = Vec::new();
        let mut facts = vec![Vec::new(); world.graph.len()];
        for ((property, key), Occurrences { kind, holders }) in found {
            effort.spend(holders.len())?;
            let is_identifier = matches!(key, Key::Value { .. })
                && holders.len() == 1
                && variety[&property] > MAX_CATEGORIES;
            if is_identifier {
                continue;
            }
            for Holder { at: node, number } in holders {
                facts[node].push(Fact { feature: features.len() as u32, number });
            }
            features.push(Feature { property, kind });
        }
        for of_node in &mut facts {
            effort.spend(of_node.len())?;
            of_node.sort_by(Fact::compare);
            of_node.dedup();
        }
        Ok(Self { features, facts, variety })
    }

    /// Gives each test that tells `nodes` apart to `add`, with at most `thresholds` for each
    /// property. With `labels`, a threshold between examples of one sign is of no use. Says whether
    /// that was all of them.
    pub fn tests(
        &self,
        nodes: &[Node],
        labels: Option<&[u64]>,
        thresholds: usize,
        mut add: impl FnMut(Concept, &[u64]),
    ) -> bool {
        let mut facts = Vec::new();
        for (at, &node) in nodes.iter().enumerate() {
            facts.extend(self.facts[node].iter().map(|&fact| (fact, at)));
        }
        facts.sort_by(|(one, _), (other, _)| one.compare(other));

        let mut is_all = true;
        for (feature, facts) in &facts.into_iter().chunk_by(|(fact, _)| fact.feature) {
            let having = facts.map(|(fact, at)| Holder { at, number: fact.number }).collect_vec();
            let Feature { property, kind } = &self.features[feature as usize];
            let mut add = |test, instances: &[u64]| add(Concept::Data(*property, test), instances);
            match kind {
                Kind::Plain(test) => add(test.clone(), &holders(nodes.len(), &having)),
                Kind::Numbers(datatype) => {
                    let numbers = Numbers { datatype, nodes: nodes.len(), holders: &having };
                    is_all &= numbers.tests(labels, thresholds, add);
                }
            }
        }
        is_all
    }
}

impl Fact {
    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.feature.cmp(&other.feature).then(self.number.total_cmp(&other.number))
    }
}

/// The features, in the order in which they first occur.
fn occurrences(
    world: &World,
    effort: &mut Effort,
) -> Result<IndexMap<(PropertyId, Key), Occurrences>, GaveUp> {
    let mut found = IndexMap::new();
    let of_kind = |kind| Occurrences { kind, holders: Vec::new() };
    for (node, values) in world.values.iter().enumerate() {
        effort.spend(values.len())?;
        for (property, value) in values {
            let (space, text) = value.canonical();
            let is_fraction = space == "decimal" && text.contains('.');
            let number = value.number();
            let key = match number {
                Some(_) => Key::Numbers { space: space.into() },
                None => Key::Value { space: space.into(), text },
            };
            let own = found.entry((*property, key)).or_insert_with(|| of_kind(Kind::of(value)));
            if is_fraction {
                own.kind = Kind::Numbers(format!("{XSD}decimal").into());
            }
            // Adding 0 turns -0 into 0.
            own.holders.push(Holder { at: node, number: number.unwrap_or(0.0) + 0.0 });

            let any = found.entry((*property, Key::Any)).or_insert(of_kind(Kind::Plain(Test::Any)));
            any.holders.push(Holder { at: node, number: 0.0 });
        }
    }
    Ok(found)
}

impl Kind {
    /// Decimals are taken for integers, until a fraction turns up.
    fn of(value: &Value) -> Self {
        let (space, _) = value.canonical();
        match value.number() {
            Some(_) if space == "decimal" => Self::Numbers(format!("{XSD}integer").into()),
            Some(_) => Self::Numbers(value.datatype.clone()),
            None => Self::Plain(Test::Is(value.clone())),
        }
    }
}
