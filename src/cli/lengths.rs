//! `tempter lengths`.

use super::Status;

/// List every T that each maze has a walk for
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        anyhow::bail!("`lengths` is not built")
    }
}
