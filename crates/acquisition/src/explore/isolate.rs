//! Builds a question about one candidate and as little else as possible.

use itertools::Itertools;
use querent_solver::{Random, Repair, random_assignment};
use querent_vocabulary::Assignment;
use rand::seq::IteratorRandom;

use super::beliefs::{LIKELY, Suspect, mass};
use super::evidence::Excess;
use super::requirement::Within;
use super::theory::Theory;
use crate::catalogue::CandidateId;

/// The searches that are made, each from another start.
const TRIES: usize = 4;
/// The steps that it may take to reach the reading.
const STEPS: usize = 150;
/// The steps that it may take to keep clear of one other suspect.
const AVOIDING_STEPS: usize = 25;
/// So many other suspects are avoided, the weightiest first.
const AVOIDED: usize = 12;
/// A question is clear enough when the other suspects weigh this little next to its own.
const CLEAR: f32 = 0.01;
/// When they weigh more than this in a whole assignment, avoiding one only runs into the next. All that
/// is likely is then avoided at once.
const CROWDED: f32 = 0.5;

/// What a question is to be about.
pub struct Isolation<'a> {
    pub aim: Excess,
    /// Whether it may have just the candidate's variables.
    pub is_partial: bool,
    /// The other candidate to keep clear of, before all else.
    pub rival: Option<CandidateId>,
    /// Where to start. By default it is a solution, so that few things are new about the question.
    pub start: Option<&'a Assignment>,
}

/// A question, and what it may be rejected for.
pub struct Draft {
    pub assignment: Assignment,
    pub suspects: Vec<Suspect>,
}

impl Draft {
    pub fn new(theory: &Theory, assignment: Assignment) -> Self {
        Self { suspects: theory.suspects(&assignment), assignment }
    }

    /// The weight of all suspects but one.
    pub fn mass_beside(&self, candidate: CandidateId) -> f32 {
        self.suspects.iter().filter(|it| it.excess.candidate != candidate).map(|it| it.weight).sum()
    }

    pub fn suspect(&self, candidate: CandidateId) -> Option<&Suspect> {
        self.suspects.iter().find(|suspect| suspect.excess.candidate == candidate)
    }

    /// A suspect that one rule would cover along with `other`, and that is not `except`.
    pub fn alike(&self, other: &Suspect, except: CandidateId) -> Option<&Suspect> {
        self.suspects
            .iter()
            .filter(|_| other.estimate.is_shared)
            .find(|it| it.estimate.group == other.estimate.group && it.excess.candidate != except)
    }

    /// The weight of the weightiest suspect but one.
    pub fn strongest_beside(&self, candidate: CandidateId) -> f32 {
        let rival = self.suspects.iter().find(|it| it.excess.candidate != candidate);
        rival.map_or(0.0, |it| it.weight)
    }

    pub fn chance_of_no(&self) -> f32 {
        -libm::expm1f(-mass(&self.suspects))
    }
}

impl Isolation<'_> {
    /// A question that `is_new`, keeps the model, and reaches the aim. `None` proves nothing.
    pub fn find(
        &self,
        theory: &Theory,
        is_new: impl Fn(&Assignment) -> bool,
        random: &mut Random,
    ) -> Option<Draft> {
        let candidate = self.aim.candidate;
        let clear = CLEAR * theory.beliefs.estimate(&theory.evidence, self.aim).chance;
        let flaws = |draft: &Draft| {
            let has_rival = self.rival.is_some_and(|rival| draft.suspect(rival).is_some());
            (has_rival, draft.mass_beside(candidate))
        };
        let mut best: Option<Draft> = None;
        for attempt in 0..TRIES {
            let Some(draft) =
                self.search(theory, attempt, random).filter(|it| is_new(&it.assignment))
            else {
                continue;
            };
            if best.as_ref().is_none_or(|best| flaws(&draft) < flaws(best)) {
                best = Some(draft);
            }
            if best
                .as_ref()
                .is_some_and(|best| flaws(best) <= (false, clear) || attempt > 0 && !flaws(best).0)
            {
                break;
            }
        }
        best
    }

    fn search(&self, theory: &Theory, attempt: usize, random: &mut Random) -> Option<Draft> {
        let evidence = &theory.evidence;
        let candidate = evidence.candidate(self.aim.candidate);
        let variables = if self.is_partial {
            candidate.measure.variables().to_vec()
        } else {
            evidence.vocabulary.variables().collect_vec()
        };
        // Few variables have few values in the solutions, so those get a random start at times.
        let wants_solution = !self.is_partial || attempt.is_multiple_of(2);
        let solution =
            self.start.or_else(|| evidence.solutions().filter(|_| wants_solution).choose(random));
        let start = match solution {
            Some(solution) => solution.project(&variables),
            None => random_assignment(evidence.vocabulary, &variables, random),
        };
        let mut repair = theory.repair();
        repair.start_from(&start);
        let steps = STEPS.min(10 * variables.len() + 10);
        let is_reached = repair.mend(steps + 4 * variables.len(), random)
            && (repair.attempt(Within::exactly(candidate, self.aim.reading), steps, random)
                || !candidate.is_plain()
                    && repair.attempt(
                        Within::at_least(candidate, self.aim.reading),
                        steps,
                        random,
                    ));
        is_reached.then(|| self.clear_up(theory, repair, random))
    }

    /// Changes the question to keep clear of other suspects.
    fn clear_up<'t>(
        &self,
        theory: &'t Theory,
        mut repair: Repair<'t>,
        random: &mut Random,
    ) -> Draft {
        let evidence = &theory.evidence;
        let avoiding = |id| Within::at_most(evidence.candidate(id), evidence.standing(id).accepted);
        let mut tried = vec![self.aim.candidate];
        if let Some(rival) = self.rival {
            repair.attempt(avoiding(rival), STEPS, random);
            tried.push(rival);
        }
        let mut draft = Draft::new(theory, repair.assignment());
        if !self.is_partial && draft.mass_beside(self.aim.candidate) > CROWDED {
            let others =
                theory.leads(LIKELY).into_iter().filter(|it| !tried.contains(&it.candidate));
            let wishes = others.map(|lead| (avoiding(lead.candidate), lead.estimate.chance));
            return Draft::new(theory, repair.compromise(wishes, STEPS, random));
        }
        let negligible =
            CLEAR * theory.beliefs.estimate(evidence, self.aim).chance / AVOIDED as f32;
        while tried.len() <= AVOIDED
            && let Some(other) =
                draft.suspects.iter().find(|it| !tried.contains(&it.excess.candidate))
            && other.weight > negligible
        {
            let other = other.excess.candidate;
            tried.push(other);
            if repair.attempt(avoiding(other), AVOIDING_STEPS, random) {
                draft = Draft::new(theory, repair.assignment());
            }
        }
        draft
    }
}
