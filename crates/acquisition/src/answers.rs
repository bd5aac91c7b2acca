//! The record of all that the teacher has said. It draws no conclusions.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::{Answer, Grounds, Quantities, Rule, Stated};
use querent_vocabulary::{Assignment, Bias, Interval, Quantity};
use rustc_hash::FxHashMap;

/// A question about an assignment, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// What was asked.
    pub assignment: Assignment,
    /// What the teacher said.
    pub answer: Answer,
}

/// A question about limits, and its answer.
#[derive(Clone, Debug)]
pub struct GivenLimits {
    pub quantities: Vec<Arc<Quantity>>,
    /// One for each quantity. After a "no" they are all open.
    pub limits: Vec<Interval>,
}

/// An answer to a question about limits: one for each quantity, or `None` for "I don't know".
pub type LimitsAnswer = Option<Vec<Interval>>;

#[derive(Debug, Default)]
pub struct Answers {
    facts: Vec<Fact>,
    /// For each assignment that was asked: the "yes" answers, less the "no" answers.
    votes: FxHashMap<Assignment, i32>,
    /// For a rejected assignment: the part that the teacher pointed at.
    marks: FxHashMap<Assignment, Assignment>,
    limits: Vec<GivenLimits>,
    rules: Vec<Rule>,
    overruled_rules: Vec<Rule>,
    /// Every answer to each question about a rule, and about limits, in order.
    on_rules: FxHashMap<Vec<Stated>, Vec<Answer>>,
    on_limits: FxHashMap<Vec<Arc<Quantity>>, Vec<LimitsAnswer>>,
}

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.facts.is_empty() && self.rules.is_empty() && self.limits.is_empty()
    }

    /// Every answer about an assignment, in order.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// The assignments that got `answer`, as often as they did, whether or not it was outvoted.
    pub fn that_got(&self, answer: Answer) -> impl Iterator<Item = &Assignment> {
        with_answer(&self.facts, answer)
    }

    /// Whether `assignment` is yet to be asked.
    pub fn is_new(&self, assignment: &Assignment) -> bool {
        !self.votes.contains_key(assignment)
    }

    /// The answer that has the majority, if it was asked. A tie is "I don't know".
    pub fn verdict(&self, assignment: &Assignment) -> Option<Answer> {
        Some(match self.votes.get(assignment)? {
            1.. => Answer::Yes,
            0 => Answer::Unknown,
            _ => Answer::No,
        })
    }

    /// By how many the verdict outnumbers its opposite.
    pub fn margin(&self, assignment: &Assignment) -> u32 {
        self.votes.get(assignment).map_or(0, |votes| votes.unsigned_abs())
    }

    /// Whether `assignment` never got a "yes" or a "no".
    pub fn has_only_omissions(&self, assignment: &Assignment) -> bool {
        let mut own = self.facts.iter().filter(|fact| fact.assignment == *assignment);
        own.all(|fact| fact.answer == Answer::Unknown)
    }

    /// Each "yes" and "no" that has the majority, once.
    pub fn believed(&self) -> Vec<Fact> {
        self.facts_where(|agreement| agreement > 0)
    }

    /// Each "yes" and "no" that the opposite answer outnumbers, once.
    pub fn overruled(&self) -> Vec<Fact> {
        self.facts_where(|agreement| agreement < 0)
    }

    /// The part of a rejected assignment that the teacher pointed at.
    pub fn marked(&self, rejected: &Assignment) -> Option<&Assignment> {
        self.marks.get(rejected)
    }

    /// The latest limits that were given for each question.
    pub fn limits(&self) -> &[GivenLimits] {
        &self.limits
    }

    /// Every answer about the limits of `quantities`, in order.
    pub fn on_limits(&self, quantities: &[Arc<Quantity>]) -> &[LimitsAnswer] {
        self.on_limits.get(quantities).map_or(&[], Vec::as_slice)
    }

    /// Every answer about `rule`, in order.
    pub fn on_rule(&self, rule: &Rule) -> &[Answer] {
        self.on_rules.get(&rule.constraints).map_or(&[], Vec::as_slice)
    }

    /// By how many the "yes" answers to `rule` outnumber the "no" answers, if they do.
    pub fn rule_margin(&self, rule: &Rule) -> u32 {
        let votes: i32 = self.on_rule(rule).iter().copied().map(vote).sum();
        votes.max(0).unsigned_abs()
    }

    /// The rules that were confirmed, and stand.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules whose "yes" was outvoted.
    pub fn overruled_rules(&self) -> &[Rule] {
        &self.overruled_rules
    }

    /// Whether the teacher has given a limit, or confirmed a rule, that the language lacks.
    pub fn go_beyond(&self, bias: &Bias) -> bool {
        let mut limits = self.limits.iter().flat_map(|given| &given.limits);
        let mut stated = self.rules.iter().flat_map(|rule| &rule.constraints);
        limits.any(|limits| !limits.is_open())
            || stated.any(|stated| bias.relation_spelled(&stated.relation).is_none())
    }

    pub fn add(&mut self, assignment: &Assignment, answer: Answer) {
        *self.votes.entry(assignment.clone()).or_default() += vote(answer);
        self.facts.push(Fact { assignment: assignment.clone(), answer });
    }

    /// Makes the verdict on `assignment` a tie.
    pub fn discard_votes(&mut self, assignment: &Assignment) {
        self.votes.insert(assignment.clone(), 0);
    }

    pub fn mark(&mut self, rejected: &Assignment, part: Assignment) {
        self.marks.insert(rejected.clone(), part);
    }

    /// Gives a pair of limits for each quantity, or says what is wrong with the answer. "I don't know"
    /// leaves an earlier answer standing.
    pub fn add_limits(
        &mut self,
        asked: &Quantities,
        answer: Answer,
        grounds: Option<&Grounds>,
    ) -> Result<Vec<Interval>, String> {
        let limits = match answer {
            Answer::Yes => asked.limits(grounds)?.to_vec(),
            _ => vec![Interval::default(); asked.quantities.len()],
        };
        let said = self.on_limits.entry(asked.quantities.clone()).or_default();
        said.push((answer != Answer::Unknown).then(|| limits.clone()));
        let limits = said.iter().flatten().last().cloned().unwrap_or(limits);

        self.limits.retain(|earlier| earlier.quantities != asked.quantities);
        self.limits
            .push(GivenLimits { quantities: asked.quantities.clone(), limits: limits.clone() });
        Ok(limits)
    }

    /// Counts an answer to a rule. It neither adds nor removes the rule.
    pub fn vote_on(&mut self, rule: &Rule, answer: Answer) {
        self.on_rules.entry(rule.constraints.clone()).or_default().push(answer);
    }

    pub fn add_rule(&mut self, rule: Rule) {
        self.rules.push(rule);
    }

    pub fn remove_rule(&mut self, rule: &Rule) {
        self.rules.retain(|confirmed| confirmed.constraints != rule.constraints);
    }

    /// Takes back the "yes" to a rule, as a slip.
    pub fn overrule(&mut self, rule: &Rule) {
        self.remove_rule(rule);
        self.overruled_rules.push(rule.clone());
    }

    /// A fact's agreement is positive if it is with the majority, and negative if it is against.
    fn facts_where(&self, is_wanted: impl Fn(i32) -> bool) -> Vec<Fact> {
        let agreement = |fact: &Fact| vote(fact.answer) * self.votes[&fact.assignment];
        let wanted = self.facts.iter().filter(|fact| is_wanted(agreement(fact)));
        wanted.unique_by(|fact| &fact.assignment).cloned().collect()
    }
}

/// The assignments among `facts` that got `answer`.
pub fn with_answer(facts: &[Fact], answer: Answer) -> impl Iterator<Item = &Assignment> {
    facts.iter().filter(move |fact| fact.answer == answer).map(|fact| &fact.assignment)
}

/// Whether `whole` has all the values of `part`.
pub fn extends(whole: &Assignment, part: &Assignment) -> bool {
    part.pairs().iter().all(|&(variable, value)| whole.get(variable) == Some(value))
}

fn vote(answer: Answer) -> i32 {
    match answer {
        Answer::Yes => 1,
        Answer::No => -1,
        Answer::Unknown => 0,
    }
}
