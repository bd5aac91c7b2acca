//! The page through which a person teaches. It holds a run, and serves its scenes on the loopback
//! interface. Requests are served side by side, and while the learner thinks.
//!
//! ```
//! let page = querent_workbench::Page::new(0)?;
//! assert!(page.address().starts_with("http://127.0.0.1:"));
//! # Ok::<(), querent_engine::Error>(())
//! ```

mod guard;
mod routes;
mod server;

pub use server::Page;
