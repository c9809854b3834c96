//! What the tests compare against: a brute force with no pruning at all, for every kind of end, and
//! seeded mazes and graphs.

use std::ops::RangeInclusive;

use itertools::Itertools;
use tempter_engine::{self as engine, oracle};

use crate::answer::Verdict;
use crate::maze::{
    Cell, Door, Ends, Graph, Link, Maze, Move, Objective, Start, Vertex, Visits, Weight,
};

/// Calls `visit` with the vertices of every walk. A tour is given once: from its start, the first place
/// of its order or its lowest vertex. If its reverse is the same tour and keeps the rules too, it leaves
/// by the lower of that one's two neighbours.
pub fn for_each_walk(graph: &Graph, mut visit: impl FnMut(&[Vertex])) {
    fn extend(graph: &Graph, trail: &mut Vec<Vertex>, visit: &mut impl FnMut(&[Vertex])) {
        let (first, here, door) = (trail[0], trail[trail.len() - 1], &graph.ends().door);
        let is_door = graph.ends().doors().contains(&here);
        if trail.len() > 1 && (is_door || *door == Door::Any) && keeps_rules(graph, trail) {
            visit(trail);
        }
        for next in graph.neighbours(here).filter(|&next| !is_door && graph.has_edge(here, next)) {
            let is_new = !trail.contains(&next);
            trail.push(next);
            if is_new {
                extend(graph, trail, visit);
            } else if *door == Door::Tour && next == first && is_standard_tour(graph, trail) {
                visit(trail);
            }
            trail.pop();
        }
    }
    for first in graph.vertices() {
        if [Start::Any, Start::At(first)].contains(&graph.ends().start) {
            extend(graph, &mut vec![first], &mut visit);
        }
    }
}

fn keeps_rules(graph: &Graph, walk: &[Vertex]) -> bool {
    let Visits { via, in_order, at, edges } = graph.visits();
    let mut rest = walk.iter();
    let takes = |edge: [Vertex; 2]| walk.windows(2).any(|pair| pair == edge);
    via.iter().all(|place| if *in_order { rest.contains(place) } else { walk.contains(place) })
        && at.iter().all(|(time, place)| walk.get(*time as usize) == Some(place))
        && edges.iter().all(|&[a, b]| takes([a, b]) || graph.ways(a, b).is_edge && takes([b, a]))
}

fn is_standard_tour(graph: &Graph, tour: &[Vertex]) -> bool {
    let reverse = tour.iter().copied().rev().collect_vec();
    Some(tour[0]) == graph.anchor().or(tour.iter().copied().min())
        && (tour.len() > 3 || graph.ways(tour[0], tour[1]).is_tour())
        && keeps_rules(graph, tour)
        && (graph.is_directed() || *tour < *reverse || !keeps_rules(graph, &reverse))
}

pub fn walks(graph: &Graph) -> Vec<Vec<Vertex>> {
    let mut walks = Vec::new();
    for_each_walk(graph, |walk| walks.push(walk.to_vec()));
    walks
}

/// The number of walks of each length, from 0 to past the longest.
pub fn walk_counts(graph: &(impl Clone + Into<Graph>)) -> Vec<u64> {
    let graph: Graph = graph.clone().into();
    let mut counts = vec![0; graph.vertex_bound() + 1];
    for_each_walk(&graph, |walk| counts[walk.len() - 1] += 1);
    counts
}

/// Every length that a walk has, ascending.
pub fn lengths(graph: &(impl Clone + Into<Graph>)) -> Vec<u64> {
    walk_counts(graph).iter().positions(|&count| count > 0).map(|length| length as u64).collect()
}

/// Whether all that `verdict` says holds of a graph with these `lengths`.
pub fn is_true(verdict: &Verdict, steps: u64, lengths: &[u64]) -> bool {
    match *verdict {
        Verdict::No(reason) => oracle::is_true_reason(reason, steps, lengths),
        _ => verdict.is_yes() == Some(lengths.contains(&steps)),
    }
}

