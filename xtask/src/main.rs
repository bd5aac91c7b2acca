//! The project's own benchmark sweeps. They run the release build as a user would.

mod program;
mod table2;

use clap::Parser;

/// The project's own benchmark sweeps.
#[derive(Parser)]
enum Task {
    /// Print our Table 2 of "Omissions in Constraint Acquisition" beside the paper's
    Table2 {
        /// The runs to average over
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
        seeds: u32,
    },
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let program = program::Program::build()?;
    match task {
        Task::Table2 { seeds } => table2::print(&program, seeds),
    }
}
