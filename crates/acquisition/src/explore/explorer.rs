//! The main loop: what to ask next, and when to stop.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;
use rustc_hash::FxHashMap;

use super::audit::Auditor;
use super::beliefs::{LIKELY, WORTH_A_TEST, mass};
use super::blame::Blame;
use super::evidence::{Basis, Excess, Limit};
use super::interview::Interview;
use super::isolate::{Draft, Isolation};
use super::patience::Patience;
use super::probe::{Budget, Prober, part};
use super::sleepers::{Effort, Sleepers};
use super::teacher::{Interruption, Teacher};
use super::theory::{Lead, Theory};
use super::{presume, result};
use crate::catalogue::CandidateId;
use crate::{Ending, Progress, Untested};

/// After a probe has found a rule, at least this many more have to pass. A relation at one place suggests
/// that there are others, and adds as many.
const PROBES_PER_DISCOVERY: usize = 3;
/// The mass of a question at even odds.
const EVEN_ODDS: f32 = std::f32::consts::LN_2;
/// With this mass a probe is as full as the search can make it.
const BOLD: f32 = 16.0;
/// How much search a probe may take, in variables read.
const EFFORT_PER_VARIABLE: usize = 60_000;
const MOST_EFFORT: usize = 12_000_000;
const CLOSING_EFFORT: usize = 150_000;
/// A candidate is doubted when this many questions about it alone got "I don't know".
const OMISSIONS: u32 = 5;
/// One "no" convicts a candidate with this chance, if each other suspect weighs less than that.
const EXPECTED: f32 = 0.7;
const STRONG_RIVAL: f32 = 1.5;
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
    patience: Patience,
    auditor: Auditor,
    /// Rejections with so many suspects that they wait for a first solution.
    shelved: Vec<Assignment>,
    /// The guesses at a first solution, and the number of limits when they began.
    guesses: usize,
    guessed_at: usize,
    omissions: FxHashMap<CandidateId, u32>,
    sleepers: Sleepers,
}

impl<'i, 'a, 't> Explorer<'i, 'a, 't> {
    pub fn new(teacher: Teacher<'i, 'a>, theory: Theory<'t>, scope: Scope) -> Self {
        let patience = Patience::of(teacher.inquiry, teacher.settings, scope);
        let is_brief = patience.is_brief;
        let effort = match scope {
            Scope::Closing => CLOSING_EFFORT,
            Scope::Everything => {
                MOST_EFFORT.min(EFFORT_PER_VARIABLE * theory.evidence.vocabulary.len())
            }
        };
        Self {
            prober: Prober::new(effort),
            boldness: if is_brief || scope == Scope::Closing { BOLD } else { EVEN_ODDS },
            probes_left: patience.probes,
            patience,
            auditor: Auditor::new(patience.audits),
            teacher,
            theory,
            scope,
            interview: Interview::default(),
            agenda: Vec::new(),
            sampled_at: None,
            shelved: Vec::new(),
            guesses: 0,
            guessed_at: 0,
            omissions: FxHashMap::default(),
            sleepers: Sleepers::new(if is_brief { Effort::BRIEF } else { Effort::THOROUGH }),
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
            let has_acted = self.investigate()?
                || self.follow_leads()?
                || self.guess()?
                || self.probe()?
                || self.start_over()
                || self.wake()?
                || self.audit()?;
            if !has_acted {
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
        let is_proved = |id| self.sleepers.is_implied(id);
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
        let most = self.teacher.inquiry.questions() + self.patience.probes as u64;
        self.resample();
        while self.teacher.inquiry.questions() < most {
            self.report()?;
            let has_asked = self.teacher.inquiry.bounds && self.ask_outright()?
                || self.probe()?
                || !self.patience.is_brief && self.wake()?;
            if !has_asked {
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
        let has_solution = self.theory.evidence.solutions().next().is_some();
        let is_waiting = !has_solution && self.guesses_left() > 0;
        let skipped = if is_waiting { self.shelved.as_slice() } else { &[] };
        let Some(rejected) = self.theory.evidence.unexplained(skipped) else { return Ok(false) };
        self.resample_once();
        if is_waiting && rejected.len() == self.theory.evidence.vocabulary.len() {
            self.shelved.push(rejected);
            return Ok(true);
        } else if !has_solution && !self.teacher.inquiry.partial {
            return Ok(false);
        }
        let Self { teacher, theory, interview, .. } = self;
        Blame { teacher, theory, interview }.investigate(&rejected).map(|()| true)
    }

    /// Until something whole is accepted, a "no" to anything whole may have any reason. So plain
    /// solutions of the model are tried first: a few for each state of it, or many if parts cannot be asked.
    fn guesses_left(&mut self) -> usize {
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

    fn guess(&mut self) -> Result<bool, Interruption> {
        let evidence = &mut self.theory.evidence;
        let is_needed = !self.teacher.inquiry.partial || evidence.unexplained(&[]).is_some();
        if !is_needed || evidence.solutions().next().is_some() || self.guesses_left() == 0 {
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

    fn resample_once(&mut self) {
        if self.sampled_at.is_none() {
            self.resample();
        }
    }

    fn can_isolate(&self) -> bool {
        self.teacher.inquiry.partial || self.theory.evidence.solutions().next().is_some()
    }

    fn follow_leads(&mut self) -> Result<bool, Interruption> {
        if self.ask_outright()? {
            return Ok(true);
        }
        if self.agenda.is_empty() && self.can_isolate() {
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
            Answer::Unknown if self.scope == Scope::Closing => {}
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
        /// A probe may come out as one that was asked before.
        const TRIES: usize = 3;
        if self.scope == Scope::Everything && !self.can_isolate() {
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

    fn audit(&mut self) -> Result<bool, Interruption> {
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

    /// What was out of reach may have been kept there by a limit that has since been taken away.
    fn start_over(&mut self) -> bool {
        let is_loosened = self.theory.evidence.take_loosened();
        if is_loosened {
            self.prober.forget_misses();
            self.sleepers.forget_proofs();
            self.probes_left = self.probes_left.max(PROBES_PER_DISCOVERY);
        }
        is_loosened
    }

    /// Has SAT look for a solution that breaks a candidate which the local search could not break.
    fn wake(&mut self) -> Result<bool, Interruption> {
        if self.teacher.inquiry.size < self.theory.evidence.vocabulary.len() {
            return Ok(false);
        }
        match self.sleepers.wake(&self.theory, &self.prober) {
            Some((lead, solution)) => self.test(lead, Some(&solution)).map(|()| true),
            None => Ok(false),
        }
    }
}
