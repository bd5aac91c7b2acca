//! Tests of the whole product: through the engine, and through the built program.

mod command;
mod configs;
mod learners;
mod output;
mod peers;
mod plugins;
mod solutions;
mod support;
