//! The learner's side of the dialogue: it spares the oracle what is known, and words things anew
//! after "I don't know".

use indexmap::IndexMap;
use querent_generator::Generator;
use querent_ontology::{Graph, ROOT, Stop};
use querent_oracle::{Answer, Oracle, Question};

use crate::background::Background;
use crate::memory::{Example, Labelled, Memory};
use crate::outcome::Trouble;
use crate::rates::Rates;
use crate::settings::{Learner, Settings};

/// After this many times "I don't know" in a row, a run stops. That is four questions in each of
/// their wordings.
const MAX_DOUBTS: usize = 12;
/// About how many questions close a run, once the hypothesis is right.
const CLOSING_QUESTIONS: usize = 2;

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
    pub(crate) memory: Memory,
    /// How many answers were taken back.
    pub(crate) overruled: usize,
    /// How many answers in a row were not "yes".
    pub(crate) noes_in_a_row: usize,
    pub(crate) oracle: &'a mut dyn Oracle,
    /// What got "I don't know" in every wording, and how often.
    pub(crate) doubts: IndexMap<Graph, usize>,
    doubts_in_a_row: usize,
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
    /// It starts with what the oracle has said earlier, and has `background` heed `stop`.
    pub fn new(
        background: &'a Background,
        settings: &'a Settings,
        oracle: &'a mut dyn Oracle,
        generator: &'a mut dyn Generator,
        stop: Stop,
    ) -> Self {
        background.heed(&stop);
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
            memory: Memory::of(answers),
            overruled: 0,
            noes_in_a_row: 0,
            oracle,
            doubts: IndexMap::new(),
            doubts_in_a_row: 0,
        }
    }

    /// Whether the root of `instance` is an answer to the target.
    pub fn is_positive(&mut self, instance: &Graph) -> Result<Answer, Trouble> {
        let example = Example::of(instance, self.background);
        let recalled = self.recall(&example);
        self.poll()?;
        match recalled {
            Some(answer) => Ok(answer),
            None => self.ask_and_note(example, Asking::First),
        }
    }

    /// For an instance that has no answer yet.
    pub(crate) fn ask_and_note(
        &mut self,
        example: Example,
        asking: Asking,
    ) -> Result<Answer, Trouble> {
        let answer = self.ask(&example.facts, asking)?;
        self.noes_in_a_row = if answer == Answer::Yes { 0 } else { self.noes_in_a_row + 1 };
        if answer != Answer::Unknown {
            self.memory.note(example, answer == Answer::Yes);
        }
        Ok(answer)
    }

    /// Asks in each wording, until one gets an answer.
    pub(crate) fn ask(&mut self, facts: &Graph, asking: Asking) -> Result<Answer, Trouble> {
        for wording in [Wording::Plain, Wording::Saturated, Wording::Twinned] {
            let Some(instance) = wording.of(facts, self.background) else { continue };
            let question = Question::Instance(self.background.names.spell(&instance));
            let answer = self.put(&question, asking)?;
            tracing::trace!("`{}`? {answer:?}", self.background.text(&instance));
            if answer != Answer::Unknown {
                self.doubts_in_a_row = 0;
                return Ok(answer);
            }

            self.doubts_in_a_row += 1;
            if self.doubts_in_a_row == MAX_DOUBTS {
                return Err(Trouble::stopped(format!(
                    "the last {MAX_DOUBTS} answers were \"I don't know\". Answer one of them; or give an \
                     `example`, which makes the questions concrete"
                )));
            }
        }
        *self.doubts.entry(facts.clone()).or_default() += 1;
        Ok(Answer::Unknown)
    }

    pub(crate) fn put(&mut self, question: &Question, asking: Asking) -> Result<Answer, Trouble> {
        self.poll()?;
        Ok(match asking {
            Asking::First => self.oracle.ask(question)?,
            Asking::Again => self.oracle.ask_again(question)?,
        })
    }

    /// Fails if the run is cancelled. What was worked out since the last call is then void.
    pub(crate) fn poll(&self) -> Result<(), Trouble> {
        if (self.stop)() || self.background.is_stopped() {
            return Err(Trouble::stopped("stopped"));
        }
        Ok(())
    }

    /// Whether answers are expected to be wrong now and then.
    pub(crate) fn may_slip(&self) -> bool {
        self.settings.error_rate > 0.0
    }

    /// How often `facts` got "I don't know" in every wording.
    pub(crate) fn times_doubted(&self, facts: &Graph) -> usize {
        self.doubts.get(facts).copied().unwrap_or(0)
    }

    /// Tells the watcher that about `nodes` are still to be minimised.
    pub(crate) fn report(&self, nodes: usize) {
        if let Some(watch) = self.watch {
            let per_node = self.rates.questions_per_node(self.memory.answers().len());
            watch(self.so_far.as_ref(), nodes * per_node + CLOSING_QUESTIONS);
        }
    }

    /// The published learners only skip a question that is the same as an earlier one.
    pub(crate) fn recall(&self, example: &Example) -> Option<Answer> {
        let is_decisive = |earlier: &&Labelled| match self.settings.learner {
            Learner::Guided => earlier.implies(example, self.background, &self.stop),
            Learner::Frontier | Learner::Product => earlier.example.facts == example.facts,
        };
        match self.memory.answers().iter().rev().find(is_decisive) {
            Some(earlier) if earlier.is_positive => Some(Answer::Yes),
            Some(_) => Some(Answer::No),
            None if self.times_doubted(&example.facts) > 0 => Some(Answer::Unknown),
            None => None,
        }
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
