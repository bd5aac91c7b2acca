//! The search for the languages beyond EL.
//!
//! | Part | Gives |
//! |---|---|
//! | [Growth](crate::growth) | Good concepts to start from, however many names there are |
//! | [`twins`] | The errors that no concept can avoid |
//! | [`table`] | All small concepts, with duplicates merged |
//! | [`improve`], on all cores | Ever better concepts of each size, in a [`beam`] |
//! | [`descent`] | The smallest concept that makes no other errors, and the proof |
//! | The search for EL, with SAT | Fits without `or` and `not`, which may be far larger |
//! | [Occam's razor](crate::occam) | The size that should generalise |
//! | [`taste`] | Of concepts that do as well, one that a person would write |

mod beam;
mod demand;
mod descent;
mod hole;
mod improve;
mod parts;
mod search;
mod space;
mod step;
mod table;
mod taste;
mod twins;

pub use parts::fit;
