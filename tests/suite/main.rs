//! Tests of the whole product: through the engine, and through the built program.

mod command;
mod concepts;
mod configs;
mod data;
mod dialogue;
mod fit;
mod fitting;
mod frontiers;
mod guided;
mod learners;
mod output;
mod patterns;
mod peers;
mod plugins;
mod reading;
mod reasoning;
mod solutions;
mod support;
