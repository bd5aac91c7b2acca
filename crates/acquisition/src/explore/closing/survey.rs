//! Asks a few questions about whether a model allows too much. It follows nothing up: the first
//! sign of a missing rule is its verdict.

use querent_oracle::{Answer, Halt};
use querent_vocabulary::Network;

use crate::answers::with_answer;
use crate::catalogue::{self, Extent};
use crate::explore::evidence::Evidence;
use crate::explore::interview::{self, Interview};
use crate::explore::patience::Patience;
use crate::explore::probing::Probing;
use crate::explore::questioner::{Interruption, Questioner};
use crate::explore::result;
use crate::explore::testing::{self, Tested};
use crate::explore::theory::Theory;
use crate::explore::unreached::Unreached;
use crate::inquiry::Inquiry;
use crate::learned::Untested;
use crate::problem::Problem;
use crate::settings::Settings;

/// The accepted assignments that are taken along. The small ones clear little that the large ones do not.
const LARGEST_ACCEPTED: usize = 30;
/// How much search a probe may take, in variables read. It is little, since every run pays for it.
const EFFORT: usize = 150_000;

/// How closing checks come out.
pub enum Verdict {
    Passed,
    /// The model is not the teacher's.
    Failed,
    Halted(Halt),
}

pub struct Survey<'i, 'a, 't> {
    questioner: Questioner<'i, 'a>,
    theory: Theory<'t>,
    patience: Patience,
    interview: Interview,
    probing: Probing,
    unreached: Unreached,
}

impl<'i, 'a: 't, 't> Survey<'i, 'a, 't> {
    pub fn new(
        inquiry: &'i mut Inquiry<'a>,
        settings: &'i Settings,
        patience: Patience,
        model: &'t Network,
    ) -> Self {
        let Problem { vocabulary, solutions, .. } = inquiry.problem;
        let mut evidence = Evidence::new(
            vocabulary,
            catalogue::suggested_by(vocabulary, Extent::BRIEF),
            solutions,
        );
        evidence.accept_largest(
            with_answer(&inquiry.answers.believed(), Answer::Yes),
            LARGEST_ACCEPTED,
        );
        Self {
            theory: Theory::new(model, evidence, inquiry.slips),
            questioner: Questioner::new(inquiry, settings),
            patience,
            interview: Interview::default(),
            probing: Probing::bold(EFFORT, patience.probes),
            unreached: Unreached::new(patience),
        }
    }

    /// Also gives what was not tested.
    pub fn run(mut self) -> (Verdict, Vec<Untested>) {
        let verdict = match self.check() {
            Ok(verdict) => verdict,
            Err(Interruption::Collapse(_)) => Verdict::Failed,
            Err(Interruption::Halt(halt)) => Verdict::Halted(halt),
        };
        let is_implied = |candidate| self.unreached.is_implied(candidate);
        (
            verdict,
            result::untested(
                &self.theory.evidence,
                is_implied,
                self.questioner.inquiry.question_size,
            ),
        )
    }

    fn check(&mut self) -> Result<Verdict, Interruption> {
        let last_question = self.questioner.inquiry.questions() + self.patience.probes as u64;
        self.theory.update();
        self.theory.resample(&mut self.questioner.inquiry.random);
        while self.questioner.inquiry.questions() < last_question {
            self.questioner.inquiry.report_closing(self.probing.left())?;
            let has_acted = self.ask_for_limits()? || self.probe()? || self.test_unreached()?;
            if !has_acted {
                break;
            }
            let evidence = &mut self.theory.evidence;
            if evidence.limit_count() > 0 || evidence.has_unexplained() {
                return Ok(Verdict::Failed);
            }
        }
        Ok(Verdict::Passed)
    }

    // Each of these steps says whether it has done anything.

    fn ask_for_limits(&mut self) -> Result<bool, Interruption> {
        let Self { questioner, theory, interview, probing, .. } = self;
        if !questioner.inquiry.accepts.bounds {
            return Ok(false);
        }
        let mut conjectures = interview::worth_asking(theory, &probing.prober, questioner.inquiry);
        conjectures
            .retain(|conjecture| theory.evidence.candidate(conjecture.candidate).family.is_some());
        interview.ask_first(questioner, theory, &conjectures)
    }

    fn probe(&mut self) -> Result<bool, Halt> {
        Ok(self.probing.ask(&mut self.questioner, &mut self.theory)?.is_some())
    }

    fn test_unreached(&mut self) -> Result<bool, Halt> {
        let Self { questioner, theory, probing, unreached, .. } = self;
        if self.patience.is_brief {
            return Ok(false);
        }
        let Some(reached) =
            unreached.next(theory, &probing.prober, questioner.inquiry.question_size)
        else {
            return Ok(false);
        };
        let tested =
            testing::test(questioner, theory, reached.conjecture, Some(&reached.solution))?;
        if let Tested::NoQuestion(aim) = tested {
            probing.prober.give_up(aim.candidate);
        }
        Ok(true)
    }
}
