//! Sheets as people save them.

mod alignment;
mod files;
mod grids;
mod rows;
mod suggest;
mod support;
