//! `tempter import`.

use std::path::PathBuf;

use anyhow::Context;

use super::Status;
use super::input::{name_of, open_bytes};
use super::output::print;
use crate::maze::{Case, Cell, Map};

/// Print a Moving AI map as judge input
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter import arena.map --start 3,4 --door 40,31 --steps 900")]
pub(super) struct Args {
    /// The map; `-` is standard input
    #[arg(value_name = "FILE.map", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    /// Where the walk begins, counted from 0,0 at the top left
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_cell)]
    start: Cell,

    /// Where the walk ends
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_cell)]
    door: Cell,

    /// The number of moves
    #[arg(long, value_name = "T")]
    steps: u64,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(row, column): (&str, &str)| {
        Some(Cell::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
    };
    text.split_once(',').and_then(parse).ok_or("a cell is two whole numbers, such as 3,14")
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let maze = Map::read(open_bytes(&self.file)?)
            .and_then(|map| map.maze(self.start, self.door))
            .with_context(|| name_of(&self.file))?;
        print(format!("{}{}", Case { maze, steps: self.steps }, Case::TERMINATOR))?;
        Ok(Status::Done)
    }
}
