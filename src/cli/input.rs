//! The options that say what is asked of which file, and the cases that they give.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use super::faults::describe;
use super::item::Item;
use super::output::{note, with_help};
use super::progress::Progress;
use super::rules::{RuleArgs, WeightArgs};
use super::steps::Steps;
use crate::{
    Blanks, Format, GraphCase, MapError, Notation, Objective, Place, Puzzle, Puzzles, ReadError,
    Start,
};

const HEADING: &str = "The question and its file";

/// The arguments of a command that reads one file of mazes, or a graph.
#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Judge input, grids, a drawing, a picture or a graph; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    pub file: PathBuf,

    #[command(flatten)]
    pub question: QuestionArgs,
}

impl InputArgs {
    pub fn open(&self, wanted: Wanted) -> anyhow::Result<Input> {
        self.question.open(&self.file, wanted)
    }
}

/// What a command asks of each case.
pub(super) enum Wanted {
    /// It has no use for T. Its cases have T = 0.
    Mazes,
    /// One T.
    Steps,
    /// One T or a range of them: see [`Input::read_range`].
    Range,
    /// The best walk. The graph of each case is that of an objective.
    Best(WeightArgs),
}

impl Wanted {
    fn takes_range(&self) -> bool {
        matches!(self, Self::Range | Self::Best(_))
    }
}

/// The options that are the same on every command that asks about walks.
#[derive(clap::Args)]
pub(super) struct QuestionArgs {
    /// Replace each case's T: a number, or all-cells (all-vertices) for a walk that visits them
    /// all. `walks` also takes A..B, A.., ..B and any
    #[arg(long, value_name = "T", help_heading = HEADING)]
    pub steps: Option<Steps>,

    /// Come back to the start with move T, and repeat nothing else
    #[arg(long, conflicts_with = "door", help_heading = HEADING)]
    pub tour: bool,

    #[command(flatten)]
    pub notation: NotationArgs,

    /// Refuse all input that the judge's statement does not allow
    #[arg(long, conflicts_with_all = ["from", "floor", "wall", "blanks", "columns"], help_heading = HEADING)]
    pub strict: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

impl QuestionArgs {
    /// `-` is standard input.
    pub fn open(&self, path: &Path, wanted: Wanted) -> anyhow::Result<Input> {
        let steps = self.steps;
        let is_range = matches!(steps, Some(Steps::Range(..)));
        ensure!(!is_range || wanted.takes_range(), "only `walks` takes a range of T, and `best`");
        ensure!(steps != Some(Steps::Shortest), "only `import` takes --steps shortest");
        let mut notation = self.rules.added_to(self.notation.for_file(path));
        if let Wanted::Best(weights) = &wanted {
            notation.weights = weights.column().cloned();
        }
        notation.tour = self.tour;
        let needs_start = self.tour && notation.start.is_none() && steps != Some(Steps::AllCells);
        let is_bare = steps.is_some() || matches!(wanted, Wanted::Mazes);
        let file = PuzzleFile::open(path, &notation, self.strict, is_bare)?;
        let names_ends = notation.names_ends();
        Ok(Input { file, wanted, steps, needs_start, names_ends, most_steps: None, first: None })
    }
}

/// The options that say how a file is read, and where its ends are.
#[derive(clap::Args)]
pub(super) struct NotationArgs {
    /// Where the walk begins: ROW,COLUMN from 0,0 at the top left, with -1 for the last; a
    /// symbol; a vertex; or any [default: S]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = HEADING)]
    pub start: Option<Place>,

    /// Where the walk ends, in the same form; repeat it for several doors [default: D]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = HEADING)]
    pub door: Vec<Place>,

    /// More symbols for floor, besides `.`; repeatable
    #[arg(long, value_name = "SYMBOLS", allow_negative_numbers = true, help_heading = HEADING)]
    floor: Vec<String>,

    /// More symbols for walls, besides `X` and `#`; repeatable
    #[arg(long, value_name = "SYMBOLS", allow_negative_numbers = true, help_heading = HEADING)]
    wall: Vec<String>,

