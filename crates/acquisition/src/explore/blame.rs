//! Finds the reason for a "no".
//!
//! Its suspects are halved until one stands out. That one is then tried without its rivals, and a
//! second "no" convicts it. If no suspect is left, the assignment is shrunk and the catalogue grows.

use itertools::{Either, Itertools};
use querent_oracle::{Answer, Halt};
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::{Assignment, Scope};
use rand::seq::IteratorRandom;

use super::beliefs::{LIKELY, Suspect, mass};
use super::evidence::{Basis, Excess, Limit};
use super::interview::Interview;
use super::isolate::{Draft, Isolation};
use super::probe::part;
use super::requirement::Within;
use super::teacher::{Interruption, Teacher};
use super::theory::Theory;
use crate::Collapse;
use crate::catalogue::{CandidateId, Form, Growth, Measure};

/// The chance that an assignment is rejected for something that is not in the catalogue.
const UNLISTED: f32 = 0.001;
/// A suspect is convicted when all other reasons together weigh this little next to it.
const DOUBT: f32 = 0.02;
/// A suspect that has this share of the weight is tried alone.
const STANDS_OUT: f32 = 0.4;
/// The most questions that are built to tell a suspect from its rivals.
const TRIALS: usize = 8;
/// Where parts cannot be asked, the catalogue grows by at most this many scopes at a time.
const MOST_SCOPES: usize = 5_000;

/// The inquiry into one "no".
pub struct Blame<'b, 'i, 'a, 't> {
    pub teacher: &'b mut Teacher<'i, 'a>,
    pub theory: &'b mut Theory<'t>,
    pub interview: &'b mut Interview,
}

/// How far the catalogue has grown for one rejection.
#[derive(Default)]
struct Growing {
    /// The "yes" answers that cleared suspects, and have been given only once.
    alibis: Vec<Assignment>,
    /// The size of the scopes that have been added; or, for a smallest part, any number above 0.
    arity: usize,
}

impl Blame<'_, '_, '_, '_> {
    /// Asks until `rejected` is explained or taken back, or a clearer rejection is found.
    pub fn investigate(&mut self, rejected: &Assignment) -> Result<(), Interruption> {
        let mut rejected = self.culprits(rejected)?;
        let mut growing = Growing::default();
        while self.teacher.inquiry.verdict(&rejected) == Some(Answer::No)
            && self.theory.evidence.explanation(&rejected).is_none()
        {
            let mut suspects = self.theory.suspects(&rejected);
            let is_exhausted = self.is_exhausted(&growing);
            if suspects.is_empty() || !is_exhausted && mass(&suspects) < UNLISTED {
                rejected = self.grow(rejected, &mut growing)?;
                continue;
            } else if self.interview.explain(self.teacher, self.theory, &suspects)? {
                continue;
            }
            let stands_out = self.put_the_plainest_first(&mut suspects)
                || suspects[0].weight >= STANDS_OUT * mass(&suspects);
            let half = (!stands_out).then(|| self.halve(&rejected, &suspects)).flatten();
            let answered = match half {
                Some(half) => Some((self.teacher.ask(self.theory, &half)?, half)),
                None => self.try_alone(Draft { assignment: rejected.clone(), suspects })?,
            };
            match answered {
                Some((Answer::No, clearer)) => rejected = self.culprits(&clearer)?,
                Some((Answer::Yes, alibi)) => growing.alibis.push(alibi),
                _ => {}
            }
        }
        Ok(())
    }

    /// In a whole assignment, a rule can hardly be broken without those that follow from it. So of the
    /// likely suspects, the most plausible is tried first. Says whether there is one.
    fn put_the_plainest_first(&self, suspects: &mut [Suspect]) -> bool {
        let merit = |it: &Suspect| self.theory.beliefs.merit(it.excess.candidate, it.estimate);
        let likely = suspects.iter().enumerate().filter(|(_, it)| it.estimate.chance >= LIKELY);
        let plainest = likely.rev().max_by(|one, other| merit(one.1).total_cmp(&merit(other.1)));
        let position = plainest.map(|it| it.0).filter(|_| !self.teacher.inquiry.partial);
        position.inspect(|&position| suspects[..=position].rotate_right(1)).is_some()
    }

