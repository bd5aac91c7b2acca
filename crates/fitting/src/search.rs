//! The anytime search. Its parts take turns, and each turn gets more effort than the last, so that
//! the one that suits the data decides the time.

use querent_ontology::{Concept, Effort, GaveUp, NESTING, ROOT, Simulation, Stop};
use querent_solver::Random;
use rand::SeedableRng;

use crate::approximate::{Exhaustive, grow, grow_strictly};
use crate::best::Best;
use crate::exact::{Common, Rounds, branch_and_bound, witness};
use crate::{Fitted, Language, Progress, Sample, Schedule, Settings, Status};

const FIRST_TURN: u64 = 250_000;
/// What branch and bound gets, before the search by SAT.
const BRANCHING: u64 = 20_000_000;
/// The longest turn that an impatient search waits out.
const PATIENCE: u64 = 16_000_000;
/// The most steps that go into a product, which takes memory in proportion.
pub const PRODUCT: u64 = 64_000_000;

/// Searches among the concepts of `and` and `some`, along whatever roles the model has.
pub struct Conjunctive<'a> {
    best: Best<'a>,
    stop: &'a Stop,
    none_fits: bool,
    /// The deepest product of the positive examples so far.
    common: Option<Common>,
    rounds: Rounds,
    exhaustive: Option<Exhaustive>,
    random: Random,
}

pub fn smallest(
    sample: &Sample,
    settings: &Settings,
    stop: &Stop,
    watch: &mut dyn FnMut(Progress),
) -> Fitted {
    let mut search = Conjunctive::new(sample, settings, stop, watch);
    let (mut steps, mut idle_turns) = (FIRST_TURN, 0);
    let (is_optimal, refusal) = loop {
        let before = search.best.score();
        if search.turn(steps).is_ok() {
            break (true, None);
        }
        idle_turns = if search.best.score() < before { 0 } else { idle_turns + 1 };
        if stop() {
            break (false, None);
        } else if search.best.fits() && steps >= PRODUCT {
            break (false, Some("a proof would need too large a formula".into()));
        } else if search.none_fits && !settings.is_patient && idle_turns >= 2 && steps >= PATIENCE {
            break (false, Some("it stopped improving; with a time limit it searches on".into()));
        }
        steps = steps.saturating_mul(4);
    };
    let status = match search.best.fits() {
        true => Status::Fits,
        false if search.none_fits || is_optimal => Status::NoneFits,
        false => Status::Stopped,
    };
    Fitted {
        concept: search.best.tree.concept(ROOT),
        status,
        is_optimal,
        cut_at: None,
        refusal,
        front: Vec::new(),
    }
}

impl<'a> Conjunctive<'a> {
    pub fn new(
        sample: &'a Sample,
        settings: &'a Settings,
        stop: &'a Stop,
        watch: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self {
            best: Best::new(sample, settings, watch),
            stop,
            none_fits: false,
            common: None,
            rounds: Rounds::default(),
            exhaustive: None,
            random: Random::seed_from_u64(settings.seed),
        }
    }

    /// A turn beside another search, for a fit alone. Gives the best so far, and the
    /// languages in which it has proved that none fits along its roles.
    pub fn turn_for_a_fit(&mut self, steps: u64) -> (Concept, &'static [Language]) {
        if !self.none_fits && steps <= PRODUCT {
            let stop = self.stop;
            let effort = || Effort::new(steps, stop);
            if self.has_twins(&mut effort()) == Ok(true) {
                self.none_fits = true;
                return (
                    self.best.tree.concept(ROOT),
                    &[Language::EL, Language::ELU, Language::ELI],
                );
            } else if !self.best.fits() {
                grow_strictly(&mut self.best, &mut self.random, &mut effort()).ok();
            }
            self.multiply(&mut effort()).ok();
            if !self.none_fits {
                self.rounds.run(&mut self.best, self.common.as_ref(), 16 * steps, self.stop).ok();
            }
        }
        (
            self.best.tree.concept(ROOT),
            if self.none_fits { &[Language::EL, Language::ELI] } else { &[] },
        )
    }

    /// Succeeds once the best concept is proved optimal.
    fn turn(&mut self, steps: u64) -> Result<(), GaveUp> {
        let stop = self.stop;
        let effort = || Effort::new(steps.min(PRODUCT), stop);
        if steps == FIRST_TURN {
            grow_strictly(&mut self.best, &mut self.random, &mut Effort::new(4 * steps, stop)).ok();
            let may_branch = self.best.fits() && self.best.settings.schedule == Schedule::default();
            if may_branch
                && branch_and_bound(&mut self.best, &mut Effort::new(BRANCHING, stop)).is_ok()
            {
                return Ok(());
            }
        }
        let may_fit = !self.none_fits && steps <= PRODUCT;
        if may_fit && self.multiply(&mut effort()).is_err() && !self.best.fits() {
            self.none_fits |= self.has_twins(&mut effort()) == Ok(true);
        }
        if !self.best.fits() {
            if self.exhaustive.is_none() {
                self.exhaustive = Exhaustive::new(&self.best, &mut effort()).ok();
            }
            if self
                .exhaustive
                .as_mut()
                .is_some_and(|it| it.run(&mut self.best, steps, stop).is_ok())
            {
                return Ok(());
            }
        }
        if !self.best.fits() || self.depth() < self.depth_needed() {
            grow(&mut self.best, &mut self.random, steps, stop);
        }
        if self.none_fits {
            return Err(GaveUp);
        }
        // Once there is a fit and all the product that it needs, nothing else can use the time.
        let is_settled =
            self.best.fits() && (steps >= PRODUCT || self.depth() >= self.depth_needed());
        let steps = if is_settled { u64::MAX } else { steps.saturating_mul(16) };
        self.rounds.run(&mut self.best, self.common.as_ref(), steps, stop)
    }

    /// Multiplies the positive examples ever deeper, until that settles whether anything fits, and
    /// reaches as deep as a smaller fit could.
    fn multiply(&mut self, effort: &mut Effort) -> Result<(), GaveUp> {
        let sample = self.best.sample;
        while self.common.is_none() || self.depth() < self.depth_needed() {
            let depth = (self.depth() + self.depth().div_ceil(2)).max(2).min(self.depth_needed());
            let common = Common::of_all(sample.model, &sample.signed(true), depth, effort)?;
            tracing::debug!(
                "to depth {depth}, the positive examples share {} atoms",
                common.graph.size()
            );
            if !self.best.fits() {
                let covered = sample.covered(&common.graph, effort)?;
                if sample.confusion(&covered).errors() > 0 {
                    self.none_fits = common.depth() == usize::MAX;
                    self.rounds.floor = self.rounds.floor.max(depth + 1);
                }
                let tree = witness(&common.graph, sample.model, sample.signed(false), effort);
                tree.and_then(|tree| self.best.offer(tree, effort)).ok();
            }
            self.common = Some(common);
        }
        Ok(())
    }

    /// Whether a negative example has all that a positive one has. That needs no product.
    fn has_twins(&self, effort: &mut Effort) -> Result<bool, GaveUp> {
        let sample = self.best.sample;
        let mut simulation = Simulation::new(sample.model, sample.model);
        for (positive, negative) in itertools::iproduct!(sample.signed(true), sample.signed(false))
        {
            if simulation.holds(positive, negative, effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn depth(&self) -> usize {
        self.common.as_ref().map_or(0, Common::depth)
    }

    fn depth_needed(&self) -> usize {
        match self.best.fits() {
            true => self.best.score().1.0,
            false => NESTING * NESTING,
        }
    }
}
