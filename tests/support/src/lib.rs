//! What the tests of several crates share: slow and obvious twins of the reasoner, and seeded
//! random concepts and instances to compare them on. The same for [`bounds`].

pub mod bounds;
mod chase;
pub mod closed;
mod countdown;
mod dice;

pub use chase::Chase;
pub use countdown::Countdown;
pub use dice::Dice;
