//! The tests on data values that concepts may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp, Node, PropertyId, Stop, Test, Value, World, XSD};

use super::dates::Dates;
use super::links::Links;
use super::thresholds::{Holder, MAX_CATEGORIES, Numbers, gaps, holders};
use crate::bits;
use crate::sample::Sample;

/// The values of a world, sorted into *features*. A feature is a property's numbers of one value
/// space, or its dates of one kind, or one other value of a property, or its having any.
#[derive(Default)]
pub struct Data {
    pub links: Links,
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
    Dates(Dates),
    Plain(Test),
}

/// That a node has a feature.
#[derive(Clone, Copy, PartialEq)]
struct Fact {
    feature: u32,
    /// 0 if the feature is not one of numbers or dates.
    number: f64,
}

/// What tells the features of one property apart.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Any,
    Numbers { space: String },
    Dates { space: String, has_timezone: bool },
    Value { space: String, text: String },
}

/// A feature, with the nodes that have it.
struct Occurrences {
    kind: Kind,
    holders: Vec<Holder>,
}

impl Data {
    /// Gives up only if it is stopped.
    pub fn new(sample: &Sample, stop: &Stop) -> Result<Self, GaveUp> {
        let Some(world) = sample.world else { return Ok(Self::default()) };
        let mut effort = Effort::new(u64::MAX, stop);
        let found = occurrences(world, &mut effort)?;

        let mut variety = BTreeMap::new();
        for ((property, key), Occurrences { holders, .. }) in &found {
            effort.spend(holders.len())?;
            if matches!(key, Key::Numbers { .. } | Key::Value { .. }) {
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
        Ok(Self { links: Links::new(sample, &mut effort)?, features, facts, variety })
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
            facts.extend(self.facts.get(node).into_iter().flatten().map(|&fact| (fact, at)));
        }
        facts.sort_by(|(one, _), (other, _)| one.compare(other));

        let mut by_feature = Vec::new();
        for (feature, facts) in &facts.into_iter().chunk_by(|(fact, _)| fact.feature) {
            let having = facts.map(|(fact, at)| Holder { at, number: fact.number }).collect_vec();
            by_feature.push((&self.features[feature as usize], having));
        }

        let mut is_all = true;
        for (Feature { property, kind }, having) in &by_feature {
            let mut add = |test, instances: &[u64]| add(Concept::Data(*property, test), instances);
            match kind {
                Kind::Plain(test) => add(test.clone(), &holders(nodes.len(), having)),
                Kind::Numbers(datatype) => {
                    let numbers = Numbers { datatype, nodes: nodes.len(), holders: having };
                    is_all &= numbers.tests(labels, thresholds, add);
                }
                Kind::Dates(dates) => {
                    // Dates with a timezone and dates without are two features, and a threshold is
                    // a test on both. Those that only separate one from the other are not tried.
                    let all_dates = dates_of(*property, &by_feature);
                    let (chosen, has_all_gaps) = gaps(having, labels, thresholds);
                    is_all &= has_all_gaps && all_dates.len() == 1;
                    let thresholds = chosen.iter().flat_map(|gap| dates.thresholds(gap));
                    for test in dates.any().into_iter().chain(thresholds) {
                        let passing = all_dates
                            .iter()
                            .map(|(dates, having)| dates.passing(&test, nodes.len(), having));
                        let instances = passing
                            .fold(bits::empty(nodes.len()), |all, some| bits::or(&all, &some));
                        add(test, &instances);
                    }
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

/// The features of dates that `property` has, with their holders.
fn dates_of<'a>(
    property: PropertyId,
    features: &'a [(&Feature, Vec<Holder>)],
) -> Vec<(&'a Dates, &'a [Holder])> {
    let dates = features.iter().filter_map(|(feature, having)| match &feature.kind {
        Kind::Dates(dates) if feature.property == property => Some((dates, &having[..])),
        _ => None,
    });
    dates.collect()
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
            if let Some(moment) = value.moment() {
                let key = Key::Dates { space: space.into(), has_timezone: moment.has_timezone };
                let own = found.entry((*property, key));
                let own = own.or_insert_with(|| of_kind(Kind::Dates(Dates::default())));
                own.holders.push(Holder { at: node, number: moment.seconds });
                if let Kind::Dates(dates) = &mut own.kind {
                    dates.add(moment, value);
                }
            }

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
