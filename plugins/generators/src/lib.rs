//! The bundled question generators. They use the same interface as anyone's.
//!
//! ```
//! use querent_plugin::{Generator, OpenAtom};
//!
//! let atom = OpenAtom { node: 0, symbol: 0, is_edge: false, is_suspect: true, probability: 0.01 };
//! assert_eq!(querent_generators::Halves.delete(&[atom; 8])?.len(), 4);
//! # Ok::<(), querent_plugin::Halt>(())
//! ```

mod classic;
mod deletion;
mod even_odds;
mod pick;

pub use classic::{First, Max, MaxB, Min};
pub use deletion::{Halves, OneByOne};
pub use even_odds::EvenOdds;
