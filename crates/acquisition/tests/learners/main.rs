//! The learners through the crate's API, held against brute force on small seeded problems.

mod beyond_a_language;
mod example_1;
mod flawed_teachers;
mod people;
mod support;
mod within_a_language;
