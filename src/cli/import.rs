//! `tempter import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Status;
use super::faults::describe;
use super::input::{NotationArgs, PuzzleFile, is_stdin, name_of, open_bytes};
use super::output::{note, print, with_help};
use super::steps::Steps;
use crate::{Case, Door, Drawing, Ends, Map, Puzzle, Start};

/// Print the mazes of any file as judge input, or as bare grids where T is not known
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tempter import trail.txt --floor '<>^v' --start 0,1 --door=-1,-2
  tempter import list.json --floor 0 --wall=-1 --start 1 --door 2 --steps all-cells
  tempter import arena.map --scen arena.map.scen")]
pub(super) struct Args {
    /// The grids, in any format; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    /// The number of moves, all-cells, or shortest (0 if there is no walk) [default: the file's T;
    /// with --scen, shortest]
    #[arg(long, value_name = "T")]
    steps: Option<Steps>,

    /// Print a case for each line of this Moving AI scenario, whose cells are x,y
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["start", "door"])]
    scen: Option<PathBuf>,

    #[command(flatten)]
    notation: NotationArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        ensure!(!matches!(self.steps, Some(Steps::Range(..))), "only `walks` takes a range of T");
        match &self.scen {
            Some(scenario) => self.print_scenario(scenario)?,
            None => self.print_mazes()?,
        }
        Ok(Status::Done)
    }

    fn print_mazes(&self) -> anyhow::Result<()> {
        let (name, notation) = (name_of(&self.file), self.notation.for_file(&self.file));
        let mut has_cases = None;
        for (number, puzzle) in (1..).zip(PuzzleFile::open(&self.file, &notation, false, true)?) {
            let puzzle = puzzle?;
            let has_steps = self.steps.is_some() || puzzle.steps.is_some();
            if *has_cases.get_or_insert(has_steps) != has_steps {
                let fault = format_args!("{name}: of maze 1 and maze {number}, only one has a T");
                return Err(with_help(fault, "add --steps T, or --steps shortest"));
            }
            let help = "every other command reads this file as it is";
            let text =
                self.written(&puzzle).map_err(|it| with_help(format!("{name}: {it}"), help))?;
            print(if has_steps || number == 1 { text } else { format!("\n{text}") })?;
        }
        let has_cases = has_cases.with_context(|| format!("{name}: there is no maze"))?;
        print(if has_cases { Case::TERMINATOR } else { "" })
    }

    fn written(&self, puzzle: &Puzzle) -> anyhow::Result<String> {
        let (graph, is_bare) = (&puzzle.graph, self.steps.is_none() && puzzle.steps.is_none());
        // A bare grid can mark several doors, which a `Maze` cannot hold.
        let is_marked = matches!(graph.ends(), Ends { start: Start::At(_), door: Door::OneOf(_) });
        if let Some(grid) = Drawing::of(graph, None)
            && (is_bare && is_marked && !graph.has_thin_walls())
        {
            return Ok(grid.to_input());
        }
        let maze = puzzle.maze()?;
        Ok(match self.steps.and_then(|steps| steps.of(graph)).or(puzzle.steps) {
            Some(steps) => Case { maze, steps }.to_string(),
            None => maze.to_string(),
        })
    }

    fn print_scenario(&self, path: &Path) -> anyhow::Result<()> {
        let both_stdin = is_stdin(&self.file) && is_stdin(path);
        ensure!(!both_stdin, "the map and the scenario cannot both be standard input");
        let (map_name, name) = (name_of(&self.file), name_of(path));
        let map = Map::read(open_bytes(&self.file)?, &self.notation.for_file(&self.file));
        let map = map.map_err(|error| describe(&map_name, error.into()))?;
        if let Some(line) = map.title_line() {
            note(format_args!("{map_name}: the text from line {line} on was skipped as a title"));
        }
        let scenario = map.read_scenario(open_bytes(path)?);
        let scenario = scenario.map_err(|error| describe(&name, error.into()))?;
        if let Some(skipped) = scenario.skipped {
            note(format_args!("{name}: {skipped}"));
        }
        for (start, door) in scenario.ends {
            let maze = map.maze_between(start, door)?;
            let steps = self.steps.unwrap_or(Steps::Shortest).of(&maze.clone().into());
            print(Case { maze, steps: steps.expect("a range was refused") }.to_string())?;
        }
        print(Case::TERMINATOR)
    }
}
