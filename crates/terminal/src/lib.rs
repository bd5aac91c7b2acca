//! The terminal through which a person teaches. It holds a run, draws its scenes, and passes keys on.

mod draw;
mod form;
mod input;
mod table;
mod terminal;

pub use table::{aligned, printable, table};
pub use terminal::Terminal;
