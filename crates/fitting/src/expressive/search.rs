//! The search in the whole language: what it has so far, and one turn of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use querent_ontology::{Concept, Effort, Graph, Stop, World};

use super::beam::Beam;
use super::space::{LEVELS, Space};
use super::twins::{self, Ideal};
use super::{descent, improve};
use crate::bits;
use crate::conjunctive::Conjunctive;
use crate::judge::Candidate;
use crate::language::Language;
use crate::pool::Pool;
use crate::settings::{Goal, Select};
use crate::size::oddity;

/// The descent gets this many times the steps of one level of a table. It is tuned.
const DESCENT_SHARE: u64 = 32;

pub struct Search<'a> {
    pool: &'a Pool<'a>,
    world: &'a World,
    stop: &'a Stop,
    beam: Beam,
    /// The best that any concept can do, if that is known and worth a search.
    ideal: Option<Ideal>,
    /// The smallest concept so far that does so.
    perfect: Option<Candidate>,
    /// The least loss of a readable concept of EL so far.
    loss_in_el: f64,
    /// No such concept is smaller than this.
    pub floor: usize,
    pub none_fits: bool,
}

impl<'a> Search<'a> {
    pub fn new(pool: &'a Pool, world: &'a World, stop: &'a Stop) -> Self {
        let Pool { sample, settings, data, .. } = pool;
        let signs = sample.signs().collect_vec();
        let counts = settings.language.has_counting();
        let colours = twins::colours(world, &data.links, &sample.nodes(), counts, stop);
        let ideal =
            colours.ok().map(|colours| Ideal::new(&colours, &signs, settings.covers_positives));
        let none_fits = ideal.as_ref().is_some_and(|ideal| ideal.errors > 0);

        let readable = settings.largest();
        let may_be_larger = !none_fits && settings.max_size.is_none();
        let beam = Beam::new(readable, if may_be_larger { 2 * readable } else { readable });

        let ideal = ideal.filter(|ideal| {
            // Without ⊥, the tables lack the concepts that hold nowhere.
            let is_in_reach =
                settings.language.has_negation() || bits::count(&ideal.demand.inside) > 0;
            let serves_the_goal = settings.goal == Goal::Accuracy || !none_fits;
            is_in_reach && serves_the_goal
        });
        let mut search = Self {
            pool,
            world,
            stop,
            beam,
            ideal,
            perfect: None,
            loss_in_el: f64::INFINITY,
            floor: 1,
            none_fits,
        };
        for candidate in pool.grown.iter().sorted_by_cached_key(|it| oddity(&it.concept)) {
            search.offer(candidate.clone());
        }
        search
    }

    /// Runs the descent and the beam side by side, on new tables. A readable fit from the descent
    /// ends the turn.
    pub fn turn(&mut self, steps: u64) {
        let is_found = Arc::new(AtomicBool::new(false));
        let stop = stop_or_flag(self.stop.clone(), is_found.clone());
        let Pool { sample, settings, data, judge, .. } = self.pool;
        let language = settings.language;
        let space =
            Space::new(sample.nodes(), &judge.labels, self.world, data, language, steps, &stop);
        self.beam.widen();

        let mut floor = self.floor;
        let descend = || {
            let smallest = self.descend(&space, &mut floor, DESCENT_SHARE * steps)?;
            is_found.store(smallest.fits() && self.is_readable(&smallest), Relaxed);
            Some(smallest)
        };
        let improve = || improve::converge(&space, judge, self.beam.clone(), steps);
        let (smallest, improved) = rayon::join(descend, improve);
        self.floor = floor;

        // What the beam finds while it is being stopped would differ from run to run.
        if !is_found.load(Relaxed) {
            self.beam = improved;
        }
        let leaders = self.beam.leaders().cloned().collect_vec();
        for candidate in smallest.into_iter().chain(leaders) {
            self.offer(candidate);
        }
    }

    /// Gives a search for EL its turn, and takes over its concept, and its proof if that holds here.
    pub fn consult(&mut self, conjunctive: &mut Conjunctive, has_all_roles: bool, steps: u64) {
        let Pool { sample, settings, data, .. } = self.pool;
        let language = settings.language;
        if let Some(obstacle) = conjunctive.look_for_a_fit(steps)
            && has_all_roles
            && self.world.values.iter().all(Vec::is_empty)
            && self.world.horizon.is_none()
        {
            let effort = &mut Effort::new(steps, self.stop);
            self.none_fits |= obstacle.rules_out(language, sample, &data.links, effort) == Ok(true);
        }

        let concept = conjunctive.concept();
        if self.world.reaches(&concept) {
            self.offer(self.pool.candidate(concept));
        }
    }

