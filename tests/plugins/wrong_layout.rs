//! A plugin that claims this interface, and has other types.

mod alien;

const VERSION: &str = "1.0.0";
