//! The tests of `querent-wording`.

mod breaches;
mod rosters;
mod sentences;
