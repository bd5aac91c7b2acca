//! The `querent` program.

mod plugins;
mod readable;
mod run;

use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};
use querent_engine::Error;
use tracing::Level;

/// Learns a formal model by asking questions.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 finished, 1 failed, 2 bad input, 3 stopped at a limit."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// Log more: -v for the steps, -vv for details, -vvv for every question
    #[arg(short, long, action = ArgAction::Count, global = true)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Run one experiment, with a program or a simulation as the oracle
    Run(run::Arguments),
    /// List the plugins that are found, with their origin and options
    Plugins,
}

/// What a command has for standard output, and its exit status.
struct Output {
    text: String,
    code: u8,
}

fn main() -> ExitCode {
    let Arguments { command, json, verbose } = Arguments::parse();
    let level = [Level::WARN, Level::INFO, Level::DEBUG]
        .get(usize::from(verbose))
        .copied()
        .unwrap_or(Level::TRACE);
    tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(std::io::stderr)
        .with_target(false)
        .without_time()
        .init();
    let shows_progress = verbose == 0 && std::io::stderr().is_terminal();
    let output = match command {
        Command::Run(arguments) => run::run(arguments, json, shows_progress),
        Command::Plugins => Ok(plugins::list(json)),
    };
    ExitCode::from(output.and_then(print).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        if matches!(error, Error::BadInput(_)) { 2 } else { 1 }
    }))
}

fn print(Output { text, code }: Output) -> Result<u8, Error> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write the result: {error}")))
        }
        _ => Ok(code),
    }
}
