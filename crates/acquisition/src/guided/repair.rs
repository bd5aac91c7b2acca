//! Restores order when the answers contradict each other.
//!
//! The knowledge is rebuilt from the answers that are still believed. An omission or a presumption
//! that does not fit is dropped. A "yes" and a "no" that clash are asked again until one gives way;
//! if neither does, or answers are never wrong, the language is not enough.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::Assignment;

use super::Guided;
use crate::collapse;
use crate::inquiry::Stop;
use crate::knowledge::Change;

/// A run collapses only when each answer in the clash has at most these odds of being slips.
const COLLAPSE: f64 = 1e-8;
/// The same for going beyond the language, which can still find a slip.
const GROWTH: f64 = 1e-4;

/// What does not fit with the accepted assignments.
pub enum Clash {
    No(Assignment),
    /// An index into the adopted patterns.
    Pattern(usize),
    /// An index into the gaps.
    Gap(usize),
}

impl Guided<'_, '_> {
    pub(super) fn repair(&mut self) -> Result<(), Stop> {
        self.repairs += 1;
        let (mut shrunk, suspect_model) = (Vec::new(), self.inquiry.knowledge.snapshot());
        while let Err(clash) = self.replay() {
            let settled = match clash {
                Clash::Gap(gap) => {
                    self.omissions.gaps.remove(gap);
                    self.omissions.random += 1;
                    Ok(())
                }
                Clash::Pattern(pattern) => self.question_pattern(pattern),
                Clash::No(rejected) => self.arbitrate(&rejected, &mut shrunk),
            };
            // What is reported, or confirmed one by one, is the model from before.
            settled.inspect_err(|_| self.inquiry.knowledge.restore(&suspect_model))?;
        }
        self.inquiry.dismiss_known();
        self.beliefs.upset();
        Ok(())
    }

    /// Rebuilds the knowledge. Each "yes" comes first, so that a clash shows in what it clashes with.
    pub(super) fn replay(&mut self) -> Result<(), Clash> {
        let believed = self.inquiry.believed();
        let knowledge = &mut self.inquiry.knowledge;
        knowledge.forget();
        self.board.clear();
        let (accepted, rejected): (Vec<_>, Vec<_>) =
            believed.into_iter().partition(|fact| fact.answer == Answer::Yes);
        for fact in accepted
            .into_iter()
            .chain(rejected.into_iter().sorted_by_key(|fact| fact.assignment.len()))
        {
            knowledge
                .record(&fact.assignment, fact.answer)
                .map_err(|_| Clash::No(fact.assignment))?;
        }
        for (number, pattern) in self.patterns.adopted.iter().enumerate() {
            knowledge
                .conclude(pattern.spots(knowledge.bias()), Change::Forbid)
                .map_err(|_| Clash::Pattern(number))?;
        }
        for (number, gap) in self.omissions.gaps.iter().enumerate() {
            knowledge.record(gap, Answer::Unknown).map_err(|_| Clash::Gap(number))?;
        }
        Ok(())
    }

    /// Asks until an answer in the clash gives way, or a smaller clash is found.
    fn arbitrate(
        &mut self,
        rejected: &Assignment,
        shrunk: &mut Vec<Assignment>,
    ) -> Result<(), Stop> {
        if self.settings.error_rate == 0.0 {
            return Err(Stop::Contradiction);
        } else if self.inquiry.ask_until(rejected, 2)? != Answer::No {
            return Ok(());
        } else if self.inquiry.partial && !shrunk.contains(rejected) {
            // A wrong "no" would send the search through every variable, so each is asked twice.
            let part = collapse::shrink(rejected, |part| {
                Ok(self.inquiry.ask(part)? == Answer::No
                    && self.inquiry.ask_until(part, 2)? == Answer::No)
            })?;
            shrunk.extend([rejected.clone(), part]);
            return Ok(());
        }
        let problem = self.inquiry.knowledge.problem;
        let accepted = collapse::contradicting(problem, &self.inquiry.believed(), rejected);
        let accepted =
            accepted.into_iter().filter(|accepted| !problem.solutions.contains(accepted));
        let clash = accepted
            .map(|it| (it, Answer::Yes))
            .chain([(rejected.clone(), Answer::No)])
            .collect_vec();
        let odds = if self.settings.grow { GROWTH } else { COLLAPSE };
        for (lead, (question, answer)) in (2..=self.lead_for(odds)).cartesian_product(clash) {
            if self.inquiry.ask_until(&question, lead)? != answer {
                return Ok(());
            }
        }
        Err(Stop::Contradiction)
    }

    /// The odds that one answer is wrong.
    pub(super) fn slip_odds(&self) -> f64 {
        self.settings.error_rate / (1.0 - self.settings.error_rate)
    }

    /// By how many an answer has to outnumber its opposite, for it to be wrong at most at these odds.
    pub(super) fn lead_for(&self, odds: f64) -> u32 {
        (libm::log(odds) / libm::log(self.slip_odds()))
            .ceil()
            .max(if self.settings.error_rate > 0.0 { 2.0 } else { 1.0 }) as u32
    }
}
