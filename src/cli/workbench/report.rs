//! `tempter report`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use itertools::Itertools;

use crate::cli::Status;
use crate::cli::input::{name_of, open_text};
use crate::cli::output::{create_dir, note, print, write_file, write_text};
use crate::cli::progress::Progress;
use crate::lab::report::{self, Latex, Markdown, Parameter, Report, Sweep, Table};
use crate::lab::results::{self, Row, milliseconds};
use crate::{Limits, usable_memory};

/// Turn the results of `bench` into tables and plots
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  tempter report results.jsonl --html report.html
  tempter report --by steps --label sat:encoding=edge Edge --svg plots --latex tables.tex")]
pub(in crate::cli) struct Args {
    /// The files that `bench` wrote; `-` is standard input
    #[arg(value_name = "RESULTS", default_value = "results.jsonl")]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Show time, the share solved and the share of YES against this
    #[arg(long, value_name = "PARAMETER")]
    by: Option<Parameter>,

    /// Join neighbouring values of --by into at most this many groups [default: 24; for walls, 12]
    #[arg(long, value_name = "N", requires = "by")]
    #[arg(value_parser = clap::value_parser!(u16).range(2..))]
    groups: Option<u16>,

    /// Call a backend by this name in tables and plots; give it once for each
    #[arg(long = "label", num_args = 2, value_names = ["SPEC", "NAME"])]
    labels: Vec<String>,

    /// Add tables of the quantiles of time, with YES apart from NO; the page always has them
    #[arg(long)]
    quantiles: bool,

    /// Draw the scatter plot of these two specs or labels, and no other; give it once for each pair
    #[arg(long = "compare", num_args = 2, value_names = ["A", "B"])]
    compared: Vec<String>,

    /// Write one self-contained page with all tables and plots
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    html: Option<PathBuf>,

    /// Write each plot as a file in this directory
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    svg: Option<PathBuf>,

    /// Write one row per run
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    csv: Option<PathBuf>,

    /// Write the tables as Markdown
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    markdown: Option<PathBuf>,

    /// Write the tables as LaTeX
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    latex: Option<PathBuf>,

    /// Score by CPU time and not wall time, as if this had been the time limit
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    cpu_limit: Option<Duration>,

    /// For --by share, look this long for each maze's longest walk
    #[arg(long, value_name = "TIME", default_value = "10s")]
    #[arg(value_parser = humantime::parse_duration)]
    timeout: Duration,
}

const UNSETTLED: &str =
    "mazes whose share is of the longest walk found in --timeout, and may be too high";

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        self.refuse_to_overwrite_results()?;
        let mut rows = self.read()?;
        if self.csv.is_some() || self.by.is_some() {
            results::describe_older_rows(&mut rows);
        }
        if let Some(path) = &self.csv {
            write_file(path, |out| Ok(report::write_csv(&rows, out)?))?;
        }
        if let Some(limit) = self.cpu_limit {
            rows.iter_mut().for_each(|row| row.run.cpu_limit_ms = Some(milliseconds(limit)));
        }
        let unsettled = self.find_longest_walks(&mut rows)?;
        let mut report = Report::new(&rows);
        report.caveats.extend(self.by.map(|parameter| parameter.left_out(&rows)));
        report.caveats.push((unsettled, UNSETTLED));
        for (spec, name) in self.labels.iter().tuples() {
            report.label(spec, name)?;
        }
        let compared: Vec<_> = self.compared.iter().map(|name| report.find(name)).try_collect()?;
        report.sweep = self.by.map(|parameter| {
            let most_groups = self.groups.map_or(parameter.usual_groups(), usize::from);
            Sweep { parameter, most_groups }
        });
        if !compared.is_empty() && self.html.is_none() && self.svg.is_none() {
            note("--compare chooses a plot: add --svg DIR or --html FILE to see it");
        }
        self.write_files(&report, compared.as_chunks().0)?;
        print_report(&report, &self.tables(&report, false))
    }

    /// Does so if `--by` needs them, and counts the searches that a limit ended.
    fn find_longest_walks(&self, rows: &mut [Row]) -> anyhow::Result<usize> {
        if self.by != Some(Parameter::Share) {
            return Ok(0);
        }
        let memory = Limits::default().memory.min(usable_memory());
        let limits = Limits { timeout: Some(self.timeout), memory, ..Limits::default() };
        let progress = Progress::new("rows", Some(rows.len() as u64));
        Ok(report::find_longest_walks(rows, &limits, || progress.advance(1))?)
    }

    /// The tables of the sweep or else the scores, and the quantiles if they are wanted.
    fn tables(&self, report: &Report, is_file: bool) -> Vec<Table> {
        let mut tables =
            report.sweep.map_or_else(|| report.scores(is_file), |it| it.tables(report));
        if self.quantiles {
            tables.extend(report.quantiles());
        }
        tables
    }

    fn write_files(&self, report: &Report, compared: &[[usize; 2]]) -> anyhow::Result<()> {
        if let Some(path) = &self.markdown {
            write_text(path, Markdown(&self.tables(report, true)))?;
        }
        if let Some(path) = &self.latex {
            write_text(path, Latex(&self.tables(report, true)))?;
        }
        let wants_plots = self.html.is_some() || self.svg.is_some();
        let plots = if wants_plots { report::plots(report, compared) } else { Vec::new() };
        if let Some(path) = &self.html {
            write_text(path, report::page(report, &plots))?;
        }
        if let Some(folder) = &self.svg {
            create_dir(folder)?;
            for plot in &plots {
                write_text(&folder.join(format!("{}.svg", plot.name)), &plot.svg)?;
            }
        }
        Ok(())
    }

    /// Results can stand for days of work, and `--csv results.jsonl` is an easy slip.
    fn refuse_to_overwrite_results(&self) -> anyhow::Result<()> {
        for output in [&self.html, &self.csv, &self.markdown, &self.latex].into_iter().flatten() {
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

pub(super) fn print_report(report: &Report, tables: &[Table]) -> anyhow::Result<Status> {
    report.notes().iter().for_each(note);
    print(report::Text(report, tables).to_string())?;
    Ok(if report.disagreements.is_empty() { Status::Done } else { Status::Wrong })
}
