//! The learner's side of the dialogue: it spares the oracle what is known, and words things anew
//! after "I don't know".

use querent_generator::Generator;
use querent_ontology::{Graph, ROOT, Stop};
use querent_oracle::{Answer, Grounds, Halt, Instance, Oracle, Question};

use crate::background::Background;
use crate::memory::{Example, Labelled};
use crate::outcome::Trouble;
use crate::rates::Rates;
use crate::settings::{Learner, Settings};

/// After this many times "I don't know" in a row, a run stops. That is four questions in each of
/// their wordings.
const MAX_DOUBTS: usize = 12;
/// About how many questions close a run, once the hypothesis is right.
const CLOSING_QUESTIONS: usize = 2;
/// The most chance that a repeated question settles on the wrong answer. A run closes with some
/// dozens of checks, and their chances add up to its risk.
const RISK_PER_CHECK: f64 = 0.002;

/// Takes the hypothesis so far, and about how many questions are left.
pub type Watch<'a> = dyn Fn(Option<&Graph>, usize) + 'a;

/// A learner's questions to an oracle, and its memory of all the answers.
pub struct Inquiry<'a> {
    /// What both sides know.
    pub background: &'a Background,
    /// Hears how far the run is.
    pub watch: Option<&'a Watch<'a>>,
    pub(crate) settings: &'a Settings,
    pub(crate) generator: &'a mut dyn Generator,
    pub(crate) stop: Stop,
    pub(crate) rates: Rates,
    /// The last hypothesis, or as much of the first as is known.
    pub(crate) so_far: Option<Graph>,
    /// Whether that is a whole hypothesis.
    pub(crate) has_hypothesis: bool,
    /// The answers that stand, in order.
    pub(crate) answers: Vec<Labelled>,
    /// How many were taken back.
    pub(crate) overruled: usize,
    /// How many answers in a row were not "yes".
    pub(crate) noes_in_a_row: usize,
    oracle: &'a mut dyn Oracle,
    /// What got "I don't know" in every wording.
    unknown: Vec<Graph>,
    doubts_in_a_row: usize,
}

/// The reply to an equivalence question.
pub(crate) enum Comparison {
    Same,
    Counterexample(Graph),
    Unknown,
}

/// Whether the oracle may answer from its memory.
#[derive(Clone, Copy)]
pub(crate) enum Asking {
    First,
    /// A deliberate check, which has to reach the teacher.
    Again,
}

/// Ways to show an instance that all have the same answer.
#[derive(Clone, Copy)]
enum Wording {
    Plain,
    /// With the classes that follow spelled out.
    Saturated,
    /// With a twin of one neighbour of the root.
    Twinned,
}

impl<'a> Inquiry<'a> {
    /// It starts with what the oracle has said earlier.
    pub fn new(
        background: &'a Background,
        settings: &'a Settings,
        oracle: &'a mut dyn Oracle,
        generator: &'a mut dyn Generator,
        stop: Stop,
    ) -> Self {
        let earlier = oracle.earlier().into_iter();
        let answers = earlier.filter_map(|exchange| Labelled::recalled(exchange, background));
        Self {
            background,
            watch: None,
            settings,
            generator,
            stop,
            rates: Rates::default(),
            so_far: None,
            has_hypothesis: false,
            answers: answers.collect(),
            overruled: 0,
            noes_in_a_row: 0,
            oracle,
            unknown: Vec::new(),
            doubts_in_a_row: 0,
        }
    }

    /// Whether the root of `instance` is an answer to the target.
    pub fn is_positive(&mut self, instance: &Graph) -> Result<Answer, Trouble> {
        if (self.stop)() {
            return Err(Trouble::stopped("stopped"));
        }
        let example = Example::of(instance, self.background);
        if let Some(answer) = self.recall(&example) {
            return Ok(answer);
        }

        let answer = self.ask(&example.facts, Asking::First)?;
        self.noes_in_a_row = if answer == Answer::Yes { 0 } else { self.noes_in_a_row + 1 };
        if answer == Answer::Unknown {
            self.unknown.push(example.facts);
        } else {
            self.answers.push(Labelled::unchecked(example, answer == Answer::Yes));
        }
        Ok(answer)
    }

