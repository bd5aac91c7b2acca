//! What the likely hypotheses say about all the things.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::features::Features;
use crate::hypothesis::Hypothesis;
use crate::search::Weighed;

pub struct Belief {
    /// The heaviest first.
    pub camps: Vec<Camp>,
    /// The members of the first camp, which is the *leader*.
    pub members: FixedBitSet,
    /// By node: the chance that the leader is wrong about it.
    pub doubts: Vec<f32>,
}

/// The hypotheses that have the same members.
pub struct Camp {
    /// The heaviest first.
    pub hypotheses: Vec<Hypothesis>,
    /// Of the posterior.
    pub share: f64,
}

impl Belief {
    /// A coarser `resolution` looks at fewer of the light hypotheses.
    pub fn new(weighed: &[Weighed], features: &Features, resolution: f64) -> Self {
        let mut camps: Vec<Camp> = Vec::new();
        let mut by_members = FxHashMap::default();
        for (at, Weighed { hypothesis, share, lot }) in weighed.iter().enumerate() {
            if at > 0 && *share < lot * resolution {
                continue;
            }
            let members = FxBuildHasher.hash_one(hypothesis.members(features).as_slice());
            let camp = *by_members.entry(members).or_insert_with(|| {
                camps.push(Camp { hypotheses: Vec::new(), share: 0.0 });
                camps.len() - 1
            });
            camps[camp].hypotheses.push(hypothesis.clone());
            camps[camp].share += share.max(resolution);
        }
        camps.sort_by(|one, other| other.share.total_cmp(&one.share));
        let total: f64 = camps.iter().map(|camp| camp.share).sum();
        camps.iter_mut().for_each(|camp| camp.share /= total);

        let members = camps[0].hypotheses[0].members(features);
        let mut doubts = vec![0.0; members.len()];
        for camp in &camps[1..] {
            let mut disputed = camp.hypotheses[0].members(features);
            disputed.symmetric_difference_with(&members);
            disputed.ones().for_each(|thing| doubts[thing] += camp.share as f32);
        }
        Self { camps, members, doubts }
    }
}
