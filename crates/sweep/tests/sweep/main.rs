//! Sweeps, with scripts in place of the program and of Slurm.

#![cfg(unix)]

mod inputs;
mod plots;
mod running;
mod slurm;
mod study;