    /// Asks whether `hypothesis` is the target.
    pub(crate) fn compare(&mut self, hypothesis: &Graph) -> Result<Comparison, Trouble> {
        let question = Question::Equivalence(self.background.names.spell(hypothesis));
        let mut answer = self.oracle.ask(&question)?;
        // A counterexample shows itself to be one, but a "yes" may be a slip.
        for _ in 1..self.lead() {
            if answer == Answer::Yes {
                answer = self.oracle.ask_again(&question)?;
            }
        }
        tracing::debug!("is it `{}`? {answer:?}", self.background.text(hypothesis));

        let counterexample = match (answer, self.oracle.grounds()) {
            (Answer::Yes, _) => return Ok(Comparison::Same),
            (Answer::Unknown, _) => return Ok(Comparison::Unknown),
            (Answer::No, Some(Grounds::Counterexample(instance))) => self.validate(&instance),
            (Answer::No, _) => {
                Err("the oracle rejected the hypothesis, and gave no counterexample".into())
            }
        };
        match counterexample {
            Ok(instance) => Ok(Comparison::Counterexample(instance)),
            Err(cause) => {
                self.oracle.withdraw()?;
                Err(Halt::Failed(cause).into())
            }
        }
    }

    /// Asks in each wording, until one gets an answer.
    pub(crate) fn ask(&mut self, facts: &Graph, asking: Asking) -> Result<Answer, Trouble> {
        for wording in [Wording::Plain, Wording::Saturated, Wording::Twinned] {
            let Some(instance) = wording.of(facts, self.background) else { continue };
            let question = Question::Instance(self.background.names.spell(&instance));
            let answer = match asking {
                Asking::First => self.oracle.ask(&question)?,
                Asking::Again => self.oracle.ask_again(&question)?,
            };
            tracing::trace!("`{}`? {answer:?}", self.background.text(&instance));
            if answer != Answer::Unknown {
                self.doubts_in_a_row = 0;
                return Ok(answer);
            }

            self.doubts_in_a_row += 1;
            if self.doubts_in_a_row == MAX_DOUBTS {
                return Err(Trouble::stopped(format!(
                    "the last {MAX_DOUBTS} answers were \"I don't know\"; an `example` makes the \
                     questions concrete"
                )));
            }
        }
        Ok(Answer::Unknown)
    }

    /// By how many votes an answer has to lead, when a question is repeated.
    pub(crate) fn lead(&self) -> usize {
        let odds = self.settings.error_rate / (1.0 - self.settings.error_rate);
        (libm::log(RISK_PER_CHECK) / libm::log(odds)).ceil().max(1.0) as usize
    }

    /// Tells the watcher that about `nodes` are still to be minimised.
    pub(crate) fn report(&self, nodes: usize) {
        if let Some(watch) = self.watch {
            let per_node = self.rates.questions_per_node(self.answers.len());
            watch(self.so_far.as_ref(), nodes * per_node + CLOSING_QUESTIONS);
        }
    }

    /// The published learners only skip a question that is the same as an earlier one.
    fn recall(&self, example: &Example) -> Option<Answer> {
        let is_decisive = |earlier: &&Labelled| match self.settings.learner {
            Learner::Guided => earlier.implies(example, self.background, &self.stop),
            Learner::Frontier | Learner::Product => earlier.example.facts == example.facts,
        };
        match self.answers.iter().rev().find(is_decisive) {
            Some(earlier) if earlier.is_positive => Some(Answer::Yes),
            Some(_) => Some(Answer::No),
            None if self.unknown.contains(&example.facts) => Some(Answer::Unknown),
            None => None,
        }
    }

    fn validate(&self, counterexample: &Instance) -> Result<Graph, String> {
        let instance = self.background.names.graph(counterexample).map_err(|iri| {
            format!("the oracle's counterexample uses <{iri}>, which the ontology does not name")
        })?;
        if !self.background.is_consistent(&instance) {
            return Err("the oracle's counterexample contradicts the ontology".into());
        }
        Ok(instance)
    }
}

impl Wording {
    /// `None` if it would change nothing.
    fn of(self, facts: &Graph, background: &Background) -> Option<Graph> {
        match self {
            Self::Plain => Some(facts.clone()),
            Self::Saturated => {
                let mut saturated = background.saturated(facts);
                saturated.retain(|_, class| !background.is_auxiliary(class), |_, _, _| true);
                (saturated != *facts).then_some(saturated)
            }
            Self::Twinned => {
                let &(role, neighbour) = facts.mirrored().edges(ROOT).first()?;
                let mut twinned = facts.clone();
                let twin = twinned.push(facts.classes(neighbour).to_vec(), Vec::new());
                twinned.add_edge(ROOT, role, twin);
                Some(twinned)
            }
        }
    }
}
