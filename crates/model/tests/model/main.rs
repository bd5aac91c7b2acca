//! A saved model: its file, and what is done with it.

mod checking;
mod editing;
mod files;
mod solving;
mod support;
