//! Questions about one candidate alone.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::Assignment;

use super::{Explorer, Goal};
use crate::explore::evidence::{Basis, Excess, Limit};
use crate::explore::isolate::Isolation;
use crate::explore::presume;
use crate::explore::teacher::Interruption;
use crate::explore::theory::Lead;

/// A candidate is doubted when this many questions about it alone got "I don't know".
const OMISSIONS: u32 = 5;
/// One "no" convicts a candidate with this chance, if each other suspect weighs less than that.
const EXPECTED: f32 = 0.7;
const STRONG_RIVAL: f32 = 1.5;
/// With `presume`, a rule is taken on trust once this many of its members are confirmed.
const PRESUME_AFTER: usize = 10;

impl Explorer<'_, '_, '_> {
    /// Asks about one candidate alone.
    pub(super) fn test(
        &mut self,
        lead: Lead,
        start: Option<&Assignment>,
    ) -> Result<(), Interruption> {
        let candidate = lead.candidate;
        let mut aim = self.theory.aim(lead);
        let support = lead.estimate.group.map_or(0, |group| self.theory.beliefs.support(group));
        if self.teacher.settings.presume && support >= PRESUME_AFTER && !lead.estimate.is_shared {
            presume::presume(&mut self.theory, lead, aim.reading - 1);
            return Ok(());
        }
        let nearest = self.theory.evidence.standing(candidate).accepted + 1;
        let inquiry = &mut *self.teacher.inquiry;
        let fits =
            self.theory.evidence.candidate(candidate).measure.variables().len() <= inquiry.size;
        let is_partial = inquiry.partial && start.is_none();
        let mut draft = None;
        for reading in [aim.reading, nearest].into_iter().dedup().filter(|_| fits) {
            aim.reading = reading;
            let (is_new, random) = inquiry.novelty();
            draft = Isolation { aim, is_partial, rival: None, start }.find(
                &self.theory,
                is_new,
                random,
            );
            if draft.is_some() {
                break;
            }
        }
        let Some(draft) = draft else {
            if self.omissions.contains_key(&candidate) {
                self.doubt(aim);
            }
            self.prober.give_up(candidate);
            return Ok(());
        };
        match self.teacher.ask_firmly(&mut self.theory, &draft.assignment, draft.chance_of_no())? {
            Answer::Yes => {}
            Answer::No
                if support >= 2
                    && !lead.estimate.is_shared
                    && lead.estimate.chance > EXPECTED
                    && draft.strongest_beside(candidate) < STRONG_RIVAL =>
            {
                // Its rule has stood trial at other places, and what could be avoided here was.
                let at = self.theory.evidence.read(candidate, &draft.assignment) - 1;
                self.theory
                    .evidence
                    .limit(candidate, Limit { at, basis: Basis::Witness(draft.assignment) });
                self.theory.update();
            }
            Answer::No => {}
            Answer::Unknown if self.goal == Goal::Closing => {}
            Answer::Unknown => {
                let omissions = self.omissions.entry(candidate).or_default();
                *omissions += 1;
                if *omissions >= OMISSIONS {
                    self.doubt(aim);
                } else {
                    return self.test(lead, start);
                }
            }
        }
        Ok(())
    }

    fn doubt(&mut self, Excess { candidate, reading }: Excess) {
        self.theory.evidence.limit(candidate, Limit { at: reading - 1, basis: Basis::Doubted });
        self.theory.update();
    }

    pub(super) fn audit(&mut self) -> Result<bool, Interruption> {
        /// A limit that has come this far is nearly always right.
        const CHANCE_OF_NO: f32 = 0.95;
        let inquiry = &mut *self.teacher.inquiry;
        let (is_partial, size) = (inquiry.partial, inquiry.size);
        let (is_new, random) = inquiry.novelty();
        let is_wanted = move |it: &Assignment| it.len() <= size && is_new(it);
        let Some(question) = self.auditor.question(&self.theory, is_partial, is_wanted, random)
        else {
            return Ok(false);
        };
        self.teacher.ask_firmly(&mut self.theory, &question, CHANCE_OF_NO)?;
        Ok(true)
    }

    /// Has SAT look for a solution that breaks a candidate which the local search could not break.
    pub(super) fn wake(&mut self) -> Result<bool, Interruption> {
        if self.teacher.inquiry.size < self.theory.evidence.vocabulary.len() {
            return Ok(false);
        }
        match self.sleepers.wake(&self.theory, &self.prober) {
            Some((lead, solution)) => self.test(lead, Some(&solution)).map(|()| true),
            None => Ok(false),
        }
    }
}