    /// The cells that the teacher pointed at, if they are rejected on their own. Marks are only hints.
    fn culprits(&mut self, rejected: &Assignment) -> Result<Assignment, Halt> {
        let Some(marked) = self.teacher.inquiry.marked(rejected) else {
            return Ok(rejected.clone());
        };
        let is_rejected = self.teacher.ask(self.theory, &marked)? == Answer::No;
        Ok(if is_rejected { marked } else { rejected.clone() })
    }

    /// A new question with about half the weight of the suspects.
    fn halve(&mut self, rejected: &Assignment, suspects: &[Suspect]) -> Option<Assignment> {
        let theory = &*self.theory;
        let inquiry = &mut *self.teacher.inquiry;
        // With much weight there may be several reasons, and one is enough.
        let half = -libm::log1pf(libm::expm1f(-mass(suspects)) / 2.0);
        if inquiry.partial {
            let part = part(theory, rejected, suspects, half, inquiry.search_size);
            return Some(part).filter(|part| !part.is_empty() && !inquiry.has_asked(part));
        }
        const STEPS: usize = 30;
        const MOST_TRIED: usize = 200;
        let evidence = &theory.evidence;
        let mut repair = theory.repair();
        repair.start_from(evidence.solutions().choose(&mut inquiry.random)?);
        let mut total = 0.0;
        for Suspect { excess, weight, .. } in suspects.iter().take(MOST_TRIED) {
            let target = Within::at_least(evidence.candidate(excess.candidate), excess.reading);
            if (total == 0.0 || total + weight / 2.0 <= half)
                && repair.attempt(target, STEPS, &mut inquiry.random)
            {
                total += weight;
            }
        }
        let question = repair.assignment();
        let kept = Draft::new(theory, question.clone());
        let is_clearer = total > 0.0 && mass(&kept.suspects) < 0.8 * mass(suspects);
        Some(question).filter(|question| is_clearer && !inquiry.has_asked(question))
    }

    /// Convicts the weightiest suspect of `witness`, or gives the answer that stood in the way.
    fn try_alone(&mut self, mut witness: Draft) -> Result<Option<(Answer, Assignment)>, Halt> {
        let mut accused = witness.suspects[0];
        let candidate = accused.excess.candidate;
        if let Some(part) = self.simpler_part(&witness) {
            return Ok(Some((self.teacher.ask(self.theory, &part)?, part)));
        }
        if let Some(far) = self.far_beyond(accused) {
            let answer = self.teacher.ask(self.theory, &far.assignment)?;
            if answer == Answer::Yes {
                return Ok(Some((answer, far.assignment)));
            }
        }
        // The suspects of every "no" so far, and the chance that each had another reason.
        let mut rivals = self.rivals(&witness);
        let mut coincidence = UNLISTED;
        for _ in 0..TRIALS {
            if mass(&rivals) + coincidence <= DOUBT * accused.estimate.chance {
                break;
            }
            let rival = rivals.first().map(|rival| rival.excess.candidate);
            let Some(trial) = self.trial(accused, rival) else {
                // No other question has this reading, so no answer can tell the rivals from it.
                break;
            };
            // With no solution to start from, every trial may break the same rule at another place.
            let has_solution = self.theory.evidence.has_solution();
            let counterpart = |it: &Suspect| {
                let alike = || trial.alike(it, candidate).filter(|_| !has_solution);
                trial.suspect(it.excess.candidate).or_else(alike).map(|it| it.excess)
            };
            let (mut staying, cleared): (Vec<_>, Vec<_>) =
                rivals.iter().partition_map(|&it| match counterpart(&it) {
                    Some(excess) => Either::Left(Suspect { excess, ..it }),
                    None => Either::Right(it),
                });
            let is_inseparable = |it: &Suspect| Some(it.excess.candidate) == rival;
            if staying.first().is_some_and(is_inseparable)
                && mass(&cleared) + coincidence <= DOUBT * accused.estimate.chance
            {
                // What cannot be broken without its rival holds whichever of them is the rule.
                rivals = cleared;
                continue;
            }
            match self.teacher.ask(self.theory, &trial.assignment)? {
                Answer::No => {}
                Answer::Unknown => continue,
                Answer::Yes => return Ok(Some((Answer::Yes, trial.assignment))),
            }
            let newcomers = (trial.mass_beside(candidate) - mass(&staying)).max(0.0);
            coincidence = (coincidence + mass(&cleared)) * (newcomers + UNLISTED).min(1.0);
            staying.retain(|it| !is_inseparable(it));
            rivals = staying;
            accused.excess = trial.suspect(candidate).map_or(accused.excess, |it| it.excess);
            witness = trial;
        }
        self.convict(candidate, &witness, accused.estimate.chance)
    }

