//! The `lazy` encoding: the [`Route`] clauses, with stray cycles dealt with when a model has them.
//!
//! First they are merged. Where two opposite sides of a cycle of four corridors belong to different
//! pieces, taking the other two, if they are as long, joins the pieces. (Ohashi, Soh et al., SAT
//! 2025, do so for Hamiltonian cycles.) If only the path is left, it is an answer. Each other piece
//! gets a cut: if the path visits one of its junctions, it takes a corridor that leaves them. That
//! holds for every path, since no such piece has an end of its component, and the model breaks it.

use std::io;

use crate::cnf::{Bit, Builder, Lit, Size};
use crate::encoder::{Encoder, Fitted, Meaning, Model, TooLarge};
use crate::graph::{Lists, Problem, Vertex, root};
use crate::options::Options;
use crate::route::{Component, Junction, Route, ShortCycles, Way};
use crate::rules::impose;

struct Lazy {
    route: Route,
    /// The short cycles of each component.
    cycles: Vec<ShortCycles>,
    /// A merge could break a rule.
    may_merge: bool,
}

pub(crate) fn fit(problem: Problem, options: Options, max_clauses: u64) -> Fitted {
    let route = Route::new(&problem, options)?;
    TooLarge::check(route.degrees_size + route.length_size(), max_clauses)?;
    let cycles = route.components().map(ShortCycles::of).collect();
    impose(
        Box::new(Lazy { route, cycles, may_merge: problem.ruled.is_none() }),
        problem,
        max_clauses,
    )
}

/// Merges what it can, and returns the piece of each junction as a union-find forest. A pass over
/// the taken corridors takes time linear in the component, whatever the degrees.
fn merge(component: &Component, taken: &mut [bool], may_merge: bool) -> Vec<usize> {
    let mut pieces: Vec<_> = (0..component.junctions().len()).collect();
    let unite = |pieces: &mut [usize], junctions: [Junction; 2]| {
        let [a, b] = junctions.map(|junction| root(pieces, junction.index()));
        pieces[a.max(b)] = a.min(b);
    };
    // The taken corridors at each junction, of which a model has at most two.
    let mut held = vec![Vec::new(); pieces.len()];
    let hold = |held: &mut [Vec<Way>], taken: &[bool], junction: Junction| {
        let ways = component.ways(junction).iter().filter(|way| taken[way.corridor()]);
        held[junction.index()] = ways.copied().collect();
    };
    for junction in component.junctions() {
        hold(&mut held, taken, junction);
        held[junction.index()].iter().for_each(|way| unite(&mut pieces, [junction, way.to]));
    }
    let length = |side: usize| component.corridors[side].length();
    // For each junction, the last junction whose neighbours were marked, and the corridor between.
    let mut marks = vec![None; pieces.len()];
    let mut has_merged = may_merge;
    while std::mem::take(&mut has_merged) {
        for (ab, corridor) in component.corridors.iter().enumerate() {
            if !taken[ab] {
                continue;
            }
            let [a, b] = corridor.ends;
            component.ways(b).iter().for_each(|way| marks[way.to.index()] = Some((b, *way)));
            let own = root(&mut pieces, a.index());
            let square = component.ways(a).iter().find_map(|ac| {
                let is_apart = root(&mut pieces, ac.to.index()) != own;
                held[ac.to.index()].iter().filter(|_| is_apart).find_map(|cd| {
                    let (_, bd) = marks[cd.to.index()].filter(|&(from, _)| from == b)?;
                    let sides = [ab, cd.corridor(), ac.corridor(), bd.corridor()];
                    let [ab, cd_length, ac_length, bd] = sides.map(length);
                    (ab + cd_length == ac_length + bd).then_some((sides, [a, b, ac.to, cd.to]))
                })
            });
            if let Some((sides, corners)) = square {
                sides.iter().for_each(|&side| taken[side] ^= true);
                corners.iter().for_each(|&corner| hold(&mut held, taken, corner));
                unite(&mut pieces, [a, corners[2]]);
                has_merged = true;
            }
        }
    }
    pieces
}

/// Cuts each piece but the path, and says whether there was one.
fn cut(
    cnf: &mut Builder,
    component: &Component,
    taken: &[bool],
    mut pieces: Vec<usize>,
) -> io::Result<bool> {
    let pieces: Vec<_> = (0..pieces.len()).map(|item| root(&mut pieces, item)).collect();
    let is_stray = |junction: &Junction| {
        pieces[junction.index()] > Junction::EXIT.index()
            && component.ways(*junction).iter().any(|way| taken[way.corridor()])
    };
    let strays: Vec<_> = component.junctions().filter(is_stray).collect();
    let by_piece = Lists::group(pieces.len(), strays.iter().map(|&at| (pieces[at.index()], at)));
    for piece in (0..pieces.len()).filter(|&piece| !by_piece.get(piece).is_empty()) {
        let entered = cnf.variable();
        let mut leaves = vec![!entered];
        for &junction in by_piece.get(piece) {
            cnf.any_of([!component.visits(junction), Bit::Open(entered)])?;
            let outward =
                component.ways(junction).iter().filter(|way| pieces[way.to.index()] != piece);
            leaves.extend(outward.map(|way| component.takes(way.corridor())));
        }
        cnf.clause(&leaves)?;
    }
    Ok(!strays.is_empty())
}

impl Encoder for Lazy {
    fn estimate(&self) -> Size {
        let cycles = self.cycles.iter().map(ShortCycles::size);
        self.route.degrees_size + self.route.length_size() + cycles.sum()
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        self.route.emit(cnf)?;
        let mut components = self.route.components().zip(&self.cycles);
        components.try_for_each(|(component, cycles)| cycles.forbid(cnf, component))
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        Box::new(self.route.meanings())
    }

    fn read(&self, model: &Model, cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        let mut taken = self.route.taken(model);
        let mut has_strays = false;
        for (component, taken) in self.route.components().zip(&mut taken) {
            let pieces = merge(component, taken, self.may_merge);
            has_strays |= cut(cuts, component, taken, pieces)?;
        }
        Ok((!has_strays).then(|| self.route.follow(taken)))
    }
}
