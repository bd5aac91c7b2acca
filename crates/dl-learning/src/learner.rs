//! The loop that all three learners share: start from a positive instance, make it a hypothesis,
//! and weaken that until it is the target. Every hypothesis implies the target.

use querent_ontology::{Effort, Graph, ROOT};
use querent_oracle::{Answer, Halt};
use querent_solver::Random;

use crate::inquiry::Comparison;
use crate::{Ending, Inquiry, Language, Learner, Plan, Problem, Trouble};

/// The most steps that go into a product.
const PRODUCT: u64 = 50_000_000;
/// An instance with more atoms is worth a question or two on how much of it matters.
const LARGE: usize = 150;

pub struct Run<'a, 'b> {
    pub teacher: &'b mut Inquiry<'a>,
    pub problem: &'b Problem,
    pub plan: Plan,
    pub random: Random,
    pub rounds: usize,
}

/// What became of a hypothesis.
enum Verdict {
    /// With the number of answers that this rests on.
    Right(usize),
    /// This instance is positive, and strictly more general.
    Weaker(Graph),
}

impl Run<'_, '_> {
    pub fn learn(&mut self) -> Result<Ending, Trouble> {
        self.teacher.report(4);
        let Some(mut positive) = self.start()? else {
            self.plan = if self.teacher.so_far.is_none() { Plan::Sampling } else { self.plan };
            return Ok(self.ending(1));
        };
        let mut earlier = Vec::new();
        loop {
            let hypothesis = self.generalise(&positive)?;
            tracing::info!("a hypothesis of {} atoms", hypothesis.size());
            // Each is strictly more general than the last, if the target is in the language.
            if earlier.iter().any(|earlier| self.teacher.background.entails(&hypothesis, earlier)) {
                return Err(self.teacher.collapse());
            }
            earlier.push(hypothesis.clone());
            (self.teacher.so_far, self.teacher.has_hypothesis) = (Some(hypothesis.clone()), true);
            self.teacher.report(1);
            match self.test(&hypothesis)? {
                Verdict::Weaker(instance) => positive = instance,
                Verdict::Right(checks) => {
                    return self.teacher.audit(&hypothesis).map(|()| self.ending(checks));
                }
            }
        }
    }

    /// A positive instance. `None` if the target seems to have no answers.
    fn start(&mut self) -> Result<Option<Graph>, Trouble> {
        let background = self.teacher.background;
        let has_equivalence = self.problem.has_equivalence;
        let unsatisfiable = || has_equivalence.then(|| background.unsatisfiable()).flatten();
        if let Some(example) = &self.problem.example {
            let denial =
                || Trouble::Collapse("the oracle says that the `example` is not an answer".into());
            return self.stands(example)?.then(|| Some(example.clone())).ok_or_else(denial);
        } else if let Some(everything) = background.everything() {
            if self.stands(&everything)? {
                // Which symbols the target uses is best found out once, on a single node.
                return self.teacher.minimize(&everything).map(Some);
            } else if unsatisfiable().is_none() {
                let cause = "the oracle rejects an instance that has every symbol, so the target needs one beyond the `signature`";
                return Err(Trouble::Collapse(cause.into()));
            }
        }
        let unsatisfiable = unsatisfiable();
        let comparison = match (&unsatisfiable, self.teacher.settings.guarantee) {
            (Some(nothing), _) => self.teacher.compare(nothing)?,
            (_, Some(_)) => self.sample(None)?,
            _ => Comparison::Unknown,
        };
        match comparison {
            Comparison::Counterexample(instance) => {
                self.teacher.note(&instance, true).map(|()| Some(instance))
            }
            Comparison::Same => {
                self.teacher.so_far = unsatisfiable;
                Ok(None)
            }
            Comparison::Unknown => Err(Halt::Stopped(crate::NEEDS_EXAMPLE.into()).into()),
        }
    }

    /// Whether an instance that ought to be positive is not rejected, twice over.
    fn stands(&mut self, instance: &Graph) -> Result<bool, Trouble> {
        Ok(self.teacher.is_positive(instance)? != Answer::No
            || !self.teacher.check(instance, false)?)
    }

    fn generalise(&mut self, positive: &Graph) -> Result<Graph, Trouble> {
        let background = self.teacher.background;
        if self.teacher.settings.learner != Learner::Guided {
            return self.teacher.extract(positive);
        }
        let near = self.near(positive)?;
        if !background.language.is_tree() {
            return self.teacher.extract(&near);
        }
        // Deleting below a node can free a class above it, so under an ontology it takes passes.
        let mut hypothesis = self.teacher.unfold(&near)?;
        let mut is_settled = !background.features.inclusions;
        while !is_settled {
            let next = self.teacher.unfold(&hypothesis)?;
            is_settled = background.entails(&next, &hypothesis);
            hypothesis = if is_settled { hypothesis } else { next };
        }
        Ok(background.core(&hypothesis))
    }

