//! What the holder of a run can do.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use querent_journal::Entry;
use querent_model::Model;
use querent_oracle::{Halt, Question, Response, Revision};
use querent_wording::scene::{Card, Reply, Scene};

use super::thread::{self, Worker};
use crate::dialogue::teacher_has_left;
use crate::error::Error;
use crate::report::Report;
use crate::session::Session;
use crate::shared::{Board, Shared};
use crate::state::{Phase, Progress, Refusal, State, Turn};

/// A run that works on a thread of its own. Only the methods that say so wait for the learner, and
/// any thread may call them all. Dropping it cancels it, and waits until its work has ended.
pub struct Run {
    shared: Arc<Shared>,
    /// `None` once it is joined.
    worker: Option<Result<Worker, Error>>,
}

impl Run {
    pub(crate) fn start(session: Session) -> Self {
        Self { shared: session.shared.clone(), worker: Some(thread::spawn(session)) }
    }

    /// How it is now.
    pub fn state(&self) -> State {
        self.wait_at_most(Duration::ZERO)
    }

    /// Waits until it needs its holder, or has ended.
    pub fn wait(&self) -> State {
        self.wait_at_most(Duration::MAX)
    }

    /// The same, but after `patience` it gives the state of a run that still works.
    pub fn wait_at_most(&self, patience: Duration) -> State {
        let board = self.shared.wait(self.shared.board(), patience, |phase| !phase.is_working());
        State { phase: board.phase.clone(), progress: board.progress, scene: self.scene(&board) }
    }

    /// What it is doing. This costs less than its whole state.
    pub fn phase(&self) -> Phase {
        self.shared.board().phase.clone()
    }

    /// The constraints so far, with the answers behind them, if a person is asked for those.
    pub fn model_so_far(&self) -> Option<Arc<Model>> {
        self.shared.board().outlook.rules.clone()
    }

    /// Each step of its progress since this was last called.
    pub fn take_progress(&self) -> Vec<Progress> {
        std::mem::take(&mut self.shared.board().unheard)
    }

    /// The answers that count, with their numbers. A new one is here once the run has left
    /// [`Phase::Thinking`].
    pub fn history(&self) -> Vec<Entry> {
        self.shared.journal().history().into_iter().cloned().collect()
    }

    /// Answers the question of `turn`, as a program does. An answer that lacks the grounds that it needs is
    /// not kept, and ends the run with an error.
    pub fn answer(&self, turn: Turn, response: impl Into<Response>) -> Result<(), Refusal> {
        let mut board = self.shared.board();
        open_question(&board, turn)?;
        self.hand_over(&mut board, response.into());
        Ok(())
    }

    /// Replies to the card of `turn`, as a person does.
    pub fn reply(&self, turn: Turn, reply: Reply) -> Result<(), Refusal> {
        let mut board = self.shared.board();
        let question = open_question(&board, turn)?;
        match board.presenter.as_ref().ok_or(Refusal::NoPerson)?.read(&question, reply) {
            Ok(response) => {
                self.hand_over(&mut board, response);
                Ok(())
            }
            Err(objection) => {
                board.objection = Some(objection.clone());
                let turn = Turn::new();
                self.shared.enter(&mut board, Phase::Asking { turn, question });
                Err(Refusal::Objection(objection))
            }
        }
    }

    /// Gives another answer or a [`Revision::Wish`] in place of the one with `number`, or with `None` takes it
    /// back. The new one keeps the place in the history, under a new number. If it would need limits or a
    /// counterexample that it lacks, the question comes again.
    ///
    /// The change is stored at once, even while the learner thinks. The learner starts again, and the other
    /// answers stay.
    pub fn change(&self, number: u64, revision: impl Into<Revision>) -> Result<(), Refusal> {
        let revision = revision.into();
        let mut board = self.shared.board();
        if !board.takes_changes {
            return Err(Refusal::Closed);
        }
        let mut journal = self.shared.journal();
        if let Some(old) = journal.entries().iter().find(|entry| entry.number == number) {
            revision.check(&old.exchange).map_err(Refusal::Objection)?;
        }
        let changed = journal.change(number, revision);
        self.shared.is_superseded.store(journal.is_superseded(), Ordering::Relaxed);
        match changed {
            Ok(Some(old)) => {
                board.notice =
                    board.presenter.as_ref().map(|it| it.notice(&old.exchange, revision));
                self.shared.enter(&mut board, Phase::Thinking);
                Ok(())
            }
            Ok(None) => Err(Refusal::NoSuchAnswer(number)),
            Err(error) => {
                self.shared.stop(&mut board, error.clone().into());
                Err(Refusal::Journal(error))
            }
        }
    }

