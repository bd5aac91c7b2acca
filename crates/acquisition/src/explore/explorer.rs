//! The main loop: what to ask next, and when to stop.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_solver::Outcome;
use querent_vocabulary::Assignment;
use rustc_hash::{FxHashMap, FxHashSet};

use super::beliefs::{LIKELY, WORTH_A_TEST, mass};
use super::blame::Blame;
use super::evidence::{Basis, Excess, Limit};
use super::interview::Interview;
use super::isolate::{Draft, Isolation};
use super::probe::{Budget, Prober, part};
use super::proof::Proof;
use super::teacher::{Interruption, Teacher};
use super::theory::{Lead, Theory};
use super::{presume, result};
use crate::catalogue::CandidateId;
use crate::{Ending, Progress, Untested};

/// The whole solutions that a run closes with.
const CLOSING_CHECKS: usize = 10;
/// The same if limits cannot be asked for. That teacher is a program, which does not tire.
const CLOSING_CHECKS_OF_A_PROGRAM: usize = 50;
/// After a probe has found a rule, at least this many more have to pass. A relation at one place suggests
/// that there are others, and adds as many.
const PROBES_PER_DISCOVERY: usize = 3;
/// The mass of a question at even odds.
const EVEN_ODDS: f32 = std::f32::consts::LN_2;
/// With this mass a probe is as full as the search can make it.
const BOLD: f32 = 16.0;
/// How much search a probe may take, in variables read: in closing checks, and otherwise.
const EFFORT: [usize; 2] = [150_000, 12_000_000];
/// A candidate is doubted when this many questions about it alone got "I don't know".
const OMISSIONS: u32 = 5;
/// With `presume`, a rule is taken on trust once this many of its members are confirmed.
const PRESUME_AFTER: usize = 10;

/// What an explorer is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole model.
    Everything,
    /// Only whether a model that is complete in its language lacks anything.
    Closing,
}

pub struct Explorer<'i, 'a, 't> {
    pub teacher: Teacher<'i, 'a>,
    pub theory: Theory<'t>,
    scope: Scope,
    interview: Interview,
    prober: Prober,
    /// The likely candidates, the next one last.
    agenda: Vec<CandidateId>,
    /// The number of limits when samples were last drawn.
    sampled_at: Option<usize>,
    /// The mass that the next probe may have. It doubles with a "yes", and falls with a "no".
    boldness: f32,
    /// The full probes that have to pass before the run may end.
    probes_left: usize,
    /// Rejections with so many suspects that they wait for a first solution.
    shelved: Vec<Assignment>,
    omissions: FxHashMap<CandidateId, u32>,
    /// The candidates that SAT was asked about, and whether it proved that they follow from the model.
    proved: FxHashMap<CandidateId, bool>,
}

impl<'i, 'a, 't> Explorer<'i, 'a, 't> {
    pub fn new(teacher: Teacher<'i, 'a>, theory: Theory<'t>, scope: Scope) -> Self {
        let is_brief =
            scope == Scope::Closing || teacher.inquiry.bounds || teacher.settings.is_person;
        Self {
            prober: Prober::new(EFFORT[usize::from(scope == Scope::Everything)]),
            boldness: if is_brief { BOLD } else { EVEN_ODDS },
            probes_left: if is_brief { CLOSING_CHECKS } else { CLOSING_CHECKS_OF_A_PROGRAM },
            teacher,
            theory,
            scope,
            interview: Interview::default(),
            agenda: Vec::new(),
            sampled_at: None,
            shelved: Vec::new(),
            omissions: FxHashMap::default(),
            proved: FxHashMap::default(),
        }
    }

    /// Says whether it ran to its end. Closing checks end early when they find something.
    pub fn run(&mut self) -> Result<bool, Interruption> {
        self.theory.update();
        if self.scope == Scope::Closing {
            return self.check();
        }
        self.interview.recall(&mut self.teacher, &mut self.theory)?;
        loop {
            self.report()?;
            if !(self.investigate()? || self.follow_leads()? || self.probe()? || self.wake()?) {
                break;
            }
        }
        if self.theory.evidence.unexplained(&[]).is_some() {
            let reason =
                "no assignment was accepted; give a known solution, or allow partial questions";
            return Err(Halt::Stopped(reason.into()).into());
        }
        Ok(true)
    }

