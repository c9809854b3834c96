//! The workbench commands.

use super::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {}
    }
}
