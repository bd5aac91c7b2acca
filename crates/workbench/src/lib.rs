//! The pages in the browser: the workbench on a folder, or the questions of one run. They are served on the
//! loopback interface, side by side, and while the engine works.
//!
//! ```
//! let page = querent_workbench::Page::new(0)?;
//! assert!(page.address().starts_with("http://127.0.0.1:"));
//! # Ok::<(), querent_engine::Error>(())
//! ```

mod bench;
mod calls;
mod diagram;
mod files;
mod guard;
mod questions;
mod server;
mod solo;
mod tasks;

pub use server::Page;
