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
use crate::graph::{Edge, Lists, Problem, Vertex, root};
use crate::options::Options;
use crate::route::{Component, Junction, Route, ShortCycles};
use crate::rules::impose;

struct Lazy {
    route: Route,
    cycles: ShortCycles,
    /// A merge could break a rule.
    may_merge: bool,
}

pub(crate) fn fit(problem: Problem, options: Options, max_clauses: u64) -> Fitted {
    let route = Route::new(&problem, options)?;
    TooLarge::check(route.degrees_size + route.length_size(), max_clauses)?;
    let (cycles, may_merge) = (ShortCycles::of(route.components()), problem.ruled.is_none());
    impose(Box::new(Lazy { route, cycles, may_merge }), problem, max_clauses)
}

/// Merges what it can, and returns the piece of each junction as a union-find forest. A pass over
/// the taken corridors takes time linear in the component, whatever the degrees.
fn merge(component: &Component, taken: &mut [bool], may_merge: bool) -> Vec<usize> {
    let graph = &component.graph;
    let mut pieces: Vec<_> = (0..graph.vertex_count()).collect();
    let unite = |pieces: &mut [usize], junctions: [Junction; 2]| {
        let [a, b] = junctions.map(|junction| root(pieces, junction.index()));
        pieces[a.max(b)] = a.min(b);
    };
    // The taken corridors at each junction, of which a model has at most two.
    let mut held = vec![Vec::new(); pieces.len()];
    let hold = |held: &mut [Vec<(Edge, Junction)>], taken: &[bool], junction: Junction| {
        held[junction] = graph.links(junction).filter(|&(way, _)| taken[way]).collect();
    };
    for junction in graph.vertices() {
        hold(&mut held, taken, junction);
        held[junction].iter().for_each(|&(_, to)| unite(&mut pieces, [junction, to]));
    }
    // For each junction, the last junction whose neighbours were marked, and the corridor between.
    let mut marks = vec![None; pieces.len()];
    let mut has_merged = may_merge;
    while std::mem::take(&mut has_merged) {
        for ab in graph.edges() {
            if !taken[ab] {
                continue;
            }
            let [a, b] = graph.ends(ab);
            graph.links(b).for_each(|(bd, d)| marks[d] = Some((b, bd)));
            let own = root(&mut pieces, a.index());
            let square = graph.links(a).find_map(|(ac, c)| {
                let is_apart = root(&mut pieces, c.index()) != own;
                held[c].iter().filter(|_| is_apart).find_map(|&(cd, d)| {
                    let (_, bd) = marks[d].filter(|&(from, _)| from == b)?;
                    let sides = [ab, cd, ac, bd];
                    let [ab, cd, ac, bd] = sides.map(|side| component.length(side));
                    (ab + cd == ac + bd).then_some((sides, [a, b, c, d]))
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
    let graph = &component.graph;
    let is_stray = |&at: &Junction| {
        pieces[at] > graph.door.index() && graph.incident(at).iter().any(|&way| taken[way])
    };
    let strays: Vec<_> = graph.vertices().filter(is_stray).collect();
    let by_piece = Lists::group(pieces.len(), strays.iter().map(|&at| (pieces[at], at)));
    for piece in (0..pieces.len()).filter(|&piece| !by_piece.get(piece).is_empty()) {
        let entered = cnf.variable();
        let mut leaves = vec![!entered];
        for &junction in by_piece.get(piece) {
            cnf.any_of([!component.visits(junction), Bit::Open(entered)])?;
            let outward = graph.links(junction).filter(|&(_, to)| pieces[to] != piece);
            leaves.extend(outward.map(|(way, _)| component.takes(way)));
        }
        cnf.clause(&leaves)?;
    }
    Ok(!strays.is_empty())
}

impl Encoder for Lazy {
    fn estimate(&self) -> Size {
        self.route.degrees_size + self.route.length_size() + self.cycles.size()
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        self.route.emit(cnf)?;
        self.cycles.forbid(cnf)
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
