//! `tempter report`.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use crate::cli::Status;
use crate::cli::input::{name_of, open_text};
use crate::cli::output::{create_dir, note, print, write_file};
use crate::lab::report::{self, Latex, Markdown, Parameter, Report, Sweep, Table};
use crate::lab::results::{self, Row};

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
    #[arg(long, value_name = "PARAMETER", value_parser = parameter_parser())]
    by: Option<Parameter>,

    /// Join neighbouring values of --by into at most this many groups [default: 24; for walls, 12]
    #[arg(long, value_name = "N", requires = "by")]
    #[arg(value_parser = clap::value_parser!(u16).range(2..))]
    groups: Option<u16>,

    /// Call a backend by this name in tables and plots; give it once for each
    #[arg(long = "label", num_args = 2, value_names = ["SPEC", "NAME"])]
    labels: Vec<String>,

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
}

fn parameter_parser() -> impl TypedValueParser<Value = Parameter> {
    PossibleValuesParser::new(Parameter::ALL.map(Parameter::word)).map(|word| {
        Parameter::ALL.into_iter().find(|one| one.word() == word).expect("clap took only these")
    })
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        self.refuse_to_overwrite_results()?;
        let mut rows = self.read()?;
        if self.csv.is_some() || self.by == Some(Parameter::Walls) {
            results::describe_older_rows(&mut rows);
        }
        if let Some(path) = &self.csv {
            write_file(path, |out| Ok(report::write_csv(&rows, out)?))?;
        }
        let undescribed = rows.iter().filter(|row| row.walls.is_none()).count();
        let mut report = match self.cpu_limit {
            Some(limit) => Report::by_cpu_time(&mut rows, limit),
            None => Report::new(&rows),
        };
        if self.by == Some(Parameter::Walls) && undescribed > 0 {
            let caveat = "older rows left out of the sweep, since their walls were not stored";
            report.caveats.push(format!("{caveat}: {undescribed}"));
        }
        for (spec, name) in self.labels.iter().tuples() {
            report.label(spec, name)?;
        }
        let sweep = self.by.map(|parameter| {
            let most_groups = self.groups.map_or(parameter.usual_groups(), usize::from);
            Sweep { parameter, most_groups }
        });
        self.write_files(&report, sweep)?;
        match sweep {
            Some(sweep) => print_report(&report, &sweep.tables(&report)),
            None => print_tables(&report),
        }
    }

    fn write_files(&self, report: &Report, sweep: Option<Sweep>) -> anyhow::Result<()> {
        let tables = || sweep.map_or_else(|| report.scores(), |sweep| sweep.tables(report));
        if let Some(path) = &self.markdown {
            write_text(path, Markdown(&tables()))?;
        }
        if let Some(path) = &self.latex {
            write_text(path, Latex(&tables()))?;
        }
        let wants_plots = self.html.is_some() || self.svg.is_some();
        let plots = if wants_plots { report::plots(report, sweep) } else { Vec::new() };
        if let Some(path) = &self.html {
            write_text(path, report::page(report, sweep, &plots))?;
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

fn write_text(path: &Path, text: impl Display) -> anyhow::Result<()> {
    write_file(path, |out| Ok(write!(out, "{text}")?))
}

pub(super) fn print_tables(report: &Report) -> anyhow::Result<Status> {
    print_report(report, &report.fixed_scores())
}

fn print_report(report: &Report, tables: &[Table]) -> anyhow::Result<Status> {
    report.notes().iter().for_each(note);
    print(report::Text(report, tables).to_string())?;
    Ok(if report.disagreements.is_empty() { Status::Done } else { Status::Wrong })
}
