//! The tests on the numbers of one property.

use std::sync::Arc;

use itertools::Itertools;
use querent_ontology::{Facet, Test, Value};

use crate::bits::{self, Bits};

/// A property with at most this many values is taken to have categories, each worth a test.
pub const MAX_CATEGORIES: usize = 32;
/// A threshold has fewer decimals than this, which is as many digits as an `f64` has.
const MAX_DECIMALS: usize = 17;

/// A position in some list of nodes, and a number that the node has.
pub struct Holder {
    pub at: usize,
    pub number: f64,
}

/// Where a threshold can go: between two numbers with none between them.
pub struct Gap {
    pub low: f64,
    pub high: f64,
    /// How many different numbers are below it.
    cut: usize,
}

/// The numbers that some nodes have for one property.
pub struct Numbers<'a> {
    pub datatype: &'a Arc<str>,
    /// How many nodes there are, with or without a number.
    pub nodes: usize,
    /// Ascending by number.
    pub holders: &'a [Holder],
}

impl Numbers<'_> {
    /// Gives `add` each test with its instances, up to `most` thresholds in each direction. Says
    /// whether that was all that are of use.
    pub fn tests(
        &self,
        labels: Option<&[u64]>,
        most: usize,
        mut add: impl FnMut(Test, &[u64]),
    ) -> bool {
        add(Test::Within(self.datatype.clone(), Vec::new()), &holders(self.nodes, self.holders));
        let runs = self.holders.chunk_by(|a, b| a.number == b.number).collect_vec();

        // Two thresholds could each be met by another of an individual's values.
        if runs.len() <= MAX_CATEGORIES && !self.holders.iter().map(|it| it.at).all_unique() {
            for run in &runs {
                add(Test::Is(self.literal(run[0].number)), &holders(self.nodes, run));
            }
        }

        let (chosen, has_all_gaps) = gaps(self.holders, labels, most);
        let mut add_if_chosen = |facet, cut: usize, instances: &[u64]| {
            if let Ok(at) = chosen.binary_search_by_key(&cut, |gap| gap.cut) {
                add(self.threshold(facet, chosen[at].low, chosen[at].high), instances);
            }
        };

        let mut below = bits::empty(self.nodes);
        let mut above = bits::empty(self.nodes);
        for rising in 1..runs.len() {
            let falling = runs.len() - rising;
            for holder in runs[rising - 1] {
                bits::insert(&mut below, holder.at);
            }
            for holder in runs[falling] {
                bits::insert(&mut above, holder.at);
            }
            add_if_chosen(Facet::AtMost, rising, &below);
            add_if_chosen(Facet::AtLeast, falling, &above);
        }
        has_all_gaps
    }

    /// A bound with few digits, near the middle of the gap from `low` to `high`.
    fn threshold(&self, facet: Facet, low: f64, high: f64) -> Test {
        let middle = low / 2.0 + high / 2.0;
        let included = if facet == Facet::AtLeast { high } else { low };
        let are_neighbours = high - low == 1.0 && included.fract() == 0.0;
        let is_whole = self.datatype.ends_with("integer") || are_neighbours;
        let decimals = if is_whole { 0..1 } else { 0..MAX_DECIMALS };

        let separates = |bound: &Value| bound.number().is_some_and(|it| low < it && it < high);
        let bound = decimals
            .filter_map(|decimals| format!("{middle:.decimals$}").parse().ok())
            .map(|rounded| self.literal(rounded))
            .find(separates)
            .unwrap_or_else(|| self.literal(included));
        Test::Within(self.datatype.clone(), vec![(facet, bound)])
    }

    fn literal(&self, number: f64) -> Value {
        // Adding 0 turns -0 into 0.
        let text = (number + 0.0).to_string().replace("inf", "INF");
        Value { text: text.into(), datatype: self.datatype.clone() }
    }
}

/// Up to `most` gaps among `holders`, which ascend, and whether those are all that are of use. With
/// `labels`, a gap between examples of one sign is of none.
pub fn gaps(holders: &[Holder], labels: Option<&[u64]>, most: usize) -> (Vec<Gap>, bool) {
    let runs = holders.chunk_by(|a, b| a.number == b.number).collect_vec();
    let is_useful = |&cut: &usize| {
        let Some(labels) = labels else { return true };
        let neighbours = runs[cut - 1].iter().chain(runs[cut]);
        !neighbours.map(|holder| bits::has(labels, holder.at)).all_equal()
    };
    let useful = (1..runs.len()).filter(is_useful).collect_vec();
    let stride = useful.len().div_ceil(most).max(1);
    let gap = |&cut: &usize| Gap { low: runs[cut - 1][0].number, high: runs[cut][0].number, cut };
    (useful.iter().step_by(stride).map(gap).collect(), useful.len() <= most)
}

/// The positions of `holders`, as a set among so many `nodes`.
pub fn holders(nodes: usize, holders: &[Holder]) -> Bits {
    bits::from_positions(nodes, holders.iter().map(|holder| holder.at))
}
