//! Tries limits once more that rest on one rejection, in case that had another reason.

use itertools::Itertools;
use querent_oracle::Halt;
use querent_solver::Random;
use querent_vocabulary::Assignment;
use querent_vocabulary::limits::ARITY;
use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::questioner::Questioner;
use super::requirement::{Within, repair};
use super::theory::Theory;
use crate::catalogue::CandidateId;
use crate::inquiry::Inquiry;

/// The most tries of one limit, so that the audit ends even if no new question is left.
const TRIES: usize = 10;
/// The searches in one try, and the steps in each. They bound the wait.
const SEARCHES: usize = 5;
const STEPS: usize = 100;
/// A limit that has come this far is nearly always right.
const CHANCE_OF_NO: f32 = 0.95;

pub struct Auditor {
    questions_left: usize,
    tries: FxHashMap<CandidateId, usize>,
}

impl Auditor {
    pub fn new(questions: usize) -> Self {
        Self { questions_left: questions, tries: FxHashMap::default() }
    }

    /// Asks the next question, and says whether there was one.
    pub fn ask(&mut self, questioner: &mut Questioner, theory: &mut Theory) -> Result<bool, Halt> {
        if self.questions_left == 0 {
            return Ok(false);
        }
        let Some(question) = self.question(questioner.inquiry, theory) else { return Ok(false) };
        self.questions_left -= 1;
        questioner.ask_firmly(theory, &question, CHANCE_OF_NO)?;
        Ok(true)
    }

    /// A new question that breaks one limit and no other.
    fn question(&mut self, inquiry: &mut Inquiry, theory: &Theory) -> Option<Assignment> {
        let evidence = &theory.evidence;
        let doubtful = evidence
            .limits()
            .filter(|(id, limit)| {
                limit.witness().is_some() && theory.beliefs.one_off(evidence, *id).is_some()
            })
            .map(|(id, _)| id)
            .collect_vec();
        loop {
            let tries = |id: CandidateId| self.tries.get(&id).copied().unwrap_or(0);
            // The less likely a rule was beforehand, the likelier it is to be a mistake.
            let order = |&id: &CandidateId| (tries(id), evidence.candidate(id).prior.to_bits());
            let candidate =
                doubtful.iter().copied().filter(|&id| tries(id) < TRIES).min_by_key(order)?;
            *self.tries.entry(candidate).or_default() += 1;

            for _ in 0..SEARCHES {
                if let Some(question) =
                    breach(theory, candidate, inquiry.accepts.partial, &mut inquiry.random)
                    && question.len() <= inquiry.question_size
                    && inquiry.answers.is_new(&question)
                {
                    return Some(question);
                }
            }
        }
    }
}

/// A random assignment that breaks the candidate's limit, and only limits on the same variables.
fn breach(
    theory: &Theory,
    id: CandidateId,
    is_partial: bool,
    random: &mut Random,
) -> Option<Assignment> {
    let evidence = &theory.evidence;
    let own = evidence.variables(id);
    // Two limits on few variables may both stand in for one rule. So may any, if nothing meets them.
    let may_break_twins = own.len() <= ARITY || !evidence.has_solution();
    let is_twin = |other| evidence.variables(other).iter().sorted().eq(own.iter().sorted());
    let mut repair = repair(evidence, theory.given, |other, _| {
        other != id && !(may_break_twins && is_twin(other))
    });
    if is_partial {
        repair.scramble(own, random);
    } else {
        repair.start_from(evidence.solutions().choose(random)?);
    }
    let beyond = Within::at_least(evidence.candidate(id), evidence.highest(id) + 1);
    let is_found = repair.mend(STEPS, random) && repair.attempt(beyond, STEPS, random);
    is_found.then(|| repair.assignment())
}
