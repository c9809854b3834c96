//! What the tests compare against: a brute force with no pruning at all, and seeded graphs.

use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;

use crate::answer::Decision;
use crate::budget::Budget;
use crate::graph::{Edge, Graph, Point, Region, Requirements, Vertex, Weight};
use crate::halt::{Halt, Result};
use crate::reason::Reason;

/// The default, for a test that is about no limit.
pub const BUDGET: &Budget = &Budget::DEFAULT;

/// Calls `visit` with the vertices and the edges of every walk.
pub fn for_each_walk(graph: &Graph, mut visit: impl FnMut(&[Vertex], &[Edge])) {
    type Trail = (Vec<Vertex>, Vec<Edge>);
    fn extend(graph: &Graph, trail: &mut Trail, visit: &mut impl FnMut(&[Vertex], &[Edge])) {
        let here = trail.0[trail.1.len()];
        if here == graph.door {
            if meets_requirements(graph, &trail.0, &trail.1) {
                visit(&trail.0, &trail.1);
            }
            return;
        }
        for (edge, next) in graph.exits(here) {
            if !trail.0.contains(&next) {
                trail.0.push(next);
                trail.1.push(edge);
                extend(graph, trail, visit);
                trail.0.pop();
                trail.1.pop();
            }
        }
    }
    extend(graph, &mut (vec![graph.start], Vec::new()), &mut visit);
}

fn meets_requirements(graph: &Graph, path: &[Vertex], taken: &[Edge]) -> bool {
    let Requirements { visits, edges, order, times, moves } = &graph.requirements;
    visits.iter().all(|vertex| path.contains(vertex))
        && edges.iter().all(|group| group.iter().any(|edge| taken.contains(edge)))
        && path.iter().filter(|vertex| order.contains(vertex)).eq(order)
        && times.iter().all(|(time, vertex)| path.get(*time as usize) == Some(vertex))
        && moves.as_ref().is_none_or(|moves| moves.contains(&graph.total_length(taken)))
}

/// A heaviest walk, with its weight.
pub fn heaviest(graph: &Graph) -> Option<(Weight, Vec<Vertex>)> {
    let mut best = None;
    for_each_walk(graph, |path, edges| {
        best = best.take().max(Some((graph.total_weight(edges), path.to_vec())));
    });
    best
}

/// The number of walks of each length, from 0 to past the longest.
pub fn walk_counts(graph: &Graph) -> Vec<u64> {
    let mut counts = vec![0; graph.most_moves() as usize + 2];
    for_each_walk(graph, |_, edges| counts[graph.total_length(edges) as usize] += 1);
    counts
}

/// Every length that a walk has, ascending.
pub fn lengths(graph: &Graph) -> Vec<u32> {
    walk_counts(graph).iter().positions(|&count| count > 0).map(|length| length as u32).collect()
}

/// Whether `path` is a walk of `steps` moves.
pub fn is_walk(graph: &Graph, path: &[Vertex], steps: u32) -> bool {
    let edges = graph.edges_along(path);
    [path.first(), path.last()] == [Some(&graph.start), Some(&graph.door)]
        && path.len() == steps as usize + 1
        && path.iter().all_unique()
        && edges.len() == steps as usize
        && meets_requirements(graph, path, &edges)
}

/// Whether all that `decision` says holds of `graph`, which has these `lengths`.
pub fn is_true(decision: &Decision, graph: &Graph, steps: u32, lengths: &[u32]) -> bool {
    let reason = match decision {
        Decision::Yes(path) => return is_walk(graph, path, steps),
        Decision::No(reason) => *reason,
        Decision::Unknown { .. } => return false,
    };
    let lengths = lengths.iter().map(|&length| length.into()).collect_vec();
    is_true_reason(reason, steps.into(), &lengths)
}

/// Whether `reason` is a true one for the lack of a walk of `steps` moves, if these are the `lengths`.
pub fn is_true_reason(reason: Reason, steps: u64, lengths: &[u64]) -> bool {
    let mut all = lengths.iter().copied();
    !lengths.contains(&steps)
        && match reason {
            Reason::Unreachable => lengths.is_empty(),
            Reason::Parity => all.all(|length| length % 2 != steps % 2),
            Reason::TooFar(least) => steps < least && all.all(|length| length >= least),
            Reason::NoneLongerThan(most) => steps > most && all.all(|length| length <= most),
            Reason::Period(period) => all.map(|length| length % period).all_equal(),
            Reason::PeriodInReach(period) => {
                all.filter(|&length| length < steps).map(|length| length % period).all_equal()
            }
            Reason::TooFewCells | Reason::TooFewOfOneColour => all.all(|length| length < steps),
            _ => true,
        }
}

/// Calls `work` in turns that start short and grow, until it has its result.
pub fn in_turns<T>(budget: &Budget, mut work: impl FnMut(&Budget) -> Result<T>) -> T {
    let mut outcomes = (4..).map(|number| budget.in_turn_of(number * number, &mut work));
    outcomes.find(|outcome| !matches!(outcome, Err(Halt::EndOfTurn))).unwrap().unwrap()
}

