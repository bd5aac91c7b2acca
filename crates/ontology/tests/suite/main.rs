//! Reading and reasoning, through the public interface.

mod cancelling;
mod documents;
mod names;
mod reading;
mod reasoning;
mod support;
