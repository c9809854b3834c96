//! `tempter encode`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;

use super::export::{Entry, Export};
use crate::cli::Status;
use crate::cli::input::{Input, InputArgs, Wanted, name_of};
use crate::cli::output::{note, write_file};
use crate::cli::rules::WeightArgs;
use crate::{Encoding, Formula, GraphCase, Limits};

/// Write a case as a formula, for any SAT, pseudo-Boolean or MaxSAT solver
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter encode --encoding edge --case 2 -o maze.cnf mazes.in")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The kind of formula
    #[arg(long, value_enum, default_value = "cnf")]
    format: Format,

    /// The encoding and its options, such as edge or time:implied=degree [default: time]
    #[arg(long, value_name = "ENC", long_help = encoding_help())]
    encoding: Option<Encoding>,

    /// With --format opb, ask for the longest walk in the place of one of T moves
    #[arg(long, conflicts_with = "WeightArgs")]
    longest: bool,

    #[command(flatten)]
    weights: WeightArgs,

    /// Take only this case, counted from 1
    #[arg(long, value_name = "K")]
    case: Option<NonZeroU64>,

    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Write each case to case-K.FORMAT here, and list them in manifest.csv
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    #[arg(conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    /// Leave out the comments, which `decode` needs
    #[arg(long)]
    no_comments: bool,

    /// Print the variables and clauses of each constraint, and no formula
    #[arg(long, conflicts_with_all = ["output", "out_dir", "no_comments"])]
    stats: bool,

    /// Refuse a formula of more clauses than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_clauses)]
    max_clauses: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// DIMACS CNF
    Cnf,
    /// the plain pseudo-Boolean model
    Opb,
    /// MaxSAT in the format of 2022, which asks for the longest or the best walk
    Wcnf,
}

fn encoding_help() -> String {
    let choices = Encoding::choices().into_iter();
    format!(
        "The encoding, as NAME[:key=value,...]; by default time, or edge for wcnf\n\n{}",
        choices.map(|(key, values)| format!("{key}: {}", values.join(", "))).join("\n"),
    )
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        ensure!(
            self.format != Format::Opb || self.encoding.is_none(),
            "--format opb is always the plain model, and takes no --encoding"
        );
        ensure!(
            self.format != Format::Cnf || !self.is_longest(),
            "a CNF asks for one T; --longest needs --format opb or wcnf, and so do weights"
        );
        let input = self.input.open(match self.weights.column() {
            Some(_) => Wanted::Best(self.weights.clone()),
            None if self.is_longest() => Wanted::Mazes,
            None => Wanted::Steps,
        })?;
        let Some(folder) = &self.out_dir else {
            let (number, case) = self.pick(input)?;
            return self.print(&self.formula(number, &case)?).map(|()| Status::Done);
        };
        let mut export = Export::open(folder, self.case.is_some())?;
        let outcome = if self.case.is_some() {
            self.pick(input).and_then(|(number, case)| self.add(&mut export, number, &case))
        } else {
            let progress = input.progress();
            (1..).zip(input).try_for_each(|(number, case)| {
                self.add(&mut export, number, &case?).inspect(|()| progress.advance(1))
            })
        };
        export.finish();
        outcome.map(|()| Status::Done)
    }

    fn is_longest(&self) -> bool {
        self.longest || self.weights.column().is_some() || self.format == Format::Wcnf
    }

    fn steps(&self, case: &GraphCase) -> Option<u64> {
        (!self.is_longest()).then_some(case.steps)
    }

    fn encoding(&self) -> Encoding {
        let default = if self.format == Format::Wcnf { "edge" } else { "time" };
        self.encoding.unwrap_or_else(|| default.parse().expect("it is an encoding"))
    }

    /// The case that `--case` names, or else the only one.
    fn pick(&self, mut input: Input) -> anyhow::Result<(u64, GraphCase)> {
        let (name, wanted) = (name_of(&self.input.file), self.case.map_or(1, NonZeroU64::get));
        let mut count = 0;
        while let Some(case) = input.next().transpose()? {
            count += 1;
            if count == wanted {
                if self.case.is_none() && input.next().transpose()?.is_some() {
                    let or_all = if self.stats { "" } else { ", or write all with --out-dir DIR" };
                    bail!("{name} has several cases: pick one with --case K{or_all}");
                }
                return Ok((wanted, case));
            }
        }
        bail!("there is no case {wanted}: {name} has {count}")
    }

    fn formula(&self, number: u64, case: &GraphCase) -> anyhow::Result<Formula> {
        let limits = Limits { max_clauses: self.max_clauses, ..Limits::default() };
        let formula = match self.format {
            Format::Cnf => Formula::for_graph(case, self.encoding(), &limits),
            Format::Opb => Formula::opb_in(&case.graph, self.steps(case), &limits),
            Format::Wcnf => Formula::longest_in(&case.graph, self.encoding(), &limits),
        };
        let formula = formula.with_context(|| format!("case {number}"))?;
        if let Some(why) = formula.trivially_false() {
            note(format_args!("case {number}: the formula is trivially false: {why}"));
        }
        Ok(formula)
    }

    fn write(&self, formula: &Formula, out: &mut impl Write) -> io::Result<()> {
        if self.no_comments { formula.write_without_comments(out) } else { formula.write(out) }
    }

    fn print(&self, formula: &Formula) -> anyhow::Result<()> {
        if let Some(path) = self.output.as_deref().filter(|path| path.as_os_str() != "-") {
            return write_file(path, |out| Ok(self.write(formula, out)?));
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written =
            if self.stats { write_stats(&mut out, formula) } else { self.write(formula, &mut out) };
        written.and_then(|()| out.flush()).context("cannot write to standard output")
    }

    fn add(&self, export: &mut Export, number: u64, case: &GraphCase) -> anyhow::Result<()> {
        let formula = self.formula(number, case)?;
        let (extension, encoding) = match self.format {
            Format::Cnf => ("cnf", self.encoding().to_string()),
            Format::Opb => ("opb", "plain".into()),
            Format::Wcnf => ("wcnf", self.encoding().to_string()),
        };
        let entry = Entry {
            case: number,
            rows: case.graph.size().map(|(rows, _)| rows),
            columns: case.graph.size().map(|(_, columns)| columns),
            steps: self.steps(case),
            encoding,
            variables: formula.variable_count(),
            clauses: formula.clause_count(),
            trivial: formula.trivially_false().is_some(),
        };
        export.add(&format!("case-{number}.{extension}"), &entry, |out| self.write(&formula, out))
    }
}

fn write_stats(out: &mut impl Write, formula: &Formula) -> io::Result<()> {
    writeln!(out, "{:<20} {:>10} {:>10}", "constraint", "variables", "clauses")?;
    let rows = formula.constraints().into_iter().map(|row| (row.name, row.variables, row.clauses));
    let total = ("total", formula.variable_count(), formula.clause_count());
    for (name, variables, clauses) in rows.chain([total]) {
        writeln!(out, "{name:<20} {variables:>10} {clauses:>10}")?;
    }
    Ok(())
}