    /// The variables of a relation within those of the weightiest suspect, which would say more with less.
    fn simpler_part(&self, witness: &Draft) -> Option<Assignment> {
        let measure = |it: &Suspect| &self.theory.evidence.candidate(it.excess.candidate).measure;
        let accused = measure(&witness.suspects[0]);
        let own = accused.variables();
        let inquiry = &*self.teacher.inquiry;
        // A trial tells other relations from one value, since they can be broken with another.
        let is_tuple = matches!(accused, Measure::Relation(Form::Tuple(_), _));
        if !inquiry.partial || accused.quantity().is_some() || own.len() <= 2 && !is_tuple {
            return None;
        }
        let relations = witness.suspects.iter().map(measure).filter(|it| it.quantity().is_none());
        relations
            .map(Measure::variables)
            .filter(|theirs| theirs.len() < own.len() && theirs.iter().all(|it| own.contains(it)))
            .map(|theirs| witness.assignment.project(theirs))
            .find(|part| !inquiry.has_asked(part))
    }

    /// A comparison forbids all from some reading on, so it has to be seen to hold far beyond that too.
    fn far_beyond(&mut self, accused: Suspect) -> Option<Draft> {
        let evidence = &self.theory.evidence;
        let Excess { candidate, reading } = accused.excess;
        let highest = evidence.highest(candidate);
        let is_comparison =
            matches!(evidence.candidate(candidate).measure, Measure::Relation(Form::Linear(_), _));
        if !is_comparison || evidence.standing(candidate).limit.is_some() {
            return None;
        }
        let further = [highest, highest.midpoint(reading), reading + 1].into_iter().dedup();
        further.filter(|far| (reading + 1..=highest).contains(far)).find_map(|reading| {
            self.trial(Suspect { excess: Excess { candidate, reading }, ..accused }, None)
        })
    }

    /// All suspects but the first. Another relation on its very variables is never too unlikely to be
    /// tried, since nothing would show later that the wrong one was convicted.
    fn rivals(&self, witness: &Draft) -> Vec<Suspect> {
        let measure = |it: &Suspect| &self.theory.evidence.candidate(it.excess.candidate).measure;
        let accused = &witness.suspects[0];
        let mut rivals = witness.suspects[1..].to_vec();
        for rival in &mut rivals {
            if measure(rival).quantity().is_none()
                && measure(rival).variables() == measure(accused).variables()
            {
                rival.weight = rival.weight.max(2.0 * DOUBT * accused.estimate.chance);
            }
        }
        rivals.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        rivals
    }

    fn trial(&mut self, accused: Suspect, rival: Option<CandidateId>) -> Option<Draft> {
        let evidence = &self.theory.evidence;
        let size = evidence.candidate(accused.excess.candidate).measure.variables().len();
        let inquiry = &mut *self.teacher.inquiry;
        let isolation =
            Isolation { aim: accused.excess, is_partial: inquiry.partial, rival, start: None };
        let (is_new, random) = inquiry.novelty();
        let draft = isolation.find(self.theory, is_new, random);
        draft.filter(|_| size <= inquiry.size)
    }

    fn convict(
        &mut self,
        candidate: CandidateId,
        witness: &Draft,
        chance: f32,
    ) -> Result<Option<(Answer, Assignment)>, Halt> {
        let answer = self.teacher.ask_firmly(self.theory, &witness.assignment, chance)?;
        if answer != Answer::No {
            return Ok(Some((answer, witness.assignment.clone())));
        }
        let at = self.theory.evidence.read(candidate, &witness.assignment) - 1;
        self.theory
            .evidence
            .limit(candidate, Limit { at, basis: Basis::Witness(witness.assignment.clone()) });
        self.theory.update();
        Ok(None)
    }

    /// Whether the catalogue has all that it can get for the rejection.
    fn is_exhausted(&self, growing: &Growing) -> bool {
        growing.arity >= if self.teacher.inquiry.partial { 1 } else { ARITY }
    }

