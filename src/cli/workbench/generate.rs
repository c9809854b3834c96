//! `tempter gen`.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser};
use itertools::{Itertools, iproduct};

use super::SeedArgs;
use crate::cli::Status;
use crate::cli::limits::LimitArgs;
use crate::cli::output::{create_dir, note, print, print_in_blocks, write_file};
use crate::cli::progress::Progress;
use crate::generate::{JUDGE_STEPS, Size, parity_fits};
use crate::{
    Case, Drawing, GenerateError, Generated, Generator, Levels, Limits, SolveError, Solver, Steps,
    Stop, Verdict,
};

/// Generate judge input or puzzle levels; the same arguments always give the same bytes
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
--size, --walls, --clues and --steps take lists with commas, and give every combination.

Examples:
  tempter gen random --size 20x30 --walls 0.25 --count 10 --seed 1 --answers a.ans > a.in
  tempter gen random --size 8,10,12 --steps 50%,100%,110% --count 10 > sweep.in
  tempter gen judge --steps random,wrong-parity --count 100 --out-dir tests --files 10
  tempter gen zip --size 5 --seed 1 > zip.txt")]
pub(in crate::cli) struct Args {
    /// The kind of maze
    #[arg(value_parser = PossibleValuesParser::new(
        Generator::families().chain(Levels::PUZZLES).map(|(name, summary)| PossibleValue::new(name).help(summary))
    ))]
    family: String,

    /// Rows and columns, such as 20x30 [default: the family's]
    #[arg(long, value_name = "RxC", value_delimiter = ',')]
    size: Vec<Size>,

    /// The share of walls, such as 0.2 [default: the family's]
    #[arg(long, value_name = "SHARE", value_delimiter = ',', value_parser = parse_share)]
    walls: Vec<f64>,

    /// For zip and numbrix, the share of cells that keep their number; more do if one solution
    /// takes more [default: 0.3]
    #[arg(long, value_name = "SHARE", value_delimiter = ',', value_parser = parse_share)]
    clues: Vec<f64>,

    /// T: random, shortest, longest, above (the longest + 2), hole (a gap among the lengths),
    /// wrong-parity, all, a number, or a share of the way from shortest to longest, such as 80%
    #[arg(long, value_name = "T", value_delimiter = ',', default_value = "random")]
    steps: Vec<Steps>,

    /// The number of mazes, for each combination or file
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// Write the judge output for these cases here
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answers: Option<PathBuf>,

    /// Write a contest's test pack here: 01.in, 01.ans, 02.in, ...
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    #[arg(conflicts_with = "answers")]
    out_dir: Option<PathBuf>,

    /// The inputs in the pack, which take the combinations in turn [default: one for each]
    #[arg(long, value_name = "N", requires = "out_dir")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    files: Option<u16>,

    #[command(flatten)]
    limits: LimitArgs,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    match number.trim().parse::<f64>().map(|number| number / whole) {
        Ok(share @ 0.0..=1.0) => Ok(share),
        _ => Err("a share is from 0 to 1, such as 0.2 or 20%"),
    }
}

/// A limit ended the output early. Going on would make the bytes depend on the machine.
#[derive(Debug, thiserror::Error)]
#[error("case {0}: {1}")]
struct CutShort(u64, Stop);

impl CutShort {
    /// Any error but a limit stays what it is.
    fn of(case: u64, error: GenerateError) -> anyhow::Error {
        match error {
            GenerateError::Unsolved(SolveError::Stopped(stop)) => Self(case, stop).into(),
            other => other.into(),
        }
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let is_puzzle = Levels::PUZZLES.iter().any(|(name, _)| *name == self.family);
        let outcome = if is_puzzle { self.print_levels() } else { self.write_mazes() };
        let Err(error) = outcome else { return Ok(Status::Done) };
        let cut: CutShort = error.downcast()?;
        let loss = match (&self.out_dir, &self.answers) {
            (Some(_), _) => "the pack ends before the file of that case",
            (_, Some(_)) => "the output ends before that case, and no answers are written",
            _ => "the output ends before that case",
        };
        note(format_args!("{cut}, so {loss}"));
        Ok(Status::Unknown)
    }

