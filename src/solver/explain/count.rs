//! Counts of cells that show T to be too large. The simplest that does so is given.

use itertools::Itertools;
use tempter_engine::Region;

use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Case, Cell};
use crate::reduction::Parts;

/// An argument that no walk has more than `most` moves, which is fewer than T.
pub(super) struct Shortage {
    pub sentence: String,
    pub most: u64,
    pub shaded: Vec<Cell>,
    pub legend: &'static str,
}

impl Shortage {
    pub fn find(case: &Case, budget: &Budget) -> Result<Option<Self>, SolveError> {
        let reached = super::reached(&case.maze, u64::MAX, budget)?;
        if let Some(shortage) = Self::among(case, &reached, "can be reached") {
            return Ok(Some(shortage));
        }
        let whole = Parts::deciding(&case.maze.clone().into(), None).joined(budget)?;
        let Some(region) = Region::of(whole.graph, budget)? else {
            return Ok(None);
        };
        let cells =
            region.graph.points().iter().map(|at| Cell::new(at.row, at.column)).collect_vec();
        match Self::among(case, &cells, "lie on a way from S to D") {
            None => Self::by_blocks(case, &region, budget),
            found => Ok(found),
        }
    }

    /// `cells` must hold every walk.
    fn among(case: &Case, cells: &[Cell], which: &str) -> Option<Self> {
        let (steps, start) = (case.steps, case.maze.start());
        let count = cells.len() as u64;
        if steps >= count {
            let needed = u128::from(steps) + 1;
            let sentence = format!(
                "too few cells: T = {steps} needs {needed} cells, and only {count} {which}"
            );
            let (shaded, legend) = (cells.to_vec(), "the cells that were counted");
            return Some(Self { sentence, most: count - 1, shaded, legend });
        }
        // A walk stands on the start's colour after 0, 2, 4, ... moves.
        [(0, "dark"), (1, "light")].into_iter().find_map(|(first_move, start_is)| {
            let is_dark = |cell: &&Cell| cell.manhattan(start) % 2 == first_move;
            let shaded = cells.iter().filter(is_dark).copied().collect_vec();
            let (needed, count) = ((steps + 2 - first_move) / 2, shaded.len() as u64);
            (needed > count).then(|| Self {
                sentence: format!(
                    "too few cells of one colour: a walk alternates between the colours of a \
                     checkerboard. With S {start_is}, T = {steps} needs {needed} dark cells, \
                     and only {count} {which}"
                ),
                most: 2 * count + first_move - 1,
                shaded,
                legend: "the dark cells that were counted",
            })
        })
    }

    /// A walk crosses each block once, and alternates colours in each.
    pub fn by_blocks(
        case: &Case,
        region: &Region,
        budget: &Budget,
    ) -> Result<Option<Self>, SolveError> {
        let points = region.graph.points();
        let cell_of =
            |vertex: tempter_engine::Vertex| Cell::new(points[vertex].row, points[vertex].column);
        let (mut most, mut shaded) = (0, Vec::new());
        for block in region.blocks(budget)? {
            let cell = |end| cell_of(block.origins[end]);
            let [entry, exit] = [block.graph.start, block.graph.door].map(cell);
            let edges = block.graph.edges().collect_vec();
            let vertices = block.lift(&edges).flat_map(|edge| region.graph.ends(edge)).unique();
            most += u64::from(entry.colour_bound(exit, vertices.map(cell_of)));
            shaded.push(exit);
        }
        shaded.pop();
        let sentence = format!(
            "too few cells of one colour: every walk crosses the same {} parts of the maze in turn. \
             It alternates between the colours of a checkerboard in each, which allows {most} moves in all",
            shaded.len() + 1
        );
        let legend = "the cells between the parts, which every walk passes";
        Ok((most < case.steps).then_some(Self { sentence, most, shaded, legend }))
    }
}
