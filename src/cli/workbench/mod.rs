//! The workbench commands.

mod bench;
mod generate;
mod report;
mod stress;

use std::hash::{BuildHasher, RandomState};

use super::Status;
use super::output::note;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    Gen(generate::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    #[command(name = crate::lab::bench::CHILD_COMMAND, hide = true)]
    BenchChild(bench::ChildArgs),
    Report(report::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Gen(args) => args.run(),
            Self::Stress(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::BenchChild(args) => args.run(),
            Self::Report(args) => args.run(),
        }
    }
}

#[derive(clap::Args)]
struct SeedArgs {
    /// The seed of the random choices [default: a new one, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    fn given_or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // The standard library keys each hasher from the system's randomness.
            let seed = RandomState::new().hash_one(()) % 1_000_000_000_000;
            note(format_args!("to repeat this, add --seed {seed}"));
            seed
        })
    }
}
