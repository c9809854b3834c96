//! The textbook search, kept plain as the reference point: backtracking with the three rules that
//! contestants know.
//!
//! - Free cells: T moves enter T different cells other than the start.
//! - Parity: every move changes the checkerboard colour.
//! - Manhattan distance: a move brings the door at most one closer.

use crate::answer::{Answer, Reason, Verdict};
use crate::backend::{Backend, Kind, plain_maze};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Case, GraphCase, Move, Walk};

pub(crate) const KIND: Kind = Kind {
    name: "classic",
    summary: "the textbook search (parity, Manhattan distance, free cells)",
    keys: &[],
    build: |_| Ok(Box::new(Classic)),
    #[cfg(test)]
    tested_specs: || vec!["classic".into()],
};

struct Classic;

impl Backend for Classic {
    fn solve(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        let case = &plain_maze(case)?;
        let distance = case.maze.start().manhattan(case.maze.door());
        let mut nodes = 0;
        let verdict = if distance > case.steps {
            Verdict::No(Reason::TooFar(distance))
        } else if distance % 2 != case.steps % 2 {
            Verdict::No(Reason::Parity)
        } else if case.steps >= case.maze.floor_count() {
            Verdict::No(Reason::TooFewCells)
        } else {
            match search(case, budget, &mut nodes) {
                Err(SolveError::Stopped(stop)) => stop.into(),
                verdict => verdict?,
            }
        };
        let mut answer = Answer::new(KIND.name, verdict);
        answer.counters.nodes = nodes;
        Ok(answer)
    }
}

fn search(case: &Case, budget: &Budget, nodes: &mut u64) -> Result<Verdict, SolveError> {
    let maze = &case.maze;
    // Each cell of the walk so far, with the number of moves already tried from it.
    let mut trail = vec![(maze.start(), 0u8)];
    budget.afford(maze.area() as u64 + case.steps * size_of_val(&trail[0]) as u64)?;
    let mut visited = maze.table();
    visited[maze.bit(maze.start())] = true;

    while let Some((here, tried)) = trail.last_mut() {
        let Some(step) = Move::ALL.get(usize::from(*tried)) else {
            visited[maze.bit(*here)] = false;
            trail.pop();
            continue;
        };
        *tried += 1;
        let next = step.from(*here);
        let left = case.steps - trail.len() as u64;
        if !maze.is_floor(next) || visited[maze.bit(next)] || next.manhattan(maze.door()) > left {
            continue;
        }
        if next == maze.door() {
            if left > 0 {
                continue;
            }
            let moves = trail.iter().map(|&(_, tried)| Move::ALL[usize::from(tried) - 1]);
            return Ok(Verdict::Yes(Walk::verify(case, moves.collect())?));
        }
        visited[maze.bit(next)] = true;
        trail.push((next, 0));
        *nodes += 1;
        if nodes.is_multiple_of(4096) {
            budget.check()?;
        }
    }
    Ok(Verdict::No(Reason::Exhausted))
}