/// The region, if there is a walk.
pub fn region(graph: &Graph) -> Option<Region> {
    Region::of(graph.clone(), BUDGET).unwrap()
}

/// Those `graphs` that have a walk, each with its region.
pub fn regions(graphs: impl IntoIterator<Item = Graph>) -> impl Iterator<Item = (Graph, Region)> {
    graphs.into_iter().filter_map(|graph| region(&graph).map(|region| (graph, region)))
}

/// The blocks of all the `graphs`.
#[cfg(test)]
pub fn blocks(graphs: impl IntoIterator<Item = Graph>) -> impl Iterator<Item = Graph> {
    regions(graphs).flat_map(|(_, it)| it.blocks(BUDGET).unwrap()).map(|it| it.graph)
}

/// The edges of a heaviest walk by `dp`, for a block that is past brute force.
#[cfg(test)]
pub fn heaviest_by_dp(graph: &Graph) -> Vec<Edge> {
    let decomposition = crate::dp::Decomposition::of(graph, 0, BUDGET).unwrap();
    crate::dp::heaviest_walk(decomposition).find(BUDGET).unwrap()
}

/// The cells for which `is_floor` holds of their row and column, and the two `ends`.
pub fn grid(
    rows: u32,
    columns: u32,
    ends: [(u32, u32); 2],
    mut is_floor: impl FnMut(u32, u32) -> bool,
) -> Graph {
    let all = (0..rows).cartesian_product(0..columns);
    let cells = all.filter(|cell| is_floor(cell.0, cell.1) || ends.contains(cell)).collect_vec();
    let vertex = |cell| cells.binary_search(&cell).ok().map(Vertex::new);
    let mut edges = Vec::new();
    for (here, &(row, column)) in cells.iter().enumerate() {
        let before = [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1))];
        edges.extend(before.into_iter().filter_map(vertex).map(|there| [there, Vertex::new(here)]));
    }
    let [start, door] = ends.map(|end| vertex(end).unwrap());
    let points = cells.iter().map(|&(row, column)| Point { row, column }).collect();
    Graph::between(cells.len(), edges, start, door).with_points(points)
}

/// A grid from its rows, separated by blanks: `"S.X ..D"`.
pub fn maze(rows: &str) -> Graph {
    let rows = rows.split_whitespace().collect_vec();
    let find = |end| (0..).zip(&rows).find_map(|(row, text)| Some((row, text.find(end)? as u32)));
    let ends = ['S', 'D'].map(|end| find(end).unwrap());
    let is_floor = |row: u32, column: u32| rows[row as usize].as_bytes()[column as usize] != b'X';
    grid(rows.len() as u32, rows[0].len() as u32, ends, is_floor)
}

/// No walls, from one corner to the opposite one.
pub fn open_floor(rows: u32, columns: u32) -> Graph {
    grid(rows, columns, [(0, 0), (rows - 1, columns - 1)], |_, _| true)
}

/// Every grid of a size: each place for the start and the door, with each set of walls.
pub fn every_maze(rows: u32, columns: u32) -> impl Iterator<Item = Graph> {
    let area = rows * columns;
    itertools::iproduct!(0..area, 0..area, 0..1u32 << area)
        .filter(|&(start, door, walls)| start != door && walls & (1 << start | 1 << door) == 0)
        .map(move |(start, door, walls)| {
            let ends = [start, door].map(|index| (index / columns, index % columns));
            grid(rows, columns, ends, |row, column| walls >> (row * columns + column) & 1 == 0)
        })
}

/// Endless seeded grids of one size, each with its own share of walls from the given percentages.
pub fn random_mazes(
    seed: u64,
    rows: u32,
    columns: u32,
    walls: RangeInclusive<u32>,
) -> impl Iterator<Item = Graph> {
    with_pillars(seed, rows, columns, walls, false)
}

fn with_pillars(
    seed: u64,
    rows: u32,
    columns: u32,
    walls: RangeInclusive<u32>,
    has_pillars: bool,
) -> impl Iterator<Item = Graph> {
    let mut random = Rng::with_seed(seed);
    let draw = move || {
        let percent = random.u32(walls.clone());
        let ends = [(); 2].map(|()| (random.u32(..rows), random.u32(..columns)));
        let is_floor = |row: u32, column: u32| {
            random.u32(..100) >= percent && !(has_pillars && row & column & 1 == 1)
        };
        (ends[0] != ends[1]).then(|| grid(rows, columns, ends, is_floor))
    };
    std::iter::repeat_with(draw).flatten()
}

