//! The papers' ASK, and what each learner makes of "I don't know".

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::Assignment;

use crate::inquiry::Inquiry;
use crate::knowledge::{Layer, Status};
use crate::settings::{Learner, Settings};
use crate::stop::Stop;

pub struct Asker<'i, 'a> {
    pub inquiry: &'i mut Inquiry<'a>,
    pub settings: &'i Settings,
    omissions: usize,
}

impl<'i, 'a> Asker<'i, 'a> {
    pub fn new(inquiry: &'i mut Inquiry<'a>, settings: &'i Settings) -> Self {
        Self { inquiry, settings, omissions: 0 }
    }

    /// Asks, and removes from the bias what a "yes" rules out. `None` is an ignored omission.
    pub fn ask(&mut self, example: &Assignment) -> Result<Option<Answer>, Stop> {
        let is_new = self.inquiry.answers.is_new(example);
        let answer = self.inquiry.ask(example)?;
        if is_new && answer == Answer::Unknown {
            self.omissions += 1;
        }
        match (answer, self.settings.learner) {
            (Answer::Yes, _) => self.inquiry.knowledge.record(example, answer)?,
            (Answer::No, _) | (Answer::Unknown, Learner::Om2) => {}
            (Answer::Unknown, Learner::Om1) => return Ok(None),
            (Answer::Unknown, learner) => {
                return Err(Stop::because(format!(
                    "the oracle said \"I don't know\", which `{}` cannot use; `guided`, \
                     `mquacq2-om1` and `mquacq2-om2` can",
                    learner.name()
                )));
            }
        }
        Ok(Some(answer))
    }

    /// Asks, and gives the answer if it is one that a constraint has to explain.
    pub fn rejection(&mut self, example: &Assignment) -> Result<Option<Answer>, Stop> {
        Ok(self.ask(example)?.filter(|&answer| answer != Answer::Yes))
    }

    /// Whether `example` violates a constraint that is learned, be it certain or not.
    pub fn is_explained(&self, example: &Assignment) -> bool {
        self.inquiry.knowledge.rejection(Layer::Wary, example).is_some()
    }

    /// Lines 3 and 4 of Algorithm 1: the cutoff, and an example that is not in E'.
    pub fn unless_omitted(&mut self, example: Assignment) -> Result<Assignment, Stop> {
        let Settings { learner, cutoff, cutoff_after, .. } = *self.settings;
        if learner != Learner::Om1 {
            return Ok(example);
        }
        let asked = self.inquiry.answers.facts().len();
        if asked >= cutoff_after && self.omissions as f64 > cutoff * asked as f64 {
            let percent = cutoff * 100.0;
            return Err(Stop::because(format!(
                "more than {percent}% of the answers were \"I don't know\""
            )));
        }

        if self.inquiry.answers.is_new(&example) {
            return Ok(example);
        }
        if let Some(rephrased) = self.inquiry.rephrase(&example) {
            return Ok(rephrased);
        }
        for cell in self.inquiry.knowledge.cells(Status::Open).collect_vec() {
            if let Some(tuple) = self.inquiry.isolate(cell)
                && let Some(rephrased) = self.inquiry.rephrase(&tuple)
            {
                return Ok(rephrased);
            }
        }
        Err(Stop::because("every question that is left was answered \"I don't know\""))
    }
}
