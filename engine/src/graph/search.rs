//! Floods, distances, and the walks of the fewest edges and of the least cost.

use std::collections::{BinaryHeap, VecDeque};

use smallvec::SmallVec;

use super::{Edge, Graph, UNREACHED, Vertex};
use crate::budget::{Budget, Pace};
use crate::halt::Result;

/// Which way a search goes along directed edges.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    From,
    To,
}

/// The places that `source` leads to, the nearest first, each with its distance. `enter` is asked about
/// a place and its distance whenever the search meets it, and must say yes at most once.
pub fn breadth_first<Place: Copy, Places: Iterator<Item = Place>>(
    source: Place,
    neighbours: impl Fn(Place) -> Places,
    mut enter: impl FnMut(Place, u32) -> bool,
) -> impl Iterator<Item = (Place, u32)> {
    let mut queue = VecDeque::from_iter(enter(source, 0).then_some((source, 0)));
    std::iter::from_fn(move || {
        let (here, distance) = queue.pop_front()?;
        let onward = neighbours(here).map(|next| (next, distance + 1));
        queue.extend(onward.filter(|&(next, distance)| enter(next, distance)));
        Some((here, distance))
    })
}

impl Graph {
    /// Marks and yields the vertices not yet seen that `first` leads to, by edges that are open from
    /// the vertex at hand. It begins with `first`.
    pub(crate) fn flood(
        &self,
        first: Vertex,
        is_seen: &mut [bool],
        is_open: impl Fn(Vertex, Edge) -> bool,
    ) -> impl Iterator<Item = Vertex> {
        let mut pending = SmallVec::<[Vertex; 16]>::from_elem(first, 1);
        std::iter::from_fn(move || {
            let here = std::iter::from_fn(|| pending.pop()).find(|&at| !is_seen[at])?;
            is_seen[here] = true;
            pending
                .extend(self.links(here).filter(|link| is_open(here, link.0)).map(|link| link.1));
            Some(here)
        })
    }

    /// The fewest edges from any of `sources` to each vertex, or from each vertex to one of them.
    /// [`UNREACHED`] if there is no way.
    pub(crate) fn distances(
        &self,
        way: Way,
        sources: &[Vertex],
        budget: &Budget,
    ) -> Result<Vec<u32>> {
        Ok(self.distances_near(way, sources, usize::MAX, budget)?.0)
    }

    /// As [`distances`](Self::distances), but it ends once more than `widest` vertices wait to be
    /// explored. Then the others get a lower bound, which it also returns.
    pub(crate) fn distances_near(
        &self,
        way: Way,
        sources: &[Vertex],
        widest: usize,
        budget: &Budget,
    ) -> Result<(Vec<u32>, u32)> {
        let mut pace = Pace::new(budget);
        let mut distances = vec![UNREACHED; self.vertex_count()];
        sources.iter().for_each(|&source| distances[source] = 0);
        let (mut queue, mut explored) = (sources.to_vec(), 0);
        while let Some(&here) = queue.get(explored) {
            let onward = distances[here] + 1;
            if queue.len() - explored > widest {
                distances.iter_mut().for_each(|distance| *distance = onward.min(*distance));
                return Ok((distances, onward));
            }
            pace.spend(1 + self.degree(here) / 8)?;
            for (edge, next) in self.links(here) {
                if distances[next] == UNREACHED
                    && self.leaves(edge, if way == Way::From { here } else { next })
                {
                    distances[next] = onward;
                    queue.push(next);
                }
            }
            explored += 1;
        }
        Ok((distances, UNREACHED))
    }

    /// A path from the start to the door that has the fewest edges, whether or not it meets the
    /// requirements. It is empty if there is none.
    pub fn direct_walk(&self, budget: &Budget) -> Result<Vec<Edge>> {
        let left = self.distances(Way::To, &[self.door], budget)?;
        let nearer = |here: Vertex| self.exits(here).find(|&(_, next)| left[next] < left[here]);
        let steps = std::iter::successors(nearer(self.start), |&(_, here)| nearer(here));
        Ok(steps.map(|(edge, _)| edge).collect())
    }

    /// A heaviest path from the start to the door, if no edge weighs more than 0, by Dijkstra's method.
    /// It may not meet the requirements, and is empty if there is none.
    pub(crate) fn cheapest_walk(&self, budget: &Budget) -> Result<Vec<Edge>> {
        let (mut pace, mut came_by) = (Pace::new(budget), vec![None; self.vertex_count()]);
        let mut queue: BinaryHeap<_> =
            self.exits(self.start).map(|(edge, to)| (self.weight(edge), edge, to)).collect();
        while let Some((total, edge, here)) = queue.pop().filter(|_| came_by[self.door].is_none()) {
            if here != self.start && came_by[here].is_none() {
                pace.spend(10 * self.degree(here))?;
                came_by[here] = Some(edge);
                let onward = self.exits(here).filter(|&(_, next)| came_by[next].is_none());
                queue.extend(onward.map(|(edge, next)| (total + self.weight(edge), edge, next)));
            }
        }
        let back = |here: Vertex| came_by[here].map(|edge| (edge, self.across(edge, here)));
        Ok(std::iter::successors(back(self.door), |&(_, here)| back(here)).map(|it| it.0).collect())
    }
}