/// A maze from its rows, separated by blanks: `"S.X ..D"`.
pub fn maze(rows: &str) -> Maze {
    rows.parse().unwrap()
}

/// The engine's drawn `graph` as a maze of this size, or else of the least that holds it.
fn drawn(graph: &engine::Graph, size: Option<(u32, u32)>) -> Maze {
    let cells = graph.points().iter().map(|at| Cell::new(at.row, at.column)).collect_vec();
    let least =
        cells.iter().fold((0, 0), |size, at| (size.0.max(at.row + 1), size.1.max(at.column + 1)));
    let (rows, columns) = size.unwrap_or(least);
    let is_floor = |cell| cells.binary_search(&cell).is_ok();
    Maze::new(rows, columns, cells[graph.start], cells[graph.door], is_floor).unwrap()
}

pub fn every_maze(rows: u32, columns: u32) -> impl Iterator<Item = Maze> {
    oracle::every_maze(rows, columns).map(move |it| drawn(&it, Some((rows, columns))))
}

pub fn random_mazes(
    seed: u64,
    rows: u32,
    columns: u32,
    walls: RangeInclusive<u32>,
) -> impl Iterator<Item = Maze> {
    oracle::random_mazes(seed, rows, columns, walls)
        .map(move |it| drawn(&it, Some((rows, columns))))
}

pub fn varied_mazes(seed: u64) -> impl Iterator<Item = Maze> {
    oracle::varied_grids(seed).map(|it| drawn(&it, None))
}

/// Endless seeded graphs of up to `most` vertices, from sparse to complete, with every kind of end.
/// A quarter are bipartite, and a quarter are grids, some with thin walls.
pub fn random_graphs(seed: u64, most: u32) -> impl Iterator<Item = Graph> {
    let mut random = fastrand::Rng::with_seed(seed);
    let graphs = std::iter::repeat_with(move || {
        let (count, density) =
            (random.u32(1..=most).max(random.u32(1..=most)), random.u32(15..115));
        let graph = match random.u32(..4) {
            0 => {
                let rows = random.u32(1..=3);
                let grid = Graph::grid(rows, most / rows, |_| random.u32(..8) > 0).ok()?;
                grid.with_thin_walls(|_, _| random.u32(..80) > density + 40)
            }
            kind => {
                let pairs = (0..count).flat_map(|high| (0..high).map(move |low| [low, high]));
                let pairs = pairs.filter(|[low, high]| kind > 1 || (low + high) % 2 == 1);
                let edges = pairs.filter(|_| random.u32(..100) < density);
                Graph::new(count, edges.map(|edge| edge.map(Vertex))).ok()?
            }
        };
        let vertices = graph.vertices().collect_vec();
        let [start, a, b, c] = [(); 4].map(|()| vertices[random.usize(..vertices.len())]);
        let door = [Door::At(a), Door::OneOf(vec![a, b, c]), Door::Any, Door::Tour];
        let start = random.choice([Start::At(start), Start::Any])?;
        graph.with_ends(Ends { start, door: random.choice(door)? }).ok()
    });
    graphs.flatten()
}

