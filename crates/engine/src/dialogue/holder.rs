//! Whoever holds the run, as its oracle.

use std::sync::MutexGuard;

use querent_oracle::{Answer, Grounds, Halt, Kind, Oracle, Question};
use querent_wording::scene::Ending;

use crate::session::{Monitor, Session};
use crate::shared::{Board, TICK};
use crate::state::{Phase, Turn};

/// Puts each question on the board, and waits.
pub struct Holder<'a> {
    session: &'a Session,
    monitor: &'a Monitor,
    accepts: Vec<Kind>,
    grounds: Option<Grounds>,
}

pub fn teacher_has_left() -> Halt {
    Halt::Stopped("the teacher has left; run it again to go on".into())
}

impl<'a> Holder<'a> {
    pub fn new(session: &'a Session, monitor: &'a Monitor, accepts: Vec<Kind>) -> Self {
        Self { session, monitor, accepts, grounds: None }
    }
}

impl Oracle for Holder<'_> {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        if self.session.lacks_person() {
            return Err(teacher_has_left());
        }
        let board = self.session.shared.board();
        if board.presenter.as_ref().is_some_and(|it| it.card(question, None).is_none()) {
            return Err(Halt::Failed("a person cannot be asked this kind of question".into()));
        }
        let asking = |turn| Phase::Asking { turn, question: question.clone().into() };
        let mut board = take_turn(self.session, self.monitor, board, asking);

        // An answer that was given is kept, whatever came after it.
        let Some(response) = board.response.take() else {
            return Err(halt_of(&board, self.monitor).unwrap_or(Halt::Superseded));
        };
        self.grounds = response.grounds;
        Ok(response.answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}

/// Shows a person how the questions ended, until they change an answer or leave.
pub fn review(session: &Session, monitor: &Monitor, ending: Ending) {
    let reviewing = |turn| Phase::Reviewing { turn, ending };
    drop(take_turn(session, monitor, session.shared.board(), reviewing));
}

/// Opens a turn, and returns once the holder has acted, or there is no use in waiting.
fn take_turn<'a>(
    session: &'a Session,
    monitor: &Monitor,
    mut board: MutexGuard<'a, Board>,
    phase: impl FnOnce(Turn) -> Phase,
) -> MutexGuard<'a, Board> {
    if halt_of(&board, monitor).is_some() {
        return board;
    }
    let shared = &session.shared;
    let turn = Turn::new();
    board.objection = None;
    shared.enter(&mut board, phase(turn));
    while !board.phase.is_working() && monitor.check().is_ok() {
        board = shared.wait(board, TICK, Phase::is_working);
    }
    board.phase = Phase::Thinking;
    board
}

/// Why the holder is not waited for.
fn halt_of(board: &Board, monitor: &Monitor) -> Option<Halt> {
    board.halt.clone().or_else(|| monitor.check().err())
}
