//! The command line: the only place that knows clap, the terminal and exit codes. It is not part
//! of the library's API.

mod best;
mod check;
mod completions;
mod faults;
mod format;
mod formula;
mod import;
mod input;
mod item;
mod lengths;
mod limits;
mod man;
mod output;
mod pipeline;
mod progress;
mod reversal;
mod rules;
mod solve;
mod solving;
mod status;
mod steps;
mod walks;
mod watch;
mod workbench;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use itertools::Itertools;

#[cfg(unix)]
pub use crate::process::unix::Allocator;
use status::Status;

/// Can a walk through a grid maze go from S to D in exactly T moves, never entering a cell twice?
///
/// Without a command, tempter does `solve`: it reads judge input and prints YES or NO for each case.
/// A bare grid, with no `N M T` line, takes its T from --steps.
///
/// Exit status: 0 done; 1 a disagreement or a wrong answer was found; 2 bad usage, bad input or an
/// I/O failure; 3 some case is UNKNOWN.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Examples:\n  echo '2 3 3 S.. ..D' | tempter --show\n  printf 'S..\\n..D' | tempter --steps 5 --show"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Encode(Box<formula::encode::Args>),
    Decode(formula::decode::Args),
    Lengths(lengths::Args),
    Best(best::Args),
    Walks(walks::Args),
    Gen(workbench::generate::Args),
    Stress(workbench::stress::Args),
    Bench(workbench::bench::Args),
    #[command(name = crate::lab::bench::CHILD_COMMAND, hide = true)]
    BenchChild,
    Report(workbench::report::Args),
    Import(import::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    crate::process::signals::handle_signals();
    // Setting up every command takes longer than solving a small maze, and only help needs them all.
    let parsed = Cli::try_parse().or_else(|_| {
        let mut whole = Cli::command();
        whole.build();
        Cli::from_arg_matches(&whole.try_get_matches()?)
    });
    let cli = match parsed {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => reword(error).exit(),
        // clap's own exit would report success even if the help could not be written.
        Err(help) => {
            let printed = help.print().context("cannot write to standard output");
            return status::exit_code(printed.map(|()| Status::Done));
        }
    };
    if cli.command.is_none()
        && let Some(error) = misspelt_command(&cli.solve.input.file)
    {
        error.exit();
    }
    status::exit_code(match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Encode(args) => args.run(),
        Command::Decode(args) => args.run(),
        Command::Lengths(args) => args.run(),
        Command::Best(args) => args.run(),
        Command::Walks(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::BenchChild => workbench::bench::run_child(),
        Command::Report(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
    })
}

/// The error for a FILE that does not exist, and whose name is much like a command's.
fn misspelt_command(file: &Path) -> Option<clap::Error> {
    let word =
        file.to_str().filter(|word| word.chars().all(char::is_alphabetic) && !file.exists())?;
    let commands = Command::augment_subcommands(clap::Command::new("tempter"));
    let error = commands.try_get_matches_from(["tempter", word]).err()?;
    error.get(ContextKind::SuggestedSubcommand).is_some().then_some(error)
}

/// clap takes a misspelt or misplaced command for the FILE of `solve`, and blames the next word.
fn reword(error: clap::Error) -> clap::Error {
    let (ErrorKind::ArgumentConflict, Some(word)) =
        (error.kind(), error.get(ContextKind::InvalidSubcommand))
    else {
        return error;
    };
    let mut cli = Cli::command();
    let shown = cli.get_subcommands().filter(|command| !command.is_hide_set());
    let names = shown.map(clap::Command::get_name).join(", ");
    let message = format!(
        "unexpected argument '{word}': without a command, tempter takes one FILE\n\n\
         A command must be the first argument, and one of: {names}"
    );
    cli.error(ErrorKind::UnknownArgument, message)
}
