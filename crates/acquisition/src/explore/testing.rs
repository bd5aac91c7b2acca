//! Asks about one candidate alone.

use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;
use rustc_hash::FxHashMap;

use super::isolate::{Draft, Isolation};
use super::limit::{Basis, Excess, Limit};
use super::presume::presume;
use super::questioner::Questioner;
use super::theory::{Conjecture, Theory};
use crate::catalogue::CandidateId;

/// A candidate is doubted when this many questions about it alone got "I don't know", which chance hardly explains.
const OMISSIONS_TO_DOUBT: u32 = 5;
/// One "no" convicts a candidate with no further trial if its rule has stood trial at so many other
/// places, it had more than this chance, and each other suspect weighs less than that.
const PRECEDENTS: usize = 2;
const EXPECTED: f32 = 0.7;
const STRONG_RIVAL: f32 = 1.5;
/// With `presume`, a rule is taken on trust once this many of its members are confirmed.
const PRESUME_AFTER: usize = 10;

/// How a test came out.
pub enum Tested {
    /// The theory has taken in a "yes", a "no" or a presumption.
    Settled,
    /// The question with this aim got "I don't know".
    Omitted(Excess),
    /// No new question with this aim was found.
    NoQuestion(Excess),
}

/// Repeats tests that get "I don't know", and doubts the candidates that keep getting it.
#[derive(Default)]
pub struct Tester {
    omissions: FxHashMap<CandidateId, u32>,
}

impl Tester {
    /// Says whether there were questions enough.
    pub fn insist(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        conjecture: Conjecture,
        start: Option<&Assignment>,
    ) -> Result<bool, Halt> {
        loop {
            match test(questioner, theory, conjecture, start)? {
                Tested::Settled => return Ok(true),
                Tested::Omitted(aim) => {
                    let omissions = self.omissions.entry(aim.candidate).or_default();
                    *omissions += 1;
                    if *omissions >= OMISSIONS_TO_DOUBT {
                        doubt(theory, aim);
                        return Ok(true);
                    }
                }
                Tested::NoQuestion(aim) => {
                    if self.omissions.contains_key(&aim.candidate) {
                        doubt(theory, aim);
                    }
                    return Ok(false);
                }
            }
        }
    }
}

/// Asks one question about a conjecture. With a `start`, it is a whole assignment near that.
pub fn test(
    questioner: &mut Questioner,
    theory: &mut Theory,
    conjecture: Conjecture,
    start: Option<&Assignment>,
) -> Result<Tested, Halt> {
    let Conjecture { candidate, estimate } = conjecture;
    let mut aim = theory.aim(conjecture);
    let precedents = estimate.established_group().map_or(0, |group| theory.beliefs.support(group));
    if questioner.settings.presume && precedents >= PRESUME_AFTER {
        presume(theory, conjecture, aim.reading - 1);
        return Ok(Tested::Settled);
    }
    if theory.evidence.variables(candidate).len() > questioner.inquiry.question_size {
        return Ok(Tested::NoQuestion(aim));
    }

    let mut draft = question(questioner, theory, aim, start);
    let nearest = theory.evidence.nearest_excess(candidate);
    if draft.is_none() && aim != nearest {
        aim = nearest;
        draft = question(questioner, theory, aim, start);
    }
    let Some(draft) = draft else { return Ok(Tested::NoQuestion(aim)) };

    let answer = questioner.ask_firmly(theory, &draft.assignment, draft.chance_of_no())?;
    if answer == Answer::Unknown {
        return Ok(Tested::Omitted(aim));
    }
    let is_clear_case = precedents >= PRECEDENTS
        && estimate.chance > EXPECTED
        && draft.strongest_beside(candidate) < STRONG_RIVAL;
    if answer == Answer::No && is_clear_case {
        theory.convict(candidate, draft.assignment);
    }
    Ok(Tested::Settled)
}

fn question(
    questioner: &mut Questioner,
    theory: &Theory,
    aim: Excess,
    start: Option<&Assignment>,
) -> Option<Draft> {
    let inquiry = &mut *questioner.inquiry;
    let is_partial = inquiry.accepts.partial && start.is_none();
    Isolation { aim, is_partial, rival: None, start }.find_new(theory, inquiry)
}

fn doubt(theory: &mut Theory, Excess { candidate, reading }: Excess) {
    theory.evidence.limit(candidate, Limit { at: reading - 1, basis: Basis::Doubted });
    theory.update();
}