    /// One step towards a suspect for a rejection that has next to none. It gives the rejection to go on with.
    fn grow(
        &mut self,
        rejected: Assignment,
        growing: &mut Growing,
    ) -> Result<Assignment, Interruption> {
        if self.teacher.makes_slips() {
            if self.teacher.ask_until(self.theory, &rejected, 2)? != Answer::No {
                return Ok(rejected);
            } else if let Some(alibi) = growing.alibis.pop() {
                self.teacher.ask_until(self.theory, &alibi, 2)?;
                return Ok(rejected);
            }
        }
        if self.settle_contradiction(&rejected)? {
            return Ok(rejected);
        } else if self.is_exhausted(growing) {
            let cause = format!(
                "this was rejected by a rule on more than {ARITY} variables that is of no kind that is looked for; \
                 if it depends on numbers such as hours, give them as `data`, or else add that rule to `known`: {}",
                rejected.show(self.theory.evidence.vocabulary)
            );
            return Err(Halt::Stopped(cause).into());
        }
        growing.arity += 1;
        let vocabulary = self.theory.evidence.vocabulary;
        let rejected =
            if self.teacher.inquiry.partial { self.shrink(&rejected)? } else { rejected };
        if self.teacher.inquiry.partial {
            self.theory
                .evidence
                .extend(|catalogue| Growth { catalogue, vocabulary }.explain(&rejected));
        } else {
            let scopes = self.scopes_of_changes(&rejected, growing.arity);
            self.theory.evidence.extend(|catalogue| {
                Growth { catalogue, vocabulary }.explain_on(&rejected, &scopes)
            });
        }
        self.theory.update();
        Ok(rejected)
    }

    /// If an accepted assignment has all of `rejected`: finds the slip and says so, or collapses.
    fn settle_contradiction(&mut self, rejected: &Assignment) -> Result<bool, Interruption> {
        const LEAD: u32 = 3;
        let evidence = &self.theory.evidence;
        let has_all = |accepted: &&Assignment| {
            rejected.pairs().iter().all(|&(it, value)| accepted.get(it) == Some(value))
        };
        // A teacher who does not look ahead may accept a bound's part, and one who does may reject it.
        let Some(accepted) = evidence.accepted().iter().find(has_all).cloned() else {
            return Ok(false);
        };
        let is_known = evidence.known_solutions().contains(&accepted);
        let is_slip = self.teacher.makes_slips()
            && (!is_known && self.teacher.ask_until(self.theory, &accepted, 2)? != Answer::Yes
                || self.teacher.ask_until(self.theory, rejected, LEAD)? != Answer::No
                || !is_known
                    && self.teacher.ask_until(self.theory, &accepted, LEAD)? != Answer::Yes);
        if is_slip {
            return Ok(true);
        }
        Err(Interruption::Collapse(Collapse {
            rejected: rejected.clone(),
            accepted: vec![accepted],
            rule: None,
        }))
    }

    /// A part from which no variable can go.
    fn shrink(&mut self, rejected: &Assignment) -> Result<Assignment, Halt> {
        let lead = 1 + u32::from(self.teacher.makes_slips());
        let part = crate::collapse::shrink(rejected, |part| {
            // A wrong "no" would send the search astray, so each is asked twice.
            Ok(!part.is_empty()
                && self.teacher.ask(self.theory, part)? == Answer::No
                && self.teacher.ask_until(self.theory, part, lead)? == Answer::No)
        })?;
        Ok(if self.teacher.ask(self.theory, &part)? == Answer::No {
            part
        } else {
            rejected.clone()
        })
    }

    /// The scopes of this size with a variable in which `rejected` differs from the nearest solution.
    fn scopes_of_changes(&self, rejected: &Assignment, arity: usize) -> Vec<Scope> {
        let changes = |solution: &Assignment| {
            rejected.variables().filter(|&it| solution.get(it) != rejected.get(it)).collect_vec()
        };
        let nearest = self.theory.evidence.solutions().map(changes).min_by_key(Vec::len);
        let changed = nearest.unwrap_or_else(|| rejected.variables().collect());
        let with_others = changed.iter().flat_map(|&variable| {
            let others = rejected
                .variables()
                .filter(move |&other| other != variable)
                .combinations(arity - 1);
            others
                .map(move |others| others.into_iter().chain([variable]).collect::<Scope>().sorted())
        });
        with_others.unique().take(MOST_SCOPES).collect()
    }
}
