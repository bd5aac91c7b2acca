//! The tests of `querent-wording`.

mod breaches;
mod changes;
mod rosters;
mod sentences;
