//! Puts assignments to the teacher, guards against slips, and takes the answers down.

use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;

use super::theory::Theory;
use crate::inquiry::Inquiry;
use crate::learned::Collapse;
use crate::settings::Settings;

/// An answer that matters is asked again until the odds that it is a slip are below this.
const TOLERANCE: f64 = 0.006;
/// No answer is taken to be surer than this beforehand, since the chances are rough.
const SUREST: f64 = 0.98;
/// The run stops after this many times "I don't know" in a row, since the teacher has plainly given up.
const MOST_OMISSIONS: usize = 40;

/// Why exploring ends early.
pub enum Interruption {
    Halt(Halt),
    Collapse(Collapse),
}

pub struct Questioner<'i, 'a> {
    pub inquiry: &'i mut Inquiry<'a>,
    pub settings: &'i Settings,
    /// The odds that an unnoticed slip about an assignment has spoiled the model.
    pub risk: f64,
    omissions_in_a_row: usize,
}

impl<'i, 'a> Questioner<'i, 'a> {
    pub fn new(inquiry: &'i mut Inquiry<'a>, settings: &'i Settings) -> Self {
        inquiry.is_exploring = true;
        Self { inquiry, settings, risk: 0.0, omissions_in_a_row: 0 }
    }

    pub fn makes_slips(&self) -> bool {
        self.inquiry.slips.are_possible()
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
        for margin in 1.. {
            let answer = self.ask_until(theory, question, margin)?;
            let odds_against = if answer == Answer::No { 1.0 / odds_of_no } else { odds_of_no };
            let odds_of_slips = odds_against * self.inquiry.slips.odds_at(margin);
            if answer == Answer::Unknown || odds_of_slips <= TOLERANCE {
                // A wrong "no" is followed up, and found out then.
                if answer == Answer::Yes {
                    self.risk += odds_of_slips;
                }
                return Ok(answer);
            }
        }
        unreachable!("the odds fall with each answer")
    }

    /// Asks until one answer outnumbers the other by `margin`. One that is outvoted is taken back.
    pub fn ask_until(
        &mut self,
        theory: &mut Theory,
        question: &Assignment,
        margin: u32,
    ) -> Result<Answer, Halt> {
        let before = self.inquiry.answers.verdict(question);
        let answer = self.inquiry.ask_until(question, margin)?;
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
        if self.omissions_in_a_row >= MOST_OMISSIONS {
            let reason =
                format!("the oracle said \"I don't know\" {MOST_OMISSIONS} times in a row");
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
