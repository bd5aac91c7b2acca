//! Write an oracle or a question generator for Querent, in safe Rust.
//!
//! Implement [`Plugin`] and either [`Oracle`] or [`Generator`], and [`export!`] the type from a
//! `cdylib`:
//!
//! ```
//! use querent_plugin::*;
//!
//! /// Accepts an assignment whose values all differ.
//! struct Distinct;
//!
//! impl Plugin for Distinct {
//!     const ABOUT: &str = "Wants all values to differ";
//!     type Options = NoOptions;
//!
//!     fn start(_: NoOptions, _: Setup) -> Result<Self, Mistake> {
//!         Ok(Self)
//!     }
//! }
//!
//! impl Oracle for Distinct {
//!     fn accepts(&self) -> Vec<Kind> {
//!         vec![Kind::Membership, Kind::Partial]
//!     }
//!
//!     fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
//!         let Question::Membership(assignment) = question else { return Ok(Answer::Unknown) };
//!         let mut seen = std::collections::HashSet::new();
//!         let distinct = assignment.pairs().iter().all(|(_, value)| seen.insert(value));
//!         Ok(if distinct { Answer::Yes } else { Answer::No })
//!     }
//! }
//!
//! export!(oracle: Distinct);
//! ```
//!
//! This is the only crate that knows `abi_stable`. [`host`] is the program's side of it.

mod abi;
mod description;
#[doc(hidden)]
pub mod export;
mod guest;
pub mod host;
mod sdk;

pub use querent_generator::{Generator, OpenAtom, OpenCell, Search, Target, View, Weight};
pub use querent_oracle::{
    Answer, Grounds, Halt, Instance, Kind, Oracle, Quantities, Question, Rule, Stated, Wished,
};
pub use querent_settings::{Located, Mistake};
pub use querent_vocabulary::{Assignment, Interval, Of, Quantity, Value, VarId, Vocabulary};
pub use sdk::{NoOptions, Plugin, Reference, Setup};

/// Makes a `cdylib` a plugin: `export!(oracle: MyOracle)` or `export!(generator: MyGenerator)`.
#[macro_export]
macro_rules! export {
    ($role:ident: $plugin:ty) => {
        /// The entry point that Querent looks for.
        #[unsafe(no_mangle)]
        pub static QUERENT_PLUGIN: $crate::export::Header = {
            extern "C" fn load() -> $crate::export::Loaded {
                $crate::export::loaded($crate::host::Module::$role::<$plugin>())
            }
            $crate::export::header(load)
        };
    };
}
