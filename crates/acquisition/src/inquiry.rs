//! One run's dealings with the teacher. Every question of every learner is put here.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Quantities, Question, Rule};
use querent_solver::Random;
use querent_vocabulary::{Assignment, Interval, Quantity, ScopeId};
use rand::SeedableRng;
use rustc_hash::FxHashSet;

use crate::answers::Answers;
use crate::claims::Claims;
use crate::knowledge::{CellId, Knowledge, Layer, Status};
use crate::phrasing;
use crate::problem::Problem;
use crate::progress::{Pace, Progress, SoFar, Watch};
use crate::settings::Settings;
use crate::slips::Slips;

/// A vote is given up after so many times "I don't know" in a row, which chance hardly explains.
const MOST_OMISSIONS: usize = 12;

pub struct Inquiry<'a> {
    pub problem: &'a Problem,
    pub answers: Answers,
    /// What follows from the answers within the language. It is for the learner to record them there.
    pub knowledge: Knowledge<'a>,
    pub random: Random,
    pub accepts: Accepts,
    pub slips: Slips,
    /// The most variables in a question.
    pub question_size: usize,
    /// The most variables in a question that searches.
    pub search_size: usize,
    /// Whether the run has left its language behind, so that the knowledge tells nothing of its progress.
    pub is_exploring: bool,
    /// Whether a rule or a limit may be a slip, and so has to be given twice.
    pub doubts_statements: bool,
    /// The part of the last rejected assignment that the teacher pointed at, if that counts as a "no".
    pub culprits: Option<Assignment>,
    /// Whether the teacher's marks are exact. Otherwise they only say what to ask next.
    believes_marks: bool,
    /// The questions whose last "yes" or "no" was "only a wish".
    wished: FxHashSet<Question>,
    oracle: &'a mut dyn Oracle,
    watch: &'a mut Watch<'a>,
    pace: Pace,
    questions: u64,
}

