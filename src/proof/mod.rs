//! Proofs for `auto`, in cutting planes, which VeriPB checks against the plain model of
//! [`crate::sat::opb`]. `docs/proofs.md` explains the model and each step.
//!
//! The portfolio first finds the verdict. This module then derives it anew, the reduction included,
//! and [`refutation`] is where to start reading. Only [`writer`] knows the format.

mod bounds;
mod congruence;
mod cuts;
mod dead_ends;
mod distance;
mod floor;
mod reduction;
mod refutation;
mod sum;
#[cfg(test)]
mod tests;
mod tree;
mod writer;

use std::path::Path;

use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Case, Maze, Walk};
use crate::sat::{Comments, Goal, ProofFiles};
use bounds::AtLeast;
use floor::Floor;
use refutation::{Claim, Refutation};
use writer::{Conclusion, Writer};

/// Writes `stem.opb` and `stem.pbp`, which show that `case` has no walk.
pub(crate) fn prove_no(
    case: &Case,
    stem: &Path,
    seed: u64,
    budget: &Budget,
) -> Result<(), SolveError> {
    write(&case.maze, Goal::Steps(case.steps), stem, budget, |floor, out, budget| {
        if case.steps > floor.graph.edge_count() as u64 {
            out.contradiction()?;
        } else {
            let length = floor.model.length().expect("the goal is a length");
            let at_least = AtLeast { id: length.at_least, moves: case.steps as u32 };
            let claim = Claim::NotExactly(length.at_most);
            Refutation { floor, at_least, claim, seed, budget }.refute(
                floor.none_unused(),
                0,
                out,
            )?;
        }
        Ok(Conclusion::Unsatisfiable)
    })
}

/// Writes `stem.opb` and `stem.pbp`, which show that `walk` is a longest one, or that there is none.
pub(crate) fn prove_longest(
    maze: &Maze,
    walk: Option<&Walk>,
    stem: &Path,
    seed: u64,
    budget: &Budget,
) -> Result<(), SolveError> {
    write(maze, Goal::Longest, stem, budget, |floor, out, budget| {
        let Some(walk) = walk else {
            dead_ends::refute_cut_off(floor, &floor.none_unused(), out)?;
            return Ok(Conclusion::Optimum(None));
        };
        let cells: Vec<_> = walk.cells(maze).collect();
        let (used, moves) = (floor.mark(&cells), walk.moves().len() as u32);
        let at_least =
            AtLeast { id: out.solution(floor.solution(&cells, &used))?, moves: moves + 1 };
        let claim = Claim::Longest(used);
        Refutation { floor, at_least, claim, seed, budget }.refute(floor.none_unused(), 0, out)?;
        Ok(Conclusion::Optimum(Some(moves)))
    })
}

fn write(
    maze: &Maze,
    goal: Goal,
    stem: &Path,
    budget: &Budget,
    derive: impl FnOnce(&Floor, &mut Writer, &Budget) -> Result<Conclusion, SolveError>,
) -> Result<(), SolveError> {
    let floor = Floor::new(maze, goal, budget)?;
    let files = ProofFiles::beside(stem)?;
    let mut out = Writer::new(&files, budget, floor.model.inequalities())?;
    let conclusion = derive(&floor, &mut out, &budget.without(floor.bytes()))?;
    out.conclude(conclusion)?;
    files.keep(["opb", "pbp"], budget, |out| floor.model.write(out, Comments::Legend)).map(drop)
}
