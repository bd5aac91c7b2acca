//! The expression language of relations and constraints.
//!
//! Text is parsed to [`syntax`], whose loops and slices [`expand`] to plain [`Expr`]essions.

mod evaluate;
mod expand;
mod expr;
mod names;
mod operator;
mod positions;
mod quantities;
mod shift;
mod show;
mod statement;
mod syntax;
mod types;

pub(crate) use evaluate::{Column, UNDEFINED};
pub(crate) use expand::mistake;
pub use expr::Expr;
pub use operator::{Binary, Unary};
pub(crate) use statement::{quantities, relation, statement};
pub(crate) use types::check_condition;
