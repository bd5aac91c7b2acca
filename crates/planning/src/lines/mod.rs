//! Searches by whole lines, for an array whose rows only totals join.
//!
//! A row's cells are its *layers*, a value in a layer is a *choice*, and a *line* has a choice for each
//! layer. The constraints within a row are `tracker`s, which make a `lattice` whose paths are its lines.
//! The totals across rows are `link`s. The `master` problem mixes lines to meet those, and its prices
//! show which lines are missing: this is column generation, and with the `tree` it is branch and price.

mod draft;
mod lattice;
mod link;
mod master;
mod neighbourhoods;
mod rota;
mod row;
mod search;
mod simplex;
mod split;
mod tracker;
mod tracking;
mod tree;

pub use search::Lines;
