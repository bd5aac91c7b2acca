//! Sweeps, with scripts in place of the program and of Slurm.

#![cfg(unix)]

mod inputs;
mod running;
mod slurm;
mod study;
