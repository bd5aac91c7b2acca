//! Tries the weightiest suspect of a rejection without its rivals. Further rejections convict it.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;

use super::unlisted::UNLISTED;
use crate::answers::Fact;
use crate::catalogue::{CandidateId, Form, Measure};
use crate::explore::beliefs::{Suspect, mass};
use crate::explore::evidence::Evidence;
use crate::explore::isolate::{Draft, Isolation};
use crate::explore::limit::Excess;
use crate::explore::questioner::Questioner;
use crate::explore::theory::Theory;
use crate::inquiry::Inquiry;

/// A suspect is convicted when all other reasons together weigh this little next to it.
const DOUBT: f32 = 0.02;
/// The most questions that are built to tell a suspect from its rivals. The audit catches what they miss.
const MOST_QUESTIONS: usize = 8;

/// Convicts the weightiest suspect of `witness`, or gives the answer that stood in the way.
pub fn hold(
    questioner: &mut Questioner,
    theory: &mut Theory,
    witness: Draft,
) -> Result<Option<Fact>, Halt> {
    let accused = witness.suspects[0];
    if let Some(part) = simpler_part(questioner.inquiry, &theory.evidence, &witness) {
        return Ok(Some(Fact { answer: questioner.ask(theory, &part)?, assignment: part }));
    }
    if let Some(far) = far_beyond(questioner.inquiry, theory, accused.excess)
        && questioner.ask(theory, &far.assignment)? == Answer::Yes
    {
        return Ok(Some(Fact { assignment: far.assignment, answer: Answer::Yes }));
    }

    let mut trial = Trial::new(&theory.evidence, witness);
    if let Some(accepted) = trial.rule_out_rivals(questioner, theory)? {
        return Ok(Some(Fact { assignment: accepted, answer: Answer::Yes }));
    }
    let answer = questioner.ask_firmly(theory, &trial.witness, accused.estimate.chance)?;
    if answer != Answer::No {
        return Ok(Some(Fact { assignment: trial.witness, answer }));
    }
    theory.convict(accused.candidate(), trial.witness);
    Ok(None)
}

struct Trial {
    accused: Excess,
    /// The weight of other reasons that a conviction may leave.
    tolerance: f32,
    /// The latest rejection that has the accused.
    witness: Assignment,
    /// The other suspects that every rejection so far has had, the weightiest first.
    rivals: Vec<Suspect>,
    /// The chance that each of those rejections had some other reason.
    coincidence: f32,
}

/// The rivals, by whether a question has them too.
#[derive(Default)]
struct Comparison {
    staying: Vec<Suspect>,
    cleared: Vec<Suspect>,
}

impl Trial {
    fn new(evidence: &Evidence, Draft { assignment, mut suspects }: Draft) -> Self {
        let accused = suspects.remove(0);
        let tolerance = DOUBT * accused.estimate.chance;
        // Another relation on its very variables is never too unlikely to be tried, since nothing
        // would show later that the wrong one was convicted.
        for rival in &mut suspects {
            let measure = &evidence.candidate(rival.candidate()).measure;
            if measure.quantity().is_none()
                && measure.variables() == evidence.variables(accused.candidate())
            {
                rival.weight = rival.weight.max(2.0 * DOUBT * accused.estimate.chance);
            }
        }
        Suspect::sort(&mut suspects);
        Self {
            accused: accused.excess,
            tolerance,
            witness: assignment,
            rivals: suspects,
            coincidence: UNLISTED,
        }
    }

    /// Asks the accused without one rival after another. Gives the question that acquits it, if one does.
    fn rule_out_rivals(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
    ) -> Result<Option<Assignment>, Halt> {
        for _ in 0..MOST_QUESTIONS {
            if self.can_neglect(&self.rivals) {
                break;
            }
            let rival = self.rivals.first().map(Suspect::candidate);
            let Some(draft) = question(questioner.inquiry, theory, self.accused, rival) else {
                // No other question has this reading, so no answer can tell the rivals from it.
                break;
            };
            let comparison = self.compare(&theory.evidence, &draft);
            let is_inseparable =
                rival.is_some() && comparison.staying.first().map(Suspect::candidate) == rival;
            if is_inseparable && self.can_neglect(&comparison.cleared) {
                // What cannot be broken without its rival holds whichever of them is the rule.
                self.rivals = comparison.cleared;
                continue;
            }
            match questioner.ask(theory, &draft.assignment)? {
                Answer::No => self.take_rejection(draft, comparison, rival),
                Answer::Unknown => {}
                Answer::Yes => return Ok(Some(draft.assignment)),
            }
        }
        Ok(None)
    }

