//! Small graphs to encode, and their paths by brute force.

use std::collections::BTreeSet;

use tempter_encodings::{Formula, Graph, Options, Problem, Vertex};

pub type Path = Vec<u32>;

/// A graph whose paths run from its first vertex to its last.
#[derive(Debug)]
pub struct Sample {
    pub vertices: u32,
    pub edges: Vec<(u32, u32)>,
}

impl Sample {
    pub fn grid(rows: u32, columns: u32) -> Self {
        let vertices = rows * columns;
        let across = (0..vertices).filter(|at| (at + 1) % columns != 0).map(|at| (at, at + 1));
        let down = (0..vertices - columns).map(|at| (at, at + columns));
        Self { vertices, edges: across.chain(down).collect() }
    }

    pub fn complete(vertices: u32) -> Self {
        Self { vertices, edges: (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b))).collect() }
    }

    /// A cycle, and a hub that is joined to all of it.
    pub fn wheel(spokes: u32) -> Self {
        let edges = (0..spokes).flat_map(|at| [(at, (at + 1) % spokes), (at, spokes)]);
        Self { vertices: spokes + 1, edges: edges.collect() }
    }

    fn has_edge(&self, a: u32, b: u32) -> bool {
        self.edges.contains(&(a, b)) || self.edges.contains(&(b, a))
    }

    /// The lengths of its paths, by trying every set of vertices.
    pub fn lengths(&self) -> BTreeSet<u32> {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![(0, 1u32)]);
        while let Some((here, set)) = stack.pop() {
            if seen.insert((here, set)) && here != self.vertices - 1 {
                let open = (0..self.vertices).filter(|&to| set >> to & 1 == 0);
                stack.extend(
                    open.filter(|&to| self.has_edge(here, to)).map(|to| (to, set | 1 << to)),
                );
            }
        }
        let ended = seen.into_iter().filter(|&(here, _)| here == self.vertices - 1);
        ended.map(|(_, set)| set.count_ones() - 1).collect()
    }

    pub fn is_path(&self, path: &[Vertex], length: u32) -> bool {
        path.iter().collect::<BTreeSet<_>>().len() == path.len()
            && path.len() == length as usize + 1
            && [path[0].0, path[path.len() - 1].0] == [0, self.vertices - 1]
            && path.windows(2).all(|pair| self.has_edge(pair[0].0, pair[1].0))
    }

    /// Drops some edges, draws others out into corridors, and moves the ends.
    pub fn varied(&self, random: &mut Random, dropped_percent: u32, stretch: &[u32]) -> Self {
        let (mut vertices, mut edges) = (self.vertices, Vec::new());
        for &(mut from, to) in &self.edges {
            if random.below(100) >= dropped_percent {
                for _ in 1..stretch[random.below(stretch.len() as u32) as usize] {
                    edges.push((from, vertices));
                    (from, vertices) = (vertices, vertices + 1);
                }
                edges.push((from, to));
            }
        }
        let mut names: Vec<_> = (0..vertices).collect();
        (1..vertices).for_each(|at| names.swap(at as usize, random.below(at + 1) as usize));
        let edges = edges.iter().map(|&(a, b)| (names[a as usize], names[b as usize])).collect();
        Self { vertices, edges }
    }

    pub fn graph(&self) -> Graph {
        Graph::new(self.vertices, self.edges.iter().map(|&(a, b)| (Vertex(a), Vertex(b))))
    }

    pub fn formula(&self, length: u32, options: Options) -> Formula {
        let problem =
            Problem::new(self.graph(), Vertex(0), Vertex(self.vertices - 1), length.into());
        Formula::new(problem, options, u64::MAX).unwrap()
    }

    pub fn paths(&self) -> BTreeSet<Path> {
        let (mut found, mut stack) = (BTreeSet::new(), vec![vec![0]]);
        while let Some(path) = stack.pop() {
            let here = path[path.len() - 1];
            if here == self.vertices - 1 {
                found.insert(path);
                continue;
            }
            for (from, to) in self.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                if from == here && !path.contains(&to) {
                    stack.push([&path[..], &[to]].concat());
                }
            }
        }
        found
    }
}

/// A xorshift generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as u32 % bound
    }
}
