//! Measures the project's figures with the release build, and writes them into the docs.

mod definitions;
mod docs;
mod package;
mod program;
mod scripts;
mod slow;
mod sweeps;
mod table2;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// Measures the project's figures, and writes them into docs/benchmarks.md.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// The cargo profile to build the program with
    #[arg(long, global = true, default_value = "release")]
    profile: String,
}

#[derive(Subcommand)]
enum Task {
    /// Run the sweeps in configs/sweeps. This is the default
    Sweeps {
        /// Only these, such as table2
        names: Vec<String>,
    },
    /// Run PyConA and SPELL, from PyPI, beside Querent
    Peers,
    /// Time each feature through each interface. It needs GNU time
    Timings,
    /// Teach random classes by labels, and count those that come out right
    Labels,
    /// Take 100 logical definitions out of an ontology, and count how many `fit --class` gets back
    Definitions {
        /// Such as the Gene Ontology's go.obo
        ontology: PathBuf,
        /// Fixes which are taken
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Run the checks that take too long for CI: the installations, and all cases of the referees
    Slow {
        /// The folder of the referees. Without it they are left out
        referees: Option<PathBuf>,
    },
    /// Pack the program with its completions, docs and examples, in target/package
    Package,
}

fn main() -> anyhow::Result<()> {
    let Arguments { task, profile } = Arguments::parse();
    let program = || program::build(&profile);
    match task.unwrap_or(Task::Sweeps { names: Vec::new() }) {
        Task::Sweeps { names } => sweeps::run(&program()?, &names),
        Task::Package => package::build(&program()?),
        Task::Slow { referees } => slow::run(&program()?, referees.as_deref()),
        Task::Peers => scripts::peers(&program()?),
        Task::Timings => scripts::timings(&program()?),
        Task::Labels => scripts::labels(&program()?),
        Task::Definitions { ontology, seed } => definitions::run(&ontology, seed),
    }
}
