//! The loop that all three learners share: start from a positive instance, make it a hypothesis,
//! and weaken that until it is the target. Every hypothesis implies the target.

use querent_ontology::{Effort, GaveUp, Graph};
use querent_oracle::{Answer, Halt};
use querent_solver::Random;
use rand::SeedableRng;

use crate::background::Background;
use crate::closing::Verdict;
use crate::equivalence::Comparison;
use crate::inquiry::Inquiry;
use crate::language::Language;
use crate::outcome::{Ending, Learned, Trouble};
use crate::plan::Plan;
use crate::population::Population;
use crate::reasoning::with_grace;
use crate::settings::{Learner, Settings};
use crate::votes::Basis;

/// The most steps that go into a product: a second or two.
const STEPS_PER_PRODUCT: u64 = 50_000_000;
/// Until more is known, the target is guessed to have so many nodes. It only shows in the estimate
/// of what is left.
const GUESSED_NODES: usize = 4;
/// A wrong "no" can keep hypotheses from the target, so that they grow without end. After this many,
/// a larger one calls for a check. Few runs come to that with true answers.
const UNSUSPICIOUS_ROUNDS: usize = 2;
/// A "yes" to an equivalence question is all that a result needs.
const ONE_ANSWER: Basis = Basis { confirmed: 1, unconfirmed: 0 };

const NEEDS_INDIVIDUALS: &str =
    "`epsilon` is for sampling the knowledge base's individuals, and it has none";
const NEEDS_EXAMPLE: &str = "the ontology has disjoint classes or other axioms that can clash, so \
    no instance was found that is positive for every target, and learning needs one to start from. Name an \
    individual as `example`; or give `epsilon`, to look for one; or give a `signature` that \
    cannot clash";
const EXAMPLE_REJECTED: &str = "the oracle says that the `example` is not an answer. Change \
    that answer, or name another `example`";
const EVERYTHING_REJECTED: &str = "the oracle rejects an instance that has every symbol, so the \
    target needs one beyond the `signature`. Change that answer, or widen the `signature`";

/// What there is to learn from, besides the ontology.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// An instance that is known to be positive.
    pub example: Option<Graph>,
    /// What samples are drawn from, and where small questions look for a start.
    pub population: Population,
    /// Whether the oracle takes equivalence questions.
    pub has_equivalence: bool,
}

/// Learns the target. Where no efficient learner is known, it asks nothing, and says what would work.
/// Afterwards the background still heeds the inquiry's stop, with a moment's grace.
pub fn learn(problem: &Problem, inquiry: &mut Inquiry) -> Result<Learned, String> {
    let background = inquiry.background;
    let settings = inquiry.settings;
    let ending = match plan(problem, background, settings) {
        Ok(plan) => {
            let random = Random::seed_from_u64(settings.seed);
            Run { background, settings, inquiry, problem, plan, random, samples: 0 }.until_ending()
        }
        Err(_) if background.is_stopped() => stopped(),
        Err(advice) => return Err(advice),
    };

    // A result is worth tidying after a stop too, but not for long.
    background.heed(&with_grace(&inquiry.stop));
    let query = match inquiry.so_far.take() {
        Some(query) if background.is_consistent(&query) => Some(background.core(&query)),
        other => other,
    };
    let is_cut_short = matches!(ending, Ending::Halted(_) | Ending::Collapsed(_));
    let is_fragment = is_cut_short && !inquiry.has_hypothesis;
    Ok(Learned { ending, query, is_fragment, overruled: inquiry.overruled })
}

fn stopped() -> Ending {
    Ending::Halted(Halt::Stopped("stopped".into()))
}

/// One for which `problem` has all that it takes.
fn plan(problem: &Problem, background: &Background, settings: &Settings) -> Result<Plan, String> {
    let plan = Plan::choose(background, settings, problem.has_equivalence)?;
    let has_samples = settings.guarantee.is_some();
    if has_samples && plan != Plan::Equivalence && problem.population.size() == 0 {
        return Err(NEEDS_INDIVIDUALS.into());
    }
    let can_find_start = problem.example.is_some() || problem.has_equivalence || has_samples;
    if !can_find_start && background.everything().is_none() {
        return Err(NEEDS_EXAMPLE.into());
    }
    Ok(plan)
}

