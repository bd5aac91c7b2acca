//! How likely a hypothesis is before the labels, given the first example. All figures are logarithms.
//!
//! Each clause has an *anchor*, which holds of the example and is as likely as it is to be drawn there. Its
//! other features come from anywhere, or have the anchor's shape, or are its kin.

use libm::log;
use querent_ontology::Node;
use rustc_hash::FxHashMap;

use crate::features::{Feature, FeatureId, Features};
use crate::hypothesis::Hypothesis;

pub const MOST_CLAUSES: usize = 6;
pub const MOST_DISJUNCTS: usize = 6;
/// Each further clause, and each further disjunct, is this much less likely.
const MORE_CLAUSES: f64 = 0.6;
const MORE_DISJUNCTS: f64 = 0.25;
/// The shares of the disjuncts that come from anywhere, that have the anchor's shape, and that are its kin.
const FROM_ANYWHERE: f64 = 0.4;
const OF_THE_SHAPE: f64 = 0.4;
const OF_THE_KIN: f64 = 0.2;
/// One lucky draw among few says little, so each feature counts as having missed so many more.
const MISSED_DRAWS: f64 = 20.0;

/// Where features were drawn, and how often.
#[derive(Default)]
pub struct Trials {
    pub at: Vec<(Node, u32)>,
    /// Each at a random thing.
    pub anywhere: u32,
}

pub struct Prior {
    /// By feature.
    odds: Vec<Odds>,
    /// What a clause of one feature can be, and what can join a longer one.
    anchors: Vec<Offer>,
    joiners: Vec<Offer>,
    by_clauses: Vec<f64>,
    by_disjuncts: Vec<f64>,
}

/// A feature for a gap in a clause. They are listed with the likeliest first.
pub struct Offer {
    pub feature: FeatureId,
    /// No clause gets more for it than this.
    pub at_best: f64,
    /// The sum of that over it and all that follow.
    pub with_the_rest: f64,
}

struct Odds {
    /// It is infinitely low if the feature does not hold of the example.
    as_anchor: f64,
    beside_any: f64,
    beside_its_shape: f64,
    /// The highest that it has beside any anchor.
    beside_best: f64,
    shape: u64,
    kin: Vec<FeatureId>,
    of_each_kin: f64,
}

impl Trials {
    /// The chance that a draw at one of its members gives `feature`.
    pub fn weight(&self, feature: &Feature, things: usize) -> f64 {
        let at_members = self.at.iter().filter(|&&(node, _)| feature.extension[node]);
        let trials = at_members.map(|&(_, count)| f64::from(count)).sum::<f64>()
            + f64::from(self.anywhere) * feature.size as f64 / things as f64;
        (f64::from(feature.draws) / (trials + MISSED_DRAWS)).max(feature.inherited)
    }
}

impl Prior {
    pub fn new(features: &Features, trials: &Trials, example: Node) -> Self {
        let things = features.universe.world.roots.len();
        let weights: Vec<f64> = features.iter().map(|(_, it)| trials.weight(it, things)).collect();
        let reach = |id: FeatureId| weights[id.index()] * features[id].size as f64;
        let mut total = 0.0;
        let mut by_shape = FxHashMap::<u64, f64>::default();
        for (id, feature) in features.iter() {
            total += reach(id);
            *by_shape.entry(feature.shape).or_default() += reach(id);
        }

        let odds_of = |(id, feature): (FeatureId, &Feature)| {
            let is_anchor = feature.extension[example] && feature.size < things;
            let beside_any = FROM_ANYWHERE * reach(id) / total.max(f64::MIN_POSITIVE);
            let of_shape =
                OF_THE_SHAPE * reach(id) / by_shape[&feature.shape].max(f64::MIN_POSITIVE);
            let own_kin = feature.kin.clone().unwrap_or_default();
            Odds {
                as_anchor: log(if is_anchor { weights[id.index()] } else { 0.0 }),
                beside_any: log(beside_any),
                beside_its_shape: log(beside_any + of_shape),
                beside_best: log(beside_any + of_shape),
                shape: feature.shape,
                of_each_kin: log(OF_THE_KIN / own_kin.len().max(1) as f64),
                kin: own_kin,
            }
        };
        let mut odds: Vec<Odds> = features.iter().map(odds_of).collect();
        for anchor in 0..odds.len() {
            for relative in odds[anchor].kin.clone() {
                let best = odds[relative.index()].beside_best.max(odds[anchor].of_each_kin);
                odds[relative.index()].beside_best = best;
            }
        }

        let more_disjuncts =
            if features.universe.language.has_unions() { MORE_DISJUNCTS } else { 0.0 };
        Self {
            anchors: offers(odds.iter().map(|it| it.as_anchor)),
            joiners: offers(odds.iter().map(|it| it.as_anchor.max(it.beside_best))),
            odds,
            by_clauses: unordered(1.0, MORE_CLAUSES, MOST_CLAUSES),
            by_disjuncts: unordered(1.0 - more_disjuncts, more_disjuncts, MOST_DISJUNCTS - 1),
        }
    }

