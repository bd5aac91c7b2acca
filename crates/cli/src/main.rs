//! The `querent` program.

mod arguments;
mod fit;
mod init;
mod install;
mod model;
mod new_plugin;
mod ontology;
mod output;
mod plugins;
mod progress;
mod readable;
mod run;
mod sweep;
mod workbench;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{ArgAction, CommandFactory, Parser, Subcommand};
use tracing::Level;

use output::{Output, Style};

/// Reading RDF is mostly small allocations, which this makes faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    /// Do it all in the browser: from your sheets or your ontology to a roster or a class
    Workbench(workbench::Arguments),
    /// Draft a config from past solutions, from an ontology, or from a saved model
    Init(Box<init::Arguments>),
    /// Say what sheets break of a model; or, with none, validate a config or a saved model
    Check(Box<model::check::Arguments>),
    /// Run one experiment, with a person, a program or a simulation as the oracle
    Run(run::Arguments),
    /// Show the answers that a learned constraint rests on
    Why(model::why::Arguments),
    /// Fill in or mend a roster, or find any other solution: the best for some wishes
    Solve(Box<model::solve::Arguments>),
    /// Write what was learned for another tool
    Export(Box<model::export::Arguments>),
    /// Find the concept that separates positive from negative examples
    Fit(Box<fit::Arguments>),
    /// Read a knowledge base, check it for contradictions, and say what can be used of it
    Ontology(ontology::Overview),
    /// List the individuals or the classes that a concept holds of, or say why it holds of one
    Instances(ontology::Query),
    /// Say how many examples a concept of some size has to fit, to earn a bound on its error
    SampleSize(ontology::SampleSize),
    /// Run a grid of experiments, here or on a cluster
    Sweep(sweep::Arguments),
    /// List the plugins that are found, with their origin and options; or make or test one
    Plugins(plugins::Arguments),
    /// Write the example configs, ontologies and sweeps to a new folder
    Examples {
        /// The folder
        #[arg(default_value = "configs")]
        folder: std::path::PathBuf,
    },
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Do one run of a sweep
    #[command(name = querent_sweep::WORKER, hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let Arguments { command, json, verbose } = Arguments::parse();
    let level = match verbose {
        0 => Level::WARN,
        1 => Level::INFO,
        2 => Level::DEBUG,
        _ => Level::TRACE,
    };
    tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(std::io::stderr)
        .with_target(false)
        .without_time()
        // It would report a closed stream on that stream, and panic.
        .log_internal_errors(false)
        .init();
    let style =
        Style { is_json: json, shows_progress: verbose == 0 && std::io::stderr().is_terminal() };
    let output = match command {
        Command::Workbench(arguments) => workbench::workbench(arguments, style),
        Command::Run(arguments) => run::run(arguments, style),
        Command::Init(arguments) => init::init(*arguments, style),
        Command::Check(arguments) => model::check::check(*arguments, style),
        Command::Why(arguments) => model::why::why(arguments, style),
        Command::Solve(arguments) => model::solve::solve(*arguments, style),
        Command::Export(arguments) => model::export::export(*arguments, style),
        Command::Fit(arguments) => fit::fit(*arguments, style),
        Command::Ontology(arguments) => ontology::survey(arguments, style),
        Command::Instances(arguments) => ontology::instances(arguments, style),
        Command::SampleSize(arguments) => Ok(ontology::sample_size(arguments, style)),
        Command::Sweep(arguments) => sweep::sweep(arguments, style),
        Command::Plugins(arguments) => plugins::plugins(arguments, style),
        Command::Examples { folder } => install::examples(&folder, style),
        Command::Completions { shell } => Ok(install::completions(shell, Arguments::command())),
        Command::Worker => querent_sweep::work(),
    };
    ExitCode::from(output.and_then(Output::print).unwrap_or_else(|error| {
        output::tell(format_args!("error: {error}"));
        error.exit_code()
    }))
}
