//! Derives what distances rule out: a T below the shortest walk, and cells that T cannot reach.
//!
//! A move changes a cell's distances from the start and the door by one each. So it changes either
//! their difference, the cell's progress, or their sum, its detour. A walk crosses every level of
//! progress once or more, and every level of detour up to its own twice or more.

use super::floor::{Floor, Unused};
use super::reduction::Reduction;
use super::sum::Sum;
use super::writer::Writer;
use crate::error::SolveError;
use crate::sat::opb::{ConstraintId, Equation};
use tempter_engine::graph::{Edge, Vertex};

pub(super) struct Distances<'a> {
    floor: &'a Floor,
    unused: &'a Unused,
    /// From the start and from the door, for each cell of the blocks.
    moves: [Vec<Option<u32>>; 2],
    /// The moves of a shortest walk.
    pub shortest: u32,
}

/// A constraint to which more and more rows are added.
#[derive(Default)]
struct RunningSum(Option<ConstraintId>);

/// The sum of the degree rows of a growing set.
#[derive(Default)]
struct RunningDegrees([RunningSum; 2]);

impl<'a> Distances<'a> {
    pub fn of(Reduction { floor, unused, .. }: &'a Reduction) -> Self {
        let graph = &floor.graph;
        let moves = [graph.start, graph.door].map(|source| {
            let mut moves = vec![None; graph.vertex_count()];
            let mut queue = std::collections::VecDeque::from([(source, 0)]);
            while let Some((here, distance)) = queue.pop_front() {
                if moves[here].is_none() {
                    moves[here] = Some(distance);
                    let open = graph.links(here).filter(|&(edge, _)| unused[edge].is_none());
                    queue.extend(open.map(|(_, next)| (next, distance + 1)));
                }
            }
            moves
        });
        Self { floor, unused, shortest: moves[0][graph.door].unwrap_or(0), moves }
    }

    /// From 0 at the start to the shortest length at the door.
    fn progress(&self, cell: Vertex) -> Option<u32> {
        Some((self.moves[0][cell]? + self.shortest - self.moves[1][cell]?) / 2)
    }

    /// Half of what a walk through `cell` must add to the shortest.
    fn detour(&self, cell: Vertex) -> Option<u32> {
        Some((self.moves[0][cell]? + self.moves[1][cell]? - self.shortest) / 2)
    }

    /// The cells at each level, where those above `top` count as at it.
    fn levels(&self, top: u32, level: impl Fn(Vertex) -> Option<u32>) -> Vec<Vec<Vertex>> {
        let mut levels = vec![Vec::new(); top as usize + 1];
        for cell in self.floor.graph.vertices() {
            level(cell).into_iter().for_each(|level| levels[level.min(top) as usize].push(cell));
        }
        levels
    }

    /// That the moves that make progress are as many as the shortest walk has. The degrees of the
    /// cells up to a level add up to an odd number, so one of the edges to the next is used.
    pub fn progress_bound(&self, out: &mut Writer) -> Result<Sum, SolveError> {
        let levels = self.levels(self.shortest, |cell| self.progress(cell));
        let (mut crossings, mut degrees) = (Sum::default(), RunningDegrees::default());
        for level in &levels[..self.shortest as usize] {
            let Equation { at_least, at_most } = degrees.extend(self.floor, level, out)?;
            crossings.add(1, out.sum(&Sum::of(at_least).rounded(2).plus(1, at_most))?);
        }
        Ok(crossings)
    }

    /// Closes the edges to cells out of reach, given that there are `at_most` so many `moves`.
    /// `None` if all cells are in reach.
    pub fn close_beyond_reach(
        &self,
        moves: u32,
        at_most: ConstraintId,
        out: &mut Writer,
    ) -> Result<Option<Unused>, SolveError> {
        let (floor, too_far) = (self.floor, (moves - self.shortest) / 2 + 1);
        let levels = self.levels(too_far, |cell| self.detour(cell));
        let ways_up = |level: u32| -> Vec<(Edge, Vertex, Vertex)> {
            let links =
                |&cell| floor.graph.links(cell).map(move |(edge, below)| (edge, below, cell));
            let all = levels[level as usize].iter().flat_map(links);
            let is_up = |&(edge, below, _): &(Edge, Vertex, Vertex)| {
                self.unused[edge].is_none() && self.detour(below) < Some(level)
            };
            all.filter(is_up).collect()
        };
        let exits = ways_up(too_far);
        if exits.is_empty() {
            return Ok(None);
        }
        let mut crossings = self.progress_bound(out)?;
        out.assume_above(exits.iter().map(|&(edge, ..)| (1, floor.edge(edge))), 0)?;
        let (mut balances, mut degrees) = (RunningSum::default(), RunningDegrees::default());
        for level in (1..=too_far).rev() {
            let (cells, ways) = (&levels[level as usize], ways_up(level));
            let demand =
                balances.extend(cells.iter().map(|&cell| floor.balance(cell)).collect(), out)?;
            let supply: Sum =
                ways.iter().map(|&(_, below, cell)| floor.capacity(below, cell)).collect();
            out.sum(&supply.plus(1, demand))?;
            let once = out.clause(ways.iter().map(|&(edge, ..)| floor.edge(edge)))?;
            let Equation { at_least, at_most } = degrees.extend(floor, cells, out)?;
            crossings
                .add(1, out.sum(&Sum::of(once).plus(1, at_least).rounded(2).plus(1, at_most))?);
        }
        out.sum(&crossings.plus(1, at_most))?;
        out.contradiction()?;
        out.discharge()?;
        let mut unused = self.unused.clone();
        for (edge, ..) in exits {
            unused[edge] = Some(out.clause([!floor.edge(edge)])?);
        }
        Ok(Some(unused))
    }
}

impl RunningSum {
    fn extend(&mut self, mut rows: Sum, out: &mut Writer) -> Result<ConstraintId, SolveError> {
        if let Some(earlier) = self.0 {
            rows = Sum::of(rows).plus(1, earlier);
        }
        let id = out.sum(&rows)?;
        out.delete(self.0.replace(id).as_slice())?;
        Ok(id)
    }
}

impl RunningDegrees {
    fn extend(
        &mut self,
        floor: &Floor,
        cells: &[Vertex],
        out: &mut Writer,
    ) -> Result<Equation, SolveError> {
        let at_least = self.0[0].extend(floor.degrees(1, cells), out)?;
        Ok(Equation { at_least, at_most: self.0[1].extend(floor.degrees(-1, cells), out)? })
    }
}
