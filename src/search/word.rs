//! The search on a maze that fits one `u64`, where a set of cells is a word and a step in all four
//! directions is four shifts. It recurses, at most 64 deep.

use tempter_engine::dfs::{Rule, Rules};

use crate::answer::{Answer, Reason, Verdict};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Case, Maze, Move, Walk};

/// The rules that this search applies.
pub(super) const RULES: Rules = {
    use Rule::*;
    enumset::enum_set!(Parity | Distance | Reach | DeadEnds | Colour | Order)
};

/// The nodes between two looks at the budget.
const CHECK_INTERVAL: u64 = 1 << 14;

/// The moves of a walk, or why there is none.
type Decision = Result<Vec<Move>, Reason>;
/// A search is broken off at a limit, or with `None` when it is out of nodes.
type Outcome<T> = Result<T, Option<Stop>>;

/// A set of cells, laid out as in [`Maze::floor_words`].
type Cells = u64;

/// For each stride, the cells of the top left cell's colour.
const CHECKERBOARDS: [Cells; 64] = {
    let mut boards = [0; 64];
    let mut index = 64;
    while index < 64 * 64 {
        let (stride, bit) = (index / 64, index % 64);
        boards[stride] |= ((bit / stride + bit % stride + 1) as u64 % 2) << bit;
        index += 1;
    }
    boards
};

/// Whether the floor of `maze` fits one word.
#[inline]
pub(super) fn fits(maze: &Maze) -> bool {
    maze.floor_words().len() == 1 && maze.stride() < 64
}

/// Every move changes the checkerboard colour, so T fixes the colour on which the walk ends.
pub(super) fn has_wrong_parity(maze: &Maze, steps: u64) -> bool {
    (maze.start().colour() ^ maze.door().colour()) as u64 != steps % 2
}

/// Answers a case that [`fits`], if that takes at most `max_nodes`.
#[inline]
pub(super) fn search(
    case: &Case,
    rules: Rules,
    max_nodes: u64,
    budget: &Budget,
) -> Option<Result<Answer, SolveError>> {
    let (outcome, nodes) =
        if rules.contains(Rule::Parity) && has_wrong_parity(&case.maze, case.steps) {
            (Ok(Err(Reason::Parity)), 0)
        } else if rules.is_superset(RULES) {
            WordDfs::<true>::run(case, rules, max_nodes, budget)
        } else {
            WordDfs::<false>::run(case, rules, max_nodes, budget)
        };
    let verdict = match outcome {
        Ok(Ok(moves)) => match Walk::verify(case, moves) {
            Ok(walk) => Verdict::Yes(walk),
            Err(fault) => return Some(Err(fault.into())),
        },
        Ok(Err(reason)) => Verdict::No(reason),
        Err(stop) => stop?.into(),
    };
    let mut answer = Answer::new(super::dfs::KIND.name, verdict);
    answer.counters.nodes = nodes;
    Some(Ok(answer))
}

/// With `ALL_RULES`, the tests for which rules are on compile to nothing.
struct WordDfs<'a, const ALL_RULES: bool> {
    rules: Rules,
    stride: u32,
    door: Cells,
    nodes: u64,
    max_nodes: u64,
    budget: &'a Budget<'a>,
    /// The moves of the walk that was found, last first.
    moves: Vec<Move>,
}

impl<'a, const ALL_RULES: bool> WordDfs<'a, ALL_RULES> {
    #[inline]
    fn run(
        case: &Case,
        rules: Rules,
        max_nodes: u64,
        budget: &'a Budget,
    ) -> (Outcome<Decision>, u64) {
        let (stride, door) = (case.maze.stride() as u32, 1 << case.maze.bit(case.maze.door()));
        let mut search =
            Self { rules, stride, door, nodes: 0, max_nodes, budget, moves: Vec::new() };
        (search.decide(&case.maze, case.steps), search.nodes)
    }

    #[inline]
    fn decide(&mut self, maze: &Maze, steps: u64) -> Outcome<Decision> {
        let start = 1 << maze.bit(maze.start());
        let free = maze.floor_words()[0] & !start & !self.door;
        let board = CHECKERBOARDS[maze.stride()];
        let colour = if board & start == 0 { !board } else { board };
        let (usable, nexts) = match self.narrow(start, colour, free, steps) {
            Ok(narrowed) => narrowed,
            Err(Reason::Unreachable) => return Ok(Err(self.why_out_of_reach(start, free))),
            Err(reason) => return Ok(Err(reason)),
        };
        if !self.try_each(start, colour, usable, steps, nexts)? {
            return Ok(Err(Reason::Exhausted));
        }
        self.moves.reverse();
        Ok(Ok(std::mem::take(&mut self.moves)))
    }

    fn why_out_of_reach(&self, start: Cells, free: Cells) -> Reason {
        let (mut reached, mut distance) = (self.door, 1);
        while self.beside(start) & reached == 0 {
            let fresh = self.beside(reached) & free & !reached;
            if fresh == 0 {
                return Reason::Unreachable;
            }
            (reached, distance) = (reached | fresh, distance + 1);
        }
        Reason::TooFar(distance)
    }

