//! The loop that all three learners share: start from a positive instance, make it a hypothesis,
//! and weaken that until it is the target. Every hypothesis implies the target.

use querent_ontology::{Effort, GaveUp, Graph};
use querent_oracle::Answer;
use querent_solver::Random;
use rand::SeedableRng;

use crate::background::Background;
use crate::inquiry::{Comparison, Inquiry};
use crate::language::Language;
use crate::outcome::{Ending, Learned, Trouble};
use crate::plan::Plan;
use crate::population::Population;
use crate::settings::{Learner, Settings};

/// The most steps that go into a product: a second or two.
const STEPS_PER_PRODUCT: u64 = 50_000_000;
/// Until more is known, the target is guessed to have so many nodes. It only shows in the estimate
/// of what is left.
const GUESSED_NODES: usize = 4;

const NEEDS_INDIVIDUALS: &str =
    "`epsilon` is for sampling the knowledge base's individuals, and it has none";
const NEEDS_EXAMPLE: &str = "the ontology has disjoint classes or other axioms that can clash, so \
    no instance is positive for every target, and learning needs one to start from. Name an \
    individual as `example`; or give `epsilon`, to look for one; or give a `signature` that \
    cannot clash";
const EXAMPLE_REJECTED: &str = "the oracle says that the `example` is not an answer";
const EVERYTHING_REJECTED: &str = "the oracle rejects an instance that has every symbol, so the \
    target needs one beyond the `signature`";
const UNSURE: &str = "the oracle is unsure whether the target is any more general than this";

/// What there is to learn from, besides the ontology.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// An instance that is known to be positive.
    pub example: Option<Graph>,
    /// What samples are drawn from.
    pub population: Population,
    /// Whether the oracle takes equivalence questions.
    pub has_equivalence: bool,
}

/// Learns the target. Where no efficient learner is known, it asks nothing, and says what would work.
pub fn learn(problem: &Problem, inquiry: &mut Inquiry) -> Result<Learned, String> {
    let background = inquiry.background;
    let settings = inquiry.settings;
    let plan = plan(problem, background, settings)?;

    let random = Random::seed_from_u64(settings.seed);
    let mut run = Run { background, settings, inquiry, problem, plan, random, samples: 0 };
    let ending = loop {
        match run.learn() {
            Ok(ending) => break ending,
            Err(Trouble::Retraction) => {}
            Err(Trouble::Halt(halt)) => break Ending::Halted(halt),
            Err(Trouble::Collapse(cause)) => break Ending::Collapsed(cause),
        }
    };

    let query = match inquiry.so_far.take() {
        Some(query) if background.is_consistent(&query) => Some(background.core(&query)),
        other => other,
    };
    let is_cut_short = matches!(ending, Ending::Halted(_) | Ending::Collapsed(_));
    let is_fragment = is_cut_short && !inquiry.has_hypothesis;
    Ok(Learned { ending, query, is_fragment, overruled: inquiry.overruled })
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

/// What became of a hypothesis.
enum Verdict {
    /// This rests on so many checks.
    Right { checks: usize },
    /// This instance is positive, and strictly more general.
    Weaker(Graph),
}

impl Run<'_, '_> {
    fn learn(&mut self) -> Result<Ending, Trouble> {
        self.inquiry.report(GUESSED_NODES);
        let Some(mut positive) = self.start()? else {
            // Without an unsatisfiable query to ask about, only a sample has said so.
            if self.inquiry.so_far.is_none() {
                self.plan = Plan::Sampling;
            }
            return Ok(self.ending(1));
        };

        let mut earlier = Vec::new();
        loop {
            let hypothesis = self.inquiry.generalise(&positive)?;
            tracing::info!("a hypothesis of {} atoms", hypothesis.size());
            // Each is strictly more general than the last, if the target is in the language.
            if earlier.iter().any(|earlier| self.background.entails(&hypothesis, earlier)) {
                return Err(self.inquiry.collapse());
            }
            earlier.push(hypothesis.clone());
            self.inquiry.so_far = Some(hypothesis.clone());
            self.inquiry.has_hypothesis = true;
            self.inquiry.report(1);

            match self.test(&hypothesis)? {
                Verdict::Weaker(instance) => positive = instance,
                Verdict::Right { checks } => {
                    self.inquiry.audit(&hypothesis)?;
                    return Ok(self.ending(checks));
                }
            }
        }
    }

    /// A positive instance. `None` if the target seems to have no answers.
    fn start(&mut self) -> Result<Option<Graph>, Trouble> {
        if let Some(example) = &self.problem.example {
            if self.is_rejected(example)? {
                return Err(Trouble::Collapse(EXAMPLE_REJECTED.into()));
            }
            return Ok(Some(example.clone()));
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
            None => Comparison::Unknown,
        };
        match comparison {
            Comparison::Counterexample(instance) => {
                self.inquiry.note_positive(&instance)?;
                Ok(Some(instance))
            }
            Comparison::Same => {
                self.inquiry.so_far = unsatisfiable;
                Ok(None)
            }
            Comparison::Unknown => Err(Trouble::stopped(NEEDS_EXAMPLE)),
        }
    }

    /// Whether an instance that ought to be positive gets a "no", twice over.
    fn is_rejected(&mut self, instance: &Graph) -> Result<bool, Trouble> {
        Ok(self.inquiry.is_positive(instance)? == Answer::No
            && self.inquiry.check(instance, false)?)
    }

    fn test(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        let comparison = match self.plan {
            Plan::Frontier => return self.test_frontier(hypothesis),
            Plan::Equivalence => self.inquiry.compare(hypothesis)?,
            Plan::Sampling => self.sample(Some(hypothesis))?,
        };
        match comparison {
            Comparison::Same => {
                if self.plan == Plan::Sampling {
                    self.inquiry.check(hypothesis, true)?;
                }
                Ok(Verdict::Right { checks: 1 })
            }
            Comparison::Unknown if self.background.has_frontiers() => {
                self.test_frontier(hypothesis)
            }
            Comparison::Unknown => Err(Trouble::stopped(UNSURE)),
            Comparison::Counterexample(instance) => self.weaken(hypothesis, &instance),
        }
    }

    fn test_frontier(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        let frontier = self.background.frontier(hypothesis);
        let mut is_sure = true;
        for member in &frontier {
            match self.inquiry.is_positive(member)? {
                Answer::Yes => return Ok(Verdict::Weaker(member.clone())),
                Answer::No => {}
                Answer::Unknown => is_sure = false,
            }
        }

        // These answers characterise the hypothesis, so no slip in any other can matter.
        is_sure &= self.inquiry.check(hypothesis, true)?;
        if self.settings.learner == Learner::Guided || self.settings.error_rate > 0.0 {
            for member in &frontier {
                is_sure &= self.inquiry.check(member, false)?;
            }
        }
        if !is_sure {
            return Err(Trouble::stopped(UNSURE));
        }
        Ok(Verdict::Right { checks: frontier.len() + 1 })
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

    fn ending(&self, checks: usize) -> Ending {
        let guarantee = if self.plan == Plan::Sampling { self.settings.guarantee } else { None };
        let risk = self.inquiry.risk(checks) + guarantee.map_or(0.0, |guarantee| guarantee.delta);
        if risk == 0.0 { Ending::Converged } else { Ending::Probable { risk, guarantee } }
    }
}
