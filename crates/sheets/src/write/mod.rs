//! Writes a solution in the layout of a sheet, or in a plain one.

mod filling;
mod grid;
mod list;
mod output;
mod page;
mod plain;
mod totals;
mod xlsx;

use querent_vocabulary::{Assignment, Vocabulary};

use self::filling::Filling;
pub use self::page::Page;
pub use self::plain::row;
use crate::read::Placement;
use crate::roster::Form;

/// `None` if the roster's layout has no room for all the variables. Unless it `is_alone` in its table, the
/// page has only its own part.
pub fn roster(
    placement: &Placement,
    vocabulary: &Vocabulary,
    assignment: &Assignment,
    is_alone: bool,
) -> Option<Page> {
    let filling = Filling::new(placement, vocabulary, assignment)?;
    Some(match &placement.roster.form {
        Form::Cells(frame) | Form::Bare(frame) | Form::Names { frame, .. } => {
            grid::page(&filling, frame, is_alone)
        }
        Form::List(list) => list::page(&filling, list, is_alone),
    })
}
