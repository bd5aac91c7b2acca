//! One run's dealings with the teacher: the questions, the answers and what follows from them.

use itertools::Itertools;
use querent_oracle::{Answer, Halt, Kind, Oracle, Question, Rule};
use querent_solver::Random;
use querent_vocabulary::{Assignment, ScopeId};
use rand::SeedableRng;
use rustc_hash::FxHashMap;

use crate::asking::{isolate, rephrase, shorten};
use crate::knowledge::{Contradiction, Knowledge, Status};
use crate::{Problem, Progress, Settings, Watch};

/// A question about an assignment, and its answer.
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
    /// Whether the oracle judges rules.
    pub rules: bool,
    /// Every answer about an assignment, in order.
    pub facts: Vec<Fact>,
    /// For each assignment that was asked: the "yes" answers, less the "no" answers.
    votes: FxHashMap<Assignment, i32>,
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
        let mut inquiry = Self {
            knowledge: Knowledge::new(problem),
            random: Random::seed_from_u64(settings.seed),
            size: settings.question_size.unwrap_or(usize::MAX),
            partial: oracle.accepts().contains(&Kind::Partial),
            rules: oracle.accepts().contains(&Kind::Rule),
            facts: Vec::new(),
            votes: FxHashMap::default(),
            oracle,
            watch,
            questions: 0,
        };
        inquiry.dismiss_known();
        inquiry
    }

    /// Asks, unless that was done before. It is for the learner to record the answer.
    pub fn ask(&mut self, assignment: &Assignment) -> Result<Answer, Halt> {
        self.votes
            .get(assignment)
            .map(|&votes| verdict(votes))
            .map_or_else(|| self.ask_again(assignment), Ok)
    }

    /// Asks, even if that was done before, and returns this one answer.
    pub fn ask_again(&mut self, assignment: &Assignment) -> Result<Answer, Halt> {
        let answer =
            self.put(&Question::Membership(assignment.clone()), self.has_asked(assignment))?;
        tracing::trace!("{answer:?}: {}", assignment.show(&self.knowledge.problem.vocabulary));
        *self.votes.entry(assignment.clone()).or_default() += vote(answer);
        self.facts.push(Fact { assignment: assignment.clone(), answer });
        Ok(answer)
    }

    /// Asks until one answer outnumbers the other by `lead`. If the teacher keeps saying "I don't
    /// know" before that, the answers so far are too weak to keep.
    pub fn ask_until(&mut self, assignment: &Assignment, lead: u32) -> Result<Answer, Halt> {
        const OMISSIONS: usize = 12;
        let is_omission = |fact: &Fact| fact.answer == Answer::Unknown;
        if self.ask(assignment)? == Answer::Unknown
            && self.facts.iter().filter(|fact| fact.assignment == *assignment).all(is_omission)
        {
            return Ok(Answer::Unknown);
        }
        let mut in_a_row = 0;
        while self.votes[assignment].unsigned_abs() < lead {
            in_a_row =
                if self.ask_again(assignment)? == Answer::Unknown { in_a_row + 1 } else { 0 };
            if in_a_row == OMISSIONS {
                self.votes.insert(assignment.clone(), 0);
                break;
            }
        }
        self.ask(assignment)
    }

    /// Whether the "yes" answers to a rule get ahead by `lead` before the others draw level.
    pub fn confirm_rule(&mut self, rule: &Rule, lead: u32) -> Result<bool, Halt> {
        let (question, mut votes) = (Question::Rule(rule.clone()), 0);
        loop {
            let answer = self.put(&question, votes > 0)?;
            tracing::debug!("{answer:?}: {}", rule.text);
            votes += if answer == Answer::Yes { 1 } else { -1 };
            if votes <= 0 || votes >= i64::from(lead) {
                return Ok(votes > 0);
            }
        }
    }

    pub fn has_asked(&self, assignment: &Assignment) -> bool {
        self.votes.contains_key(assignment)
    }

    /// Each "yes" and "no" that has the majority, once.
    pub fn believed(&self) -> Vec<Fact> {
        self.facts_that(1)
    }

    /// Each "yes" and "no" that the opposite answer outnumbers, once.
    pub fn overruled(&self) -> Vec<Fact> {
        self.facts_that(-1)
    }

    /// A new way to ask the same thing, or nearly the same if it is large.
    pub fn rephrase(&mut self, question: &Assignment) -> Option<Assignment> {
        let is_new = |other: &Assignment| !self.votes.contains_key(other);
        let shorter = self
            .partial
            .then(|| shorten(&self.knowledge, question, is_new, &mut self.random))
            .flatten();
        shorter.or_else(|| rephrase(&self.knowledge, question, self.size, is_new, &mut self.random))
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
        self.dismiss_impossible(
            known.restrictions().filter_map(|restriction| bias.find(restriction.scope)),
        );
    }

    /// Closes the cells of `scopes` that cannot be asked about.
    pub fn dismiss_impossible(&mut self, scopes: impl IntoIterator<Item = ScopeId>) {
        for scope in scopes {
            for cell in self.knowledge.state(scope).cells(Status::Open).collect_vec() {
                if isolate(&self.knowledge, (scope, cell), &mut self.random).is_none() {
                    self.knowledge.dismiss((scope, cell));
                }
            }
        }
    }

    /// The facts that agree (1) or disagree (-1) with the majority.
    fn facts_that(&self, sign: i32) -> Vec<Fact> {
        let facts = self
            .facts
            .iter()
            .filter(|fact| vote(fact.answer) * self.votes[&fact.assignment].signum() == sign);
        facts.unique_by(|fact| &fact.assignment).cloned().collect()
    }

    fn put(&mut self, question: &Question, again: bool) -> Result<Answer, Halt> {
        self.questions += 1;
        if again { self.oracle.ask_again(question) } else { self.oracle.ask(question) }
    }
}

/// The assignments among `facts` that got `answer`.
pub fn with_answer(facts: &[Fact], answer: Answer) -> impl Iterator<Item = &Assignment> {
    facts.iter().filter(move |fact| fact.answer == answer).map(|fact| &fact.assignment)
}

fn vote(answer: Answer) -> i32 {
    match answer {
        Answer::Yes => 1,
        Answer::No => -1,
        Answer::Unknown => 0,
    }
}

fn verdict(votes: i32) -> Answer {
    match votes {
        1.. => Answer::Yes,
        0 => Answer::Unknown,
        _ => Answer::No,
    }
}

impl Stop {
    /// The learner cannot go on, though nothing broke.
    pub fn because(reason: impl Into<String>) -> Self {
        Self::Halt(Halt::Stopped(reason.into()))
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