    fn has(&self, rule: Rule) -> bool {
        ALL_RULES || self.rules.contains(rule)
    }

    /// The cells beside any of `cells`, walls included.
    fn beside(&self, cells: Cells) -> Cells {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// The cells with at least two neighbours in `cells`.
    fn beside_two(&self, cells: Cells) -> Cells {
        let (left, right) = (cells << 1, cells >> 1);
        let (up, down) = (cells << self.stride, cells >> self.stride);
        left & right | up & down | (left | right) & (up | down)
    }

    /// The door, and the free cells that are at most `rounds` moves from it.
    fn flood(&self, free: Cells, rounds: u64) -> Cells {
        let grow = |reached| reached | self.beside(reached) & free;
        let mut reached = self.door;
        // A round costs less than a mispredicted test for the end, so three go between tests.
        for _ in 0..rounds / 3 {
            let before = grow(grow(reached));
            reached = grow(before);
            if reached == before {
                return reached;
            }
        }
        (0..rounds % 3).fold(reached, |reached, _| grow(reached))
    }

    /// The cells that a walk on `head` with `left` moves to go may enter.
    fn nexts(&self, head: Cells, free: Cells, left: u64) -> Cells {
        self.beside(head) & if left == 1 { self.door } else { free }
    }

    /// As [`Self::narrow`], but where there is no choice the rules can wait.
    #[inline(always)]
    fn enter(&self, head: Cells, colour: Cells, free: Cells, left: u64) -> Option<(Cells, Cells)> {
        let nexts = self.nexts(head, free, left);
        let is_forced = nexts & nexts.wrapping_sub(1) == 0;
        if is_forced { Some((free, nexts)) } else { self.narrow(head, colour, free, left).ok() }
    }

    /// Applies the rules to a walk that stands on `head`, a cell of `colour`, with `left` moves to
    /// go. Gives the free cells that it may still use, and those that it may enter next.
    #[inline(always)]
    fn narrow(
        &self,
        head: Cells,
        colour: Cells,
        mut free: Cells,
        left: u64,
    ) -> Result<(Cells, Cells), Reason> {
        if left == 0 {
            return Err(Reason::Unreachable);
        }
        // The rest of the walk leads to the door through free cells, in `left - 1` moves from the
        // next one. So it enters no cell that is farther than that, or cut off.
        let mut is_trimmed = false;
        if self.has(Rule::Distance) || self.has(Rule::Reach) {
            let rounds = if self.has(Rule::Distance) { left - 1 } else { u64::MAX };
            let reached = self.flood(free, rounds);
            if self.beside(head) & reached == 0 {
                return Err(Reason::Unreachable);
            }
            is_trimmed = self.beside(reached) & free & !reached != 0;
            free &= reached;
        }
        // A cell between the two ends is entered from one neighbour and left by another.
        if self.has(Rule::DeadEnds) {
            loop {
                let before = free;
                free &= self.beside_two(free | head | self.door);
                if free == before {
                    break;
                }
            }
        }
        // There are `left - 1` cells between the ends. They alternate in colour, and the first
        // differs from the head.
        let count = |cells: Cells| u64::from(cells.count_ones());
        let is_short = count(free) < left - 1;
        let fails = if self.has(Rule::Colour) {
            count(free & !colour) < left / 2 || count(free & colour) < (left - 1) / 2
        } else {
            self.has(Rule::Reach) && is_short
        };
        if fails {
            return Err(match (is_trimmed, is_short) {
                // A longer walk may have all the cells that it needs.
                (true, _) => Reason::Exhausted,
                (false, true) => Reason::TooFewCells,
                (false, false) => Reason::TooFewOfOneColour,
            });
        }
        Ok((free, self.nexts(head, free, left)))
    }

    /// Whether the walk can be finished through one of `nexts`.
    fn try_each(
        &mut self,
        head: Cells,
        colour: Cells,
        free: Cells,
        left: u64,
        mut nexts: Cells,
    ) -> Outcome<bool> {
        // Cells with one way on come first: passed by, they would become dead ends.
        let urgent = if self.has(Rule::Order) { !self.beside_two(free | self.door) } else { 0 };
        while nexts != 0 {
            let choice = if nexts & urgent == 0 { nexts } else { nexts & urgent };
            let next = choice & choice.wrapping_neg();
            nexts ^= next;
            self.count_node()?;
            let is_found = next == self.door
                || match self.enter(next, !colour, free ^ next, left - 1) {
                    Some((free, nexts)) => self.try_each(next, !colour, free, left - 1, nexts)?,
                    None => false,
                };
            if is_found {
                self.record(head, next);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn count_node(&mut self) -> Outcome<()> {
        self.nodes += 1;
        if self.nodes > self.max_nodes {
            return Err(None);
        }
        if self.nodes.is_multiple_of(CHECK_INTERVAL) {
            self.budget.check().map_err(Some)
        } else {
            Ok(())
        }
    }

    fn record(&mut self, from: Cells, to: Cells) {
        if to == self.door {
            self.moves.reserve_exact(64);
        }
        let is_sideways = (from << 1 | from >> 1) & to != 0;
        self.moves.push(Move::ALL[2 * usize::from(is_sideways) + usize::from(to > from)]);
    }
}
