//! Puts assignments to the teacher, guards against slips, and takes the answers down.

use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;

use super::theory::Theory;
use crate::inquiry::Inquiry;
use crate::{Collapse, Settings};

/// An answer that matters is asked again until the odds that it is a slip are below this.
const TOLERANCE: f64 = 0.006;
/// No answer is taken to be surer than this beforehand, since the chances are rough.
const SUREST: f64 = 0.98;
/// The run stops after this many times "I don't know" in a row.
const OMISSIONS: usize = 40;

/// Why exploring ends early.
pub enum Interruption {
    Halt(Halt),
    Collapse(Collapse),
}

pub struct Teacher<'i, 'a> {
    pub inquiry: &'i mut Inquiry<'a>,
    pub settings: &'i Settings,
    /// The odds that an unnoticed slip has spoiled the model.
    pub risk: f64,
    omissions_in_a_row: usize,
}

impl<'i, 'a> Teacher<'i, 'a> {
    pub fn new(inquiry: &'i mut Inquiry<'a>, settings: &'i Settings) -> Self {
        Self { inquiry, settings, risk: 0.0, omissions_in_a_row: 0 }
    }

    pub fn makes_slips(&self) -> bool {
        self.settings.error_rate > 0.0
    }

    /// The odds that one answer is wrong.
    pub fn slip_odds(&self) -> f64 {
        self.settings.error_rate / (1.0 - self.settings.error_rate)
    }

    /// Asks once.
    pub fn ask(&mut self, theory: &mut Theory, question: &Assignment) -> Result<Answer, Halt> {
        self.ask_until(theory, question, 1)
    }

    /// Asks until the answer is unlikely to be a slip, given the chance of a "no" beforehand.
    pub fn ask_firmly(
        &mut self,
        theory: &mut Theory,
        question: &Assignment,
        chance_of_no: f32,
    ) -> Result<Answer, Halt> {
        let chance_of_no = f64::from(chance_of_no).clamp(1.0 - SUREST, SUREST);
        let odds_of_no = chance_of_no / (1.0 - chance_of_no);
        for lead in 1.. {
            let answer = self.ask_until(theory, question, lead)?;
            let odds_against = if answer == Answer::No { 1.0 / odds_of_no } else { odds_of_no };
            let odds_of_slips = odds_against * self.slip_odds().powi(lead as i32);
            if answer == Answer::Unknown || odds_of_slips <= TOLERANCE {
                // A wrong "no" is followed up, and found out then.
                self.risk += if answer == Answer::Yes { odds_of_slips } else { 0.0 };
                return Ok(answer);
            }
        }
        unreachable!("the odds fall with each answer")
    }

    /// Asks until one answer outnumbers the other by `lead`. One that is outvoted is taken back.
    pub fn ask_until(
        &mut self,
        theory: &mut Theory,
        question: &Assignment,
        lead: u32,
    ) -> Result<Answer, Halt> {
        let before = self.inquiry.verdict(question);
        let answer = self.inquiry.ask_until(question, lead)?;
        if before != Some(answer) {
            if before.is_some() {
                theory.evidence.retract(question);
            }
            match answer {
                Answer::Yes => theory.evidence.accept(question),
                Answer::No => theory.evidence.reject(question),
                Answer::Unknown => {}
            }
            theory.update();
        }
        self.omissions_in_a_row =
            if answer == Answer::Unknown { self.omissions_in_a_row + 1 } else { 0 };
        if self.omissions_in_a_row >= OMISSIONS {
            let reason = format!("the oracle said \"I don't know\" {OMISSIONS} times in a row");
            return Err(Halt::Stopped(reason));
        }
        Ok(answer)
    }
}

impl From<Halt> for Interruption {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}
