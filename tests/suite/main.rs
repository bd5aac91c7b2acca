//! Tests of the whole product: through the engine, and through the built program.

mod authoring;
mod command;
mod concepts;
mod configs;
mod data;
mod dialogue;
mod expressive;
mod fit;
mod fitting;
mod frontiers;
mod guided;
mod init;
mod journal;
mod learners;
mod model;
mod output;
mod patterns;
mod peers;
mod person;
mod plugins;
mod reading;
mod reasoning;
mod solutions;
mod support;
mod sweeps;
mod terminal;
