//! The expression language of relations and constraints.
//!
//! Text is parsed to [`syntax`], whose loops and slices [`expand`] to plain [`Expr`]essions.

mod evaluate;
mod expand;
mod expr;
mod quantities;
mod shift;
mod syntax;
mod types;

pub(crate) use evaluate::{Column, UNDEFINED};
pub(crate) use expand::{relation, statement};
pub use expr::{Binary, Expr, Unary};
pub use syntax::is_name;
pub(crate) use types::check_condition;