/// Endless seeded grids that brute force can take, of many shapes. Those with pillars and the long
/// thin ones often have holes among their lengths.
pub fn varied_grids(seed: u64) -> impl Iterator<Item = Graph> {
    let mut families = [
        with_pillars(seed, 4, 5, 0..=25, false),
        with_pillars(seed, 6, 6, 18..=35, false),
        with_pillars(seed, 8, 8, 33..=40, false),
        with_pillars(seed, 3, 11, 12..=25, false),
        with_pillars(seed, 7, 9, 3..=15, true),
        with_pillars(seed, 5, 13, 3..=12, true),
    ];
    (0..families.len()).cycle().filter_map(move |turn| families[turn].next())
}

/// Endless seeded graphs that brute force can take and that are no grids: small ones from sparse to
/// complete, larger sparse ones, and grids with a door that is joined to every cell.
pub fn other_graphs(seed: u64) -> impl Iterator<Item = Graph> {
    let (mut random, mut grids) = (Rng::with_seed(seed), random_mazes(seed, 4, 4, 5..=35));
    (0..3).cycle().filter_map(move |family| {
        if family == 2 {
            let grid = grids.next()?;
            let door = Vertex::new(grid.vertex_count());
            let to_door = grid.vertices().map(|at| [at, door]);
            let edges = grid.edges().map(|edge| grid.ends(edge)).chain(to_door);
            return Some(Graph::between(door.index() + 1, edges.collect(), grid.start, door));
        }
        let count = if family == 0 { random.usize(2..=7) } else { random.usize(8..=18) };
        let density =
            if family == 0 { 0.2 + random.f64() } else { (2.0 + random.f64()) / count as f64 };
        let pairs = (0..count).map(Vertex::new).array_combinations();
        let edges = pairs.filter(|_| random.f64() < density).collect();
        Some(Graph::between(count, edges, Vertex::new(0), Vertex::new(1)))
    })
}

/// Two [`varied_grids`] for each of the [`other_graphs`].
pub fn varied_graphs(seed: u64) -> impl Iterator<Item = Graph> {
    let pairs = varied_grids(seed).tuples();
    pairs.zip(other_graphs(seed)).flat_map(|((one, two), other)| [one, two, other])
}

/// The [`varied_graphs`] of up to 24 vertices, each with rules at random. Most follow one of its walks,
/// since otherwise few would leave any.
pub fn ruled_graphs(seed: u64) -> impl Iterator<Item = Graph> {
    let mut random = Rng::with_seed(seed);
    varied_graphs(seed).filter(|graph| graph.vertex_count() <= 24).map(move |mut graph| {
        if random.u8(..4) > 0 {
            let (ends, share) = ([graph.start, graph.door], random.choice([0.6, 0.85, 1.0]));
            let arcs = graph.edges().map(|it| graph.ends(it)).flat_map(|[a, b]| [[a, b], [b, a]]);
            let arcs =
                arcs.filter(|&[a, b]| a != ends[1] && b != ends[0] && Some(random.f64()) < share);
            graph = Graph::between(graph.vertex_count(), arcs.collect(), ends[0], ends[1]);
            graph.is_directed = true;
        }
        let mut walks = Vec::new();
        for_each_walk(&graph, |path, _| walks.push(path.to_vec()));
        let mut path = random.choice(walks).unwrap_or_else(|| graph.vertices().collect());
        if random.u8(..4) == 0 {
            random.shuffle(&mut path);
        }
        let mut some = |is_possible: bool| {
            let share = if is_possible && random.u8(..3) == 0 { 0.3 } else { 0.0 };
            (0..).zip(path.clone()).filter(|_| random.f64() < share).collect_vec()
        };
        let [visits, edges, order, times] =
            [true, true, graph.is_directed, graph.is_directed].map(&mut some);
        let group = |&(_, at): &(u32, Vertex)| {
            graph.incident(at).iter().take(1 + at.index() % 2).copied().collect()
        };
        let places = visits.iter().chain(&order).chain(&times).map(|it| it.1);
        graph.requirements = Requirements {
            visits: places.sorted().dedup().collect(),
            edges: edges.iter().map(group).collect(),
            order: order.iter().map(|it| it.1).collect(),
            times,
            moves: None,
        };
        graph
    })
}

/// Graphs with and without rules whose weights are tied, of both signs or huge, some with a range of moves.
pub fn weighted_graphs(seed: u64) -> impl Iterator<Item = Graph> {
    let mut random = Rng::with_seed(seed);
    let graphs = ruled_graphs(seed).interleave(other_graphs(seed));
    graphs.filter(|graph| graph.edge_count() > 0).map(move |mut graph| {
        let ranges =
            [0..=1, 1..=999, -9..=9, -999..=0, 1 << 52..=(1 << 52) + 9, -1 << 52..=1 << 52];
        let (range, least) = (random.choice(ranges).unwrap(), random.u32(1..10));
        graph.requirements.moves = random.bool().then(|| least..=least + random.u32(..3));
        let weights = graph.edges().map(|_| random.i64(range.clone())).collect();
        graph.with_weights(weights)
    })
}
