//! The command line: the only place that knows clap, the terminal and exit codes. It is not part
//! of the library's API.

mod formula;
mod lengths;
mod limits;
mod status;
mod workbench;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use status::Status;

/// Can a walk through a grid maze go from S to D in exactly T moves, never entering a cell twice?
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Formula(formula::Command),
    Lengths(lengths::Args),
    #[command(flatten)]
    Workbench(workbench::Command),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    status::exit_code(match Cli::parse().command {
        Command::Formula(command) => command.run(),
        Command::Lengths(args) => args.run(),
        Command::Workbench(command) => command.run(),
    })
}