    fn write_mazes(&self) -> anyhow::Result<()> {
        anyhow::ensure!(self.clues.is_empty(), "only `zip` and `numbrix` have --clues");
        let generators = self.combinations()?;
        let written = match &self.out_dir {
            Some(folder) => self.write_pack(&generators, folder),
            None => self.print(&generators),
        };
        written.map(|tally| self.note_oddities(&tally))
    }

    /// Prints grids of numbers, with an empty line between two.
    fn print_levels(&self) -> anyhow::Result<()> {
        let has_answers = self.answers.is_some() || self.out_dir.is_some();
        anyhow::ensure!(
            self.walls.is_empty() && self.steps == [Steps::Random] && !has_answers,
            "a level is one walk through an open grid, so it takes no --walls, --steps, --answers or --out-dir"
        );
        let sizes = self.size.iter().map(|size| (size.rows, size.columns)).collect_vec();
        let kinds: Vec<_> = iproduct!(or_default(&sizes), or_default(&self.clues))
            .map(|(size, clues)| Levels::new(&self.family, size, clues))
            .try_collect()?;
        let (CaseWriter { seed, limits, progress, .. }, mut fuller) = (self.writer(kinds.len()), 0);
        for ((levels, index), number) in iproduct!(&kinds, 0..self.count).zip(1..) {
            let graph =
                levels.level(seed, index, &limits).map_err(|it| CutShort::of(number, it))?.graph;
            fuller += u64::from(graph.visits().places().count() > levels.clues);
            let grid = Drawing::of(&graph, None).expect("a level is a grid").to_input();
            print(if number == 1 { grid } else { format!("\n{grid}") })?;
            progress.advance(1);
        }
        if fuller > 0 && !self.clues.is_empty() {
            note(format_args!(
                "to have one solution, {fuller} of the levels keep more clues than was asked"
            ));
        }
        Ok(())
    }

    /// Says what the user may not have meant to ask for.
    fn note_oddities(&self, &Tally { cases, wrong_parity, unlawful }: &Tally) {
        if unlawful > 0 && self.family.starts_with("judge") {
            note(format_args!(
                "the judge allows only T from 1 to {JUDGE_STEPS}, and so forbids {unlawful} of \
                 these {cases} cases"
            ));
        }
        if wrong_parity > 0 && self.steps.iter().any(|steps| matches!(steps, Steps::Exactly(_))) {
            note(format_args!(
                "parity alone rules out T in {wrong_parity} of these {cases} cases; a share such \
                 as --steps 80% always has the right parity"
            ));
        }
    }

    /// The sizes change slowest, and the rules for T fastest.
    fn combinations(&self) -> Result<Vec<Generator>, GenerateError> {
        let usual = Generator::new(&self.family)?;
        iproduct!(or_default(&self.size), or_default(&self.walls), &self.steps)
            .map(|(size, walls, &steps)| {
                let sized =
                    size.map_or(Ok(usual), |size| usual.with_size(size.rows, size.columns))?;
                walls.map_or(Ok(sized), |walls| sized.with_walls(walls))?.with_steps(steps)
            })
            .collect()
    }

    fn writer(&self, batches: usize) -> CaseWriter {
        // How many cases `all` makes of a maze is not known beforehand.
        let total = self.count.checked_mul(batches as u64);
        let total = total.filter(|_| !self.steps.contains(&Steps::All));
        let (seed, limits) = (self.seed.given_or_new(), self.limits.limits());
        let progress = Progress::new("cases", total);
        CaseWriter { seed, limits, progress, written: Tally::default() }
    }

    fn print(&self, generators: &[Generator]) -> anyhow::Result<Tally> {
        let mut writer = self.writer(generators.len());
        let mut print = |mut answers: Option<&mut dyn Write>| {
            print_in_blocks(|print| writer.write(generators, 0..self.count, print, &mut answers))
        };
        match &self.answers {
            Some(path) => fill_file(path, |answers| print(Some(answers))),
            None => print(None),
        }?;
        Ok(writer.written)
    }

