//! Reading and reasoning, through the public interface.

mod annotations;
mod cancelling;
mod classes;
mod definition;
mod documents;
mod json;
mod locations;
mod names;
mod obo;
mod reading;
mod reasoning;
mod reasons;
mod support;
mod values;
