//! What the search has so far, and one turn of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use querent_ontology::{Concept, Effort, Node, Stop, World};

use super::beam::{Beam, Candidate, Judge};
use super::data::Data;
use super::descent::{self, Demand};
use super::space::Space;
use super::{bits, improve, occam, table, twins};
use crate::search::Conjunctive;
use crate::{Goal, Sample, Select, Settings};

/// The most symbols in a concept that does not fit, by default.
const READABLE: usize = 15;

pub struct Search<'a> {
    sample: &'a Sample<'a>,
    world: &'a World,
    settings: &'a Settings,
    stop: &'a Stop,
    data: &'a Data,
    judge: Judge,
    pub beam: Beam,
    /// What a concept has to do to make only the errors that none can avoid, and how many those are.
    ideal: Option<(Demand, usize)>,
    /// The smallest such concept so far.
    pub perfect: Option<Candidate>,
    /// None is smaller than this.
    pub floor: usize,
    pub none_fits: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        sample: &'a Sample,
        world: &'a World,
        data: &'a Data,
        settings: &'a Settings,
        stop: &'a Stop,
    ) -> Self {
        let (nodes, signs): (Vec<Node>, Vec<bool>) = sample.examples.iter().copied().unzip();
        let judge = Judge::new(&signs, settings);
        let colours = match world.horizon {
            Some(_) => Some(nodes.iter().map(|&node| node as u32).collect()),
            None => twins::colours(world, &nodes, settings.language.has_counting(), stop),
        };
        let ideal =
            colours.map(|colours| twins::ideal(&colours, &signs, settings.covers_positives));
        let none_fits = ideal.as_ref().is_some_and(|it| it.1 > 0);
        let readable = settings.max_size.unwrap_or(READABLE);
        let largest =
            if none_fits || settings.max_size.is_some() { readable } else { 2 * readable };
        let mut beam = Beam { rows: vec![Vec::new(); largest + 1], width: 1, readable };
        beam.offer(judge.candidate(Concept::Top, bits::of(signs.len(), |_| true)));
        // Without ⊥, the tables lack the concepts that hold nowhere.
        let is_in_reach = |it: &Demand| {
            settings.language.has_negation() || bits::ones(&it.inside).next().is_some()
        };
        let ideal = ideal
            .filter(|it| is_in_reach(&it.0) && (settings.goal == Goal::Accuracy || !none_fits));
        Self {
            sample,
            world,
            settings,
            stop,
            data,
            judge,
            beam,
            ideal,
            perfect: None,
            floor: 1,
            none_fits,
        }
    }

    pub fn turn(&mut self, steps: u64) {
        let (labels, is_found) = (self.judge.labels.clone(), Arc::new(AtomicBool::new(false)));
        let (flag, stop) = (is_found.clone(), self.stop.clone());
        let stop: Stop = Arc::new(move || flag.load(Relaxed) || stop());
        let space = self.space(&labels, steps, &stop);
        self.beam.width += self.beam.width.div_ceil(2);
        let largest = [
            self.perfect.as_ref().map(|it| it.concept.symbols() - 1),
            self.world.horizon.map(|it| it + 1),
            self.settings.max_size,
        ];
        let largest = largest.into_iter().flatten().min().unwrap_or(2 * table::LEVELS);
        let Self { ideal, floor, beam, judge, perfect, .. } = self;
        let mut descend = || {
            let (demand, mut effort) = (&ideal.as_ref()?.0, Effort::new(32 * steps, &stop));
            while *floor <= largest {
                match descent::find(&space, demand, *floor, &mut effort).ok()? {
                    Some(concept) => {
                        return Some(judge.candidate(
                            concept.clone(),
                            space.evaluate(space.examples(), &concept),
                        ));
                    }
                    None => *floor += 1,
                }
            }
            perfect.clone().filter(|it| it.concept.symbols() == *floor)
        };
        // What the beam finds while it is being stopped would differ from run to run.
        let (smallest, improved) = rayon::join(
            || {
                descend().inspect(|it| {
                    is_found.store(
                        it.confusion.errors() == 0 && it.concept.symbols() <= beam.readable,
                        Relaxed,
                    )
                })
            },
            || improve::converge(&space, judge, beam.clone(), steps),
        );
        if !is_found.load(Relaxed) {
            self.beam = improved;
        }
        let leaders = self.beam.rows.iter().filter_map(|row| row.first().cloned()).collect_vec();
        smallest.into_iter().chain(leaders).for_each(|candidate| self.offer(candidate));
    }

    pub fn take(&mut self, conjunctive: &mut Conjunctive, has_all_roles: bool, steps: u64) {
        let (concept, unfit) = conjunctive.turn_for_a_fit(steps);

        self.none_fits |= unfit.contains(&self.settings.language)
            && has_all_roles
            && self.world.values.iter().all(Vec::is_empty)
            && self.world.horizon.is_none();
        if self.world.reaches(&concept) {
            let instances = self.sample.instances(&concept);
            self.offer(
                self.judge.candidate(concept, bits::of(instances.len(), |at| instances[at])),
            );
        }
    }

    fn space<'s>(&self, labels: &'s [u64], allowance: u64, stop: &'s Stop) -> Space<'s>
    where
        'a: 's,
    {
        let examples = self.sample.examples.iter().map(|it| it.0).collect();
        Space::new(examples, labels, self.world, self.data, self.settings.language, allowance, stop)
    }

    fn offer(&mut self, candidate: Candidate) {
        let size = candidate.concept.symbols();
        let is_perfect = candidate.loss.is_finite()
            && self.ideal.as_ref().is_some_and(|it| it.1 == candidate.confusion.errors());
        if is_perfect
            && self
                .perfect
                .as_ref()
                .map_or(self.settings.max_size.is_none_or(|most| size <= most), |it| {
                    size < it.concept.symbols()
                })
        {
            self.perfect = Some(candidate.clone());
        }
        self.beam.offer(candidate);
    }

    pub fn is_settled(&self) -> bool {
        self.perfect.as_ref().is_some_and(|it| it.concept.symbols() <= self.floor)
    }

    /// A fit of a readable size is always taken. A larger one has to compete, unless the others say nothing.
    pub fn chosen(&self) -> Candidate {
        let front = self.beam.front();
        let fit = self.perfect.as_ref().filter(|it| it.confusion.errors() == 0);
        let code = occam::Code::new(self.sample, self.data, self.settings.language);
        let length = |candidate: &&Candidate| code.length(candidate, &self.judge);
        let shortest =
            front.iter().copied().chain(fit).min_by(|a, b| length(a).total_cmp(&length(b)));
        let chosen = match (self.settings.select, fit, shortest) {
            (Select::Training, ..) => fit.or(front.last().copied()),
            (_, Some(fit), Some(shortest))
                if fit.concept.symbols() <= self.beam.readable
                    || matches!(shortest.concept, Concept::Top | Concept::Bottom) =>
            {
                Some(fit)
            }
            _ => shortest,
        };
        chosen.expect("the beam starts with ⊤").clone()
    }
}
