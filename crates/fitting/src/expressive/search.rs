//! The search in the whole language: what it has so far, and one turn of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use querent_ontology::{Concept, Effort, Stop, World};

use super::beam::Beam;
use super::data::Data;
use super::judge::{Candidate, Judge};
use super::space::{LEVELS, Space};
use super::twins::{self, Ideal};
use super::{descent, improve, occam};
use crate::bits;
use crate::conjunctive::{Conjunctive, Obstacle};
use crate::language::Language;
use crate::sample::Sample;
use crate::settings::{Goal, Select, Settings};

/// The most symbols in a concept that does not fit, by default.
const READABLE: usize = 15;
/// The descent gets this many times the steps of one level of a table. It is tuned.
const DESCENT_SHARE: u64 = 32;

pub struct Search<'a> {
    sample: &'a Sample<'a>,
    world: &'a World,
    settings: &'a Settings,
    stop: &'a Stop,
    data: &'a Data,
    judge: Judge,
    beam: Beam,
    /// The best that any concept can do, if that is known and worth a search.
    ideal: Option<Ideal>,
    /// The smallest concept so far that does so.
    perfect: Option<Candidate>,
    /// No such concept is smaller than this.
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
        let signs = sample.signs().collect_vec();
        let judge = Judge::new(&signs, settings);
        let colours =
            twins::colours(world, &sample.nodes(), settings.language.has_counting(), stop);
        let ideal =
            colours.ok().map(|colours| Ideal::new(&colours, &signs, settings.covers_positives));
        let none_fits = ideal.as_ref().is_some_and(|ideal| ideal.errors > 0);

        let readable = settings.max_size.unwrap_or(READABLE);
        let may_be_larger = !none_fits && settings.max_size.is_none();
        let mut beam = Beam::new(readable, if may_be_larger { 2 * readable } else { readable });
        beam.offer(judge.candidate(Concept::Top, bits::full(signs.len())));

        let ideal = ideal.filter(|ideal| {
            // Without ⊥, the tables lack the concepts that hold nowhere.
            let is_in_reach =
                settings.language.has_negation() || bits::count(&ideal.demand.inside) > 0;
            let serves_the_goal = settings.goal == Goal::Accuracy || !none_fits;
            is_in_reach && serves_the_goal
        });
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

    /// Runs the descent and the beam side by side, on new tables. A readable fit from the descent
    /// ends the turn.
    pub fn turn(&mut self, steps: u64) {
        let is_found = Arc::new(AtomicBool::new(false));
        let stop = stop_or_flag(self.stop.clone(), is_found.clone());
        let labels = self.judge.labels.clone();
        let language = self.settings.language;
        let space =
            Space::new(self.sample.nodes(), &labels, self.world, self.data, language, steps, &stop);
        self.beam.widen();

        let mut floor = self.floor;
        let descend = || {
            let smallest = self.descend(&space, &mut floor, DESCENT_SHARE * steps)?;
            is_found.store(smallest.fits() && self.is_readable(&smallest), Relaxed);
            Some(smallest)
        };
        let improve = || improve::converge(&space, &self.judge, self.beam.clone(), steps);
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
        let language = self.settings.language;
        let rules_out_the_language = match conjunctive.look_for_a_fit(steps) {
            Some(Obstacle::SimulatedExample) => {
                matches!(language, Language::EL | Language::ELI | Language::ELU)
            }
            Some(Obstacle::SimulatedProduct) => matches!(language, Language::EL | Language::ELI),
            None => false,
        };
        self.none_fits |= rules_out_the_language
            && has_all_roles
            && self.world.values.iter().all(Vec::is_empty)
            && self.world.horizon.is_none();

        let concept = conjunctive.concept();
        if self.world.reaches(&concept) {
            let covered = self.sample.instances(&concept);
            let instances = bits::of(covered.len(), |at| covered[at]);
            self.offer(self.judge.candidate(concept, instances));
        }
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
    /// say nothing.
    pub fn chosen(&self) -> &Candidate {
        let front = self.beam.front();
        let fit = self.perfect.as_ref().filter(|perfect| perfect.fits());
        if self.settings.select == Select::Training {
            return fit.or(front.last().copied()).expect("the beam starts with ⊤");
        }

        let code = occam::Code::new(self.sample, self.data, self.settings.language);
        let length = |candidate| code.length(candidate, &self.judge);
        let contenders = front.into_iter().chain(fit);
        let shortest = contenders
            .min_by(|a, b| length(a).total_cmp(&length(b)))
            .expect("the beam starts with ⊤");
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
                return Some(self.judge.candidate(concept, instances));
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
            self.settings.max_size,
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
            None => self.settings.max_size.is_none_or(|most| size <= most),
        };
        if is_perfect && is_small_enough {
            self.perfect = Some(candidate.clone());
        }
        self.beam.offer(candidate);
    }

    fn is_readable(&self, candidate: &Candidate) -> bool {
        candidate.concept.symbols() <= self.beam.readable
    }
}

fn stop_or_flag(stop: Stop, flag: Arc<AtomicBool>) -> Stop {
    Arc::new(move || flag.load(Relaxed) || stop())
}
