//! The main loop: what to ask next, and when to stop.

mod probing;
mod testing;

use itertools::Itertools;
use querent_oracle::Halt;
use querent_vocabulary::Assignment;
use rustc_hash::FxHashMap;

use super::audit::Auditor;
use super::beliefs::{LIKELY, WORTH_A_TEST};
use super::blame::Blame;
use super::interview::Interview;
use super::patience::Patience;
use super::probe::Prober;
use super::sleepers::{Effort, Sleepers};
use super::teacher::{Interruption, Teacher};
use super::theory::Theory;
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

/// What an explorer is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The whole model.
    Everything,
    /// Only whether a model that is complete in its language lacks anything.
    Closing,
}

pub struct Explorer<'i, 'a, 't> {
    pub teacher: Teacher<'i, 'a>,
    pub theory: Theory<'t>,
    goal: Goal,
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
    /// Rejections of whole assignments, which wait for a first solution.
    shelved: Vec<Assignment>,
    /// The guesses at a first solution, and the number of limits when they began.
    guesses: usize,
    guessed_at: usize,
    omissions: FxHashMap<CandidateId, u32>,
    sleepers: Sleepers,
}

impl<'i, 'a, 't> Explorer<'i, 'a, 't> {
    pub fn new(teacher: Teacher<'i, 'a>, theory: Theory<'t>, goal: Goal) -> Self {
        let patience = Patience::of(teacher.inquiry, teacher.settings, goal);
        let is_brief = patience.is_brief;
        let effort = match goal {
            Goal::Closing => CLOSING_EFFORT,
            Goal::Everything => {
                MOST_EFFORT.min(EFFORT_PER_VARIABLE * theory.evidence.vocabulary.len())
            }
        };
        Self {
            prober: Prober::new(effort),
            boldness: if is_brief || goal == Goal::Closing { BOLD } else { EVEN_ODDS },
            probes_left: patience.probes,
            patience,
            auditor: Auditor::new(patience.audits),
            teacher,
            theory,
            goal,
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
        if self.goal == Goal::Closing {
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
            _ if self.goal == Goal::Closing => {}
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
        if self.goal == Goal::Closing {
            return self.teacher.inquiry.report_closing(left);
        }
        self.teacher
            .inquiry
            .report_with(progress, &|| result::claims(evidence, |_, it| result::is_sure(it)))
    }

    /// Draws fresh samples if the number of limits has changed.
    fn resample(&mut self) {
        let limits = self.theory.evidence.limits().count();
        if self.sampled_at != Some(limits) {
            self.sampled_at = Some(limits);
            self.theory.reconsider(&mut self.teacher.inquiry.random);
        }
    }

    /// Each of the following says whether it has done anything.
    fn investigate(&mut self) -> Result<bool, Interruption> {
        let is_waiting = !self.theory.evidence.has_solution() && self.guesses_left() > 0;
        let skipped = if is_waiting { self.shelved.as_slice() } else { &[] };
        let Some(rejected) = self.theory.evidence.unexplained(skipped) else { return Ok(false) };
        self.resample_once();
        if is_waiting && rejected.len() == self.theory.evidence.vocabulary.len() {
            self.shelved.push(rejected);
            return Ok(true);
        } else if !self.can_isolate() {
            return Ok(false);
        }
        let Self { teacher, theory, interview, .. } = self;
        Blame { teacher, theory, interview }.investigate(&rejected).map(|()| true)
    }

    fn resample_once(&mut self) {
        if self.sampled_at.is_none() {
            self.resample();
        }
    }

    fn can_isolate(&self) -> bool {
        self.teacher.inquiry.partial || self.theory.evidence.has_solution()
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
        if self.goal == Goal::Closing {
            leads.retain(|lead| self.theory.evidence.candidate(lead.candidate).family.is_some());
        }
        self.interview.follow(&mut self.teacher, &mut self.theory, &leads)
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
}
