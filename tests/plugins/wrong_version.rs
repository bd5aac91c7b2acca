//! A plugin for a later interface.

mod alien;

const VERSION: &str = "99.0.0";
