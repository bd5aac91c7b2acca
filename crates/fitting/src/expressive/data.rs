//! The tests on data values that concepts may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_ontology::{Concept, Facet, Node, PropertyId, Test, Value, World, XSD};

use super::bits::{self, Bits};

/// On a property with more values than this, one that occurs once is an identifier, and is not used.
const CATEGORIES: usize = 32;

/// A property's numbers of one value space; or one value of a property; or its having any.
pub type Feature = u32;

pub struct Data {
    kinds: Vec<(PropertyId, Kind)>,
    /// By node, sorted. A feature that is no number has 0.
    facts: Vec<Vec<(Feature, f64)>>,
    /// By property: how many different values it has.
    pub variety: BTreeMap<PropertyId, usize>,
}

enum Kind {
    Numbers(Arc<str>),
    Plain(Test),
}

impl Data {
    pub fn new(world: &World) -> Self {
        let mut features =
            IndexMap::<(PropertyId, String, Option<String>), (Kind, Vec<(Node, f64)>)>::new();
        for (node, values) in world.values.iter().enumerate() {
            for (property, value) in values {
                let ((space, text), number) = (value.canonical(), value.number());
                let is_fraction = space == "decimal" && text.contains('.');
                let (kind, places) = features
                    .entry((*property, space.into(), number.is_none().then_some(text)))
                    .or_insert_with(|| match number {
                        Some(_) if space == "decimal" => {
                            (Kind::Numbers(format!("{XSD}integer").into()), Vec::new())
                        }
                        Some(_) => (Kind::Numbers(value.datatype.clone()), Vec::new()),
                        None => (Kind::Plain(Test::Is(value.clone())), Vec::new()),
                    });
                if is_fraction {
                    *kind = Kind::Numbers(format!("{XSD}decimal").into());
                }
                places.push((node, number.unwrap_or(0.0) + 0.0));
                features
                    .entry((*property, String::new(), None))
                    .or_insert((Kind::Plain(Test::Any), Vec::new()))
                    .1
                    .push((node, 0.0));
            }
        }
        let mut data = Self {
            kinds: Vec::new(),
            facts: vec![Vec::new(); world.graph.len()],
            variety: BTreeMap::new(),
        };
        for ((property, ..), (_, places)) in features.iter().filter(|(key, _)| !key.1.is_empty()) {
            *data.variety.entry(*property).or_default() +=
                places.iter().map(|it| it.1.to_bits()).unique().count();
        }
        for ((property, ..), (kind, places)) in features {
            if !(matches!(kind, Kind::Plain(Test::Is(_)))
                && places.len() == 1
                && data.variety[&property] > CATEGORIES)
            {
                places.into_iter().for_each(|(node, number)| {
                    data.facts[node].push((data.kinds.len() as Feature, number))
                });
                data.kinds.push((property, kind));
            }
        }
        data.facts.iter_mut().for_each(|facts| {
            facts.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            facts.dedup();
        });
        data
    }

    /// Gives each test that tells `nodes` apart to `add`, with at most `cuts` thresholds for each
    /// property. With `labels`, a threshold between examples of one sign is of no use. Says whether
    /// that was all of them.
    pub fn tests(
        &self,
        nodes: &[Node],
        labels: Option<&[u64]>,
        cuts: usize,
        mut add: impl FnMut(Concept, &[u64]),
    ) -> bool {
        let facts = nodes.iter().enumerate().flat_map(|(at, &node)| {
            self.facts[node].iter().map(move |&(feature, number)| (feature, number, at))
        });
        let facts = facts.sorted_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).collect_vec();
        let (none, mut is_all): (Bits, _) = (bits::of(nodes.len(), |_| false), true);
        let holders = |facts: &[(Feature, f64, usize)]| {
            let mut holders = none.clone();
            facts.iter().for_each(|it| bits::insert(&mut holders, it.2));
            holders
        };
        for facts in facts.chunk_by(|a, b| a.0 == b.0) {
            let (property, datatype) = match &self.kinds[facts[0].0 as usize] {
                (property, Kind::Numbers(datatype)) => (*property, datatype),
                (property, Kind::Plain(test)) => {
                    add(Concept::Data(*property, test.clone()), &holders(facts));
                    continue;
                }
            };
            let runs = facts.chunk_by(|a, b| a.1 == b.1).collect_vec();
            add(
                Concept::Data(property, Test::Within(datatype.clone(), Vec::new())),
                &holders(facts),
            );
            // Two thresholds could each be met by another of an individual's values.
            if runs.len() <= CATEGORIES && !facts.iter().map(|it| it.2).all_unique() {
                runs.iter().for_each(|run| {
                    add(
                        Concept::Data(property, Test::Is(literal(datatype, run[0].1))),
                        &holders(run),
                    )
                });
            }
            let is_useful = |&cut: &usize| {
                labels.is_none_or(|labels| {
                    !runs[cut - 1]
                        .iter()
                        .chain(runs[cut])
                        .map(|it| bits::has(labels, it.2))
                        .all_equal()
                })
            };
            let useful = (1..runs.len()).filter(is_useful).collect_vec();
            is_all &= useful.len() <= cuts;
            let chosen =
                useful.iter().copied().step_by(useful.len().div_ceil(cuts).max(1)).collect_vec();
            let test = |facet, cut: usize| {
                Concept::Data(
                    property,
                    threshold(datatype, facet, runs[cut - 1][0].1, runs[cut][0].1),
                )
            };
            let (mut below, mut above) = (none.clone(), none.clone());
            for cut in 1..runs.len() {
                runs[cut - 1].iter().for_each(|it| bits::insert(&mut below, it.2));
                runs[runs.len() - cut].iter().for_each(|it| bits::insert(&mut above, it.2));
                for (facet, cut, holders) in
                    [(Facet::AtMost, cut, &below), (Facet::AtLeast, runs.len() - cut, &above)]
                {
                    if chosen.binary_search(&cut).is_ok() {
                        add(test(facet, cut), holders);
                    }
                }
            }
        }
        is_all
    }
}

/// A bound with few digits, near the middle of the gap from `low` to `high`.
fn threshold(datatype: &Arc<str>, facet: Facet, low: f64, high: f64) -> Test {
    let (middle, is_integer) = (low / 2.0 + high / 2.0, datatype.ends_with("integer"));
    let own = if facet == Facet::AtLeast { high } else { low };
    let are_neighbours = high - low == 1.0 && own.fract() == 0.0;
    let decimals = 0..if is_integer || are_neighbours { 1 } else { 17 };
    let rounded = decimals.filter_map(|decimals| format!("{middle:.decimals$}").parse().ok());
    let separates = |bound: &Value| bound.number().is_some_and(|bound| low < bound && bound < high);
    let bound = rounded
        .map(|bound| literal(datatype, bound))
        .find(separates)
        .unwrap_or_else(|| literal(datatype, own));
    Test::Within(datatype.clone(), vec![(facet, bound)])
}

fn literal(datatype: &Arc<str>, number: f64) -> Value {
    // Adding 0 turns -0 into 0.
    Value {
        text: (number + 0.0).to_string().replace("inf", "INF").into(),
        datatype: datatype.clone(),
    }
}
