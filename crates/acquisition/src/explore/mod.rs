//! Learns rules that no language lists: counts, sums, runs and small relations.
//!
//! The [`catalogue`](crate::catalogue) has the candidates, [`evidence`] what the answers say about
//! them, and [`beliefs`] how likely each limit is. The [`explorer`] does the first of these that applies:
//!
//! 1. After a "no", it finds the reason ([`blame`]).
//! 2. It asks outright about what is likely ([`interview`]), if the teacher takes such questions.
//! 3. It tests a likely candidate alone ([`testing`], with questions from [`isolate`]).
//! 4. It tests many unlikely ones at once ([`probing`], with questions from [`probe`]), until a number of those have passed.
//! 5. It has SAT look for what the probes could not reach ([`unreached`]).
//! 6. It tries the rules that rest on few answers once more ([`audit`]).
//! 7. It has a teacher who makes slips give each rule and limit a second time ([`interview`]).
//!
//! The [`closing`] checks of a model that is complete in its language use steps 2, 4 and 5, in a loop of their own.

mod audit;
mod beliefs;
mod blame;
mod closing;
mod evidence;
mod explorer;
mod guessing;
mod interview;
mod isolate;
mod learn;
mod limit;
mod part;
mod patience;
mod presume;
mod probe;
mod probing;
mod proof;
mod questioner;
mod requirement;
mod result;
mod samples;
mod testing;
mod theory;
mod tidy;
mod unreached;

pub use closing::close;
pub use learn::{grow, learn, presume};
