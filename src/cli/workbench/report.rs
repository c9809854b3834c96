//! `tempter report`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use super::print;
use crate::cli::Status;
use crate::cli::input::{name_of, open_text};
use crate::cli::output::{create_dir, note, write_file};
use crate::lab::report::{self, Report};
use crate::lab::results::{self, Row};

/// Turn the results of `bench` into tables and plots
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tempter report results.jsonl --html report.html")]
pub(in crate::cli) struct Args {
    /// The files that `bench` wrote; `-` is standard input
    #[arg(value_name = "RESULTS", default_value = "results.jsonl")]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Write one self-contained page with all tables and plots
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    html: Option<PathBuf>,

    /// Write each plot as a file in this directory
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    svg: Option<PathBuf>,

    /// Write one row per run
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    csv: Option<PathBuf>,

    /// Score by CPU time and not wall time, as if this had been the time limit
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    cpu_limit: Option<Duration>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        self.refuse_to_overwrite_results()?;
        let mut rows = self.read()?;
        if let Some(path) = &self.csv {
            write_file(path, |out| Ok(report::write_csv(&rows, out)?))?;
        }
        let report = match self.cpu_limit {
            Some(limit) => Report::by_cpu_time(&mut rows, limit),
            None => Report::new(&rows),
        };
        let wants_plots = self.html.is_some() || self.svg.is_some();
        let plots = if wants_plots { report::plots(&report) } else { Vec::new() };
        if let Some(path) = &self.html {
            write_text(path, &report::page(&report, &plots))?;
        }
        if let Some(folder) = &self.svg {
            create_dir(folder)?;
            for plot in &plots {
                write_text(&folder.join(format!("{}.svg", plot.name)), &plot.svg)?;
            }
        }
        print_tables(&report)
    }

    /// Results can stand for days of work, and `--csv results.jsonl` is an easy slip.
    fn refuse_to_overwrite_results(&self) -> anyhow::Result<()> {
        for output in self.html.iter().chain(&self.csv) {
            let Ok(target) = output.canonicalize() else { continue };
            let is_input = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == target);
            let is_results = self.files.iter().any(is_input)
                || output.extension().is_some_and(|extension| extension == "jsonl");
            anyhow::ensure!(!is_results, "{} holds results: name another file", output.display());
        }
        Ok(())
    }

    fn read(&self) -> anyhow::Result<Vec<Row>> {
        let mut rows = Vec::new();
        for path in &self.files {
            let name = name_of(path);
            let mut contents =
                results::read(open_text(path)?).with_context(|| format!("cannot read {name}"))?;
            if contents.torn_bytes > 0 {
                note(format_args!("{name}: left out a last row that was cut off"));
            }
            rows.append(&mut contents.rows);
        }
        anyhow::ensure!(!rows.is_empty(), "there are no rows to report");
        Ok(rows)
    }
}

fn write_text(path: &Path, text: &str) -> anyhow::Result<()> {
    write_file(path, |out| Ok(out.write_all(text.as_bytes())?))
}

pub(super) fn print_tables(report: &Report) -> anyhow::Result<Status> {
    report.caveats.iter().for_each(note);
    print(report::Text(report))?;
    Ok(if report.disagreements.is_empty() { Status::Done } else { Status::Wrong })
}
