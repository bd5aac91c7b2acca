//! The search for EL: concepts of `and` and `some`, along whatever roles the model has.
//!
//! | Part | Gives |
//! |---|---|
//! | [`grow`] | A good concept at once |
//! | [`branch_and_bound`] | The smallest fit, if the positive examples share little |
//! | The product, [`Common`] | A fit, or the proof that there is none |
//! | [`Rounds`] of SAT | The smallest fit, and the proof |
//! | [`Exhaustive`] | The most accurate concept, where none fits |

use querent_ontology::{Concept, Effort, GaveUp, NESTING, ROOT, Stop};
use querent_solver::Random;
use rand::SeedableRng;

use crate::approximate::{Exhaustive, grow, grow_strictly};
use crate::best::Best;
use crate::exact::{Common, MAX_PRODUCT_STEPS, Rounds, branch_and_bound, witness};
use crate::obstacle::{Obstacle, has_simulated_example};
use crate::outcome::{Progress, Status};
use crate::sample::Sample;
use crate::settings::{Schedule, Settings};
use crate::turns::{Anytime, Patience, Standing};

// How the effort is shared out. These are tuned: they decide how soon a result comes, and never
// whether it is right.

/// The steps of the first turn.
const FIRST_TURN: u64 = 250_000;
/// The steps for the first greedy concept, which bounds the size for all the other parts.
const FIRST_CONCEPT_STEPS: u64 = 4 * FIRST_TURN;
/// The steps that branch and bound gets, once, before the search by SAT.
const BRANCHING_STEPS: u64 = 20_000_000;
/// The search by SAT gets this many times the steps of the other parts.
const SAT_SHARE: u64 = 16;
/// When to end, once it is known that nothing fits.
const PATIENCE: Patience = Patience { idle_turns: 2, steps: 16_000_000 };

/// The depth of the first product. Each later one is half as deep again.
const FIRST_DEPTH: usize = 2;
/// How deep the product goes while nothing fits. That is past any concept that could be given, since
/// a deeper product may still prove that there is none.
const MAX_DEPTH: usize = NESTING * NESTING;

/// The state of the search.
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

