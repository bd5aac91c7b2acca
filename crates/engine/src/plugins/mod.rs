//! Finding and starting plugins.

mod catalogue;
mod launcher;

pub use catalogue::{Found, Origin, Plugins, is_path};
pub use launcher::{Chooser, Launcher, PluginUsed, field_of};
