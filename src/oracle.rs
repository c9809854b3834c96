//! What the tests compare against: a brute force with no pruning at all, and seeded mazes.

pub mod graphs;

use itertools::Itertools;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::answer::{Reason, Verdict};
use crate::maze::{Cell, Maze};

/// Calls `visit` with the cells of every walk from the start to the door.
pub fn for_each_walk(maze: &Maze, mut visit: impl FnMut(&[Cell])) {
    fn extend(maze: &Maze, trail: &mut Vec<Cell>, visit: &mut impl FnMut(&[Cell])) {
        let here = trail[trail.len() - 1];
        if here == maze.door() {
            return visit(trail);
        }
        for next in maze.neighbours(here) {
            if !trail.contains(&next) {
                trail.push(next);
                extend(maze, trail, visit);
                trail.pop();
            }
        }
    }
    extend(maze, &mut vec![maze.start()], &mut visit);
}

/// The number of walks of each length, from 0 to the maze's area.
pub fn walk_counts(maze: &Maze) -> Vec<u64> {
    let mut counts = vec![0; maze.area() + 1];
    for_each_walk(maze, |cells| counts[cells.len() - 1] += 1);
    counts
}

/// Every length that a walk has, ascending.
pub fn lengths(maze: &Maze) -> Vec<u64> {
    walk_counts(maze).iter().positions(|&count| count > 0).map(|length| length as u64).collect()
}

/// Whether all that `verdict` says holds of a maze with these `lengths`.
pub fn is_true(verdict: &Verdict, steps: u64, lengths: &[u64]) -> bool {
    let Verdict::No(reason) = *verdict else {
        return verdict.is_yes() == Some(lengths.contains(&steps));
    };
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

/// A maze from its rows, separated by blanks: `"S.X ..D"`.
pub fn maze(rows: &str) -> Maze {
    let rows = rows.split_whitespace().map(str::as_bytes).collect_vec();
    let find = |symbol| {
        let row = rows.iter().position(|row| row.contains(&symbol)).unwrap();
        Cell::new(row as u32, rows[row].iter().position(|&byte| byte == symbol).unwrap() as u32)
    };
    let is_floor = |cell: Cell| rows[cell.row as usize][cell.column as usize] != b'X';
    Maze::new(rows.len() as u32, rows[0].len() as u32, find(b'S'), find(b'D'), is_floor).unwrap()
}

/// Every maze of a size: each place for the start and the door, with each set of walls.
pub fn every_maze(rows: u32, columns: u32) -> impl Iterator<Item = Maze> {
    let area = rows * columns;
    let cell = move |index: u32| Cell::new(index / columns, index % columns);
    itertools::iproduct!(0..area, 0..area, 0..1u32 << area)
        .filter(|&(start, door, walls)| start != door && walls & (1 << start | 1 << door) == 0)
        .map(move |(start, door, walls)| {
            let is_floor = |at: Cell| walls >> (at.row * columns + at.column) & 1 == 0;
            Maze::new(rows, columns, cell(start), cell(door), is_floor).unwrap()
        })
}

/// Endless seeded mazes of one size, each with its own share of walls from the given percentages.
pub fn random_mazes(
    seed: u64,
    rows: u32,
    columns: u32,
    wall_percent: std::ops::RangeInclusive<u32>,
) -> impl Iterator<Item = Maze> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = move |bound: u32| random.next_u32() % bound;
    std::iter::repeat_with(move || {
        let walls = wall_percent.start() + below(wall_percent.end() - wall_percent.start() + 1);
        let [start, door] = [(); 2].map(|()| Cell::new(below(rows), below(columns)));
        Maze::new(rows, columns, start, door, |_| below(100) >= walls).ok()
    })
    .flatten()
}

/// Endless seeded mazes that brute force can take, of many shapes. Those with pillars and the long
/// thin ones often have holes among their lengths.
pub fn varied_mazes(seed: u64) -> impl Iterator<Item = Maze> {
    let with_pillars = |maze: Maze| {
        let is_floor = |at: Cell| maze.is_floor(at) && at.row & at.column & 1 == 0;
        Maze::new(maze.rows(), maze.columns(), maze.start(), maze.door(), is_floor).unwrap()
    };
    let mut families: [Box<dyn Iterator<Item = Maze>>; 6] = [
        Box::new(random_mazes(seed, 4, 5, 0..=25)),
        Box::new(random_mazes(seed, 6, 6, 18..=35)),
        Box::new(random_mazes(seed, 8, 8, 33..=40)),
        Box::new(random_mazes(seed, 3, 11, 12..=25)),
        Box::new(random_mazes(seed, 7, 9, 3..=15).map(with_pillars)),
        Box::new(random_mazes(seed, 5, 13, 3..=12).map(with_pillars)),
    ];
    (0..families.len()).cycle().filter_map(move |turn| families[turn].next())
}
