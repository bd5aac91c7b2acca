//! The terminal and the web page through which a person teaches. The engine says what to show.
//!
//! ```
//! // Give it to the engine as `Conditions::person`.
//! let page = querent_person::Web::new(0)?;
//! assert!(page.address().starts_with("http://127.0.0.1:"));
//! # Ok::<(), String>(())
//! ```

mod form;
mod table;
mod terminal;
mod web;

pub use table::{aligned, printable, table};
pub use terminal::Terminal;
pub use web::Web;
