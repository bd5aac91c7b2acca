//! What is believed once a member is known, and how a label changes that.

use itertools::Itertools;
use querent_ontology::{Concept, Node};
use querent_solver::Random;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use crate::belief::Belief;
use crate::draw::Drawer;
use crate::features::{FeatureId, Features};
use crate::hypothesis::Hypothesis;
use crate::labels::{Labels, Marks};
use crate::prior::{Prior, Trials};
use crate::search::{RESOLUTION, Search, Weighed};
use crate::spelling::clumsiness;
use crate::variants;

/// Draws at the first example, at each later thing, and at random things if there may be disjuncts.
const FIRST_DRAWS: u32 = 100_000;
const LATER_DRAWS: u32 = 10_000;
const DRAWS_ANYWHERE: u32 = 30_000;
/// The steps that a batch of draws may take: before the first question, and between two.
const FIRST_EFFORT: usize = 300_000_000;
const LATER_EFFORT: usize = 25_000_000;
/// This resolution is enough while some thing is in more doubt than [`OPEN`].
const COARSE: f64 = 0.002;
const OPEN: f32 = 0.1;
/// The neighbours of the features of so many camps are added.
const VARIED_CAMPS: usize = 3;
/// The best spelling is looked for among so many hypotheses of a camp.
const SPELLINGS: usize = 30;

pub struct Student<'a> {
    pub features: Features<'a>,
    pub random: Random,
    pub trials: Trials,
    weighed: Vec<Weighed>,
}

impl<'a> Student<'a> {
    pub fn new(features: Features<'a>, random: Random) -> Self {
        Self { features, random, trials: Trials::default(), weighed: Vec::new() }
    }

    /// Draws features at a `thing`, unless that was done. Says whether it was not.
    pub fn study(&mut self, thing: Node) -> bool {
        if self.trials.at.iter().any(|&(node, _)| node == thing) {
            return false;
        }
        let draws = if self.trials.at.is_empty() {
            self.draw(FIRST_DRAWS, FIRST_EFFORT, |_| thing)
        } else {
            self.draw(LATER_DRAWS, LATER_EFFORT, |_| thing)
        };
        self.trials.at.push((thing, draws));
        true
    }

    /// Draws features at random things, unless that was done.
    pub fn look_around(&mut self) {
        let things = &self.features.universe.world.roots;
        if self.trials.anywhere == 0 {
            let anything = |random: &mut Random| *things.choose(random).expect("there are things");
            self.trials.anywhere = self.draw(DRAWS_ANYWHERE, FIRST_EFFORT, anything);
        }
    }

    /// Weighs the hypotheses that hold of `example` anew.
    pub fn believe(&mut self, labels: &Labels, example: Node) -> Belief {
        let prior = Prior::new(&self.features, &self.trials, example);
        let marks = Marks::new(labels, &self.features);
        let seeds = std::mem::take(&mut self.weighed).into_iter().map(|it| it.hypothesis);
        self.weighed = Search::new(&self.features, &prior, &marks).run(seeds);

        let coarse = Belief::new(&self.weighed, &self.features, COARSE);
        let is_open = |(thing, &doubt): (Node, &f32)| doubt > OPEN && labels.of(thing).count() == 0;
        if coarse.doubts.iter().enumerate().any(is_open) {
            return coarse;
        }
        Belief::new(&self.weighed, &self.features, RESOLUTION)
    }

    /// Adds the neighbours of the likeliest features. Says whether the leader's were lacking.
    pub fn vary(&mut self, belief: &Belief) -> bool {
        let things = self.features.universe.world.roots.len();
        let limit = self.features.effort + LATER_EFFORT;
        let mut was_lacking = false;
        for (place, camp) in belief.camps.iter().take(VARIED_CAMPS).enumerate() {
            for feature in camp.hypotheses.iter().take(3).flat_map(|it| it.features()) {
                if place > 0 && self.features.effort > limit {
                    break;
                }
                let weight = self.trials.weight(&self.features[feature], things);
                was_lacking |= variants::add(&mut self.features, feature, weight) && place == 0;
            }
        }
        was_lacking
    }

    /// Up to `most` concepts beside the leader, with different members. The likeliest come first.
    pub fn rivals(
        &self,
        belief: &Belief,
        labels: &Labels,
        example: Node,
        most: usize,
    ) -> Vec<Concept> {
        let prior = Prior::new(&self.features, &self.trials, example);
        let marks = Marks::new(labels, &self.features);
        let seeds = self.weighed.iter().map(|it| it.hypothesis.clone());
        let ranking = Search::new(&self.features, &prior, &marks).ranking(seeds);
        let with_members = ranking.into_iter().map(|it| (it.members(&self.features), it));
        let different = with_members
            .filter(|(members, _)| *members != belief.members)
            .unique_by(|(members, _)| members.clone());
        different.take(most).map(|(_, hypothesis)| self.spelled(&[hypothesis])).collect()
    }

    /// The best spelling of some `hypotheses` that have the same members.
    pub fn spelled(&self, hypotheses: &[Hypothesis]) -> Concept {
        let spellings = hypotheses.iter().take(SPELLINGS);
        let best = spellings.min_by_key(|it| clumsiness(&it.concept(&self.features)));
        let shortest = std::iter::successors(best.cloned(), |it| it.simpler(&self.features)).last();
        shortest.unwrap_or_default().concept(&self.features)
    }

    /// The features that decide about `thing` in the likeliest hypotheses, and then the leader's others.
    pub fn at_stake(&self, belief: &Belief, thing: Node) -> Vec<Concept> {
        const CAMPS: usize = 60;
        const MOST: usize = 5;
        let leader = belief.camps[0].hypotheses[0].features().collect_vec();
        let mut weights = FxHashMap::<FeatureId, f64>::default();
        for camp in belief.camps.iter().take(CAMPS) {
            let hypothesis = &camp.hypotheses[0];
            let holds = |clause: &Vec<_>| clause.iter().any(|&it| self.features.holds(it, thing));
            if hypothesis.clauses.iter().all(holds) != belief.members[thing] {
                hypothesis.features().for_each(|it| *weights.entry(it).or_default() += camp.share);
            }
        }
        let rivals = weights.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let all = leader.into_iter().chain(rivals.map(|(feature, _)| feature)).unique();
        all.take(MOST).map(|feature| self.features[feature].concept.clone()).collect()
    }

    /// Gives how many draws the `effort` allowed.
    fn draw(&mut self, most: u32, effort: usize, mut at: impl FnMut(&mut Random) -> Node) -> u32 {
        let limit = self.features.effort + effort;
        let mut draws = 0;
        while draws < most && self.features.effort < limit {
            let thing = at(&mut self.random);
            Drawer::new(&mut self.features, &mut self.random).draw(thing);
            draws += 1;
        }
        draws
    }
}
