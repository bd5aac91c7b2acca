//! Reads what was found in a file as values of a problem's variables.

mod axis;
mod found;
mod past;
mod placement;
mod rows;

pub use axis::Axis;
pub use found::Found;
pub use past::{Past, past, solution};
pub use placement::{Blanks, Placement, Positions};
pub use rows::Row;
