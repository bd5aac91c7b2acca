//! Getting a question from the generator.

mod board;
mod view;

use querent_generator::{Generator, Target, View};
use querent_oracle::Halt;
use querent_vocabulary::Assignment;

use crate::inquiry::Inquiry;
pub use board::{Board, Forecast, Group, Uniform};
use view::BoardView;

/// An informative question from the generator, or else one about a single cell. `None` means that
/// `forecast` offers no open cell.
pub fn propose(
    inquiry: &mut Inquiry,
    board: &mut Board,
    forecast: &mut dyn Forecast,
    generator: &mut dyn Generator,
) -> Result<Option<Assignment>, Halt> {
    loop {
        inquiry.report()?;
        board.update(&mut inquiry.knowledge, forecast);
        let mut view = BoardView::new(inquiry, board);
        if view.open_cells().is_empty() {
            return Ok(None);
        }
        let mut question = generator.propose(&mut view)?;
        if question.as_ref().is_some_and(|question| !view.is_informative(question)) {
            tracing::debug!("the generator's question is not informative");
            question = None;
        }
        // A generator that aimed at an impossible cell gets another try without it.
        if question.is_none() && view.impossible.is_empty() {
            question = view.isolate(Target { open: 0, nth: 0 });
        }
        for cell in view.impossible {
            inquiry.knowledge.dismiss(cell);
        }
        if question.is_some() {
            return Ok(question);
        }
    }
}
