//! The thresholds on the dates, or the times, of one property.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_ontology::{Facet, Moment, Test, Value, XSD};

use super::thresholds::{Gap, Holder};
use crate::bits::{self, Bits};

/// The dates that a property has. A holder's number is the seconds of its [`Moment`].
#[derive(Default)]
pub struct Dates {
    /// One for each number, by its bits.
    values: BTreeMap<u64, Value>,
}

impl Dates {
    pub fn add(&mut self, moment: Moment, value: &Value) {
        self.values.entry(moment.seconds.to_bits()).or_insert_with(|| value.clone());
    }

    /// The test that every date of this kind passes.
    pub fn any(&self) -> Option<Test> {
        self.values.values().next().map(|date| within(date, Vec::new()))
    }

    /// On either side of one bound in `gap`: the start of a year, a month or a day, if one lies there.
    pub fn thresholds(&self, gap: &Gap) -> [Test; 2] {
        let later = &self.values[&gap.high.to_bits()];
        let is_between = |start: &Value| start.moment().is_some_and(|it| gap.low < it.seconds);
        let bound = later.starts().into_iter().find(is_between).unwrap_or_else(|| later.clone());
        [Facet::AtLeast, Facet::Below].map(|facet| within(later, vec![(facet, bound.clone())]))
    }

    /// Those of `holders` that pass `test`, as a set among so many `nodes`.
    pub fn passing(&self, test: &Test, nodes: usize, holders: &[Holder]) -> Bits {
        let runs = holders.chunk_by(|a, b| a.number == b.number).collect_vec();
        let passes = |run: &&[Holder]| test.holds(&self.values[&run[0].number.to_bits()]);
        // A threshold passes the runs from one end up to some point.
        let passed = if runs.first().is_some_and(passes) {
            &runs[..runs.partition_point(passes)]
        } else {
            &runs[runs.partition_point(|run| !passes(run))..]
        };
        bits::from_positions(nodes, passed.iter().copied().flatten().map(|holder| holder.at))
    }
}

/// Of the kind of `date`, and within `bounds`.
fn within(date: &Value, bounds: Vec<(Facet, Value)>) -> Test {
    let (space, _) = date.canonical();
    Test::Within(format!("{XSD}{space}").into(), bounds)
}
