//! The search for the languages beyond EL.
//!
//! | Part | Gives |
//! |---|---|
//! | [`twins`] | The errors that no concept can avoid |
//! | [`table`] | All small concepts, with duplicates merged |
//! | [`improve`], on all cores | Ever better concepts of each size, in a [`beam`] |
//! | [`descent`] | The smallest concept that makes no other errors, and the proof |
//! | The search for EL, with SAT | Fits without `or` and `not`, which may be far larger |
//! | [`occam`] | The size that should generalise |

mod beam;
mod data;
mod demand;
mod descent;
mod hole;
mod improve;
mod judge;
mod occam;
mod parts;
mod search;
mod space;
mod step;
mod table;
mod thresholds;
mod twins;

pub use parts::fit;
