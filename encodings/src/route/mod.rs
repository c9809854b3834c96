//! What `edge` and `lazy` share: a variable for each corridor, and clauses whose models are one
//! path from the start to the end plus any stray cycles, with the wanted number of edges in all.

mod block;
mod chain;
mod counter;
mod grouping;
mod rhythm;

use std::io;
use std::sync::OnceLock;

pub(crate) use block::{Block, Junction, Way};
use counter::{Number, Span, Tree};
use rhythm::Rhythm;

use crate::at_most_one::AtMostOne;
use crate::cnf::{Bit, Builder, Lit, Size};
use crate::graph::{FAR, Problem, Vertex};
use crate::options::Options;
use crate::plan::{Meaning, Model};

/// The representative of `item` in a union-find forest.
pub(crate) fn root(parents: &mut [usize], mut item: usize) -> usize {
    while parents[item] != item {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    item
}

/// A block, with what is known of the path's length inside it.
struct Stage {
    block: Block,
    rhythm: Rhythm,
    lengths: Span,
    /// Slow to find, so it waits until the formula has passed the clause limit's check.
    tree: OnceLock<Tree>,
}

pub(crate) struct Route {
    start: Vertex,
    stages: Vec<Stage>,
    wanted: Span,
    /// The lengths that the stages can add up to.
    whole: Span,
    pub at_most_one: AtMostOne,
    pub estimate: Size,
}

impl Route {
    /// `None` if pruning shows that there is no path.
    pub fn new(problem: &Problem, options: Options) -> Option<Self> {
        let (graph, start, end) = (&problem.graph, problem.start, problem.end);
        let links = if options.prune {
            chain::links(problem)?
        } else {
            let others = graph.vertices().filter(|&vertex| vertex != start && vertex != end);
            vec![chain::Link { entry: start, exit: end, others: others.collect() }]
        };
        let (mut variables, mut scratch) = (0, vec![FAR; graph.len()]);
        let stages = links.into_iter().map(|link| {
            let block = Block::new(graph, &link, options.prune, variables, &mut scratch);
            variables += block.variables();
            let rhythm = if options.prune { Rhythm::of(&block) } else { Rhythm::PLAIN };
            Stage { lengths: rhythm.lengths(&block), block, rhythm, tree: OnceLock::new() }
        });
        let stages: Vec<_> = stages.collect();
        let whole = stages.iter().map(|stage| stage.lengths).fold(Span::only(0), Span::plus);
        let (wanted, at_most_one) = (Span::only(problem.length as i64), options.at_most_one);
        let mut route =
            Self { start, stages, wanted, whole, at_most_one, estimate: Size::default() };
        whole.contains(wanted.least).then(|| {
            route.estimate = route.estimate_degrees() + route.estimate_length();
            route
        })
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.stages.iter().map(|stage| &stage.block)
    }

    pub fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("path variables");
        cnf.reserve(self.blocks().map(Block::variables).sum());
        cnf.begin("degrees");
        self.blocks().try_for_each(|block| self.emit_degrees(cnf, block))?;
        cnf.begin("length");
        let lengths = self.stages.iter().map(|stage| Ok((self.count(cnf, stage)?, stage.lengths)));
        let lengths = lengths.collect::<io::Result<Vec<_>>>()?;
        Tree::balanced(lengths.len()).add(cnf, lengths.into_iter(), self.wanted).map(drop)
    }

    /// An end of a block has one corridor, a visited junction two, and any other none.
    fn emit_degrees(&self, cnf: &mut Builder, block: &Block) -> io::Result<()> {
        let mut lits = Vec::new();
        for junction in block.junctions() {
            lits.clear();
            lits.extend(block.ways(junction).iter().map(|way| block.takes(way.corridor())));
            let Bit::Open(visited) = block.visits(junction) else {
                cnf.clause(&lits)?;
                self.at_most_one.emit(cnf, &lits)?;
                continue;
            };
            if lits.is_empty() {
                cnf.clause(&[!visited])?;
            }
            for index in 0..lits.len() {
                // At least two: whichever one is set aside, another is taken.
                let taken = std::mem::replace(&mut lits[index], !visited);
                cnf.clause(&lits)?;
                lits[index] = taken;
                cnf.clause(&[!taken, visited])?;
                for second in 0..index {
                    for &third in &lits[..second] {
                        cnf.clause(&[!taken, !lits[second], !third])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The path's length in one stage. Either colour gives it. Counting both spares the solver the
    /// mutilated chessboard, which has no short resolution proof.
    fn count(&self, cnf: &mut Builder, stage: &Stage) -> io::Result<Number> {
        let Stage { block, rhythm, lengths, tree } = stage;
        let window = lengths.window(self.whole, self.wanted);
        let tree = tree.get_or_init(|| grouping::tree(block));
        let mut length: Option<Number> = None;
        for colour in rhythm.colours() {
            let offset = rhythm.offset(colour);
            let terms = rhythm.terms(block, colour).map(|term| (Number::of(term), Span::of(term)));
            let count = tree.add(cnf, terms, window.plus(Span::only(-offset)))?.shifted(offset);
            match &length {
                Some(first) => first.equate(cnf, &count)?,
                None => length = Some(count),
            }
        }
        Ok(length.unwrap_or_default())
    }

    fn estimate_degrees(&self) -> Size {
        let of_block = |block: &Block| {
            let degrees = block.junctions().map(|junction| block.ways(junction).len() as u64);
            let triples =
                |n: u64| (n * n.saturating_sub(1)).saturating_mul(n.saturating_sub(2)) / 6;
            let clauses = degrees.map(|degree| Size::new(0, 2 * degree + triples(degree)));
            Size::new(block.variables() as u64, 0) + clauses.sum()
        };
        self.blocks().map(of_block).sum()
    }

    fn estimate_length(&self) -> Size {
        let mut size = Size::default();
        let stages = self.stages.iter().map(|Stage { block, rhythm, lengths, .. }| {
            let window = lengths.window(self.whole, self.wanted);
            let mut values = window.count();
            for colour in rhythm.colours() {
                let terms = rhythm.terms(block, colour).filter(|term| term.weight > 0);
                let leaves = terms.map(Span::of).map(|span| (span, span.count())).collect();
                let wanted = window.plus(Span::only(-rhythm.offset(colour)));
                let (counter, sums) = counter::estimate(leaves, wanted);
                (size, values) = (size + counter, values.min(sums));
            }
            (*lengths, values)
        });
        let (chain, _) = counter::estimate(stages.collect(), self.wanted);
        size + chain
    }

    pub fn meanings(&self) -> impl Iterator<Item = (Lit, Meaning)> {
        self.blocks().flat_map(|block| {
            (0..block.corridors.len()).flat_map(move |corridor| {
                let edges = block.along(corridor).zip(block.along(corridor).skip(1));
                edges.map(move |(from, to)| (block.takes(corridor), Meaning::Edge(from, to)))
            })
        })
    }

    /// For each block, which of its corridors a model takes.
    pub fn taken(&self, model: &Model) -> Vec<Vec<bool>> {
        let of_block = |block: &Block| {
            (0..block.corridors.len()).map(|corridor| model(block.takes(corridor))).collect()
        };
        self.blocks().map(of_block).collect()
    }

    /// The path along the `taken` corridors.
    pub fn follow(&self, taken: Vec<Vec<bool>>) -> Vec<Vertex> {
        let mut path = vec![self.start];
        self.blocks().zip(taken).for_each(|(block, taken)| block.follow(taken, &mut path));
        path
    }
}
