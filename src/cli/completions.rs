//! `tempter completions`.

use clap::CommandFactory;

use super::output::print;
use super::{Cli, Status};

/// Print the script that completes tempter's arguments in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(tempter completions bash)")]
pub(super) struct Args {
    /// The shell that will run the script
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        // The generator panics if a write fails, so it is not given standard output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tempter", &mut script);
        print(script)?;
        Ok(Status::Done)
    }
}
