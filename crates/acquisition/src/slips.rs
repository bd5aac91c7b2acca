//! The arithmetic of wrong answers.
//!
//! A question may be asked several times. An answer's *margin* is by how many it outnumbers its
//! opposite, and each vote of it divides the odds that the answer is wrong.

/// The margin at which an answer has had a second opinion.
pub const TWICE: u32 = 2;
/// The margin for an answer on which a whole run turns.
pub const THRICE: u32 = 3;

/// How often the teacher gives a wrong answer.
#[derive(Clone, Copy, Debug)]
pub struct Slips {
    /// Below one half.
    pub rate: f64,
}

impl Slips {
    pub fn are_possible(self) -> bool {
        self.rate > 0.0
    }

    /// The odds that one answer is wrong.
    pub fn odds(self) -> f64 {
        self.rate / (1.0 - self.rate)
    }

    /// The odds that an answer with this margin is wrong.
    pub fn odds_at(self, margin: u32) -> f64 {
        self.odds().powi(margin as i32)
    }

    /// `margin`, or a single answer from a teacher who makes no slips.
    pub fn margin(self, margin: u32) -> u32 {
        if self.are_possible() { margin } else { 1 }
    }

    /// The margin at which an answer is wrong at most at these odds.
    pub fn margin_for(self, odds: f64) -> u32 {
        let needed = (libm::log(odds) / libm::log(self.odds())).ceil() as u32;
        needed.max(self.margin(TWICE))
    }
}
