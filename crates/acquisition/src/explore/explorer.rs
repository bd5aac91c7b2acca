//! The main loop of learning with no language: what to ask next, and when to stop.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;

use super::audit::Auditor;
use super::beliefs::LIKELY;
use super::guessing::Guessing;
use super::interview::{self, Interview};
use super::patience::Patience;
use super::probing::{self, Probed, Probing};
use super::questioner::{Interruption, Questioner};
use super::testing::Tester;
use super::theory::{Conjecture, Theory};
use super::unreached::Unreached;
use super::{blame, presume, result, tidy};
use crate::catalogue::CandidateId;
use crate::learned::{Ending, Untested};
use crate::progress::Progress;
use crate::second_opinion;

/// How much search a probe may take, in variables read: so much for each variable, up to a most that
/// keeps a wait short.
const EFFORT_PER_VARIABLE: usize = 60_000;
const MOST_EFFORT: usize = 12_000_000;

pub struct Explorer<'i, 'a, 't> {
    pub questioner: Questioner<'i, 'a>,
    pub theory: Theory<'t>,
    /// The likely candidates of one rule, the next one last.
    agenda: Vec<CandidateId>,
    interview: Interview,
    tester: Tester,
    guessing: Guessing,
    probing: Probing,
    unreached: Unreached,
    auditor: Auditor,
}

impl<'i, 'a, 't> Explorer<'i, 'a, 't> {
    pub fn new(questioner: Questioner<'i, 'a>, theory: Theory<'t>) -> Self {
        let patience = Patience::for_learning(questioner.inquiry, questioner.settings);
        let effort = MOST_EFFORT.min(EFFORT_PER_VARIABLE * theory.evidence.vocabulary.len());
        let probing = if patience.is_brief {
            Probing::bold(effort, patience.probes)
        } else {
            Probing::cautious(effort, patience.probes)
        };
        Self {
            questioner,
            theory,
            agenda: Vec::new(),
            interview: Interview::default(),
            tester: Tester::default(),
            guessing: Guessing::default(),
            probing,
            unreached: Unreached::new(patience),
            auditor: Auditor::new(patience.audits),
        }
    }

    pub fn run(&mut self) -> Result<(), Interruption> {
        self.theory.update();
        if !self.questioner.inquiry.problem.earlier.families.is_empty() {
            self.report()?;
        }
        self.interview.open(&mut self.questioner, &mut self.theory)?;
        loop {
            self.report()?;
            let has_acted = self.investigate()?
                || self.ask_outright()?
                || self.test_likely()?
                || self.guess()?
                || self.probe()?
                || self.start_over()
                || self.test_unreached()?
                || self.auditor.ask(&mut self.questioner, &mut self.theory)?
                || self.review()?;
            if !has_acted {
                break;
            }
        }
        if self.theory.evidence.has_unexplained() {
            let reason =
                "no assignment was accepted; give a known solution, or allow partial questions";
            return Err(Halt::Stopped(reason.into()).into());
        }
        Ok(())
    }

    /// Tidies the model up, and gives what was not tested.
    pub fn finish(&mut self, ending: &Ending) -> Vec<Untested> {
        let inquiry = &mut *self.questioner.inquiry;
        let is_implied = |candidate| self.unreached.is_implied(candidate);
        let untested = result::untested(&self.theory.evidence, is_implied, inquiry.question_size);
        match ending {
            Ending::Complete => {
                tidy::fill_holes(&mut self.theory);
                tidy::drop_implied(&mut self.theory, &mut inquiry.random);
            }
            Ending::Halted(Halt::Stopped(_)) if !inquiry.has_answers() => {
                presume::from_the_past(&mut self.theory, &mut inquiry.random);
            }
            _ => {}
        }
        untested
    }

    // Each of these steps says whether it has done anything.

    fn investigate(&mut self) -> Result<bool, Interruption> {
        let inquiry = &mut *self.questioner.inquiry;
        let evidence = &mut self.theory.evidence;
        let is_guessing = self.guessing.goes_on(evidence, inquiry.accepts.partial);
        let skipped = if is_guessing { self.guessing.shelved() } else { &[] };
        let Some(rejected) = evidence.unexplained(skipped) else { return Ok(false) };
        let is_whole = rejected.len() == evidence.vocabulary.len();
        self.theory.sample_once(&mut inquiry.random);

        if is_guessing && is_whole {
            self.guessing.shelve(rejected);
            return Ok(true);
        }
        if !self.can_isolate() {
            return Ok(false);
        }
        blame::investigate(&mut self.questioner, &mut self.theory, &mut self.interview, &rejected)?;
        Ok(true)
    }

