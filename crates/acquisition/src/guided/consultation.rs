//! Gets answers into the knowledge, from a teacher who may be unsure or wrong.
//!
//! It chooses no questions. It repeats and rephrases the ones that it is given, and repairs the
//! knowledge when an answer does not fit.

use querent_oracle::{Answer, Rule};
use querent_vocabulary::Assignment;

use super::adopted::{Adopted, Adoption};
use super::beliefs::Beliefs;
use super::neighbours;
use super::omissions::Omissions;
use super::repair::Repair;
use crate::answers::extends;
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Change, Layer};
use crate::slips::TWICE;
use crate::stop::Stop;

/// The odds of a slip that each answer about a complete assignment is asked down to. A run may have
/// thousands of those, and cannot check them later.
pub const FIRM: f64 = 1e-6;
/// A "yes" is asked again if its chance was less than this many times the odds of a slip.
const SURPRISING: f64 = 5.0;

pub struct Consultation<'i, 'a> {
    pub inquiry: &'i mut Inquiry<'a>,
    pub beliefs: Beliefs,
    pub omissions: Omissions,
    pub adopted: Adopted,
    may_grow: bool,
    repairs: usize,
}

impl<'i, 'a> Consultation<'i, 'a> {
    pub fn new(inquiry: &'i mut Inquiry<'a>, may_grow: bool) -> Self {
        Self {
            beliefs: Beliefs::new(inquiry.problem, inquiry.accepts.partial),
            omissions: Omissions::default(),
            adopted: Adopted::recalled(&inquiry.problem.bias, inquiry.answers.rules()),
            inquiry,
            may_grow,
            repairs: 0,
        }
    }

    /// How often the knowledge has been rebuilt, because an answer was set aside.
    pub fn repairs(&self) -> usize {
        self.repairs
    }

    /// Takes in what the teacher said before this run.
    pub fn resume(&mut self) -> Result<(), Stop> {
        if self.inquiry.answers.facts().is_empty() && self.adopted.patterns().is_empty() {
            return Ok(());
        }
        self.repair()
    }

    /// A question about one cell and as little else as possible.
    pub fn question_about(&mut self, cell: CellId) -> Option<Assignment> {
        if self.inquiry.accepts.partial {
            return self.inquiry.isolate(cell);
        }
        let board = self.beliefs.board(&mut self.inquiry.knowledge);
        neighbours::touching(self.inquiry, board, cell)
    }

    /// Asks, in as many ways as it takes to learn something.
    pub fn consult(&mut self, question: &Assignment) -> Result<(), Stop> {
        let mut phrasing = Some(question.clone());
        let mut omitted = 0;
        while let Some(asked) = phrasing {
            let is_new = self.inquiry.answers.is_new(&asked);
            let answer = self.ask_firmly(&asked)?;
            if answer != Answer::Unknown {
                // A "yes" to less than was asked fits a gap too.
                let proves_chance = answer == Answer::No || asked.len() >= question.len();
                self.omissions.count_answer(if proves_chance { omitted } else { 0 });
                self.take(&asked, answer)?;
                return self.follow_marks(&asked);
            }
            if is_new {
                omitted += 1;
            }
            // Complete assignments cannot check a doubt on its own later.
            let can_verify_later = self.inquiry.accepts.partial;
            if self.omissions.prove_gap(omitted)
                || can_verify_later && self.omissions.suggest_gap(omitted)
            {
                return self.take_as_gap(question);
            }
            phrasing = self.inquiry.rephrase(question);
        }

        // There is no other way to put it, but there may be for one of its cells.
        match self.smallest_new_part(question) {
            Some(part) if self.inquiry.accepts.partial => self.consult(&part),
            Some(_) => Ok(()),
            None => self.take_as_gap(question),
        }
    }

    /// Asks, and at once checks a "yes" that may well be a slip, since it would mislead the predictor.
    /// An oracle that cannot be asked about single cells later has every answer checked now.
    pub fn ask_firmly(&mut self, question: &Assignment) -> Result<Answer, Stop> {
        let slips = self.inquiry.slips;
        if !self.inquiry.accepts.partial {
            return Ok(self.inquiry.ask_until(question, slips.margin_for(FIRM))?);
        }
        let mut margin = 1;
        if self.inquiry.ask_until(question, margin)? == Answer::Yes && slips.are_possible() {
            let chance_of_yes = 1.0 - self.beliefs.likeliest(&self.inquiry.knowledge, question);
            if f64::from(chance_of_yes) < SURPRISING * slips.odds() {
                margin = TWICE;
            }
        }
        Ok(self.inquiry.ask_until(question, margin)?)
    }

    /// Takes in an answer that is not in doubt. Where marks are believed, only that part of a "no" counts.
    pub fn take(&mut self, question: &Assignment, answer: Answer) -> Result<(), Stop> {
        let culprits = self.inquiry.culprits.take();
        let question = match &culprits {
            Some(part) if answer == Answer::No && extends(question, part) => part,
            _ => question,
        };
        self.beliefs.hear(&self.inquiry.knowledge, question, answer);
        self.inquiry.knowledge.record(question, answer).or_else(|_| self.repair())
    }

    /// Takes in a whole pattern.
    pub fn adopt(&mut self, pattern: Adoption) -> Result<(), Stop> {
        let cells = pattern.cells(&self.inquiry.problem.bias);
        let concluded = self.inquiry.knowledge.conclude(cells, Change::Forbid);
        self.adopted.add(pattern);
        concluded.or_else(|_| self.repair())
    }

    /// Drops a rule that has been overruled, and all that rests on it.
    pub fn revoke(&mut self, rule: &Rule) -> Result<(), Stop> {
        let is_it = |own: &Rule| own.constraints == rule.constraints;
        let rests_on_it = |pattern: &Adoption| pattern.rule.as_ref().is_some_and(is_it);
        while let Some(position) = self.adopted.patterns().iter().position(rests_on_it) {
            self.adopted.revoke(position);
        }
        self.repair()
    }

    /// Asks about the part of a rejection that the teacher pointed at, unless its answer is known.
    fn follow_marks(&mut self, asked: &Assignment) -> Result<(), Stop> {
        let Inquiry { knowledge, answers, .. } = &*self.inquiry;
        let is_telling = |part: &&Assignment| {
            answers.is_new(part)
                && knowledge.rejection(Layer::Wary, part).is_none()
                && !knowledge.open_in(part).is_empty()
        };
        match answers.marked(asked).filter(is_telling).cloned() {
            Some(part) => self.consult(&part),
            None => Ok(()),
        }
    }

    fn take_as_gap(&mut self, question: &Assignment) -> Result<(), Stop> {
        self.omissions.add_gap(question);
        self.take(question, Answer::Unknown)
    }

    fn smallest_new_part(&self, question: &Assignment) -> Option<Assignment> {
        let Inquiry { problem, knowledge, answers, .. } = &*self.inquiry;
        let open = knowledge.open_in(question).into_iter();
        let parts = open.map(|cell| question.project(problem.bias.scope(cell.scope)));
        parts.filter(|part| answers.is_new(part)).min_by_key(Assignment::len)
    }

    fn repair(&mut self) -> Result<(), Stop> {
        self.repairs += 1;
        self.beliefs.start_over();
        Repair::new(self.inquiry, &mut self.adopted, &mut self.omissions, self.may_grow).run()
    }
}
