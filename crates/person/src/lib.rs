//! The terminal and the web page through which a person teaches. The engine says what to show.

mod table;
mod terminal;
mod web;

pub use table::{aligned, table};
pub use terminal::Terminal;
pub use web::Web;
