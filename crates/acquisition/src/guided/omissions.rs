//! Tells a random "I don't know" from a gap in the teacher's knowledge.
//!
//! A gap is about the cells that a question touches, so it shows again when the same cells are
//! asked with other values. A random omission does not. How often to ask again depends on how many
//! omissions have turned out to be random.

use querent_oracle::Halt;
use querent_vocabulary::Assignment;

/// The odds of a mistake that are accepted on the way, since the end checks every doubt...
const PROVISIONAL: f64 = 0.05;
/// ...until the chance that its omissions were all random is below this.
const FINAL: f64 = 1e-5;
/// Nothing is asked in more ways than this, so that a teacher who omits most answers is let go.
const MOST_PHRASINGS: usize = 24;
/// One omission never proves a gap.
const FEWEST_PHRASINGS: usize = 2;
/// The Beta prior on the rate of random omissions: as if so many had been seen among so many answers.
const PRIOR_OMISSIONS: f64 = 1.0;
const PRIOR_QUESTIONS: f64 = 5.0;
const PRIOR_DEFINITE: f64 = PRIOR_QUESTIONS - PRIOR_OMISSIONS;
/// Likewise for the rate of gaps, among the same number of answers.
const PRIOR_GAPS: f64 = 0.5;

#[derive(Debug, Default)]
pub struct Omissions {
    /// The questions that are taken to touch a gap.
    gaps: Vec<Assignment>,
    /// The omissions that turned out to be random.
    random: usize,
    /// The answers that were "yes" or "no".
    definite: usize,
    /// Whether the last check left a doubt that had too few ways to be asked.
    has_weak_doubt: bool,
}

impl Omissions {
    pub fn gaps(&self) -> &[Assignment] {
        &self.gaps
    }

    pub fn add_gap(&mut self, question: &Assignment) {
        self.gaps.push(question.clone());
    }

    /// One of [`Self::gaps`] does not fit the answers, so it was a random omission.
    pub fn refute_gap(&mut self, position: usize) {
        self.gaps.remove(position);
        self.random += 1;
    }

    pub fn forget_gaps(&mut self) {
        self.gaps.clear();
    }

    /// Notes a "yes" or a "no", which has shown so many omissions before it to be `random`.
    pub fn count_answer(&mut self, random: usize) {
        self.definite += 1;
        self.random += random;
    }

    /// Starts a check of the doubts. In hindsight, at least so many omissions were `random`.
    pub fn begin_check(&mut self, random: usize) {
        self.random = self.random.max(random);
        self.has_weak_doubt = false;
    }

    /// Notes that the check got no more than so many `omissions` about a doubt.
    pub fn end_check_of_doubt(&mut self, omissions: usize) {
        let may_be_chance = self.random > 0 || omissions < FEWEST_PHRASINGS;
        if may_be_chance && !self.prove_gap(omissions) {
            self.has_weak_doubt = true;
        }
    }

    /// Whether so many omissions about the same cells are enough to go on with.
    pub fn suggest_gap(&self, omissions: usize) -> bool {
        let gaps = self.gaps.len() as f64;
        let gap_rate = (gaps + PRIOR_GAPS) / (gaps + self.definite as f64 + PRIOR_QUESTIONS);
        omissions > 0 && self.chance_of(omissions) < PROVISIONAL * gap_rate
    }

    /// Whether they are enough to end with.
    pub fn prove_gap(&self, omissions: usize) -> bool {
        omissions >= MOST_PHRASINGS
            || omissions >= FEWEST_PHRASINGS && self.chance_of(omissions) < FINAL
    }

    /// Fails if the doubts may be no more than chance, so that the run has proved nothing there.
    pub fn vouch(&self) -> Result<(), Halt> {
        let stopped = |reason: &str| Err(Halt::Stopped(reason.to_owned()));
        if self.gaps.is_empty() {
            Ok(())
        } else if self.definite == 0 {
            stopped("the oracle said \"I don't know\" to every question")
        } else if self.has_weak_doubt {
            stopped(
                "some \"I don't know\" answers may be chance, and there is no other way to put those questions",
            )
        } else {
            Ok(())
        }
    }

    /// The chance of so many random omissions in a row. At the start, the teacher is as likely as not to make none.
    fn chance_of(&self, omissions: usize) -> f64 {
        let random = self.random as f64;
        let definite = self.definite as f64;
        let makes_any =
            if self.random > 0 { 1.0 } else { PRIOR_DEFINITE / (2.0 * PRIOR_DEFINITE + definite) };
        let one_more = |so_far: usize| {
            (random + PRIOR_OMISSIONS + so_far as f64)
                / (random + definite + PRIOR_QUESTIONS + so_far as f64)
        };
        makes_any * (0..omissions).map(one_more).product::<f64>()
    }
}
