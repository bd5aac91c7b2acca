//! Days, from the cells of a header to their places on an axis.

pub mod align;
pub mod dates;
pub mod header;
pub mod hint;
pub mod title;
