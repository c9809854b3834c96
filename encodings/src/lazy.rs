//! The `lazy` encoding: the [`Route`] clauses, with stray cycles dealt with when a model has them.
//!
//! First they are merged. Where two opposite sides of a square belong to different pieces, taking
//! the other two sides instead joins the pieces and keeps the length. (Ohashi, Soh et al., SAT
//! 2025, do so for Hamiltonian cycles.) If only the path is left, it is an answer. Each other piece
//! gets a cut: if the path visits one of its junctions, it takes a corridor that leaves them. That
//! holds for every path, since no such piece has an end of its block, and the model breaks it.

use std::io;

use crate::at_most_one::PAIRWISE;
use crate::cnf::{Bit, Builder, Lit, Size};
use crate::graph::{Lists, Problem, Vertex};
use crate::options::{Encoding, Options};
use crate::plan::{Meaning, Model, Plan, Planned, TooLarge};
use crate::route::{Block, Junction, Route, Way, root};

pub(crate) const LAZY: Encoding =
    Encoding { name: "lazy", is_lazy: true, at_most_one: PAIRWISE, plan };

/// Cycles of up to this many corridors are forbidden from the start. More did not measure better.
const SHORT: usize = 4;

/// The corridors of a cycle, in order.
type Loop = Box<[usize]>;

struct Lazy {
    route: Route,
    /// The short cycles of each block.
    loops: Vec<Vec<Loop>>,
}

fn plan(problem: Problem, options: Options, max_clauses: u64) -> Planned {
    let Some(route) = Route::new(&problem, options) else { return Ok(None) };
    TooLarge::check(route.estimate, max_clauses)?;
    let loops = route.blocks().map(short_loops).collect();
    Ok(Some(Box::new(Lazy { route, loops })))
}

/// Each short cycle once, from its lowest junction.
fn short_loops(block: &Block) -> Vec<Loop> {
    fn extend(block: &Block, lowest: Junction, trail: &mut Vec<Way>, found: &mut Vec<Loop>) {
        for &way in block.ways(trail.last().map_or(lowest, |last| last.to)) {
            let is_new = way.to > lowest && trail.iter().all(|earlier| earlier.to != way.to);
            trail.push(way);
            if way.to == lowest && trail[0].corridor() < way.corridor() {
                found.push(trail.iter().map(|way| way.corridor()).collect());
            } else if is_new && trail.len() < SHORT {
                extend(block, lowest, trail, found);
            }
            trail.pop();
        }
    }
    let (mut trail, mut found) = (Vec::new(), Vec::new());
    block.junctions().for_each(|lowest| extend(block, lowest, &mut trail, &mut found));
    found
}

/// Merges what it can, and returns the piece of each junction as a union-find forest.
fn merge(block: &Block, loops: &[Loop], taken: &mut [bool]) -> Vec<usize> {
    let mut pieces: Vec<_> = (0..block.junctions().len()).collect();
    let mut unite = |a: Junction, b: Junction| {
        let [a, b] = [a, b].map(|junction| root(&mut pieces, junction.index()));
        pieces[a.max(b)] = a.min(b);
        a != b
    };
    for (corridor, _) in block.corridors.iter().zip(&*taken).filter(|&(_, &is_taken)| is_taken) {
        unite(corridor.ends[0], corridor.ends[1]);
    }
    let length =
        |sides: [usize; 2]| sides.map(|side| block.corridors[side].length()).iter().sum::<u32>();
    let mut has_merged = true;
    while std::mem::take(&mut has_merged) {
        for sides in loops {
            let &[a, b, c, d] = &sides[..] else { continue };
            let (old, new) = if taken[a] { ([a, c], [b, d]) } else { ([b, d], [a, c]) };
            let can_swap = old.iter().all(|&side| taken[side])
                && new.iter().all(|&side| !taken[side])
                && length(old) == length(new);
            let [from, to] = block.corridors[new[0]].ends;
            if can_swap && unite(from, to) {
                sides.iter().for_each(|&side| taken[side] ^= true);
                has_merged = true;
            }
        }
    }
    pieces
}

/// Cuts each piece but the path, and says whether there was one.
fn cut(
    cnf: &mut Builder,
    block: &Block,
    taken: &[bool],
    mut pieces: Vec<usize>,
) -> io::Result<bool> {
    let pieces: Vec<_> = (0..pieces.len()).map(|item| root(&mut pieces, item)).collect();
    let is_stray = |junction: &Junction| {
        pieces[junction.index()] > Junction::EXIT.index()
            && block.ways(*junction).iter().any(|way| taken[way.corridor()])
    };
    let strays: Vec<_> = block.junctions().filter(is_stray).collect();
    let by_piece = Lists::group(pieces.len(), strays.iter().map(|&at| (pieces[at.index()], at)));
    for piece in (0..pieces.len()).filter(|&piece| !by_piece.get(piece).is_empty()) {
        let entered = cnf.variable();
        let mut leaves = vec![!entered];
        for &junction in by_piece.get(piece) {
            cnf.any_of([!block.visits(junction), Bit::Open(entered)])?;
            let outward = block.ways(junction).iter().filter(|way| pieces[way.to.index()] != piece);
            leaves.extend(outward.map(|way| block.takes(way.corridor())));
        }
        cnf.clause(&leaves)?;
    }
    Ok(!strays.is_empty())
}

impl Plan for Lazy {
    fn estimate(&self) -> Size {
        self.route.estimate + Size::new(0, self.loops.iter().map(|loops| loops.len() as u64).sum())
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        self.route.emit(cnf)?;
        cnf.begin("no short cycles");
        for (block, loops) in self.route.blocks().zip(&self.loops) {
            for sides in loops {
                cnf.clause(&sides.iter().map(|&side| !block.takes(side)).collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        Box::new(self.route.meanings())
    }

    fn read(&self, model: &Model, cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        let mut taken = self.route.taken(model);
        let mut has_strays = false;
        for ((block, loops), taken) in self.route.blocks().zip(&self.loops).zip(&mut taken) {
            let pieces = merge(block, loops, taken);
            has_strays |= cut(cuts, block, taken, pieces)?;
        }
        Ok((!has_strays).then(|| self.route.follow(taken)))
    }
}
