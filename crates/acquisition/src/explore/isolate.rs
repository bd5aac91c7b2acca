//! Builds a question about one candidate and as little else as possible.

use itertools::Itertools;
use querent_solver::{Random, Repair, random_assignment};
use querent_vocabulary::Assignment;
use rand::seq::IteratorRandom;

use super::beliefs::{LIKELY, Suspect, mass};
use super::limit::Excess;
use super::requirement::Within;
use super::theory::Theory;
use crate::catalogue::CandidateId;
use crate::chance::chance_at;
use crate::inquiry::Inquiry;

/// The searches that are made, each from another start.
const TRIES: usize = 4;
/// The most steps that it may take to reach the reading. This and the other efforts here bound the wait.
const STEPS: usize = 150;
/// A few variables get only so many steps each, and as many to spare.
const STEPS_PER_VARIABLE: usize = 10;
/// The further steps for each variable that mending the start may take.
const MENDING_STEPS_PER_VARIABLE: usize = 4;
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
        self.beside(candidate).map(|suspect| suspect.weight).sum()
    }

    pub fn suspect(&self, candidate: CandidateId) -> Option<&Suspect> {
        self.suspects.iter().find(|suspect| suspect.candidate() == candidate)
    }

    /// A suspect that one rule would cover along with `other`, and that is not `except`.
    pub fn alike(&self, other: &Suspect, except: CandidateId) -> Option<&Suspect> {
        if !other.estimate.is_shared {
            return None;
        }
        self.beside(except).find(|suspect| suspect.estimate.group == other.estimate.group)
    }

    /// The weight of the weightiest suspect but one.
    pub fn strongest_beside(&self, candidate: CandidateId) -> f32 {
        self.beside(candidate).next().map_or(0.0, |rival| rival.weight)
    }

    pub fn chance_of_no(&self) -> f32 {
        chance_at(mass(&self.suspects))
    }

    fn beside(&self, candidate: CandidateId) -> impl Iterator<Item = &Suspect> {
        self.suspects.iter().filter(move |suspect| suspect.candidate() != candidate)
    }
}

/// What keeps a draft from being about its aim alone. The first is the worse.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Flaws {
    has_rival: bool,
    other_mass: f32,
}

impl Isolation<'_> {
    /// A question that was never asked, keeps the model, and reaches the aim. `None` proves nothing.
    pub fn find_new(&self, theory: &Theory, inquiry: &mut Inquiry) -> Option<Draft> {
        self.find(theory, |question| inquiry.answers.is_new(question), &mut inquiry.random)
    }

    /// The same for any question that `is_wanted`.
    pub fn find(
        &self,
        theory: &Theory,
        is_wanted: impl Fn(&Assignment) -> bool,
        random: &mut Random,
    ) -> Option<Draft> {
        let clear = CLEAR * theory.chance(self.aim);
        let mut best: Option<Draft> = None;
        for attempt in 0..TRIES {
            let found = self.search(theory, attempt, random);
            let Some(draft) = found.filter(|draft| is_wanted(&draft.assignment)) else { continue };
            let better = match best {
                Some(earlier) if self.flaws(&earlier) <= self.flaws(&draft) => earlier,
                _ => draft,
            };
            // One that is not quite clear will do once a second start has been tried.
            let Flaws { has_rival, other_mass } = self.flaws(&better);
            if !has_rival && (other_mass <= clear || attempt > 0) {
                return Some(better);
            }
            best = Some(better);
        }
        best
    }

    fn flaws(&self, draft: &Draft) -> Flaws {
        Flaws {
            has_rival: self.rival.is_some_and(|rival| draft.suspect(rival).is_some()),
            other_mass: draft.mass_beside(self.aim.candidate),
        }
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
        let mut solution = self.start;
        if solution.is_none() && wants_solution {
            solution = evidence.solutions().choose(random);
        }
        let start = match solution {
            Some(solution) => solution.project(&variables),
            None => random_assignment(evidence.vocabulary, &variables, random),
        };

        let mut repair = theory.repair();
        repair.start_from(&start);
        let steps = STEPS.min(STEPS_PER_VARIABLE * (variables.len() + 1));
        if !repair.mend(steps + MENDING_STEPS_PER_VARIABLE * variables.len(), random) {
            return None;
        }
        let mut is_reached =
            repair.attempt(Within::exactly(candidate, self.aim.reading), steps, random);
        if !is_reached && !candidate.is_plain() {
            is_reached = repair.attempt(Within::reaching(evidence, self.aim), steps, random);
        }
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
            let likely = theory.conjectures(LIKELY).into_iter();
            let others = likely.filter(|other| !tried.contains(&other.candidate));
            let wishes = others.map(|other| (avoiding(other.candidate), other.estimate.chance));
            return Draft::new(theory, repair.compromise(wishes, STEPS, random));
        }

        let negligible = CLEAR * theory.chance(self.aim) / AVOIDED as f32;
        while tried.len() <= AVOIDED
            && let Some(other) =
                draft.suspects.iter().find(|suspect| !tried.contains(&suspect.candidate()))
            && other.weight > negligible
        {
            let other = other.candidate();
            tried.push(other);
            if repair.attempt(avoiding(other), AVOIDING_STEPS, random) {
                draft = Draft::new(theory, repair.assignment());
            }
        }
        draft
    }
}
