//! The learners and their constructions, against a naive reasoner.

mod cancelling;
mod concepts;
mod frontiers;
mod lapses;
mod setting;
mod slips;
mod small;
mod teacher;
