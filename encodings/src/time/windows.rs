//! [`Windows`]: the times at which the path may be on each vertex, and their variables.
//!
//! Pruning drops x(v, t) if v is more than t from the start, or further from the end than the
//! edges left; and, in a bipartite graph, if t has the wrong parity for v's side.

use crate::cnf::Lit;
use crate::contradiction::Contradiction;
use crate::graph::{FAR, Problem, Vertex};
use crate::route::Route;

/// The times of one vertex. Their variables are consecutive.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub earliest: u32,
    pub count: u32,
    first_variable: usize,
}

pub(super) struct Windows {
    windows: Vec<Window>,
    /// From one possible time of a vertex to the next.
    pub stride: u32,
}

impl Windows {
    /// With a `route`, its variables come first, and pruning uses what it knows.
    pub fn new(
        problem: &Problem,
        prune: bool,
        route: Option<&Route>,
    ) -> Result<Self, Contradiction> {
        let mut all = if prune {
            Self::pruned(problem, route)?
        } else {
            let always = Window { count: problem.length as u32 + 1, ..Window::default() };
            Self { windows: vec![always; problem.graph.vertex_count()], stride: 1 }
        };
        let mut variables = route.map_or(0, Route::variables);
        for window in &mut all.windows {
            window.first_variable = variables;
            variables += window.count as usize;
        }
        Ok(all)
    }

    fn pruned(problem: &Problem, route: Option<&Route>) -> Result<Self, Contradiction> {
        let length = problem.length as u32;
        let mut distances = problem.distances();
        let stride = problem.stride(&distances[0])?;
        if let Some(route) = route {
            let mut narrowed = [(); 2].map(|()| vec![FAR; problem.graph.vertex_count()]);
            for (vertex, detours) in route.detours() {
                for side in 0..2 {
                    narrowed[side][vertex] = distances[side][vertex] + detours[side];
                }
            }
            distances = narrowed;
        }
        let windows = problem.graph.vertices().map(|vertex| {
            let [earliest, left] = distances.each_ref().map(|side| side[vertex]);
            let (earliest, count) =
                match length.checked_sub(earliest).and_then(|rest| rest.checked_sub(left)) {
                    _ if vertex == problem.start => (0, 1),
                    _ if vertex == problem.end => (length, 1),
                    Some(slack) if slack % stride == 0 => (earliest, slack / stride + 1),
                    _ => (0, 0),
                };
            Window { earliest, count, first_variable: 0 }
        });
        Ok(Self { windows: windows.collect(), stride })
    }

    pub fn of(&self, vertex: Vertex) -> Window {
        self.windows[vertex]
    }

    /// x(vertex, time), unless it was pruned.
    pub fn at(&self, vertex: Vertex, time: u32) -> Option<Lit> {
        let window = self.of(vertex);
        let delay = time.checked_sub(window.earliest)?;
        let place = delay / self.stride;
        (delay % self.stride == 0 && place < window.count)
            .then(|| Lit::variable(window.first_variable + place as usize))
    }

    pub fn times(&self, vertex: Vertex) -> impl Iterator<Item = (u32, Lit)> {
        let Window { earliest, count, first_variable } = self.of(vertex);
        (0..count).map(move |place| {
            (earliest + place * self.stride, Lit::variable(first_variable + place as usize))
        })
    }

    /// The number of times of each vertex.
    pub fn counts(&self) -> impl Iterator<Item = u32> {
        self.windows.iter().map(|window| window.count)
    }

    pub fn variables(&self) -> u64 {
        self.counts().map(u64::from).sum()
    }

    /// The number of possible vertices at each time up to `length`.
    pub fn widths(&self, length: u32) -> Vec<u32> {
        let stride = self.stride as usize;
        let mut widths = vec![0u32; length as usize + 1 + stride];
        for window in &self.windows {
            let first = window.earliest as usize;
            let past = first + window.count as usize * stride;
            widths[first] = widths[first].wrapping_add(1);
            widths[past] = widths[past].wrapping_sub(1);
        }
        for time in stride..widths.len() {
            widths[time] = widths[time].wrapping_add(widths[time - stride]);
        }
        widths
    }
}