    pub fn of(&self, hypothesis: &Hypothesis) -> f64 {
        self.of_clauses(hypothesis) + self.of_count(hypothesis.clauses.len())
    }

    /// Without the part for their number.
    pub fn of_clauses(&self, hypothesis: &Hypothesis) -> f64 {
        hypothesis.clauses.iter().map(|clause| self.of_clause(clause)).sum()
    }

    pub fn of_count(&self, clauses: usize) -> f64 {
        self.by_clauses[clauses]
    }

    /// With its best anchor.
    #[inline]
    pub fn of_clause(&self, clause: &[FeatureId]) -> f64 {
        let mut best = f64::NEG_INFINITY;
        for &anchor in clause {
            let own = &self.odds[anchor.index()];
            if own.as_anchor.is_finite() {
                let others = clause.iter().filter(|&&other| other != anchor);
                best = best.max(others.fold(own.as_anchor, |sum, &it| sum + self.beside(own, it)));
            }
        }
        best + self.by_disjuncts[clause.len() - 1]
    }

    /// The features that can complete a `partial` clause, and the most that the clause gets beside theirs.
    pub fn to_complete(&self, partial: &[FeatureId]) -> (&[Offer], f64) {
        let odds = partial.iter().map(|feature| &self.odds[feature.index()]);
        let at_best: f64 = odds.map(|it| it.as_anchor.max(it.beside_best)).sum();
        let offers = if partial.is_empty() { &self.anchors } else { &self.joiners };
        (offers, at_best + self.by_disjuncts[partial.len()])
    }

    #[inline]
    fn beside(&self, anchor: &Odds, feature: FeatureId) -> f64 {
        let odds = &self.odds[feature.index()];
        let plain =
            if odds.shape == anchor.shape { odds.beside_its_shape } else { odds.beside_any };
        if anchor.kin.contains(&feature) { plain.max(anchor.of_each_kin) } else { plain }
    }
}

/// From the odds of each feature.
fn offers(odds: impl Iterator<Item = f64>) -> Vec<Offer> {
    let all = (0..).map(FeatureId).zip(odds).filter(|(_, odds)| odds.is_finite());
    let mut offers: Vec<_> =
        all.map(|(feature, at_best)| Offer { feature, at_best, with_the_rest: 0.0 }).collect();
    offers.sort_by(|one, other| other.at_best.total_cmp(&one.at_best));
    let mut sum = 0.0;
    for offer in offers.iter_mut().rev() {
        sum += libm::exp(offer.at_best);
        offer.with_the_rest = log(sum);
    }
    offers
}

/// For 0 to `most` parts, each at this `ratio`. They can be drawn in any order.
fn unordered(first: f64, ratio: f64, most: usize) -> Vec<f64> {
    let mut all = vec![log(first)];
    for count in 1..=most {
        all.push(all[count - 1] + log(ratio * count as f64));
    }
    all
}