    fn ask_outright(&mut self) -> Result<bool, Interruption> {
        let inquiry = &mut *self.questioner.inquiry;
        if !inquiry.accepts.bounds && !inquiry.accepts.rules {
            return Ok(false);
        }
        let conjectures = interview::worth_asking(&mut self.theory, &self.probing.prober, inquiry);
        self.interview.ask_first(&mut self.questioner, &mut self.theory, &conjectures)
    }

    fn test_likely(&mut self) -> Result<bool, Halt> {
        if self.agenda.is_empty() && self.can_isolate() {
            self.draw_up_agenda();
        }
        let Some(candidate) = self.agenda.pop() else { return Ok(false) };
        let conjecture = self.theory.conjecture(candidate);
        if self.theory.evidence.is_open(candidate) && conjecture.estimate.chance >= LIKELY {
            self.test(conjecture, None)?;
        }
        Ok(true)
    }

    fn guess(&mut self) -> Result<bool, Halt> {
        self.guessing.ask(&mut self.questioner, &mut self.theory, &mut self.probing.prober)
    }

    fn probe(&mut self) -> Result<bool, Interruption> {
        if !self.can_isolate() {
            return Ok(false);
        }
        let Some(Probed { draft, answer }) =
            self.probing.ask(&mut self.questioner, &mut self.theory)?
        else {
            return Ok(false);
        };
        match answer {
            Answer::Yes => {}
            Answer::No => {
                let relations = self.theory.evidence.witnessed_relations();
                self.investigate()?;
                self.probing.note_discovery(self.theory.evidence.witnessed_relations() > relations);
            }
            Answer::Unknown => {
                if let Some(cause) =
                    probing::narrow_omission(&mut self.questioner, &mut self.theory, draft)?
                {
                    self.test(self.theory.conjecture(cause), None)?;
                }
            }
        }
        Ok(true)
    }

    /// What was out of reach may have been kept there by a limit that has since been taken away.
    fn start_over(&mut self) -> bool {
        let is_loosened = self.theory.evidence.take_loosened();
        if is_loosened {
            self.probing.start_over();
            self.unreached.forget_proofs();
        }
        is_loosened
    }

    fn test_unreached(&mut self) -> Result<bool, Halt> {
        let size = self.questioner.inquiry.question_size;
        let Some(reached) = self.unreached.next(&self.theory, &self.probing.prober, size) else {
            return Ok(false);
        };
        self.test(reached.conjecture, Some(&reached.solution))?;
        Ok(true)
    }

    /// Second opinions that change nothing call for no further step.
    fn review(&mut self) -> Result<bool, Interruption> {
        while interview::review(&mut self.questioner, &mut self.theory)? {
            self.report()?;
        }
        Ok(self.start_over())
    }

    fn test(&mut self, conjecture: Conjecture, start: Option<&Assignment>) -> Result<(), Halt> {
        let could_ask =
            self.tester.insist(&mut self.questioner, &mut self.theory, conjecture, start)?;
        if !could_ask {
            self.probing.prober.give_up(conjecture.candidate);
        }
        Ok(())
    }

    /// One rule at a time, since the next may follow from it.
    fn draw_up_agenda(&mut self) {
        self.theory.resample(&mut self.questioner.inquiry.random);
        let mut likely = self.theory.conjectures(LIKELY);
        likely.retain(|conjecture| !self.probing.prober.has_given_up(conjecture.candidate));
        let mut by_rule = likely.chunk_by(|one, other| one.estimate.group == other.estimate.group);
        let first_rule = by_rule.next().unwrap_or_default();
        self.agenda = first_rule.iter().rev().map(|conjecture| conjecture.candidate).collect();
    }

    /// Whether a question can be about one candidate: on its own variables, or as a change to a solution.
    fn can_isolate(&self) -> bool {
        self.questioner.inquiry.accepts.partial || self.theory.evidence.has_solution()
    }

    fn report(&mut self) -> Result<(), Halt> {
        let inquiry = &mut *self.questioner.inquiry;
        let evidence = &self.theory.evidence;
        let on_agenda = if inquiry.accepts.bounds && inquiry.accepts.rules {
            // One question settles a group.
            self.agenda.iter().map(|&id| evidence.candidate(id).groups.first()).unique().count()
        } else {
            self.agenda.len()
        };
        let settled = evidence.limit_count();
        let to_review = second_opinion::rules_due(inquiry).count()
            + second_opinion::limits_due(inquiry).count();
        let left = self.probing.left() + on_agenda + to_review;
        let progress = Progress {
            questions: inquiry.questions(),
            settled,
            left: left.max(1),
            scopes: settled + left,
        };
        inquiry.report_with(progress, &|| result::claims(evidence, |_, limit| limit.is_sure()))
    }
}
