//! The tests of `querent-wording`.

mod breaches;
mod changes;
mod grids;
mod rosters;
mod sentences;
