//! The options that `solve`, `lengths` and `best` share: how a case is solved, and what is printed.

use std::path::PathBuf;

use super::format::Format;
use super::limits::ThreadedLimitArgs;
use super::output::create_dir;
use super::watch::VerboseArgs;
use crate::Solver;

#[derive(clap::Args)]
pub(super) struct SolvingArgs {
    /// The method, such as dfs, sat:encoding=edge or auto:methods=no-dp,seed=2
    #[arg(short, long, value_name = "SPEC", default_value = "auto")]
    #[arg(long_help = backend_help("The method"))]
    pub backend: Solver,

    #[command(flatten)]
    pub format: Format,

    /// Write a proof of each NO here: case-K.opb and .pbp for VeriPB, or from SAT .cnf and .drat or .lrat
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub proof: Option<PathBuf>,

    #[command(flatten)]
    pub verbose: VerboseArgs,

    #[command(flatten)]
    pub limits: ThreadedLimitArgs,
}

/// The help of `--backend`: `lead`, and then every backend with what it is.
pub(super) fn backend_help(lead: &str) -> String {
    let names = Solver::backends().map(|(name, summary)| format!("\n- {name}: {summary}"));
    format!("{lead}\n\nA spec is NAME[:key=value,...]. The names:{}", String::from_iter(names))
}

impl SolvingArgs {
    /// Makes the folders for proofs and pictures.
    pub fn prepare(&self) -> anyhow::Result<()> {
        if let Some(folder) = &self.proof {
            self.backend.check_can_prove()?;
            create_dir(folder)?;
        }
        self.format.prepare()
    }

    /// What the files of a case's proof are named after, if one is wanted.
    #[inline]
    pub fn proof_stem(&self, number: u64) -> Option<PathBuf> {
        Some(self.proof.as_ref()?.join(format!("case-{number}")))
    }
}
