//! The commands that take a formula to an outside solver and bring its answer back.

mod decode;
mod encode;
mod export;

use super::Status;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    Encode(Box<encode::Args>),
    Decode(decode::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Encode(args) => args.run(),
            Self::Decode(args) => args.run(),
        }
    }
}