    /// The file's format, where its first lines or its extension do not tell
    #[arg(long, value_name = "FORMAT", help_heading = HEADING, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(format_names()).try_map(|name| name.parse::<Format>()))]
    from: Option<Format>,

    /// In a table of edges, the columns of their ends: two names, or two numbers from 1
    #[arg(long, value_name = "A,B", value_parser = two_columns, help_heading = HEADING)]
    columns: Option<[String; 2]>,

    /// In a picture, take the pixels below this shade for walls: 0 is black, and 255 white
    #[arg(long, value_name = "SHADE", help_heading = HEADING)]
    threshold: Option<u8>,

    /// What margins and empty lines are, where that matters: nothing, the end of a maze, or floor
    #[arg(long, value_name = "MEANING", help_heading = HEADING)]
    #[arg(value_parser = PossibleValuesParser::new(["skip", "split", "floor"]).try_map(|name| name.parse::<Blanks>()))]
    blanks: Option<Blanks>,
}

fn two_columns(text: &str) -> Result<[String; 2], &'static str> {
    text.split(',').map(|it| it.trim().into()).collect_array().ok_or("give two columns, as A,B")
}

fn format_names() -> impl Iterator<Item = PossibleValue> {
    Format::all().map(|format| PossibleValue::new(format.name()).aliases(format.aliases()))
}

impl NotationArgs {
    pub fn for_file(&self, path: &Path) -> Notation {
        Notation {
            floor: self.floor.clone(),
            wall: self.wall.clone(),
            start: self.start.clone(),
            door: self.door.first().cloned(),
            more_doors: self.door.iter().skip(1).cloned().collect(),
            columns: self.columns.clone(),
            format: self.from.or_else(|| Format::of_file(path)),
            threshold: self.threshold,
            blanks: self.blanks,
            ..Notation::default()
        }
    }
}

type Source = Box<dyn Read + Send>;

/// The puzzles of one file. It prints the reader's notes, and its errors name the file.
pub(super) struct PuzzleFile {
    name: String,
    is_typed: bool,
    puzzles: Puzzles<Source>,
}

impl PuzzleFile {
    /// Someone who types the input is asked for a bare grid if `is_bare`.
    pub fn open(
        path: &Path,
        notation: &Notation,
        is_strict: bool,
        is_bare: bool,
    ) -> anyhow::Result<Self> {
        let is_typed = is_stdin(path) && io::stdin().is_terminal();
        if is_typed && is_bare {
            note("type or paste the rows of a maze, and then Ctrl-D; --help tells more");
        } else if is_typed {
            note("type a case as `N M T` and then N rows; `0 0 0` ends, and --help tells more");
        }
        let read = if is_strict { Puzzles::strict } else { Puzzles::new };
        Ok(Self { name: name_of(path), is_typed, puzzles: read(open_bytes(path)?, notation) })
    }

    fn print_notes(&mut self) {
        for text in self.puzzles.take_notes() {
            note(format_args!("{}: {text}", self.name));
        }
    }
}

impl Iterator for PuzzleFile {
    type Item = anyhow::Result<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.puzzles.next();
        self.print_notes();
        item.map(|outcome| outcome.map_err(|error| describe(&self.name, error)))
    }
}

/// The cases of one file.
pub(super) struct Input {
    file: PuzzleFile,
    wanted: Wanted,
    steps: Option<Steps>,
    /// A tour that may miss some cells has a start, unless the user says `any`.
    needs_start: bool,
    names_ends: bool,
    most_steps: Option<u64>,
    /// A case that was read ahead.
    first: Option<GraphCase>,
}

impl Input {
    /// A count of the cases done. It is hidden while they are typed, as it would be in the way.
    pub fn progress(&self) -> Progress {
        if self.file.is_typed { Progress::hidden() } else { Progress::new("cases", None) }
    }

    /// The range of T that `--steps` gives, or else the file, which is read as far as its first case.
    /// The cases' own T then means nothing.
    pub fn read_range(&mut self) -> anyhow::Result<Option<RangeInclusive<u64>>> {
        self.first = self.next().transpose()?;
        Ok(self.range())
    }

