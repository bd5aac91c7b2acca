//! Questions about many candidates at once, and how bold they may be.

use querent_oracle::Answer;

use super::{BOLD, EVEN_ODDS, Explorer, Goal, PROBES_PER_DISCOVERY};
use crate::catalogue::CandidateId;
use crate::explore::beliefs::mass;
use crate::explore::evidence::{Basis, Limit};
use crate::explore::isolate::Draft;
use crate::explore::probe::{Budget, part};
use crate::explore::teacher::Interruption;
use crate::explore::theory::Theory;

impl Explorer<'_, '_, '_> {
    pub(super) fn probe(&mut self) -> Result<bool, Interruption> {
        /// A probe may come out as one that was asked before.
        const TRIES: usize = 3;
        if self.goal == Goal::Everything && !self.can_isolate() {
            return Ok(false);
        }
        for _ in 0..TRIES {
            let inquiry = &mut *self.teacher.inquiry;
            let budget =
                Budget { mass: self.boldness, size: inquiry.size, is_partial: inquiry.partial };
            let probe = self.prober.probe(&self.theory, budget, &mut inquiry.random);
            let Some(probe) = probe.filter(|it| self.probes_left > 0 || it.is_needed) else {
                break;
            };
            let whole = probe.assignment.len();
            let draft = self.trimmed(Draft::new(&self.theory, probe.assignment));
            if !draft.suspects.is_empty() && !self.teacher.inquiry.has_asked(&draft.assignment) {
                let is_full = self.boldness >= BOLD
                    || !probe.is_over_budget && draft.assignment.len() == whole;
                return self.put_probe(draft, is_full).map(|()| true);
            }
        }
        Ok(false)
    }

    /// As much of a probe as is not too likely to be rejected, and not too large.
    fn trimmed(&self, draft: Draft) -> Draft {
        let inquiry = &*self.teacher.inquiry;
        let is_bold = self.boldness >= BOLD;
        let size = if is_bold || self.probes_left > 0 && self.boldness > 4.0 * EVEN_ODDS {
            inquiry.size
        } else {
            inquiry.search_size
        };
        let is_heavy = !is_bold && mass(&draft.suspects) > 2.0 * self.boldness;
        if !inquiry.partial || !is_heavy && draft.assignment.len() <= size {
            return draft;
        }
        Draft::new(
            &self.theory,
            part(&self.theory, &draft.assignment, &draft.suspects, self.boldness, size),
        )
    }

    fn put_probe(&mut self, draft: Draft, is_full: bool) -> Result<(), Interruption> {
        /// Most probes pass, whatever the priors add up to.
        const CHANCE_OF_NO: f32 = 0.15;
        let chance = draft.chance_of_no().min(CHANCE_OF_NO);
        match self.teacher.ask_firmly(&mut self.theory, &draft.assignment, chance)? {
            Answer::Yes => {
                self.boldness = BOLD.min(2.0 * self.boldness);
                self.probes_left = self.probes_left.saturating_sub(is_full.into());
            }
            Answer::No => {
                self.boldness = EVEN_ODDS.max(self.boldness / 4.0);
                if self.goal == Goal::Everything {
                    self.follow_up()?;
                }
            }
            Answer::Unknown if self.goal == Goal::Closing => {}
            Answer::Unknown => self.narrow_omission(draft)?,
        }
        Ok(())
    }

    /// Finds out why a probe was rejected, and decides how many more that calls for.
    fn follow_up(&mut self) -> Result<(), Interruption> {
        let is_witnessed_relation = |theory: &Theory, (id, limit): &(CandidateId, &Limit)| {
            let measure = &theory.evidence.candidate(*id).measure;
            matches!(limit.basis, Basis::Witness(_))
                && measure.quantity().is_none()
                && measure.variables().len() > 1
        };
        let count = |theory: &Theory| {
            theory.evidence.limits().filter(|it| is_witnessed_relation(theory, it)).count()
        };
        let before = count(&self.theory);
        self.investigate()?;
        let earned = if count(&self.theory) > before { PROBES_PER_DISCOVERY } else { 0 };
        self.probes_left =
            (self.probes_left + earned).clamp(PROBES_PER_DISCOVERY, self.patience.probes);
        Ok(())
    }

    /// After "I don't know" to a probe: asks its heavier half, and so on, in case one suspect is the cause.
    fn narrow_omission(&mut self, mut draft: Draft) -> Result<(), Interruption> {
        while self.teacher.inquiry.partial {
            let size = self.teacher.inquiry.search_size;
            let half = part(
                &self.theory,
                &draft.assignment,
                &draft.suspects,
                mass(&draft.suspects) / 2.0,
                size,
            );
            if half.is_empty() || self.teacher.inquiry.has_asked(&half) {
                break;
            } else if self.teacher.ask(&mut self.theory, &half)? != Answer::Unknown {
                return Ok(());
            }
            draft = Draft::new(&self.theory, half);
        }
        match draft.suspects.first() {
            Some(suspect) => self.test(self.theory.lead(suspect.excess.candidate), None),
            None => Ok(()),
        }
    }

    /// Until something whole is accepted, a "no" to anything whole may have any reason. So plain
    /// solutions of the model are tried first: a few for each state of it, or many if parts cannot be asked.
    pub(super) fn guesses_left(&mut self) -> usize {
        const GUESSES: usize = 3;
        const GUESSES_WITHOUT_PARTS: usize = 2_000;
        if !self.teacher.inquiry.partial {
            return GUESSES_WITHOUT_PARTS.saturating_sub(self.guesses);
        }
        let limits = self.theory.evidence.limits().count();
        if std::mem::replace(&mut self.guessed_at, limits) != limits {
            self.guesses = 0;
        }
        GUESSES.saturating_sub(self.guesses)
    }

    pub(super) fn guess(&mut self) -> Result<bool, Interruption> {
        let evidence = &mut self.theory.evidence;
        let is_needed = !self.teacher.inquiry.partial || evidence.unexplained(&[]).is_some();
        if !is_needed || evidence.has_solution() || self.guesses_left() == 0 {
            return Ok(false);
        }
        self.guesses += 1;
        let inquiry = &mut *self.teacher.inquiry;
        let budget = Budget { mass: 0.0, size: inquiry.size, is_partial: false };
        if let Some(probe) = self.prober.probe(&self.theory, budget, &mut inquiry.random)
            && probe.assignment.len() <= inquiry.size
        {
            self.teacher.ask(&mut self.theory, &probe.assignment)?;
        }
        Ok(true)
    }
}