    /// In a run that asks a person for labels: says unasked whether the thing that they call `name` belongs.
    /// That is stored at once, and is never taken for a slip. The learner starts again with all the answers.
    pub fn volunteer(&self, name: &str, belongs: bool) -> Result<(), Refusal> {
        let mut board = self.shared.board();
        if !board.takes_changes {
            return Err(Refusal::Closed);
        }
        let presenter = board.presenter.as_ref().ok_or(Refusal::NoPerson)?;
        let (exchange, notice) =
            presenter.volunteered(name, belongs).map_err(Refusal::Objection)?;
        let stored = self.shared.journal().volunteer(exchange);
        if let Err(error) = stored {
            self.shared.stop(&mut board, error.clone().into());
            return Err(Refusal::Journal(error));
        }
        self.shared.is_superseded.store(true, Ordering::Relaxed);
        board.notice = Some(notice);
        self.shared.enter(&mut board, Phase::Thinking);
        Ok(())
    }

    /// Ends the work, whatever it is. The report has what was learned by then.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
        self.stop(Halt::Stopped("interrupted".into()));
    }

    /// The teacher answers no more. In a review this accepts the result. A learner that is still going
    /// through a person's stored answers does that first, so that the report rests on them all.
    pub fn leave(&self) {
        let mut board = self.shared.board();
        let is_replaying = board.phase == Phase::Thinking && self.shared.journal().is_replaying();
        if is_replaying && board.presenter.is_some() {
            board.halt.get_or_insert_with(teacher_has_left);
        } else {
            self.shared.stop(&mut board, teacher_has_left());
        }
    }

    /// Ends the run, with `halt` as the report's reason or its error.
    pub fn stop(&self, halt: Halt) {
        self.shared.stop(&mut self.shared.board(), halt);
    }

    /// Waits for the report. Nobody answers any more, so a question for the holder stops the run.
    pub fn finish(mut self) -> Result<Report, Error> {
        if self.wait().phase != Phase::Ended {
            self.leave();
        }
        let worker = self.worker.take().unwrap_or_else(|| Err(thread::panicked()))?;
        worker.join().unwrap_or_else(|_| Err(thread::panicked()))
    }

    fn hand_over(&self, board: &mut Board, response: Response) {
        board.response = Some(response);
        board.notice = None;
        self.shared.enter(board, Phase::Thinking);
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        let presenter = board.presenter.as_ref()?;
        let journal = self.shared.journal();
        let mut is_check = false;
        let card = match &board.phase {
            Phase::Asking { question, .. } => {
                is_check = journal.has_answered(question);
                let previous = journal.history().pop().map(|it| &it.exchange.question);
                presenter.with_changes(presenter.card(question, board.objection.clone())?, previous)
            }
            Phase::Reviewing { ending, .. } => Card::end(ending),
            Phase::Loading | Phase::Thinking => Card::WAITING,
            Phase::Ended => return None,
        };
        let history =
            journal.history().into_iter().map(|it| presenter.past(it.number, &it.exchange));
        let outlook = board.outlook.clone();
        Some(Scene {
            card,
            is_check,
            left: outlook.left,
            history: history.collect(),
            model: outlook.model,
            caveats: outlook.caveats,
            can_name: presenter.things.is_some(),
            notice: board.notice.clone(),
        })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Some(Ok(worker)) = self.worker.take() {
            self.cancel();
            worker.join().ok();
        }
    }
}

fn open_question(board: &Board, answered: Turn) -> Result<Arc<Question>, Refusal> {
    match &board.phase {
        Phase::Asking { turn, question } if *turn == answered => Ok(question.clone()),
        _ => Err(Refusal::Stale),
    }
}
