//! Sheets as people save them.

mod files;
mod grids;
mod rows;
mod suggest;
mod support;