struct Run<'a, 'b> {
    background: &'a Background,
    settings: &'a Settings,
    inquiry: &'b mut Inquiry<'a>,
    problem: &'b Problem,
    plan: Plan,
    random: Random,
    /// How many have been drawn.
    samples: usize,
}

impl Run<'_, '_> {
    /// Starts again whenever an answer is taken back.
    fn until_ending(&mut self) -> Ending {
        loop {
            match self.learn() {
                Err(Trouble::Halt(halt @ (Halt::Failed(_) | Halt::Superseded))) => {
                    return Ending::Halted(halt);
                }
                _ if self.background.is_stopped() => return stopped(),
                Ok(ending) => return ending,
                Err(Trouble::Retraction) => {}
                Err(Trouble::Halt(halt)) => return Ending::Halted(halt),
                Err(Trouble::Collapse(cause)) => return Ending::Collapsed(cause),
            }
        }
    }

    fn learn(&mut self) -> Result<Ending, Trouble> {
        self.inquiry.report(GUESSED_NODES);
        let Some(mut positive) = self.start()? else {
            // Without an unsatisfiable query to ask about, only a sample has said so.
            if self.inquiry.so_far.is_some() {
                return Ok(self.ending(ONE_ANSWER));
            }
            let basis = self.inquiry.confirm_noes(None)?;
            self.plan = Plan::Sampling;
            return Ok(self.ending(basis));
        };

        let mut earlier: Vec<Graph> = Vec::new();
        loop {
            let hypothesis = self.inquiry.generalise(&positive)?;
            self.inquiry.poll()?;
            tracing::info!("a hypothesis of {} atoms", hypothesis.size());
            // Each is strictly more general than the last, if the target is in the language.
            if earlier.iter().any(|earlier| self.background.entails(&hypothesis, earlier)) {
                return Err(self.inquiry.contradiction(None));
            }
            let keeps_growing = earlier.len() >= UNSUSPICIOUS_ROUNDS
                && earlier.iter().all(|earlier| earlier.len() < hypothesis.len());
            earlier.push(hypothesis.clone());
            self.inquiry.so_far = Some(hypothesis.clone());
            self.inquiry.has_hypothesis = true;
            self.inquiry.report(1);
            if keeps_growing && self.inquiry.looks_for_lapses() {
                self.inquiry.confirm_noes(Some(&hypothesis))?;
            }

            match self.test(&hypothesis)? {
                Verdict::Weaker(instance) => positive = instance,
                Verdict::Right(basis) => {
                    self.inquiry.audit(&hypothesis)?;
                    return Ok(self.ending(basis));
                }
            }
        }
    }

    /// A positive instance. `None` if the target seems to have no answers.
    fn start(&mut self) -> Result<Option<Graph>, Trouble> {
        if let Some(example) = &self.problem.example {
            if let Some(part) = self.inquiry.small_part(example)? {
                return Ok(Some(part));
            }
            if self.is_rejected(example)? {
                return Err(Trouble::Collapse(EXAMPLE_REJECTED.into()));
            }
            return Ok(Some(example.clone()));
        }
        if let Some(part) = self.inquiry.real_start(&self.problem.population)? {
            return Ok(Some(part));
        }

        let everything = self.background.everything();
        if let Some(everything) = &everything
            && !self.is_rejected(everything)?
        {
            // Which symbols the target uses is best found out once, on a single node.
            return Ok(Some(self.inquiry.minimize(everything)?));
        }

        let unsatisfiable =
            if self.problem.has_equivalence { self.background.unsatisfiable() } else { None };
        let comparison = match &unsatisfiable {
            Some(query) => self.inquiry.compare(query)?,
            None if everything.is_some() => {
                return Err(Trouble::Collapse(EVERYTHING_REJECTED.into()));
            }
            None if self.settings.guarantee.is_some() => self.sample(None)?,
            None => return Err(Trouble::stopped(NEEDS_EXAMPLE)),
        };
        match comparison {
            Comparison::Counterexample(instance) => {
                self.inquiry.note_positive(&instance)?;
                Ok(Some(self.inquiry.small_part(&instance)?.unwrap_or(instance)))
            }
            Comparison::Same => {
                self.inquiry.so_far = unsatisfiable;
                Ok(None)
            }
            Comparison::Unknown(doubted) => Err(Trouble::stopped(format!(
                "the oracle is unsure of {}, and no other instance is known to be an answer. Change \
                 its \"I don't know\"; or name an individual as `example`",
                self.background.quoted(&doubted)
            ))),
        }
    }

