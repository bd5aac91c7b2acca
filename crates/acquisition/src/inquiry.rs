//! One run's dealings with the teacher: the questions, the answers and what follows from them.

use itertools::Itertools;
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question, Rule};
use querent_solver::Random;
use querent_vocabulary::{Assignment, ScopeId};
use rand::SeedableRng;
use rustc_hash::FxHashMap;

use crate::asking::{isolate, rephrase, shorten};
use crate::knowledge::{Contradiction, Knowledge, Layer, Status};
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
    /// The rules that were confirmed.
    pub confirmed: Vec<Rule>,
    /// The part of the last rejected assignment that the teacher pointed at.
    pub culprits: Option<Assignment>,
    /// For each assignment that was asked: the "yes" answers, less the "no" answers.
    votes: FxHashMap<Assignment, i32>,
    oracle: &'a mut dyn Oracle,
    watch: &'a mut Watch<'a>,
    questions: u64,
    /// The most scopes that have been open.
    first_open: usize,
    /// About how many closing checks are left.
    closing: usize,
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
            confirmed: Vec::new(),
            culprits: None,
            votes: FxHashMap::default(),
            oracle,
            watch,
            questions: 0,
            first_open: 0,
            closing: 10
                + if settings.error_rate > 0.0 { problem.bias.scope_ids().len() / 20 } else { 0 },
        };
        inquiry.dismiss_known();
        inquiry.recall();
        inquiry
    }

    /// Takes in what the teacher said before this run.
    fn recall(&mut self) {
        let Problem { vocabulary, known, .. } = self.knowledge.problem;
        for Exchange { question, answer, grounds } in self.oracle.earlier() {
            match question {
                // A "no" that `known` now explains says nothing about the rest.
                Question::Membership(assignment)
                    if known.admits(vocabulary, &assignment)
                        && (self.partial || assignment.len() == vocabulary.len()) =>
                {
                    self.note(&assignment, answer, grounds)
                }
                Question::Rule(rule) => {
                    self.confirmed.retain(|it| it.constraints != rule.constraints);
                    self.confirmed.extend((answer == Answer::Yes).then_some(rule));
                }
                _ => {}
            }
        }
        self.culprits = None;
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
        let grounds = (answer == Answer::No).then(|| self.oracle.grounds()).flatten();
        self.note(assignment, answer, grounds);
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
                self.confirmed.extend((votes > 0).then(|| rule.clone()));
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
        let (scopes, open) =
            (self.knowledge.bias().scope_ids().len(), self.knowledge.open_scopes());
        // At the pace so far, which starts from a guess; and then come the closing checks.
        self.first_open = self.first_open.max(open);
        let pace = (self.questions as f64 + 10.0) / ((self.first_open - open) as f64 + 15.0);
        let progress = Progress {
            questions: self.questions,
            settled: scopes - open,
            left: (pace * open as f64) as usize + self.closing.max(1),
            scopes,
        };
        let Self { watch, knowledge, confirmed, .. } = self;
        watch(progress, &|| (knowledge.constraints(Layer::Sure), &confirmed[..]))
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

    /// Culprits count as a second "no", unless nothing in the language could make them one.
    fn note(&mut self, assignment: &Assignment, answer: Answer, grounds: Option<Grounds>) {
        let part = match grounds {
            Some(Grounds::Culprits(variables)) if self.partial => {
                Some(assignment.project(&variables))
            }
            _ => None,
        };
        self.culprits =
            part.filter(|part| part != assignment && !self.knowledge.touched(part).is_empty());
        for assignment in [assignment].into_iter().chain(&self.culprits) {
            *self.votes.entry(assignment.clone()).or_default() += vote(answer);
            self.facts.push(Fact { assignment: assignment.clone(), answer });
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
        if self.knowledge.open_scopes() == 0 {
            self.closing = self.closing.saturating_sub(1);
            self.report()?;
        }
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