/// What the oracle answers, besides questions about complete assignments.
#[derive(Clone, Copy, Debug)]
pub struct Accepts {
    pub partial: bool,
    pub rules: bool,
    pub bounds: bool,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        problem: &'a Problem,
        settings: &Settings,
        oracle: &'a mut dyn Oracle,
        watch: &'a mut Watch<'a>,
    ) -> Self {
        let kinds = oracle.accepts();
        let slips = Slips { rate: settings.error_rate };
        let is_exact = !settings.is_person && !slips.are_possible();
        let mut inquiry = Self {
            problem,
            answers: Answers::default(),
            knowledge: Knowledge::new(problem),
            random: Random::seed_from_u64(settings.seed),
            accepts: Accepts {
                partial: kinds.contains(&Kind::Partial),
                rules: kinds.contains(&Kind::Rule),
                bounds: kinds.contains(&Kind::Bound),
            },
            slips,
            question_size: settings.question_size.unwrap_or(usize::MAX),
            search_size: settings.question_size.or(settings.search_size).unwrap_or(usize::MAX),
            is_exploring: false,
            doubts_statements: slips.are_possible() && !settings.takes_first_word,
            culprits: None,
            believes_marks: is_exact || settings.takes_first_word,
            wished: FxHashSet::default(),
            oracle,
            watch,
            pace: Pace::new(settings, problem.bias.scope_ids().len()),
            questions: 0,
        };
        inquiry.dismiss_known();
        inquiry.recall();
        inquiry
    }

    /// The questions of this run.
    pub fn questions(&self) -> u64 {
        self.questions
    }

    /// Whether it starts from a finished model, and what that leaves open can be asked outright. The most common
    /// rules have then been seen to.
    pub fn is_revision(&self) -> bool {
        let earlier = &self.problem.earlier;
        earlier.is_finished && (self.accepts.bounds || earlier.families.is_empty())
    }

    /// Whether the teacher has ever answered.
    pub fn has_answers(&self) -> bool {
        self.questions > 0 || !self.answers.is_empty()
    }

    /// Asks, unless that was done before.
    pub fn ask(&mut self, assignment: &Assignment) -> Result<Answer, Halt> {
        match self.answers.verdict(assignment) {
            Some(verdict) => Ok(verdict),
            None => self.ask_again(assignment),
        }
    }

    /// Asks, even if that was done before, and returns this one answer.
    pub fn ask_again(&mut self, assignment: &Assignment) -> Result<Answer, Halt> {
        let again = !self.answers.is_new(assignment);
        let answer = self.put(&Question::Membership(assignment.clone()), again)?;
        tracing::trace!("{answer:?}: {}", assignment.show(&self.problem.vocabulary));
        let grounds = if answer == Answer::No { self.oracle.grounds() } else { None };
        self.note(assignment, answer, grounds);
        Ok(answer)
    }

    /// Asks until one answer outnumbers the other by `margin`. If the teacher keeps saying "I don't
    /// know" before that, the answers so far are too weak to keep.
    pub fn ask_until(&mut self, assignment: &Assignment, margin: u32) -> Result<Answer, Halt> {
        if self.ask(assignment)? == Answer::Unknown && self.answers.has_only_omissions(assignment) {
            return Ok(Answer::Unknown);
        }
        let mut omissions = 0;
        while self.answers.margin(assignment) < margin {
            let answer = self.ask_again(assignment)?;
            omissions = if answer == Answer::Unknown { omissions + 1 } else { 0 };
            if omissions == MOST_OMISSIONS {
                self.answers.discard_votes(assignment);
                break;
            }
        }
        self.ask(assignment)
    }

    /// Whether the teacher gives `answer`, and keeps to it up to `margin`. Any other answer is taken at once.
    pub fn stands_by(
        &mut self,
        assignment: &Assignment,
        answer: Answer,
        margin: u32,
    ) -> Result<bool, Halt> {
        Ok(self.ask(assignment)? == answer && self.ask_until(assignment, margin)? == answer)
    }

    /// Whether the "yes" answers to a rule get ahead by `margin` before the others draw level. With
    /// `again`, an earlier answer does not count. A wish settles it.
    pub fn confirm_rule(&mut self, rule: &Rule, margin: u32, again: bool) -> Result<bool, Halt> {
        let mut votes = 0;
        loop {
            let answer = self.ask_rule(rule, again || votes > 0)?;
            votes += if answer == Answer::Yes { 1 } else { -1 };
            if votes <= 0 || self.is_wished_rule(rule) {
                return Ok(false);
            }
            if votes >= i64::from(margin) {
                self.answers.add_rule(rule.clone());
                return Ok(true);
            }
        }
    }

    /// Gets one answer about a rule. A wish or a part of one is denied unasked, or the teacher would have to
    /// call each slice of it a wish in turn.
    pub fn ask_rule(&mut self, rule: &Rule, again: bool) -> Result<Answer, Halt> {
        if self.is_wished_rule(rule) || self.is_part_of_a_wish(rule) {
            return Ok(Answer::No);
        }
        let question = Question::Rule(rule.clone());
        let answer = self.put(&question, again)?;
        let grounds = self.oracle.grounds();
        self.note_wish(&question, answer, grounds.as_ref());
        self.answers.vote_on(rule, answer);
        Ok(answer)
    }

    /// The limits that the teacher has on each of `quantities`.
    pub fn ask_limits(
        &mut self,
        quantities: &[Arc<Quantity>],
        again: bool,
    ) -> Result<Vec<Interval>, Halt> {
        let asked = Quantities { text: String::new(), quantities: quantities.to_vec() };
        let question = Question::Bound(asked.clone());
        let answer = self.put(&question, again)?;
        let grounds = self.oracle.grounds();
        self.note_wish(&question, answer, grounds.as_ref());
        match self.answers.add_limits(&asked, answer, grounds.as_ref()) {
            Ok(limits) => Ok(limits),
            Err(cause) => {
                self.oracle.withdraw()?;
                Err(Halt::Failed(format!("the oracle's answer is unusable: {cause}")))
            }
        }
    }

    /// Whether the teacher last called `rule` only a wish.
    pub fn is_wished_rule(&self, rule: &Rule) -> bool {
        !self.wished.is_empty()
            && self.wished.contains(&Question::Rule(rule.clone()).without_text())
    }

    /// The same for the limits of `quantities`.
    pub fn has_wished_limits(&self, quantities: &[Arc<Quantity>]) -> bool {
        let asked = || Quantities { text: String::new(), quantities: quantities.to_vec() };
        !self.wished.is_empty() && self.wished.contains(&Question::Bound(asked()))
    }

    /// A question about one cell, on just its scope. `None` proves that there is none.
    pub fn isolate(&mut self, cell: CellId) -> Option<Assignment> {
        phrasing::isolate(&self.knowledge, cell, &mut self.random)
    }

    /// A new way to ask the same thing, or nearly the same if it is large.
    pub fn rephrase(&mut self, question: &Assignment) -> Option<Assignment> {
        let is_new = |other: &Assignment| self.answers.is_new(other);
        if self.accepts.partial
            && let Some(shorter) =
                phrasing::shorten(&self.knowledge, question, is_new, &mut self.random)
        {
            return Some(shorter);
        }
        phrasing::rephrase(&self.knowledge, question, self.search_size, is_new, &mut self.random)
    }

    /// Closes the cells that the `known` constraints exclude, so that nothing aims at them.
    pub fn dismiss_known(&mut self) {
        let Problem { known, bias, .. } = self.problem;
        self.dismiss_impossible(
            known.restrictions().filter_map(|restriction| bias.find(restriction.scope)),
        );
    }

    /// Closes the cells of `scopes` that cannot be asked about.
    pub fn dismiss_impossible(&mut self, scopes: impl IntoIterator<Item = ScopeId>) {
        for scope in scopes {
            for cell in self.knowledge.cells_of(scope, Status::Open).collect_vec() {
                if self.isolate(cell).is_none() {
                    self.knowledge.dismiss(cell);
                }
            }
        }
    }

    /// Tells the watcher how far the run is, and lets it stop the run.
    pub fn report(&mut self) -> Result<(), Halt> {
        let progress = self.pace.progress(self.questions, self.knowledge.open_scopes());
        self.report_knowledge(progress)
    }

    /// The same during the checks beyond the language, of which about so many are `left`.
    pub fn report_closing(&mut self, left: usize) -> Result<(), Halt> {
        let scopes = self.problem.bias.scope_ids().len();
        self.report_knowledge(Progress { questions: self.questions, settled: scopes, left, scopes })
    }

    /// The same for a learner that keeps its own account.
    pub fn report_with(&mut self, progress: Progress, so_far: &SoFar) -> Result<(), Halt> {
        (self.watch)(progress, so_far)
    }

    fn report_knowledge(&mut self, progress: Progress) -> Result<(), Halt> {
        let so_far = || Claims::of(&self.problem.bias, &self.knowledge.constraints(Layer::Sure));
        (self.watch)(progress, &so_far)
    }

    fn put(&mut self, question: &Question, again: bool) -> Result<Answer, Halt> {
        if self.knowledge.open_scopes() == 0 && !self.is_exploring {
            self.pace.count_a_check();
            self.report()?;
        }
        let answer =
            if again { self.oracle.ask_again(question)? } else { self.oracle.ask(question)? };
        self.questions += 1;
        Ok(answer)
    }

    /// Takes in what the teacher said before this run.
    fn recall(&mut self) {
        let Problem { vocabulary, known, .. } = self.problem;
        for Exchange { question, answer, grounds } in self.oracle.earlier() {
            self.note_wish(&question, answer, grounds.as_ref());
            match question {
                Question::Membership(assignment) => {
                    let could_be_asked =
                        self.accepts.partial || assignment.len() == vocabulary.len();
                    // A "no" that `known` now explains says nothing about the rest.
                    if known.admits(vocabulary, &assignment) && could_be_asked {
                        self.note(&assignment, answer, grounds);
                    }
                }
                Question::Rule(rule) => {
                    self.answers.vote_on(&rule, answer);
                    if answer != Answer::Unknown {
                        self.answers.remove_rule(&rule);
                    }
                    if answer == Answer::Yes {
                        self.answers.add_rule(rule);
                    }
                }
                Question::Bound(asked) => {
                    self.answers.add_limits(&asked, answer, grounds.as_ref()).ok();
                }
                _ => {}
            }
        }
        self.culprits = None;
    }

    /// Whether `rule` is yet to be asked, wishes have all of it, and no rejection suggests that it binds.
    fn is_part_of_a_wish(&self, rule: &Rule) -> bool {
        let mut wished = FxHashSet::default();
        for question in &self.wished {
            if let Question::Rule(whole) = question {
                wished.extend(&whole.constraints);
            }
        }
        let is_wished = rule.constraints.iter().all(|stated| wished.contains(stated));
        if !is_wished || !self.answers.on_rule(rule).is_empty() {
            return false;
        }
        let Problem { vocabulary, bias, .. } = self.problem;
        let network = Claims::from(rule).network(vocabulary, Some(bias));
        !self.answers.that_got(Answer::No).any(|rejected| network.rejects(vocabulary, rejected))
    }

    fn note_wish(&mut self, question: &Question, answer: Answer, grounds: Option<&Grounds>) {
        if answer == Answer::No && grounds.and_then(Grounds::wish).is_some() {
            self.wished.insert(question.without_text());
        } else if answer != Answer::Unknown && question.takes_wishes() {
            self.wished.remove(&question.without_text());
        }
    }

    /// Marks that are believed count as a second "no", unless nothing in the language could make them one.
    fn note(&mut self, assignment: &Assignment, answer: Answer, grounds: Option<Grounds>) {
        self.answers.add(assignment, answer);
        self.culprits = None;

        let Some(Grounds::Culprits(variables)) = grounds else { return };
        let part = assignment.project(&variables);
        if !self.accepts.partial || part.is_empty() || part == *assignment {
            return;
        }
        self.answers.mark(assignment, part.clone());
        if self.believes_marks && !self.is_exploring && !self.knowledge.touched(&part).is_empty() {
            self.answers.add(&part, answer);
            self.culprits = Some(part);
        }
    }
}
