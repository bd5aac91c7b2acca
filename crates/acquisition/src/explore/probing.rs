//! Asks about many candidates at once: how bold such a probe may be, and how many have to pass.

use querent_oracle::{Answer, Halt};

use super::beliefs::mass;
use super::isolate::Draft;
use super::part::weightiest_part;
use super::probe::{Budget, Prober};
use super::questioner::Questioner;
use super::theory::Theory;
use crate::catalogue::CandidateId;
use crate::chance::EVEN_ODDS;
use crate::inquiry::Inquiry;

/// After a probe has found a rule, at least this many more have to pass. A relation at one place suggests
/// that there are others, and adds as many.
const PROBES_PER_DISCOVERY: usize = 3;
/// With this mass a probe is as full as the search can make it.
const BOLD: f32 = 16.0;
/// Past this mass a probe is a closing check and no longer a search, so it may be as large as any question.
const CONFIDENT: f32 = 4.0 * EVEN_ODDS;
/// What a "yes" multiplies the boldness by, and a "no" divides it by. A "no" to too much is costly to follow up.
const GROWTH: f32 = 2.0;
const SETBACK: f32 = 4.0;
/// A probe is trimmed once the suspects that came along take it to so many times its budget.
const OVERWEIGHT: f32 = 2.0;
/// The probes that are built for one question, since one may come out as one that was asked before.
const TRIES: usize = 3;
/// Most probes pass, whatever the priors add up to.
const MOST_CHANCE_OF_NO: f32 = 0.15;

pub struct Probing {
    pub prober: Prober,
    /// The mass that the next probe may have.
    boldness: f32,
    /// The full probes that have to pass before the run may end, and the most that this can be.
    left: usize,
    most: usize,
}

/// A probe that was asked.
pub struct Probed {
    pub draft: Draft,
    pub answer: Answer,
}

impl Probing {
    /// Starts at even odds. A probe may take `effort`, and so many `probes` have to pass.
    pub fn cautious(effort: usize, probes: usize) -> Self {
        Self { prober: Prober::new(effort), boldness: EVEN_ODDS, left: probes, most: probes }
    }

    /// Starts with full probes.
    pub fn bold(effort: usize, probes: usize) -> Self {
        Self { boldness: BOLD, ..Self::cautious(effort, probes) }
    }

    pub fn left(&self) -> usize {
        self.left
    }

    /// Asks the next probe, if one is due and can be built.
    pub fn ask(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
    ) -> Result<Option<Probed>, Halt> {
        let Some((draft, is_full)) = self.next(questioner.inquiry, theory) else { return Ok(None) };
        let chance_of_no = draft.chance_of_no().min(MOST_CHANCE_OF_NO);
        let answer = questioner.ask_firmly(theory, &draft.assignment, chance_of_no)?;
        match answer {
            Answer::Yes => {
                self.boldness = BOLD.min(GROWTH * self.boldness);
                if is_full {
                    self.left = self.left.saturating_sub(1);
                }
            }
            Answer::No => self.boldness = EVEN_ODDS.max(self.boldness / SETBACK),
            Answer::Unknown => {}
        }
        Ok(Some(Probed { draft, answer }))
    }

    /// Calls for more probes, once a rejected one has been followed up.
    pub fn note_discovery(&mut self, is_relation: bool) {
        let earned = if is_relation { PROBES_PER_DISCOVERY } else { 0 };
        self.left = (self.left + earned).clamp(PROBES_PER_DISCOVERY, self.most);
    }

    /// For when the model has become looser.
    pub fn start_over(&mut self) {
        self.prober.forget_misses();
        self.left = self.left.max(PROBES_PER_DISCOVERY);
    }

    /// A new probe, and whether it is full: no budget has kept anything out of it.
    fn next(&mut self, inquiry: &mut Inquiry, theory: &Theory) -> Option<(Draft, bool)> {
        let budget = Budget {
            mass: self.boldness,
            size: inquiry.question_size,
            is_partial: inquiry.accepts.partial,
        };
        for _ in 0..TRIES {
            let probe = self.prober.probe(theory, budget, &mut inquiry.random)?;
            // The run of a finished model has tested what is merely common, so its revision has only the closing checks.
            let is_needed = probe.is_needed && !inquiry.is_revision();
            if self.left == 0 && !is_needed {
                return None;
            }
            let untrimmed = probe.assignment.len();
            let draft = self.trimmed(inquiry, theory, Draft::new(theory, probe.assignment));
            if !draft.suspects.is_empty() && inquiry.answers.is_new(&draft.assignment) {
                let is_full =
                    self.is_bold() || !probe.is_over_budget && draft.assignment.len() == untrimmed;
                return Some((draft, is_full));
            }
        }
        None
    }

    /// As much of a probe as is not too likely to be rejected, and not too large.
    fn trimmed(&self, inquiry: &Inquiry, theory: &Theory, draft: Draft) -> Draft {
        let is_check = self.is_bold() || self.left > 0 && self.boldness > CONFIDENT;
        let size = if is_check { inquiry.question_size } else { inquiry.search_size };
        let is_heavy = !self.is_bold() && mass(&draft.suspects) > OVERWEIGHT * self.boldness;
        if inquiry.accepts.partial && (is_heavy || draft.assignment.len() > size) {
            let part = weightiest_part(
                &theory.evidence,
                &draft.assignment,
                &draft.suspects,
                self.boldness,
                size,
            );
            return Draft::new(theory, part);
        }
        draft
    }

    fn is_bold(&self) -> bool {
        self.boldness >= BOLD
    }
}

/// After "I don't know" to a probe: asks its heavier half, and so on. If they are all omitted, it gives
/// the candidate that is most likely the cause.
pub fn narrow_omission(
    questioner: &mut Questioner,
    theory: &mut Theory,
    mut draft: Draft,
) -> Result<Option<CandidateId>, Halt> {
    while questioner.inquiry.accepts.partial {
        let Draft { assignment, suspects } = &draft;
        let size = questioner.inquiry.search_size;
        let half =
            weightiest_part(&theory.evidence, assignment, suspects, mass(suspects) / 2.0, size);
        if half.is_empty() || !questioner.inquiry.answers.is_new(&half) {
            break;
        }
        if questioner.ask(theory, &half)? != Answer::Unknown {
            return Ok(None);
        }
        draft = Draft::new(theory, half);
    }
    Ok(draft.suspects.first().map(|suspect| suspect.candidate()))
}
