//! Sheets as people save them.

mod alignment;
mod damage;
mod data;
mod files;
mod filling;
mod grids;
mod initials;
mod layouts;
mod own;
mod past;
mod rows;
mod suggest;
mod support;
mod workbooks;
