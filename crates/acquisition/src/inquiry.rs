//! One run's dealings with the teacher: the questions, the answers and what follows from them.

use querent_oracle::{Answer, Halt, Kind, Oracle, Question};
use querent_solver::Random;
use querent_vocabulary::Assignment;
use rand::SeedableRng;
use rustc_hash::FxHashSet;

use crate::knowledge::{Contradiction, Knowledge};
use crate::{Problem, Progress, Settings, Watch};

/// A question and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// What was asked.
    pub assignment: Assignment,
    /// What the teacher said.
    pub answer: Answer,
}

/// Why a learner stops before it converges.
#[derive(Debug)]
pub enum Stop {
    Halt(Halt),
    Contradiction,
}

pub struct Inquiry<'a> {
    pub knowledge: Knowledge<'a>,
    pub random: Random,
    /// The most variables in a question.
    pub size: usize,
    /// Whether the oracle judges partial assignments.
    pub partial: bool,
    /// Every answer about an assignment, in order.
    pub facts: Vec<Fact>,
    asked: FxHashSet<Assignment>,
    oracle: &'a mut dyn Oracle,
    watch: &'a mut Watch<'a>,
    questions: u64,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        problem: &'a Problem,
        settings: &Settings,
        oracle: &'a mut dyn Oracle,
        watch: &'a mut Watch<'a>,
    ) -> Self {
        Self {
            knowledge: Knowledge::new(problem),
            random: Random::seed_from_u64(settings.seed),
            size: settings.question_size.unwrap_or(usize::MAX),
            partial: oracle.accepts().contains(&Kind::Partial),
            facts: Vec::new(),
            asked: FxHashSet::default(),
            oracle,
            watch,
            questions: 0,
        }
    }

    /// Asks, unless that was done before. It is for the learner to record the answer.
    pub fn ask(&mut self, assignment: &Assignment) -> Result<Answer, Halt> {
        if self.has_asked(assignment)
            && let Some(fact) = self.facts.iter().rfind(|fact| fact.assignment == *assignment)
        {
            return Ok(fact.answer);
        }
        self.ask_again(assignment)
    }

    /// Asks, even if that was done before.
    pub fn ask_again(&mut self, assignment: &Assignment) -> Result<Answer, Halt> {
        let question = Question::Membership(assignment.clone());
        let answer = match self.asked.insert(assignment.clone()) {
            true => self.oracle.ask(&question),
            false => self.oracle.ask_again(&question),
        }?;
        tracing::trace!("{answer:?}: {}", assignment.show(&self.knowledge.problem.vocabulary));
        self.facts.push(Fact { assignment: assignment.clone(), answer });
        self.questions += 1;
        Ok(answer)
    }

    pub fn has_asked(&self, assignment: &Assignment) -> bool {
        self.asked.contains(assignment)
    }

    /// A new way to ask the same thing.
    pub fn rephrase(&mut self, question: &Assignment) -> Option<Assignment> {
        let is_new = |other: &Assignment| !self.asked.contains(other);
        crate::asking::rephrase(&self.knowledge, question, self.size, is_new, &mut self.random)
    }

    /// Tells the watcher how far the run is, and lets it stop the run.
    pub fn report(&mut self) -> Result<(), Halt> {
        let scopes = self.knowledge.bias().scope_ids().len();
        (self.watch)(Progress {
            questions: self.questions,
            settled: scopes - self.knowledge.open_scopes(),
            scopes,
        })
    }

    /// Closes the cells that the `known` constraints exclude, so that nothing aims at them.
    pub fn dismiss_known(&mut self) {
        let Problem { known, bias, .. } = self.knowledge.problem;
        for scope in known.restrictions().filter_map(|restriction| bias.find(restriction.scope)) {
            let open: Vec<_> =
                self.knowledge.state(scope).cells(crate::knowledge::Status::Open).collect();
            for cell in open {
                if crate::asking::isolate(&self.knowledge, (scope, cell), &mut self.random)
                    .is_none()
                {
                    self.knowledge.dismiss((scope, cell));
                }
            }
        }
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Contradiction> for Stop {
    fn from(_: Contradiction) -> Self {
        Self::Contradiction
    }
}
