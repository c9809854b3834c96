//! Derives what distances rule out: a T below the shortest walk, and vertices that T cannot reach.
//!
//! A move changes a vertex's distances from the start and the door by one each. So it changes either
//! their difference, the vertex's progress, or their sum, its detour. A walk crosses every level of
//! progress once or more, and every level of detour up to its own twice or more.
//!
//! That holds in a bipartite graph. With odd cycles a move can change both by a half, so that one
//! edge would be counted twice, and only the bound by progress is derived.

use super::dead_ends::Unused;
use super::model::Model;
use super::presolve::Presolve;
use super::sum::{ConstraintId, Sum};
use super::writer::Writer;
use crate::graph::{Edge, Vertex};
use crate::halt::Result;

pub(super) struct Distances<'a> {
    model: &'a Model,
    unused: &'a Unused,
    /// From the start and from the door, for each vertex of the blocks.
    moves: [Vec<Option<u32>>; 2],
    /// The moves of a shortest walk.
    pub shortest: u32,
}

/// A constraint to which more and more rows are added.
#[derive(Clone, Copy)]
struct RunningSum(Option<ConstraintId>);

impl<'a> Distances<'a> {
    pub fn of(Presolve { model, unused, .. }: &'a Presolve) -> Self {
        let graph = &model.graph;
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
        Self { model, unused, shortest: moves[0][graph.door].unwrap_or(0), moves }
    }

    /// From 0 at the start to the shortest length at the door.
    fn progress(&self, vertex: Vertex) -> Option<u32> {
        Some((self.moves[0][vertex]? + self.shortest - self.moves[1][vertex]?) / 2)
    }

    /// Half of what a walk through `vertex` must add to the shortest.
    fn detour(&self, vertex: Vertex) -> Option<u32> {
        Some((self.moves[0][vertex]? + self.moves[1][vertex]? - self.shortest) / 2)
    }

    /// The vertices at each level, where those above `top` count as at it.
    fn levels(&self, top: u32, level: impl Fn(Vertex) -> Option<u32>) -> Vec<Vec<Vertex>> {
        let mut levels = vec![Vec::new(); top as usize + 1];
        for vertex in self.model.graph.vertices() {
            if let Some(level) = level(vertex) {
                levels[level.min(top) as usize].push(vertex);
            }
        }
        levels
    }

    /// That the moves that make progress are as many as the shortest walk has. The degrees of the
    /// vertices up to a level add up to an odd number, so one of the edges to the next is used.
    pub fn progress_bound(&self, out: &mut Writer) -> Result<Sum> {
        let levels = self.levels(self.shortest, |vertex| self.progress(vertex));
        let (mut crossings, [mut lower, mut upper]) = (Sum::default(), [RunningSum(None); 2]);
        for level in &levels[..self.shortest as usize] {
            let at_least = lower.extend(self.model.degrees(1, level), out)?;
            let at_most = upper.extend(self.model.degrees(-1, level), out)?;
            crossings.add(1, out.sum(&Sum::of(at_least).rounded(2).plus(1, at_most))?);
        }
        Ok(crossings)
    }

    /// Closes the edges to vertices out of reach, given that there are `at_most` so many `moves`.
    /// `None` if all vertices are in reach, or there is an odd cycle.
    pub fn close_beyond_reach(
        &self,
        moves: u32,
        at_most: ConstraintId,
        out: &mut Writer,
    ) -> Result<Option<Unused>> {
        let (model, too_far) = (self.model, (moves - self.shortest) / 2 + 1);
        let levels = self.levels(too_far, |vertex| self.detour(vertex));
        let ways_up = |level: u32| -> Vec<(Edge, Vertex, Vertex)> {
            let links =
                |&vertex| model.graph.links(vertex).map(move |(edge, below)| (edge, below, vertex));
            let all = levels[level as usize].iter().flat_map(links);
            let is_up = |&(edge, below, _): &(Edge, Vertex, Vertex)| {
                self.unused[edge].is_none() && self.detour(below) < Some(level)
            };
            all.filter(is_up).collect()
        };
        let exits = ways_up(too_far);
        let is_level = |edge| {
            let [one, other] = model.graph.ends(edge);
            self.moves.iter().any(|moves| moves[one] == moves[other])
        };
        let mut open = model.graph.edges().filter(|&edge| self.unused[edge].is_none());
        if exits.is_empty() || open.any(is_level) {
            return Ok(None);
        }
        let mut crossings = self.progress_bound(out)?;
        out.assume_above(exits.iter().map(|&(edge, ..)| (1, model.edge(edge))), 0)?;
        let [mut balances, mut lower, mut upper] = [RunningSum(None); 3];
        for level in (1..=too_far).rev() {
            let (vertices, ways) = (&levels[level as usize], ways_up(level));
            let demand = balances
                .extend(vertices.iter().map(|&vertex| model.balance(vertex)).collect(), out)?;
            let supply: Sum =
                ways.iter().map(|&(edge, below, _)| model.capacity(edge, below)).collect();
            out.sum(&supply.plus(1, demand))?;
            let once = out.clause(ways.iter().map(|&(edge, ..)| model.edge(edge)))?;
            let at_least = lower.extend(model.degrees(1, vertices), out)?;
            let at_most = upper.extend(model.degrees(-1, vertices), out)?;
            let twice = Sum::of(once).plus(1, at_least).rounded(2).plus(1, at_most);
            crossings.add(1, out.sum(&twice)?);
        }
        out.refute(&crossings.plus(1, at_most))?;
        out.discharge()?;
        let mut unused = self.unused.clone();
        for (edge, ..) in exits {
            unused[edge] = Some(out.clause([!model.edge(edge)])?);
        }
        Ok(Some(unused))
    }
}

impl RunningSum {
    fn extend(&mut self, mut rows: Sum, out: &mut Writer) -> Result<ConstraintId> {
        if let Some(earlier) = self.0 {
            rows = Sum::of(rows).plus(1, earlier);
        }
        let id = out.sum(&rows)?;
        out.delete(self.0.replace(id).as_slice())?;
        Ok(id)
    }
}
