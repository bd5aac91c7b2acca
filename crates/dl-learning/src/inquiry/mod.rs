//! The learner's side of the dialogue: it spares the oracle what is known, and words things anew
//! after "I don't know".

mod checks;
mod memory;

use querent_generator::Generator;
use querent_ontology::{Atom, Graph, ROOT, Stop};
use querent_oracle::{Answer, Grounds, Halt, Oracle, Question};

use crate::shrink::Rates;
use crate::{Background, Learner, Settings};
use memory::{Example, Fact};

/// After this many times "I don't know" in a row, a run stops.
const DOUBTS: usize = 12;

/// Why a learner cannot go on as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// A limit, or a failure.
    #[error(transparent)]
    Halt(#[from] Halt),
    /// No target in the language agrees with the answers.
    #[error("{0}")]
    Collapse(String),
    /// An answer was taken back. Learning starts again, with the others remembered.
    #[error("an answer was taken back")]
    Retraction,
}

/// Takes the hypothesis so far, and about how many questions are left.
pub type Watch<'a> = dyn Fn(Option<&Graph>, usize) + 'a;

/// An oracle and a generator, with all that they have said.
pub struct Inquiry<'a> {
    /// What both sides know.
    pub background: &'a Background,
    pub(crate) settings: &'a Settings,
    pub(crate) generator: &'a mut dyn Generator,
    pub(crate) stop: Stop,
    pub(crate) rates: Rates,
    /// The last hypothesis, or as much of the first as is known.
    pub(crate) so_far: Option<Graph>,
    /// Whether that is a whole hypothesis.
    pub(crate) has_hypothesis: bool,
    pub(crate) overruled: usize,
    /// Hears how far the run is.
    pub watch: Option<&'a Watch<'a>>,
    oracle: &'a mut dyn Oracle,
    facts: Vec<Fact>,
    /// What got "I don't know" in every wording.
    unknown: Vec<Graph>,
    doubts_in_a_row: usize,
    noes_in_a_row: usize,
}

/// The reply to an equivalence question.
pub(crate) enum Comparison {
    Same,
    Counterexample(Graph),
    Unknown,
}

impl<'a> Inquiry<'a> {
    /// Starts a dialogue.
    pub fn new(
        background: &'a Background,
        settings: &'a Settings,
        oracle: &'a mut dyn Oracle,
        generator: &'a mut dyn Generator,
        stop: Stop,
    ) -> Self {
        let (rates, so_far, unknown, watch) = Default::default();
        let facts =
            oracle.earlier().into_iter().filter_map(|it| Fact::recalled(it, background)).collect();
        let [overruled, doubts_in_a_row, noes_in_a_row] = [0; 3];
        Self {
            background,
            settings,
            generator,
            stop,
            rates,
            so_far,
            has_hypothesis: false,
            overruled,
            watch,
            oracle,
            facts,
            unknown,
            doubts_in_a_row,
            noes_in_a_row,
        }
    }

    /// Whether the root of `instance` is an answer to the target.
    pub fn is_positive(&mut self, instance: &Graph) -> Result<Answer, Trouble> {
        if (self.stop)() {
            return Err(Halt::Stopped("stopped".into()).into());
        }
        let example = Example::new(self.background.trimmed(instance));
        let is_decisive = |fact: &&Fact| match self.settings.learner {
            Learner::Guided => fact.implies(&example, self.background, &self.stop),
            _ => fact.example.facts == example.facts,
        };
        if let Some(fact) = self.facts.iter().rev().find(is_decisive) {
            return Ok(if fact.is_positive { Answer::Yes } else { Answer::No });
        } else if self.unknown.contains(&example.facts) {
            return Ok(Answer::Unknown);
        }
        let answer = self.ask(&example.facts, Oracle::ask)?;
        self.noes_in_a_row = if answer == Answer::Yes { 0 } else { self.noes_in_a_row + 1 };
        match answer {
            Answer::Unknown => self.unknown.push(example.facts),
            _ => self.facts.push(Fact {
                example,
                is_positive: answer == Answer::Yes,
                is_checked: false,
            }),
        }
        Ok(answer)
    }

    /// Tells the watcher that about `nodes` are still to be minimised.
    pub(crate) fn report(&self, nodes: usize) {
        let each = (self.facts.len() + 12) / (self.rates.nodes + 2);
        self.watch.iter().for_each(|watch| watch(self.so_far.as_ref(), nodes * each + 2));
    }

    pub(crate) fn compare(&mut self, hypothesis: &Graph) -> Result<Comparison, Trouble> {
        let names = &self.background.names;
        let question = Question::Equivalence(names.spell(hypothesis));
        let mut answer = self.oracle.ask(&question)?;
        // A counterexample shows itself to be one, but a "yes" may be a slip.
        for _ in 1..self.lead() {
            if answer == Answer::Yes {
                answer = self.oracle.ask_again(&question)?;
            }
        }
        tracing::debug!("is it `{}`? {answer:?}", self.background.text(hypothesis));
        let cause = match (answer, self.oracle.grounds()) {
            (Answer::Yes, _) => return Ok(Comparison::Same),
            (Answer::Unknown, _) => return Ok(Comparison::Unknown),
            (_, Some(Grounds::Counterexample(instance))) => match names.graph(&instance) {
                Ok(instance) if self.background.model(&instance).is_some() => {
                    return Ok(Comparison::Counterexample(instance));
                }
                Ok(_) => "the oracle's counterexample contradicts the ontology".into(),
                Err(iri) => format!(
                    "the oracle's counterexample uses <{iri}>, which the ontology does not name"
                ),
            },
            _ => "the oracle rejected the hypothesis, and gave no counterexample".into(),
        };
        self.oracle.withdraw()?;
        Err(Halt::Failed(cause).into())
    }

    /// Asks in each wording, until one gets an answer.
    fn ask(&mut self, facts: &Graph, ask: Ask<'a>) -> Result<Answer, Trouble> {
        for wording in 0..3 {
            let Some(instance) = self.worded(facts, wording) else { continue };
            let answer =
                ask(self.oracle, &Question::Instance(self.background.names.spell(&instance)))?;
            tracing::trace!("`{}`? {answer:?}", self.background.text(&instance));
            self.doubts_in_a_row =
                if answer == Answer::Unknown { self.doubts_in_a_row + 1 } else { 0 };
            if answer != Answer::Unknown {
                return Ok(answer);
            } else if self.doubts_in_a_row == DOUBTS {
                return Err(Halt::Stopped(format!(
                    "the last {DOUBTS} answers were \"I don't know\"; an `example` makes the questions concrete"
                ))
                .into());
            }
        }
        Ok(Answer::Unknown)
    }

    /// The facts alone; with the classes that follow spelled out; or with a twin of one neighbour.
    fn worded(&self, facts: &Graph, wording: usize) -> Option<Graph> {
        match wording {
            0 => Some(facts.clone()),
            1 => {
                let mut spelled = self.background.saturated(facts);
                let own = self.background.names.count::<querent_ontology::ClassId>() as u32;
                spelled.retain(|_, class| class.0 < own, |_, _, _| true);
                Some(spelled).filter(|spelled| spelled != facts)
            }
            _ => {
                let &(role, neighbour) = facts.mirrored().edges(ROOT).first()?;
                let mut twinned = facts.clone();
                let twin = twinned.push(facts.classes(neighbour).to_vec(), Vec::new());
                Some(twinned.with([Atom::Edge(ROOT, role, twin)]))
            }
        }
    }
}

type Ask<'a> = fn(&mut (dyn Oracle + 'a), &Question) -> Result<Answer, Halt>;
