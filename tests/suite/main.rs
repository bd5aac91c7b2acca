//! Tests of the whole product: through the engine, and through the built program.

mod command;
mod configs;
mod guided;
mod learners;
mod output;
mod patterns;
mod peers;
mod plugins;
mod solutions;
mod support;