    fn can_neglect(&self, rivals: &[Suspect]) -> bool {
        mass(rivals) + self.coincidence <= self.tolerance
    }

    fn compare(&self, evidence: &Evidence, draft: &Draft) -> Comparison {
        let has_solution = evidence.has_solution();
        let mut comparison = Comparison::default();
        for &rival in &self.rivals {
            let mut counterpart = draft.suspect(rival.candidate());
            // With no solution to start from, every question may break the same rule at another place.
            if counterpart.is_none() && !has_solution {
                counterpart = draft.alike(&rival, self.accused.candidate);
            }
            match counterpart {
                Some(counterpart) => {
                    comparison.staying.push(Suspect { excess: counterpart.excess, ..rival })
                }
                None => comparison.cleared.push(rival),
            }
        }
        comparison
    }

    /// `tried` is the rival that the draft was built to avoid. It is not tried again.
    fn take_rejection(
        &mut self,
        draft: Draft,
        Comparison { staying, cleared }: Comparison,
        tried: Option<CandidateId>,
    ) {
        let candidate = self.accused.candidate;
        let newcomers = (draft.mass_beside(candidate) - mass(&staying)).max(0.0);
        self.coincidence = (self.coincidence + mass(&cleared)) * (newcomers + UNLISTED).min(1.0);
        self.rivals = staying;
        self.rivals.retain(|rival| Some(rival.candidate()) != tried);
        if let Some(suspect) = draft.suspect(candidate) {
            self.accused = suspect.excess;
        }
        self.witness = draft.assignment;
    }
}

/// The variables of a relation within those of the weightiest suspect, which would say more with less.
fn simpler_part(inquiry: &Inquiry, evidence: &Evidence, witness: &Draft) -> Option<Assignment> {
    let measure = |suspect: &Suspect| &evidence.candidate(suspect.candidate()).measure;
    let accused = measure(&witness.suspects[0]);
    let own = accused.variables();
    // A trial tells other relations from one value, since they can be broken with another.
    let is_tuple = matches!(accused, Measure::Relation(Form::Tuple(_), _));
    if !inquiry.accepts.partial || accused.quantity().is_some() || own.len() <= 2 && !is_tuple {
        return None;
    }
    let relations =
        witness.suspects.iter().map(measure).filter(|measure| measure.quantity().is_none());
    relations
        .map(Measure::variables)
        .filter(|theirs| {
            theirs.len() < own.len() && theirs.iter().all(|variable| own.contains(variable))
        })
        .map(|theirs| witness.assignment.project(theirs))
        .find(|part| inquiry.answers.is_new(part))
}

/// A comparison forbids all from some reading on, so it has to be seen to hold far beyond that too.
fn far_beyond(
    inquiry: &mut Inquiry,
    theory: &Theory,
    Excess { candidate, reading }: Excess,
) -> Option<Draft> {
    let evidence = &theory.evidence;
    let is_comparison =
        matches!(evidence.candidate(candidate).measure, Measure::Relation(Form::Linear(_), _));
    if !is_comparison || evidence.standing(candidate).limit.is_some() {
        return None;
    }
    let highest = evidence.highest(candidate);
    let furthest_first = [highest, highest.midpoint(reading), reading + 1].into_iter().dedup();
    furthest_first
        .filter(|far| (reading + 1..=highest).contains(far))
        .find_map(|far| question(inquiry, theory, Excess { candidate, reading: far }, None))
}

fn question(
    inquiry: &mut Inquiry,
    theory: &Theory,
    aim: Excess,
    rival: Option<CandidateId>,
) -> Option<Draft> {
    let isolation = Isolation { aim, is_partial: inquiry.accepts.partial, rival, start: None };
    let draft = isolation.find_new(theory, inquiry)?;
    let fits = theory.evidence.variables(aim.candidate).len() <= inquiry.question_size;
    fits.then_some(draft)
}