/// The [`random_graphs`] with arcs or arrows and with places to visit, each alone and together. Most of
/// those follow one of the walks, since otherwise few would leave any.
pub fn ruled_graphs(seed: u64, most: u32) -> impl Iterator<Item = Graph> {
    let mut random = fastrand::Rng::with_seed(seed);
    random_graphs(seed, most).filter_map(move |mut graph| {
        let kinds = random.choice([0..0, 0..0, 0..4, 1..4, 2..4, 3..4])?;
        if !kinds.is_empty() && graph.size().is_some() {
            graph = graph.with_arrows(|_| Move::ALL.get(random.usize(..12)).copied());
        } else if !kinds.is_empty() {
            let links = graph.edges().flat_map(|[a, b]| {
                let [edge, there, back] = [Link::edge(a, b), Link::arc(a, b), Link::arc(b, a)];
                [vec![there], vec![back], vec![edge], vec![there, back]]
                    [random.usize(kinds.clone())]
                .clone()
            });
            let mixed =
                Graph::from_links(graph.vertex_count() as u32, &links.collect_vec()).ok()?;
            graph = mixed.with_ends(graph.ends().clone()).ok()?;
        }
        let mut walk = random.choice(walks(&graph)).unwrap_or_else(|| graph.vertices().collect());
        if random.u8(..5) == 0 {
            random.shuffle(&mut walk);
        }
        let [via, at, edges] = [(); 3].map(|()| {
            let share = if random.u8(..3) == 0 { 0.4 } else { 0.0 };
            (0..walk.len()).filter(|_| random.f64() < share).collect_vec()
        });
        let edges = edges.into_iter().filter_map(|it| Some([walk[it], *walk.get(it + 1)?]));
        let visits = Visits {
            via: via.into_iter().map(|it| walk[it]).collect(),
            in_order: random.bool(),
            at: at.into_iter().map(|it| (it as u64, walk[it])).collect(),
            edges: edges.filter(|&[a, b]| graph.has_edge(a, b)).collect(),
        };
        graph.with_visits(visits).ok()
    })
}

/// Graphs with and without rules, in turn.
pub fn all_graphs(seed: u64, most: u32) -> impl Iterator<Item = Graph> {
    random_graphs(seed, most).interleave(ruled_graphs(seed, most))
}

/// Objectives whose weights are equal, tied, of both signs, tiny or huge. Each comes with the total of
/// each of its walks, the best first.
pub fn objectives(seed: u64, most: u32) -> impl Iterator<Item = (Objective, Vec<Weight>)> {
    let mut random = fastrand::Rng::with_seed(seed);
    all_graphs(seed, most).filter_map(move |graph| {
        let range = random.choice([1..=1, 0..=2, 1..=999, -9..=9, -999..=0, -1 << 50..=1 << 50])?;
        let (exponent, sign) = (random.choice([0, -2, -40, 30])?, random.choice([1, -1])?);
        let weight = |units: i64| format!("{units}e{exponent}").parse::<Weight>().unwrap();
        let links = graph.links().chain(graph.links().take(2));
        let links = links.map(|link| (link, random.i64(range.clone()))).collect_vec();
        let gain = |pair: &[Vertex]| {
            let leads =
                |it: &Link| pair == [it.from, it.to] || !it.is_one_way && pair == [it.to, it.from];
            let gains = links.iter().filter(|(link, _)| leads(link)).map(|(_, units)| sign * units);
            gains.max().unwrap()
        };
        let least = random.u64(..6);
        let steps = random.choice([0..=99, 0..=99, least..=least, least..=least + 2])?;
        let walks =
            walks(&graph).into_iter().filter(|walk| steps.contains(&(walk.len() as u64 - 1)));
        let gains = walks.map(|walk| walk.windows(2).map(gain).sum::<i64>()).sorted().rev();
        let weights = links.iter().map(|&(link, units)| (link, weight(units))).collect_vec();
        let new = if sign == 1 { Objective::heaviest } else { Objective::lightest };
        let objective = new(&graph, &weights).unwrap().with_steps(steps);
        Some((objective, gains.map(|it| weight(sign * it)).collect()))
    })
}

/// The tours of a graph, from any start.
pub fn tours(vertices: u32, edges: impl IntoIterator<Item = [u32; 2]>) -> Graph {
    let graph = Graph::new(vertices, edges.into_iter().map(|edge| edge.map(Vertex))).unwrap();
    graph.with_ends(Ends { start: Start::Any, door: Door::Tour }).unwrap()
}

pub fn generalised_petersen(ring: u32, skip: u32) -> Graph {
    let edges =
        |at| [[at, (at + 1) % ring], [at, ring + at], [ring + at, ring + (at + skip) % ring]];
    tours(2 * ring, (0..ring).flat_map(edges))
}
