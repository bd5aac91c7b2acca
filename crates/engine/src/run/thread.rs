//! The thread that does a run's work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{Builder, JoinHandle};

use crate::error::Error;
use crate::problem::Loaded;
use crate::report::Report;
use crate::session::Session;
use crate::shared::Shared;
use crate::state::Phase;

/// Parsers recurse, and a thread's default stack is small. Only what is used of this takes memory.
const STACK: usize = 64 << 20;

pub type Worker = JoinHandle<Result<Report, Error>>;

/// However this goes, the run comes to [`Phase::Ended`].
pub fn spawn(session: Session) -> Result<Worker, Error> {
    let shared = session.shared.clone();
    let worker = Builder::new().name("querent run".into()).stack_size(STACK).spawn(move || {
        let result = catch_unwind(AssertUnwindSafe(|| Loaded::new(&session)?.run(&session)));
        end(&session.shared);
        result.unwrap_or_else(|_| Err(panicked())).map_err(|error| session.job.placed(error))
    });
    if worker.is_err() {
        end(&shared);
    }
    worker.map_err(Error::failed)
}

pub fn panicked() -> Error {
    Error::failed("the run's thread has panicked")
}

fn end(shared: &Shared) {
    let mut board = shared.board();
    board.takes_changes = false;
    shared.journal().close();
    shared.enter(&mut board, Phase::Ended);
}
