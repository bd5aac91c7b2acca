//! One run's dealings with the teacher: the questions, the answers and what follows from them.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Quantities, Question, Rule};
use querent_solver::Random;
use querent_vocabulary::{Assignment, Interval, Quantity, ScopeId};
use rand::SeedableRng;
use rustc_hash::FxHashMap;

use crate::asking::{isolate, rephrase, shorten};
use crate::knowledge::{Contradiction, Knowledge, Layer, Status};
use crate::{Claims, Learned, Problem, Progress, Settings, SoFar, Watch};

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
    /// The most variables in a question that searches.
    pub search_size: usize,
    /// Whether the oracle judges partial assignments.
    pub partial: bool,
    /// Whether the oracle judges rules.
    pub rules: bool,
    /// Whether the oracle gives limits.
    pub bounds: bool,
    /// Whether the run has left its language behind, so that the knowledge tells nothing of its progress.
    pub is_exploring: bool,
    /// Each question about limits, with those that were given. After a "no" they are all open.
    pub limits: Vec<(Vec<Arc<Quantity>>, Vec<Interval>)>,
    /// Every answer about an assignment, in order.
    pub facts: Vec<Fact>,
    /// The rules that were confirmed.
    pub confirmed: Vec<Rule>,
    /// The rules whose "yes" was outvoted.
    overruled_rules: Vec<Rule>,
    /// The part of the last rejected assignment that the teacher pointed at.
    pub culprits: Option<Assignment>,
    /// For each rejected assignment with such a part: that part, whether or not the language explains it.
    marks: FxHashMap<Assignment, Assignment>,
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
            search_size: settings.question_size.or(settings.search_size).unwrap_or(usize::MAX),
            bounds: oracle.accepts().contains(&Kind::Bound),
            is_exploring: false,
            limits: Vec::new(),
            overruled_rules: Vec::new(),
            marks: FxHashMap::default(),
            facts: Vec::new(),
            confirmed: Vec::new(),
            culprits: None,
            votes: FxHashMap::default(),
            oracle,
            watch,
            questions: 0,
            first_open: 0,
            closing: if settings.learner == crate::Learner::Guided { 20 } else { 10 }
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
                Question::Bound(asked) => {
                    self.note_limits(&asked, answer, grounds.as_ref()).ok();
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

    /// Whether the "yes" answers to a rule get ahead by `lead` before the others draw level. With
    /// `again`, an earlier answer does not count.
    pub fn confirm_rule(&mut self, rule: &Rule, lead: u32, again: bool) -> Result<bool, Halt> {
        let question = Question::Rule(rule.clone());
        let mut votes = 0;
        loop {
            let answer = self.put(&question, again || votes > 0)?;
            votes += if answer == Answer::Yes { 1 } else { -1 };
            if votes <= 0 || votes >= i64::from(lead) {
                self.confirmed.extend((votes > 0).then(|| rule.clone()));
                return Ok(votes > 0);
            }
        }
    }

    /// Takes back the "yes" to a rule.
    pub fn overrule(&mut self, rule: &Rule) {
        self.confirmed.retain(|confirmed| confirmed.constraints != rule.constraints);
        self.overruled_rules.push(rule.clone());
    }

    /// The limits that the teacher has on each of `quantities`.
    pub fn ask_limits(
        &mut self,
        quantities: &[Arc<Quantity>],
        again: bool,
    ) -> Result<Vec<Interval>, Halt> {
        let asked = Quantities { text: String::new(), quantities: quantities.to_vec() };
        let answer = self.put(&Question::Bound(asked.clone()), again)?;
        let grounds = self.oracle.grounds();
        self.note_limits(&asked, answer, grounds.as_ref()).or_else(|cause| {
            self.oracle.withdraw()?;
            Err(Halt::Failed(format!("the oracle's answer is unusable: {cause}")))
        })
    }

    /// The answer that has the majority, if it was asked.
    pub fn verdict(&self, assignment: &Assignment) -> Option<Answer> {
        self.votes.get(assignment).map(|&votes| verdict(votes))
    }

    /// The part of a rejected assignment that the teacher pointed at.
    pub fn marked(&self, rejected: &Assignment) -> Option<Assignment> {
        self.marks.get(rejected).cloned()
    }

    /// Tells whether an assignment is yet to be asked, and lends the source of randomness beside it.
    pub fn novelty(&mut self) -> (impl Fn(&Assignment) -> bool, &mut Random) {
        (|assignment: &Assignment| !self.votes.contains_key(assignment), &mut self.random)
    }

    /// The questions of this run.
    pub fn questions(&self) -> u64 {
        self.questions
    }

    /// Whether the teacher has ever answered.
    pub fn has_answers(&self) -> bool {
        self.questions > 0
            || !(self.facts.is_empty() && self.confirmed.is_empty() && self.limits.is_empty())
    }

    /// Whether the teacher has given a limit, or confirmed a rule, that the language lacks.
    pub fn has_gone_beyond(&self) -> bool {
        let bias = self.knowledge.bias();
        let mut stated = self.confirmed.iter().flat_map(|rule| &rule.constraints);
        self.limits.iter().flat_map(|(_, limits)| limits).any(|limits| !limits.is_open())
            || stated.any(|stated| bias.relation_spelled(&stated.relation).is_none())
    }

    /// Adds what `learned` rests on.
    pub fn with_answers(&self, learned: Learned) -> Learned {
        let limits = self
            .limits
            .iter()
            .flat_map(|(all, limits)| all.iter().cloned().zip(limits.iter().copied()));
        Learned {
            answers: self.believed(),
            rules: self.confirmed.clone(),
            limits: limits.collect(),
            overruled: self.overruled(),
            overruled_rules: self.overruled_rules.clone(),
            ..learned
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
    fn overruled(&self) -> Vec<Fact> {
        self.facts_that(-1)
    }

    /// A new way to ask the same thing, or nearly the same if it is large.
    pub fn rephrase(&mut self, question: &Assignment) -> Option<Assignment> {
        let is_new = |other: &Assignment| !self.votes.contains_key(other);
        let shorter = self
            .partial
            .then(|| shorten(&self.knowledge, question, is_new, &mut self.random))
            .flatten();
        shorter.or_else(|| {
            rephrase(&self.knowledge, question, self.search_size, is_new, &mut self.random)
        })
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
        self.report_knowledge(progress)
    }

    /// The same during the checks beyond the language, of which about so many are `left`.
    pub fn report_closing(&mut self, left: usize) -> Result<(), Halt> {
        let scopes = self.knowledge.bias().scope_ids().len();
        self.report_knowledge(Progress { questions: self.questions, settled: scopes, left, scopes })
    }

    /// The same for a learner that keeps its own account.
    pub fn report_with(&mut self, progress: Progress, so_far: &SoFar) -> Result<(), Halt> {
        (self.watch)(progress, so_far)
    }

    fn report_knowledge(&mut self, progress: Progress) -> Result<(), Halt> {
        let Self { watch, knowledge, .. } = self;
        watch(progress, &|| Claims::of(knowledge.bias(), &knowledge.constraints(Layer::Sure)))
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
        let part = part.filter(|part| part != assignment && !part.is_empty());
        self.marks.extend(part.clone().map(|part| (assignment.clone(), part)));
        self.culprits =
            part.filter(|part| !self.is_exploring && !self.knowledge.touched(part).is_empty());
        for assignment in [assignment].into_iter().chain(&self.culprits) {
            *self.votes.entry(assignment.clone()).or_default() += vote(answer);
            self.facts.push(Fact { assignment: assignment.clone(), answer });
        }
    }

    /// Gives a pair of limits for each quantity, or says what is wrong with the answer.
    fn note_limits(
        &mut self,
        asked: &Quantities,
        answer: Answer,
        grounds: Option<&Grounds>,
    ) -> Result<Vec<Interval>, String> {
        let limits = match answer {
            Answer::Yes => asked.limits(grounds)?.to_vec(),
            _ => vec![Interval::default(); asked.quantities.len()],
        };
        self.limits.retain(|(quantities, _)| *quantities != asked.quantities);
        self.limits.push((asked.quantities.clone(), limits.clone()));
        Ok(limits)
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
        if self.knowledge.open_scopes() == 0 && !self.is_exploring {
            self.closing = self.closing.saturating_sub(1);
            self.report()?;
        }
        let answer =
            if again { self.oracle.ask_again(question) } else { self.oracle.ask(question) }?;
        self.questions += 1;
        Ok(answer)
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
