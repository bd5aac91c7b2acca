//! Restores order when the answers contradict each other.
//!
//! The knowledge is rebuilt from the answers that are still believed. An omission or a presumption
//! that does not fit is dropped. A "yes" and a "no" that clash are asked again until one gives way;
//! if neither does, or answers are never wrong, the language is not enough.

use querent_oracle::Answer;
use querent_vocabulary::Assignment;

use super::adopted::{Adopted, Adoption, RULE_RISK};
use super::omissions::Omissions;
use crate::answers::{Answers, Fact, with_answer};
use crate::claims::Claims;
use crate::inquiry::Inquiry;
use crate::knowledge::{Change, Knowledge};
use crate::learned::Collapse;
use crate::problem::Problem;
use crate::slips::TWICE;
use crate::stop::Stop;
use crate::{collapse, halving};

/// A run collapses only when each answer in the clash has at most these odds of being slips.
const ODDS_TO_COLLAPSE: f64 = 1e-8;
/// The same for going beyond the language, which can still find a slip.
const ODDS_TO_GROW: f64 = 1e-4;

/// One repair of the knowledge.
pub struct Repair<'r, 'a> {
    inquiry: &'r mut Inquiry<'a>,
    adopted: &'r mut Adopted,
    omissions: &'r mut Omissions,
    /// The odds of slips at which a clash is taken for real.
    certainty: f64,
    /// The rejections that have been shrunk, and what they were shrunk to.
    shrunk: Vec<Assignment>,
}

/// What does not fit with the accepted assignments.
pub enum Clash {
    No(Assignment),
    /// A position among the adopted patterns.
    Pattern(usize),
    /// A position among the gaps.
    Gap(usize),
}

/// Rebuilds the knowledge. Each "yes" comes first, so that a clash shows in what it clashes with.
pub fn rebuild(
    knowledge: &mut Knowledge,
    answers: &Answers,
    adopted: &Adopted,
    gaps: &[Assignment],
) -> Result<(), Clash> {
    let (accepted, mut rejected): (Vec<_>, Vec<_>) =
        answers.believed().into_iter().partition(|fact| fact.answer == Answer::Yes);
    rejected.sort_by_key(|fact| fact.assignment.len());

    knowledge.forget();
    for fact in accepted.into_iter().chain(rejected) {
        knowledge.record(&fact.assignment, fact.answer).map_err(|_| Clash::No(fact.assignment))?;
    }
    for (position, pattern) in adopted.patterns().iter().enumerate() {
        let cells = pattern.cells(knowledge.bias());
        knowledge.conclude(cells, Change::Forbid).map_err(|_| Clash::Pattern(position))?;
    }
    for (position, gap) in gaps.iter().enumerate() {
        knowledge.record(gap, Answer::Unknown).map_err(|_| Clash::Gap(position))?;
    }
    Ok(())
}

impl<'r, 'a> Repair<'r, 'a> {
    pub fn new(
        inquiry: &'r mut Inquiry<'a>,
        adopted: &'r mut Adopted,
        omissions: &'r mut Omissions,
        may_grow: bool,
    ) -> Self {
        let certainty = if may_grow { ODDS_TO_GROW } else { ODDS_TO_COLLAPSE };
        Self { inquiry, adopted, omissions, certainty, shrunk: Vec::new() }
    }

    pub fn run(mut self) -> Result<(), Stop> {
        let before = self.inquiry.knowledge.snapshot();
        while let Err(clash) = rebuild(
            &mut self.inquiry.knowledge,
            &self.inquiry.answers,
            self.adopted,
            self.omissions.gaps(),
        ) {
            if let Err(stop) = self.resolve(clash) {
                // What is reported, or confirmed one by one, is the model from before.
                self.inquiry.knowledge.restore(&before);
                return Err(stop);
            }
        }
        self.inquiry.dismiss_known();
        Ok(())
    }

    fn resolve(&mut self, clash: Clash) -> Result<(), Stop> {
        match clash {
            Clash::No(rejected) => self.arbitrate(&rejected)?,
            Clash::Pattern(position) => self.question_pattern(position)?,
            Clash::Gap(position) => self.omissions.refute_gap(position),
        }
        Ok(())
    }

    /// Asks until an answer in the clash gives way, or a smaller clash is found.
    fn arbitrate(&mut self, rejected: &Assignment) -> Result<(), Stop> {
        let inquiry = &mut *self.inquiry;
        if !inquiry.slips.are_possible() {
            return Err(Stop::Contradiction);
        }
        if inquiry.ask_until(rejected, TWICE)? != Answer::No {
            return Ok(());
        }
        if inquiry.accepts.partial && !self.shrunk.contains(rejected) {
            // A wrong "no" would send the search through every variable, so each is asked twice.
            let part =
                halving::shrink(rejected, |part| inquiry.stands_by(part, Answer::No, TWICE))?;
            self.shrunk.extend([rejected.clone(), part]);
            return Ok(());
        }

        let problem = inquiry.problem;
        let mut clash = Vec::new();
        for accepted in collapse::contradicting(problem, &inquiry.answers.believed(), rejected) {
            if !problem.solutions.contains(&accepted) {
                clash.push(Fact { assignment: accepted, answer: Answer::Yes });
            }
        }
        clash.push(Fact { assignment: rejected.clone(), answer: Answer::No });
        for margin in TWICE..=inquiry.slips.margin_for(self.certainty) {
            for fact in &clash {
                if inquiry.ask_until(&fact.assignment, margin)? != fact.answer {
                    return Ok(());
                }
            }
        }
        Err(Stop::Contradiction)
    }

    /// Deals with an adopted pattern that an accepted assignment breaks.
    fn question_pattern(&mut self, position: usize) -> Result<(), Stop> {
        let inquiry = &mut *self.inquiry;
        let pattern = &self.adopted.patterns()[position];
        if let Some(rule) = &pattern.rule
            && let Some(Breach { accepted, tuple }) =
                Breach::of(pattern, inquiry.problem, &inquiry.answers)
        {
            if !inquiry.slips.are_possible() || inquiry.problem.solutions.contains(&accepted) {
                let rule = Some(Claims::from(rule));
                self.adopted.dispute =
                    Some(Collapse { rejected: tuple, accepted: vec![accepted], rule });
                return Err(Stop::Contradiction);
            }
            // To overrule it, the assignment needs one vote more than the rule had.
            let margin = inquiry.slips.margin_for(RULE_RISK) + 1;
            if inquiry.ask_until(&accepted, margin)? != Answer::Yes {
                return Ok(());
            }
            inquiry.answers.overrule(rule);
        }
        self.adopted.revoke(position);
        Ok(())
    }
}

/// An accepted assignment, and its tuple that breaks a pattern.
struct Breach {
    accepted: Assignment,
    tuple: Assignment,
}

impl Breach {
    fn of(pattern: &Adoption, problem: &Problem, answers: &Answers) -> Option<Self> {
        let Problem { vocabulary, bias, solutions, .. } = problem;
        let believed = answers.believed();
        solutions.iter().chain(with_answer(&believed, Answer::Yes)).find_map(|accepted| {
            let positions = accepted.positions(vocabulary);
            let mut members = pattern.members.iter();
            let broken = members
                .find(|member| bias.enforce(member.scope, member.candidate).rejects(&positions))?;
            Some(Self {
                accepted: accepted.clone(),
                tuple: accepted.project(bias.scope(broken.scope)),
            })
        })
    }
}
