//! `tempter decode`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use itertools::Itertools;

use super::export::listed_formulas;
use crate::cli::Status;
use crate::cli::input::{name_of, open_text};
use crate::cli::output::{note, print, with_help};
use crate::{Legend, LegendError, Verdict};

/// Turn a solver's output for an exported formula into a verified walk, NO or UNKNOWN
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cadical maze.cnf | tempter decode maze.cnf -\n  tempter decode formulas"
)]
pub(in crate::cli) struct Args {
    /// A CNF, OPB or WCNF file that `tempter encode` wrote, with its comments; or the folder of --out-dir, with case-K.out beside each formula
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    file: PathBuf,

    /// What the solver printed, or MiniSat's result file; `-` is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    result: Option<PathBuf>,
}

const MISSING_HELP: &str = "`decode` takes a file from `tempter encode` without --no-comments, \
                            and then the solver's output";

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        match (&self.result, self.file.is_dir()) {
            (Some(result), false) => decode(&self.file, result),
            (None, true) => decode_folder(&self.file),
            (Some(_), true) => bail!("a folder holds its results: give `decode` only the folder"),
            (None, false) => {
                bail!("{} is no folder, so the solver's output must follow it", name_of(&self.file))
            }
        }
    }
}

/// Prints a line for each formula. One that has no result yet is UNKNOWN.
fn decode_folder(folder: &Path) -> anyhow::Result<Status> {
    let formulas = listed_formulas(folder)?;
    let result_of = |formula: &PathBuf| {
        let long = PathBuf::from(OsString::from_iter([formula.as_os_str(), ".out".as_ref()]));
        if long.exists() { long } else { formula.with_extension("out") }
    };
    if let Some(shared) = formulas.iter().map(result_of).duplicates().find(|it| it.exists()) {
        bail!("{} could be of two formulas: name each as in case-1.cnf.out", shared.display());
    }
    formulas.iter().try_fold(Status::Done, |worst, formula| {
        let result = result_of(formula);
        if result.exists() {
            return Ok(worst.max(decode(formula, &result)?));
        }
        note(format_args!("there is no {}", result.display()));
        print("UNKNOWN\n").map(|()| worst.max(Status::Unknown))
    })
}

fn decode(formula: &Path, output: &Path) -> anyhow::Result<Status> {
    let (file, result) = (name_of(formula), name_of(output));
    ensure!(file != result, "the formula and the solver's output must be two files");
    let legend = Legend::read(open_text(formula)?).map_err(|error| match error {
        LegendError::Missing => with_help(error, MISSING_HELP),
        _ => error.into(),
    });
    let legend = legend.with_context(|| format!("cannot decode with {file}"))?;
    let decoded = legend.decode(open_text(output)?).map_err(|error| {
        let context = match error.is_wrong_answer() {
            true => format!("{result} is not a model of {file}"),
            false => result.clone(),
        };
        anyhow!(error).context(context)
    })?;
    if decoded.is_longest == Some(false) {
        let better = if decoded.total.is_some() { "better" } else { "longer" };
        note(format_args!("{result} does not say OPTIMUM FOUND, so there may be a {better} walk"));
    }
    decoded.total.inspect(|total| note(format_args!("the total of its weights is {total}")));
    let (line, status) = match &decoded.verdict {
        Verdict::Yes(walk) => (format!("YES {walk}"), Status::Done),
        Verdict::Unknown(why) => {
            note(format_args!("{result}: {why}"));
            ("UNKNOWN".into(), Status::Unknown)
        }
        verdict => (verdict.word().into(), Status::Done),
    };
    print(line + "\n").map(|()| status)
}