impl Anytime for Conjunctive<'_> {
    fn first_turn(&self) -> u64 {
        FIRST_TURN
    }

    fn take_turn(&mut self, steps: u64) -> Standing {
        let is_optimal = self.prove_optimal(steps).is_ok();
        Standing {
            concept: self.concept(),
            size: self.best.size,
            status: Status::of(self.best.errors, self.none_fits || is_optimal),
            is_settled: is_optimal,
            is_optimal,
        }
    }

    fn exhaustion(&self, standing: &Standing, steps: u64) -> Option<&'static str> {
        let is_exhausted = standing.status == Status::Fits && steps >= MAX_PRODUCT_STEPS;
        is_exhausted.then_some("a proof would need too large a formula")
    }

    fn patience(&self, _: &Standing) -> Option<Patience> {
        self.none_fits.then_some(PATIENCE)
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

    /// The best so far.
    pub fn concept(&self) -> Concept {
        self.best.tree.concept(ROOT)
    }

    /// Works as a part of another search, which has no use for a concept that does not fit.
    pub fn look_for_a_fit(&mut self, steps: u64) -> Option<Obstacle> {
        if !self.none_fits && steps <= MAX_PRODUCT_STEPS {
            let stop = self.stop;
            let effort = || Effort::new(steps, stop);
            if has_simulated_example(self.best.sample, &mut effort()) == Ok(true) {
                self.none_fits = true;
                return Some(Obstacle::SimulatedExample);
            }
            if !self.best.fits() {
                grow_strictly(&mut self.best, &mut self.random, &mut effort()).ok();
            }
            self.multiply(&mut effort()).ok();
            if !self.none_fits {
                self.run_rounds(SAT_SHARE * steps).ok();
            }
        }
        self.none_fits.then_some(Obstacle::SimulatedProduct)
    }

    /// Gives each part its turn. Succeeds once the best concept is proved optimal.
    fn prove_optimal(&mut self, steps: u64) -> Result<(), GaveUp> {
        if steps == FIRST_TURN && self.grow_and_branch().is_ok() {
            return Ok(());
        }
        if !self.none_fits && steps <= MAX_PRODUCT_STEPS {
            self.decide_whether_any_fits(steps);
        }
        if !self.best.fits() && self.enumerate(steps).is_ok() {
            return Ok(());
        }
        if !self.best.fits() || self.needs_deeper_product() {
            grow(&mut self.best, &mut self.random, steps, self.stop);
        }
        if self.none_fits {
            return Err(GaveUp);
        }

        // Once there is a fit and all the product that it needs, nothing else can use the time.
        let is_product_done = steps >= MAX_PRODUCT_STEPS || !self.needs_deeper_product();
        if self.best.fits() && is_product_done {
            self.run_rounds(u64::MAX)
        } else {
            self.run_rounds(steps.saturating_mul(SAT_SHARE))
        }
    }

    /// Grows a first concept. If that fits, tries to get from it to the smallest fit without SAT.
    fn grow_and_branch(&mut self) -> Result<(), GaveUp> {
        let mut effort = Effort::new(FIRST_CONCEPT_STEPS, self.stop);
        grow_strictly(&mut self.best, &mut self.random, &mut effort).ok();
        if !self.best.fits() || self.best.settings.schedule == Schedule::Linear {
            return Err(GaveUp);
        }
        branch_and_bound(&mut self.best, &mut Effort::new(BRANCHING_STEPS, self.stop))
    }

    fn decide_whether_any_fits(&mut self, steps: u64) {
        let product = self.multiply(&mut Effort::new(steps, self.stop));
        if product.is_err() && !self.best.fits() {
            let mut effort = Effort::new(steps, self.stop);
            self.none_fits |= has_simulated_example(self.best.sample, &mut effort) == Ok(true);
        }
    }

    fn enumerate(&mut self, steps: u64) -> Result<(), GaveUp> {
        let exhaustive = match &mut self.exhaustive {
            Some(exhaustive) => exhaustive,
            None => {
                let mut effort = Effort::new(steps.min(MAX_PRODUCT_STEPS), self.stop);
                self.exhaustive.insert(Exhaustive::new(&self.best, &mut effort)?)
            }
        };
        exhaustive.run(&mut self.best, steps, self.stop)
    }

    fn run_rounds(&mut self, steps: u64) -> Result<(), GaveUp> {
        self.rounds.run(&mut self.best, self.common.as_ref(), steps, self.stop)
    }

    /// Multiplies the positive examples ever deeper, until that settles whether anything fits, and
    /// reaches as deep as a smaller fit could.
    fn multiply(&mut self, effort: &mut Effort) -> Result<(), GaveUp> {
        let sample = self.best.sample;
        while self.common.is_none() || self.needs_deeper_product() {
            let deeper = self.depth() + self.depth().div_ceil(2);
            let depth = deeper.max(FIRST_DEPTH).min(self.depth_needed());
            let common = Common::of_all(sample.model, &sample.signed(true), depth, effort)?;
            let atoms = common.graph.size();
            tracing::debug!("to depth {depth}, the positive examples share {atoms} atoms");

            if !self.best.fits() {
                if sample.errors(&common.graph, effort)? > 0 {
                    self.none_fits = common.is_whole();
                    self.rounds.floor = self.rounds.floor.max(depth + 1);
                }
                let negatives = sample.signed(false);
                if let Ok(tree) = witness(&common.graph, sample.model, negatives, effort) {
                    self.best.offer(tree, effort).ok();
                }
            }
            self.common = Some(common);
        }
        Ok(())
    }

    fn needs_deeper_product(&self) -> bool {
        self.depth() < self.depth_needed()
    }

    fn depth(&self) -> usize {
        self.common.as_ref().map_or(0, Common::depth)
    }

    /// A smaller fit is no deeper than the best one is large.
    fn depth_needed(&self) -> usize {
        if self.best.fits() { self.best.rank().primary } else { MAX_DEPTH }
    }
}