    /// Whether an instance that ought to be positive gets a "no", twice over.
    fn is_rejected(&mut self, instance: &Graph) -> Result<bool, Trouble> {
        Ok(self.inquiry.is_positive(instance)? == Answer::No
            && self.inquiry.check(instance, false)?)
    }

    fn test(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        match self.plan {
            Plan::Frontier => self.inquiry.test_frontier(hypothesis),
            Plan::Equivalence => self.test_by_equivalence(hypothesis),
            Plan::Sampling => self.test_by_sample(hypothesis),
        }
    }

    fn test_by_equivalence(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        match self.inquiry.compare(hypothesis)? {
            Comparison::Same => Ok(Verdict::Right(ONE_ANSWER)),
            Comparison::Counterexample(instance) => self.weaken(hypothesis, &instance),
            Comparison::Unknown(_) if self.background.has_frontiers() => {
                self.inquiry.test_frontier(hypothesis)
            }
            Comparison::Unknown(query) => Err(self.inquiry.unsure(&query)),
        }
    }

    fn test_by_sample(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        let doubt = match self.sample(Some(hypothesis))? {
            Comparison::Same => None,
            Comparison::Counterexample(instance) => return self.weaken(hypothesis, &instance),
            Comparison::Unknown(_) if self.background.has_frontiers() => {
                return self.inquiry.test_frontier(hypothesis);
            }
            Comparison::Unknown(instance) => Some(instance),
        };

        let is_confirmed = self.inquiry.check(hypothesis, true)?;
        if let Some(instance) = self.inquiry.overlooked(hypothesis)? {
            return self.weaken(hypothesis, &instance);
        }
        let mut basis = self.inquiry.confirm_noes(Some(hypothesis))?;
        basis.add(is_confirmed);
        match doubt {
            Some(instance) => Err(self.inquiry.unsure(&instance)),
            None => Ok(Verdict::Right(basis)),
        }
    }

    fn weaken(&mut self, hypothesis: &Graph, counterexample: &Graph) -> Result<Verdict, Trouble> {
        if self.background.entails(counterexample, hypothesis) {
            // It claims to be negative, and then so is the hypothesis.
            self.inquiry.check(hypothesis, true)?;
            return Err(Trouble::Collapse(format!(
                "the counterexample `{}` is none: it is an instance of the hypothesis, which the \
                 oracle accepts",
                self.background.text(counterexample)
            )));
        }
        self.inquiry.note_positive(counterexample)?;
        match self.common(hypothesis, counterexample) {
            Ok(instance) => Ok(Verdict::Weaker(instance)),
            Err(GaveUp) => {
                Err(Trouble::stopped("the product with the counterexample is too large"))
            }
        }
    }

    /// A positive instance that is strictly more general than `hypothesis`.
    fn common(&self, hypothesis: &Graph, counterexample: &Graph) -> Result<Graph, GaveUp> {
        let background = self.background;
        let effort = &mut Effort::new(STEPS_PER_PRODUCT, &self.inquiry.stop);
        let looks_back = background.language == Language::ELI || background.features.inverses;
        if background.language.is_tree()
            && (looks_back || self.settings.learner == Learner::Guided)
            && let Ok(instance) = background.product_along(hypothesis, counterexample, effort)
            && !background.entails(&instance, hypothesis)
        {
            return Ok(instance);
        }
        background.product(hypothesis, counterexample, effort)
    }

    fn sample(&mut self, hypothesis: Option<&Graph>) -> Result<Comparison, Trouble> {
        self.samples += 1;
        let draws = self.settings.guarantee.map_or(0, |guarantee| guarantee.draws(self.samples));
        self.inquiry.sample(hypothesis, &self.problem.population, draws, &mut self.random)
    }

    fn ending(&self, basis: Basis) -> Ending {
        let guarantee = if self.plan == Plan::Sampling { self.settings.guarantee } else { None };
        let risk = self.inquiry.risk(basis) + guarantee.map_or(0.0, |guarantee| guarantee.delta);
        if risk == 0.0 {
            Ending::Converged
        } else {
            Ending::Probable { risk: risk.min(1.0), guarantee }
        }
    }
}