    /// Tidies the model up, and gives what was not tested.
    pub fn finish(&mut self, ending: &Ending) -> Vec<Untested> {
        let inquiry = &mut *self.teacher.inquiry;
        let is_proved = |id| self.proved.get(&id) == Some(&true);
        let untested = result::untested(&self.theory, is_proved, inquiry.size);
        match ending {
            _ if self.scope == Scope::Closing => {}
            Ending::Complete => {
                result::fill_holes(&mut self.theory);
                result::drop_implied(&mut self.theory, &mut inquiry.random);
            }
            Ending::Halted(Halt::Stopped(_)) if !inquiry.has_answers() => {
                presume::from_the_past(&mut self.theory, &mut inquiry.random);
            }
            _ => {}
        }
        untested
    }

    /// Closing checks: says whether all passed.
    fn check(&mut self) -> Result<bool, Interruption> {
        let most = self.teacher.inquiry.questions() + CLOSING_CHECKS as u64;
        self.resample();
        while self.teacher.inquiry.questions() < most {
            self.report()?;
            if !(self.teacher.inquiry.bounds && self.ask_outright()? || self.probe()?) {
                break;
            } else if self.theory.evidence.limits().next().is_some()
                || self.theory.evidence.unexplained(&[]).is_some()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn report(&mut self) -> Result<(), Halt> {
        let evidence = &self.theory.evidence;
        let settled = evidence.limits().count();
        let outright = self.teacher.inquiry.bounds && self.teacher.inquiry.rules;
        let groups = |id: &CandidateId| evidence.candidate(*id).groups.first().copied();
        let left = self.probes_left
            + if outright {
                self.agenda.iter().map(groups).unique().count()
            } else {
                self.agenda.len()
            };
        let progress = Progress {
            questions: self.teacher.inquiry.questions(),
            settled,
            left: left.max(1),
            scopes: settled + left,
        };
        if self.scope == Scope::Closing {
            return self.teacher.inquiry.report_closing(left);
        }
        self.teacher
            .inquiry
            .report_with(progress, &|| result::claims(evidence, |_, it| result::is_sure(it)))
    }

    /// Draws fresh samples if the model has grown by a good part, or by any rule that was asked outright.
    fn resample(&mut self) {
        let limits = self.theory.evidence.limits().count();
        if self.sampled_at != Some(limits) {
            self.sampled_at = Some(limits);
            self.theory.reconsider(&mut self.teacher.inquiry.random);
        }
    }

    /// Each of the following says whether it has done anything.
    fn investigate(&mut self) -> Result<bool, Interruption> {
        /// With more mass than this, a "no" to a whole assignment tells next to nothing.
        const HOPELESS: f32 = 8.0;
        let has_solution = self.theory.evidence.solutions().next().is_some();
        let skipped = if has_solution { &[] } else { self.shelved.as_slice() };
        let Some(rejected) = self.theory.evidence.unexplained(skipped) else { return Ok(false) };
        self.resample_once();
        if !has_solution
            && !self.teacher.inquiry.partial
            && mass(&self.theory.suspects(&rejected)) > HOPELESS.min(0.0)
        {
            self.shelved.push(rejected);
            return Ok(true);
        }
        let Self { teacher, theory, interview, .. } = self;
        Blame { teacher, theory, interview }.investigate(&rejected).map(|()| true)
    }

    fn resample_once(&mut self) {
        if self.sampled_at.is_none() {
            self.resample();
        }
    }

    fn follow_leads(&mut self) -> Result<bool, Interruption> {
        if self.ask_outright()? {
            return Ok(true);
        }
        let can_isolate =
            self.teacher.inquiry.partial || self.theory.evidence.solutions().next().is_some();
        if self.agenda.is_empty() && can_isolate {
            self.resample();
            let leads = self.theory.leads(LIKELY).into_iter();
            let mut leads =
                leads.filter(|lead| !self.prober.has_given_up(lead.candidate)).peekable();
            // One rule at a time, since the next may follow from it.
            let first = leads.peek().map(|lead| lead.estimate.group);
            self.agenda = leads
                .take_while(|lead| Some(lead.estimate.group) == first)
                .map(|it| it.candidate)
                .collect();
            self.agenda.reverse();
        }
        let Some(candidate) = self.agenda.pop() else { return Ok(false) };
        let lead = self.theory.lead(candidate);
        if self.theory.evidence.is_open(candidate) && lead.estimate.chance >= LIKELY {
            self.test(lead, None)?;
        }
        Ok(true)
    }

    fn ask_outright(&mut self) -> Result<bool, Interruption> {
        let inquiry = &*self.teacher.inquiry;
        if !inquiry.bounds && !inquiry.rules {
            return Ok(false);
        }
        // With no known solutions nothing can stand out, so the most common rules are asked.
        let least =
            if self.theory.evidence.known_solutions().is_empty() { WORTH_A_TEST } else { LIKELY };
        self.resample();
        let mut leads = self.theory.leads(least);
        leads.retain(|lead| !self.prober.has_given_up(lead.candidate));
        if self.scope == Scope::Closing {
            leads.retain(|lead| self.theory.evidence.candidate(lead.candidate).family.is_some());
        }
        self.interview.follow(&mut self.teacher, &mut self.theory, &leads)
    }

    /// Asks about one candidate alone.
    fn test(&mut self, lead: Lead, start: Option<&Assignment>) -> Result<(), Interruption> {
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
                if support >= 2 && !lead.estimate.is_shared && lead.estimate.chance > 0.7 =>
            {
                // Its rule has stood trial at other places, and what could be avoided here was.
                let at = self.theory.evidence.read(candidate, &draft.assignment) - 1;
                self.theory
                    .evidence
                    .limit(candidate, Limit { at, basis: Basis::Witness(draft.assignment) });
                self.theory.update();
            }
            Answer::No => {}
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

    fn probe(&mut self) -> Result<bool, Interruption> {
        /// Whole assignments that are guessed in search of a first solution.
        const MOST_GUESSES: usize = 2_000;
        /// A probe may come out as one that was asked before.
        const TRIES: usize = 3;
        for _ in 0..TRIES {
            let inquiry = &mut *self.teacher.inquiry;
            let is_guess = !inquiry.partial && self.theory.evidence.solutions().next().is_none();
            let budget = Budget {
                mass: if is_guess { 0.0 } else { self.boldness },
                size: inquiry.size,
                is_partial: inquiry.partial,
            };
            let Some(probe) = self.prober.probe(&self.theory, budget, &mut inquiry.random) else {
                break;
            };
            let is_wanted = if is_guess {
                self.shelved.len() < MOST_GUESSES
            } else {
                self.probes_left > 0 || probe.is_needed
            };
            if !is_wanted {
                break;
            }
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
                if self.scope == Scope::Everything {
                    self.follow_up()?;
                }
            }
            Answer::Unknown if self.scope == Scope::Closing => {}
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
        self.probes_left = PROBES_PER_DISCOVERY.max(self.probes_left + earned);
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

    /// Has SAT look for a solution that breaks a candidate which the local search could not break.
    fn wake(&mut self) -> Result<bool, Interruption> {
        /// For a teacher who waits, and for one who does not: the least chance that is worth a proof,
        /// the most proofs, and the most that may fail.
        const EFFORTS: [(f32, usize, usize); 2] = [(0.02, 60, 6), (0.003, 600, 40)];
        let (least, most, most_failures) =
            EFFORTS[usize::from(!self.teacher.inquiry.bounds && !self.teacher.settings.is_person)];
        let theory = &self.theory;
        let mut groups = FxHashSet::default();
        let mut leads = theory.leads(least);
        leads.sort_by(|one, other| other.estimate.chance.total_cmp(&one.estimate.chance));
        leads.retain(|lead| {
            !self.proved.contains_key(&lead.candidate)
                && self.prober.has_missed(lead.candidate, lead.estimate.group)
                && (!lead.estimate.is_shared || groups.insert(lead.estimate.group))
        });
        leads.truncate(most.saturating_sub(self.proved.len()));
        if leads.is_empty() || self.teacher.inquiry.size < theory.evidence.vocabulary.len() {
            return Ok(false);
        }
        let model = result::network(theory, |_, _| true);
        let mut proof = Proof::new(theory.evidence.vocabulary, &[theory.given, &model]);
        for lead in leads {
            if self.proved.values().filter(|&&is_proved| !is_proved).count() >= most_failures {
                break;
            }
            let outcome = proof.reach(theory, theory.aim(lead), &[]);
            self.proved.insert(lead.candidate, outcome == Outcome::Impossible);
            if let Outcome::Found(solution) = outcome {
                drop(proof);
                return self.test(lead, Some(&solution)).map(|()| true);
            }
        }
        Ok(false)
    }
}