    /// Whether the file asks for the walks between all pairs, as ICGCA does with `l` and no `t`.
    pub fn is_all_pairs(&self) -> bool {
        self.most_steps.is_some() && !self.names_ends
    }

    fn range(&self) -> Option<RangeInclusive<u64>> {
        match self.steps {
            Some(Steps::Range(fewest, most)) => Some(fewest..=most),
            Some(_) => None,
            None => self.most_steps.map(|most| 0..=most),
        }
    }

    /// Waits for one case, and adds it to `cases` with all that have arrived behind it.
    pub fn read_batch(&mut self, cases: &mut Vec<Item>) -> anyhow::Result<()> {
        let Some(first) = self.next() else { return Ok(()) };
        cases.push(first?.into());
        let outcome = self.read_at_hand(cases);
        self.file.print_notes();
        outcome
    }

    fn read_at_hand(&mut self, cases: &mut Vec<Item>) -> anyhow::Result<()> {
        loop {
            let PuzzleFile { name, puzzles, .. } = &mut self.file;
            let failed = |error| describe(name, error);
            if self.steps.is_none() {
                puzzles.take_cases(|case| cases.push(Item::Maze(case))).map_err(failed)?;
            }
            let Some(puzzle) = puzzles.next_at_hand() else { return Ok(()) };
            let puzzle = puzzle.map_err(failed)?;
            cases.push(self.case_of(puzzle)?.into());
        }
    }

    #[inline]
    fn case_of(&mut self, puzzle: Puzzle) -> anyhow::Result<GraphCase> {
        let Puzzle { graph, steps, most_steps, weights } = puzzle;
        if self.needs_start && graph.ends().start == Start::Any {
            let help = "add --start PLACE or --start any; with --steps all-cells it needs none";
            return Err(self.lacks("the tour has no start", help));
        }
        self.most_steps = most_steps;
        if self.is_all_pairs() && graph.ends().start == Start::Any && !self.wanted.takes_range() {
            return Err(describe(&self.file.name, MapError::Unnamed { end: "start" }.into()));
        }
        let steps = self.steps.and_then(|it| it.of(&graph)).or(steps);
        if let Wanted::Best(sense) = &self.wanted {
            let range = self.range().or(steps.map(|steps| steps..=steps)).unwrap_or(0..=u64::MAX);
            let objective = Objective::new(&graph, &weights, sense.lightest.is_some())?;
            return Ok(GraphCase { graph: objective.with_steps(range).graph, steps: 0 });
        }
        let steps = match (steps, &self.wanted) {
            (Some(steps), _) => Ok(steps),
            (None, Wanted::Mazes) => Ok(0),
            (None, Wanted::Range) if self.range().is_some() => Ok(0),
            _ if graph.size().is_some() => {
                Err(self.lacks(ReadError::NoSteps, "add --steps T, or --steps all-cells"))
            }
            _ => {
                Err(self.lacks("a graph does not give T", "add --steps T, or --steps all-vertices"))
            }
        }?;
        Ok(GraphCase { graph, steps })
    }

    #[cold]
    fn lacks(&self, fault: impl fmt::Display, help: &str) -> anyhow::Error {
        let suits_range = self.wanted.takes_range() && !self.needs_start;
        let or_range = if suits_range { ", or --steps any for every length" } else { "" };
        with_help(format_args!("{}: {fault}", self.file.name), format_args!("{help}{or_range}"))
    }
}

impl Iterator for Input {
    type Item = anyhow::Result<GraphCase>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.take().map(Ok).or_else(|| self.file.next().map(|puzzle| self.case_of(puzzle?)))
    }
}

/// Opens any other text file as valid UTF-8, whatever its byte-order mark; `-` is standard input.
pub(super) fn open_text(path: &Path) -> anyhow::Result<impl BufRead + Send + use<>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    Ok(BufReader::new(decoder.build(open_bytes(path)?)))
}

/// A file as messages name it.
pub(super) fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn open_bytes(path: &Path) -> anyhow::Result<Source> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}
