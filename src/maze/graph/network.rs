//! A graph whose edges are listed.

use super::Vertex;

/// The sorted neighbours of every vertex, in one allocation.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Network {
    /// Where each vertex's neighbours begin, and at last where they all end.
    starts: Vec<u32>,
    neighbours: Vec<Vertex>,
}

impl Network {
    /// Drops loops and repeats.
    pub fn new(vertex_count: u32, edges: &[[Vertex; 2]]) -> Self {
        let proper = edges.iter().filter(|[a, b]| a != b);
        let mut starts = vec![0u32; vertex_count as usize + 1];
        proper.clone().flatten().for_each(|end| starts[end.index()] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list is filled from its end, which leaves `starts` at its beginning.
        let mut neighbours = vec![Vertex(0); total as usize];
        for (from, to) in proper.flat_map(|&[a, b]| [(a, b), (b, a)]) {
            starts[from.index()] -= 1;
            neighbours[starts[from.index()] as usize] = to;
        }
        let mut kept = 0;
        for vertex in 0..vertex_count as usize {
            let (first, list) = (kept, starts[vertex] as usize..starts[vertex + 1] as usize);
            neighbours[list.clone()].sort_unstable();
            for at in list {
                if kept == first || neighbours[kept - 1] != neighbours[at] {
                    neighbours[kept] = neighbours[at];
                    kept += 1;
                }
            }
            starts[vertex] = first as u32;
        }
        starts[vertex_count as usize] = kept as u32;
        neighbours.truncate(kept);
        neighbours.shrink_to_fit();
        Self { starts, neighbours }
    }

    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> u64 {
        self.neighbours.len() as u64 / 2
    }

    /// Empty for a vertex that the graph does not have.
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        match self.starts.get(vertex.index()..) {
            Some(&[from, to, ..]) => &self.neighbours[from as usize..to as usize],
            _ => &[],
        }
    }
}
