//! Reading and reasoning, through the public interface.

mod cancelling;
mod classes;
mod documents;
mod locations;
mod names;
mod obo;
mod reading;
mod reasoning;
mod support;
mod values;