    /// The good concepts that it has come across.
    pub fn candidates(&self) -> Vec<Candidate> {
        self.beam.all().cloned().collect()
    }

    /// Whether the smallest concept with the fewest errors is found and proved.
    pub fn is_settled(&self) -> bool {
        self.perfect.as_ref().is_some_and(|perfect| perfect.concept.symbols() <= self.floor)
    }

    /// Whether `concept` is that one.
    pub fn is_optimal(&self, concept: &Concept) -> bool {
        self.is_settled() && self.perfect.as_ref().is_some_and(|it| it.concept == *concept)
    }

    /// The best concept of each size that beats all smaller ones.
    pub fn front(&self) -> Vec<Concept> {
        self.beam.front().into_iter().map(|candidate| candidate.concept.clone()).collect()
    }

    /// A fit of a readable size is always taken. A larger one has to compete, unless the others
    /// say nothing. A rare label tells too little to justify many symbols, so there the razor may
    /// not cut below what EL would give.
    pub fn chosen(&self) -> &Candidate {
        let front = self.beam.front();
        let fit = self.perfect.as_ref().filter(|perfect| perfect.fits());
        if self.pool.settings.select == Select::Training {
            return fit.or(front.last().copied()).expect("the beam starts with ⊤");
        }

        let code = self.pool.code();
        let length = |it: &Candidate| code.length(&it.concept, it.confusion);
        let has_to_match_el =
            self.pool.judge.is_lopsided && self.pool.settings.language != Language::EL;
        let most_loss = if has_to_match_el { self.loss_in_el } else { f64::INFINITY };
        let contenders = front.into_iter().chain(fit).filter(|it| it.loss <= most_loss);
        let shortest = contenders
            .min_by(|a, b| length(a).total_cmp(&length(b)))
            .expect("the beam has the best concept of EL, or a better one");
        let says_nothing = matches!(shortest.concept, Concept::Top | Concept::Bottom);
        match fit {
            Some(fit) if self.is_readable(fit) || says_nothing => fit,
            _ => shortest,
        }
    }

    /// Raises `floor` until it comes to the smallest perfect concept, or the steps run out.
    fn descend(&self, space: &Space, floor: &mut usize, steps: u64) -> Option<Candidate> {
        let demand = &self.ideal.as_ref()?.demand;
        let mut effort = Effort::new(steps, space.stop);
        while *floor <= self.largest_of_use() {
            if let Some(concept) = descent::find(space, demand, *floor, &mut effort).ok()? {
                let instances = space.evaluate(space.examples(), &concept);
                return Some(self.pool.judge.candidate(concept, instances));
            }
            *floor += 1;
        }
        self.perfect.clone().filter(|perfect| perfect.concept.symbols() == *floor)
    }

    /// The size up to which the descent goes.
    fn largest_of_use(&self) -> usize {
        let limits = [
            self.perfect.as_ref().map(|perfect| perfect.concept.symbols() - 1),
            self.world.horizon.map(|depth| depth + 1),
            self.pool.settings.max_size,
        ];
        limits.into_iter().flatten().min().unwrap_or(2 * LEVELS)
    }

    fn offer(&mut self, candidate: Candidate) {
        let size = candidate.concept.symbols();
        let errors = candidate.confusion.errors();
        let is_perfect = candidate.loss.is_finite()
            && self.ideal.as_ref().is_some_and(|ideal| ideal.errors == errors);
        let is_small_enough = match &self.perfect {
            Some(perfect) => size < perfect.concept.symbols(),
            None => self.pool.settings.max_size.is_none_or(|most| size <= most),
        };
        if is_perfect && is_small_enough {
            self.perfect = Some(candidate.clone());
        }
        if self.is_readable(&candidate) && is_in_el(&candidate.concept) {
            self.loss_in_el = self.loss_in_el.min(candidate.loss);
        }
        self.beam.offer(candidate);
    }

    fn is_readable(&self, candidate: &Candidate) -> bool {
        candidate.concept.symbols() <= self.beam.readable
    }
}

fn is_in_el(concept: &Concept) -> bool {
    oddity(concept) == 0 && Graph::of(concept).is_some()
}

fn stop_or_flag(stop: Stop, flag: Arc<AtomicBool>) -> Stop {
    Arc::new(move || flag.load(Relaxed) || stop())
}
