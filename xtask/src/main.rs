//! The project's own benchmark sweeps. They run the release build as a user would.

mod program;
mod questions;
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
    /// Print the questions that `guided` asks on every config, with every kind of teacher
    Questions {
        /// The runs to average over
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
        seeds: u32,
    },
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let program = program::Program::build()?;
    match task {
        Task::Questions { seeds } => questions::print(&program, seeds),
        Task::Table2 { seeds } => table2::print(&program, seeds),
    }
}

/// Prints the head of a Markdown table.
fn print_head(titles: &[&str]) {
    print_row(titles.iter().map(ToString::to_string));
    print_row(titles.iter().map(|_| "-".repeat(14)));
}

fn print_row(cells: impl IntoIterator<Item = String>) {
    println!(
        "| {} |",
        cells.into_iter().map(|cell| format!("{cell:<14}")).collect::<Vec<_>>().join(" | ")
    );
}