    /// The surroundings of the root, as far out as it takes for a "yes".
    fn near(&mut self, positive: &Graph) -> Result<Graph, Trouble> {
        let background = self.teacher.background;
        let size = background.trimmed(positive).size();
        let saturated = background.saturated(positive);
        let graph = if background.is_forward() { saturated.facts() } else { saturated.mirrored() };
        for depth in (0..).map(|power| 1 << power).take_while(|_| size > LARGE) {
            let Ok((near, true)) = graph.within(ROOT, depth, &mut Effort::unlimited()) else {
                break;
            };
            if 2 * background.trimmed(&near).size() > size {
                break;
            } else if self.teacher.is_positive(&near)? == Answer::Yes {
                return Ok(near.facts());
            }
        }
        Ok(positive.clone())
    }

    fn test(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        let background = self.teacher.background;
        let comparison = match self.plan {
            Plan::Frontier => return self.test_frontier(hypothesis),
            Plan::Equivalence => self.teacher.compare(hypothesis)?,
            Plan::Sampling => self.sample(Some(hypothesis))?,
        };
        match comparison {
            Comparison::Same if self.plan == Plan::Sampling => {
                self.teacher.check(hypothesis, true).map(|_| Verdict::Right(1))
            }
            Comparison::Same => Ok(Verdict::Right(1)),
            Comparison::Unknown if background.has_frontiers() => self.test_frontier(hypothesis),
            Comparison::Unknown => Err(doubt()),
            Comparison::Counterexample(instance) if background.entails(&instance, hypothesis) => {
                // It claims to be negative, and then so is the hypothesis.
                self.teacher.check(hypothesis, true)?;
                Err(Trouble::Collapse(format!(
                    "the counterexample `{}` is none: it is an instance of the hypothesis, which the oracle accepts",
                    background.text(&instance)
                )))
            }
            Comparison::Counterexample(instance) => {
                self.teacher.note(&instance, true)?;
                self.common(hypothesis, &instance).map(Verdict::Weaker)
            }
        }
    }

    fn test_frontier(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        let (background, is_guided) =
            (self.teacher.background, self.teacher.settings.learner == Learner::Guided);
        let (frontier, mut is_sure) = (background.frontier(hypothesis), true);
        for member in &frontier {
            match self.teacher.is_positive(member)? {
                Answer::Yes => return Ok(Verdict::Weaker(member.clone())),
                answer => is_sure &= answer == Answer::No,
            }
        }
        // These answers characterise the hypothesis, so no slip in any other can matter.
        is_sure &= self.teacher.check(hypothesis, true)?;
        for member in
            frontier.iter().filter(|_| is_guided || self.teacher.settings.error_rate > 0.0)
        {
            is_sure &= self.teacher.check(member, false)?;
        }
        if is_sure { Ok(Verdict::Right(frontier.len() + 1)) } else { Err(doubt()) }
    }

    /// A positive instance that is strictly more general than `hypothesis`.
    fn common(&mut self, hypothesis: &Graph, counterexample: &Graph) -> Result<Graph, Trouble> {
        let (background, effort) =
            (self.teacher.background, &mut Effort::new(PRODUCT, &self.teacher.stop));
        let needs_following = background.language == Language::ELI || background.features.inverses;
        let follows = background.language.is_tree()
            && (needs_following || self.teacher.settings.learner == Learner::Guided);
        let followed = follows
            .then(|| background.product_along(hypothesis, counterexample, effort).ok())
            .flatten();
        match followed.filter(|instance| !background.entails(instance, hypothesis)) {
            Some(instance) => Ok(instance),
            None => background.product(hypothesis, counterexample, effort).map_err(|_| {
                Halt::Stopped("the product with the counterexample is too large".into()).into()
            }),
        }
    }

    fn sample(&mut self, hypothesis: Option<&Graph>) -> Result<Comparison, Trouble> {
        self.rounds += 1;
        let draws =
            self.teacher.settings.guarantee.map_or(0, |guarantee| guarantee.draws(self.rounds));
        self.teacher.sample(hypothesis, &self.problem.population, draws, &mut self.random)
    }

    fn ending(&self, checks: usize) -> Ending {
        let guarantee = self.teacher.settings.guarantee.filter(|_| self.plan == Plan::Sampling);
        match self.teacher.risk(checks) + guarantee.map_or(0.0, |it| it.delta) {
            0.0 => Ending::Converged,
            risk => Ending::Probable { risk, guarantee },
        }
    }
}

fn doubt() -> Trouble {
    Halt::Stopped("the oracle is unsure whether the target is any more general than this".into())
        .into()
}
