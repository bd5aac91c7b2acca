//! What the learner expects. It keeps the forecast and the board in step with the answers.

use querent_generator::Generator;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::{Assignment, limits};

use super::forecast::{CellForecast, WeighedClause};
use crate::asking::{self, Board};
use crate::inquiry::Inquiry;
use crate::knowledge::Knowledge;
use crate::problem::Problem;

/// An answer is full news if a "yes" had at least one chance in so many, and in proportion below that.
const FULL_NEWS: f32 = 5.0;
/// A "yes" to a cell that was this likely to be rejected calls for a refit at once.
const SURPRISE: f32 = 0.7;
/// The next refit is due after this much news, plus one part in so many of the news so far. Each
/// answer changes the fit less as they add up, and a refit is costly.
const NEWS_PER_REFIT: f32 = 0.5;
const REFITS_PER_DOUBLING: f32 = 30.0;

pub struct Beliefs {
    pub forecast: CellForecast,
    board: Board,
    /// Whether a "no" can be followed up on its parts. If not, it only shifts the chances.
    can_split: bool,
    /// How much the answers have told: 1 for each that was in doubt, and little for the others.
    news: f32,
    /// The news at which to refit.
    refit_at: f32,
}

impl Beliefs {
    pub fn new(problem: &Problem, can_split: bool) -> Self {
        Self {
            forecast: CellForecast::new(problem),
            board: Board::default(),
            can_split,
            news: 0.0,
            refit_at: 0.0,
        }
    }

    /// The board, once it has caught up with the knowledge.
    pub fn board(&mut self, knowledge: &mut Knowledge) -> &Board {
        self.board.update(knowledge, &mut self.forecast);
        &self.board
    }

    /// A question from the generator. There is none if all that is left has to wait until a
    /// supposition is settled.
    pub fn propose(
        &mut self,
        inquiry: &mut Inquiry,
        generator: &mut dyn Generator,
    ) -> Result<Option<Assignment>, Halt> {
        let question = asking::propose(inquiry, &mut self.board, &mut self.forecast, generator)?;
        Ok(question.filter(|question| !self.forecast.expects_no(&inquiry.knowledge, question)))
    }

    /// Supposes what the clauses make likely enough. Returns the latest that needs questions.
    pub fn weigh_clauses(&mut self, knowledge: &Knowledge) -> Option<WeighedClause> {
        let weighing = self.forecast.weigh_clauses(knowledge, self.can_split);
        for scope in weighing.moved {
            self.board.regroup(knowledge, &mut self.forecast, scope);
        }
        weighing.unclear
    }

    /// A "no" that rests on a supposition, for when nothing else is left to ask.
    pub fn deferred(&mut self, knowledge: &Knowledge) -> Option<WeighedClause> {
        Some(self.forecast.weigh_alone(knowledge, knowledge.clauses().first()?))
    }

    /// Notes an answer, before the knowledge takes it in.
    pub fn hear(&mut self, knowledge: &Knowledge, question: &Assignment, answer: Answer) {
        let likeliest = self.likeliest(knowledge, question);
        self.news += (FULL_NEWS * (1.0 - likeliest)).min(1.0);
        if answer == Answer::Yes && likeliest > SURPRISE {
            self.call_for_refit();
        }
    }

    /// The chance of the likeliest cell of a question that aims at one; 0 for a packed question.
    pub fn likeliest(&mut self, knowledge: &Knowledge, question: &Assignment) -> f32 {
        let is_packed = self.can_split && question.len() > limits::ARITY;
        if is_packed {
            return 0.0;
        }
        let open = knowledge.open_in(question).into_iter();
        open.map(|cell| self.forecast.predictor.chance(knowledge, cell, None)).fold(0.0, f32::max)
    }

    pub fn is_refit_due(&self) -> bool {
        self.news >= self.refit_at
    }

    pub fn call_for_refit(&mut self) {
        self.refit_at = 0.0;
    }

    pub fn refit(&mut self, knowledge: &Knowledge) {
        self.forecast.refit(knowledge);
        self.board.clear();
        self.refit_at = self.news + NEWS_PER_REFIT + self.news / REFITS_PER_DOUBLING;
    }

    /// For when the knowledge is rebuilt.
    pub fn start_over(&mut self) {
        self.board.clear();
        self.call_for_refit();
    }
}
