//! Searches on CaDiCaL, which take any model.

mod cores;
mod encoding;
mod neighbourhoods;

pub use cores::{prove, seek_solution};
pub use neighbourhoods::improve;