    fn write_pack(&self, generators: &[Generator], folder: &Path) -> anyhow::Result<Tally> {
        let (kinds, files) = (generators.len(), self.files.map_or(generators.len(), usize::from));
        anyhow::ensure!(files >= kinds, "{kinds} combinations need --files {kinds} or more");
        let width = files.to_string().len().max(2);
        let stems = (1..=files).map(|number| format!("{number:0width$}")).collect_vec();
        create_dir(folder)?;
        refuse_other_tests(folder, &stems)?;
        let mut writer = self.writer(files);
        for ((index, stem), &generator) in (0..).zip(&stems).zip(generators.iter().cycle()) {
            let [first, end] = [index, index + 1].map(|index| self.count.saturating_mul(index));
            let [input, answers] = ["in", "ans"].map(|kind| folder.join(stem).with_extension(kind));
            let failed = || format!("cannot write {}", input.display());
            fill_file(&input, |out| {
                fill_file(&answers, |answers| {
                    let print = |text: &[u8]| out.write_all(text).with_context(failed);
                    writer.write(&[generator], first..end, print, &mut Some(answers))?;
                    out.flush().with_context(failed)
                })
            })?;
        }
        Ok(writer.written)
    }
}

fn or_default<T: Copy>(given: &[T]) -> Vec<Option<T>> {
    given.iter().copied().map(Some).pad_using(1, |_| None).collect()
}

/// A judge would take the tests that an earlier, larger pack left behind for part of this one.
fn refuse_other_tests(folder: &Path, stems: &[String]) -> anyhow::Result<()> {
    let failed = || format!("cannot read {}", folder.display());
    for entry in fs::read_dir(folder).with_context(failed)? {
        let path = entry.with_context(failed)?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_test = stem.parse::<u32>().is_ok() && path.extension() == Some("in".as_ref());
        anyhow::ensure!(
            !is_test || stems.binary_search(&stem).is_ok(),
            "{} is of another pack: remove it, or name another folder",
            path.display()
        );
    }
    Ok(())
}

/// As [`write_file`], which would blame the file for whatever went wrong in `fill`.
fn fill_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut filled = Ok(());
    let written = write_file(path, |out| {
        filled = fill(out);
        anyhow::ensure!(filled.is_ok());
        Ok(())
    });
    filled.and(written)
}

struct CaseWriter {
    seed: u64,
    limits: Limits,
    progress: Progress,
    written: Tally,
}

#[derive(Default)]
struct Tally {
    cases: u64,
    wrong_parity: u64,
    /// The cases whose T the judge's statement does not allow.
    unlawful: u64,
}

impl CaseWriter {
    /// Hands one whole judge input to `print`.
    fn write(
        &mut self,
        generators: &[Generator],
        mazes: Range<u64>,
        mut print: impl FnMut(&[u8]) -> anyhow::Result<()>,
        answers: &mut Option<&mut dyn Write>,
    ) -> anyhow::Result<()> {
        let each = generators.iter().map(|one| one.cases(self.seed, mazes.clone(), &self.limits));
        for generated in each.flatten() {
            self.written.cases += 1;
            let Generated { case, is_yes } =
                generated.map_err(|it| CutShort::of(self.written.cases, it))?;
            self.written.wrong_parity += u64::from(!parity_fits(&case));
            self.written.unlawful += u64::from(!(1..=JUDGE_STEPS.into()).contains(&case.steps));
            if let Some(answers) = answers {
                let is_yes = is_yes.map_or_else(|| self.solve(&case), Ok)?;
                writeln!(answers, "{}", if is_yes { "YES" } else { "NO" })
                    .context("cannot write the answers")?;
            }
            print(case.to_string().as_bytes())?;
            self.progress.advance(1);
        }
        print(Case::TERMINATOR.as_bytes())
    }

    fn solve(&self, case: &Case) -> anyhow::Result<bool> {
        match Solver::default().solve(case, &self.limits)?.verdict {
            Verdict::Unknown(undecided) => Err(CutShort(self.written.cases, undecided.stop).into()),
            verdict => Ok(verdict.is_yes() == Some(true)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_a_fraction_or_a_percentage() {
        assert_eq!(["0.2", "20%"].map(parse_share), [Ok(0.2); 2]);
        for text in ["20", "-0.1", "NaN", "101%", "0,2", ""] {
            assert!(parse_share(text).is_err(), "{text}");
        }
    }
}
