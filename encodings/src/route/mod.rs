//! What `edge`, `lazy` and the implied constraints of `time` share: a variable for each corridor,
//! and clauses whose models are one path from the start to the end plus any stray cycles, with the
//! wanted number of edges in all.

mod colouring;
mod component;
mod cycles;
mod degrees;
mod totalizer;

use std::io;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use colouring::Colouring;
pub(crate) use component::{Component, Junction};
pub(crate) use cycles::ShortCycles;
use tempter_engine::cluster_tree;
use totalizer::{Span, Tree, Unary};

use crate::at_most_one::AtMostOne;
use crate::chain;
use crate::cnf::{Builder, Lit, Size};
use crate::contradiction::Contradiction;
use crate::encoder::{Meaning, Model};
use crate::graph::{FAR, Problem, Vertex};
use crate::options::Options;

/// A component, with what is known of the path's length inside it.
struct Segment {
    component: Component,
    colouring: Colouring,
    lengths: Span,
    /// Slow to find, so it waits until the formula has passed the clause limit's check.
    tree: OnceLock<Tree>,
}

pub(crate) struct Route {
    start: Vertex,
    segments: Vec<Segment>,
    wanted: Span,
    /// The lengths that the segments can add up to.
    whole: Span,
    pub at_most_one: AtMostOne,
    /// Estimates. The first includes the variables, and the second is `None` if the length is not counted.
    pub degrees_size: Size,
    length_size: Option<Size>,
}

impl Route {
    /// Fails if pruning shows that there is no path.
    pub fn new(problem: &Problem, options: Options) -> Result<Self, Contradiction> {
        let mut route = Self::of_any_length(problem, options)?;
        let (whole, length) = (route.whole, route.wanted.least);
        if !whole.contains(length) {
            return Err(match whole.step {
                _ if length < whole.least => Contradiction::TooFar,
                1 if length >= route.vertex_count() => Contradiction::TooFewVertices,
                _ if length > whole.most => Contradiction::TooFewOfOneColour,
                step if step % 2 == 0 && (length - whole.least) % 2 == 1 => Contradiction::Parity,
                step => Contradiction::Period(step as u64),
            });
        }
        route.keep_within(length as u32..=length as u32).map(|()| route)
    }

    /// Has the length counted, and held to this range.
    pub fn keep_within(&mut self, lengths: RangeInclusive<u32>) -> Result<(), Contradiction> {
        let [least, most] = [*lengths.start(), *lengths.end()].map(i64::from);
        self.wanted = Span::new(least.max(self.whole.least), most.min(self.whole.most), 1);
        if self.wanted.least > self.wanted.most {
            return Err(if most < self.whole.least {
                Contradiction::TooFar
            } else {
                Contradiction::TooFewVertices
            });
        }
        self.length_size = Some(self.estimate_length());
        Ok(())
    }

    /// A route whose length is not to be counted. The problem's length only bounds the pruning.
    pub fn of_any_length(problem: &Problem, options: Options) -> Result<Self, Contradiction> {
        let (graph, start) = (&problem.graph, problem.start);
        let links = chain::links(problem, options.prune)?;
        let (mut variables, mut scratch) = (0, vec![FAR; graph.vertex_count()]);
        let segments = links.into_iter().map(|link| {
            let component = Component::new(graph, &link, options.prune, variables, &mut scratch);
            variables += component.variables();
            let colouring =
                if options.prune { Colouring::of(&component) } else { Colouring::PLAIN };
            let lengths = colouring.lengths(&component);
            Segment { component, colouring, lengths, tree: OnceLock::new() }
        });
        let segments: Vec<_> = segments.collect();
        let whole = segments.iter().map(|segment| segment.lengths).fold(Span::only(0), Span::plus);
        let (wanted, at_most_one) = (Span::only(problem.length as i64), options.at_most_one);
        let degrees_size =
            segments.iter().map(|it| degrees::estimate(&it.component, at_most_one)).sum();
        Ok(Self { start, segments, wanted, whole, at_most_one, degrees_size, length_size: None })
    }

    pub fn components(&self) -> impl Iterator<Item = &Component> {
        self.segments.iter().map(|segment| &segment.component)
    }

    /// Two components that follow each other share a vertex.
    fn vertex_count(&self) -> i64 {
        1 + self.components().map(|component| component.vertices().count() as i64 - 1).sum::<i64>()
    }

    pub fn length_size(&self) -> Size {
        self.length_size.unwrap_or_default()
    }

    pub fn variables(&self) -> usize {
        self.components().map(Component::variables).sum()
    }

    /// Each vertex, with the fewest edges by which the path must exceed a shortest one before it,
    /// and after it: what the components on the other side cannot hold is spent on this side.
    pub fn detours(&self) -> impl Iterator<Item = (Vertex, [u32; 2])> {
        let spare = |lengths: Span| lengths.most - lengths.least;
        let (excess, mut earlier) = (self.wanted.least - self.whole.least, 0);
        self.segments.iter().flat_map(move |segment| {
            let from_here = spare(self.whole) - earlier;
            earlier += spare(segment.lengths);
            let detours = [from_here, earlier].map(|room| (excess - room).max(0) as u32);
            segment.component.vertices().map(move |(vertex, _)| (vertex, detours))
        })
    }

    /// The variables and all clauses, for an encoding that has no others before them.
    pub fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("path variables");
        cnf.reserve(self.variables());
        self.emit_degrees(cnf).and_then(|()| self.emit_length(cnf))
    }

    pub fn emit_degrees(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("degrees");
        self.components().try_for_each(|component| degrees::emit(cnf, component, self.at_most_one))
    }

    pub fn emit_length(&self, cnf: &mut Builder) -> io::Result<()> {
        if self.length_size.is_none() {
            return Ok(());
        }
        cnf.begin("length");
        let lengths =
            self.segments.iter().map(|segment| Ok((self.count(cnf, segment)?, segment.lengths)));
        let lengths = lengths.collect::<io::Result<Vec<_>>>()?;
        Tree::balanced(lengths.len()).add(cnf, lengths.into_iter(), self.wanted).map(drop)
    }

    /// The path's length in one segment. Either colour gives it. Counting both spares the solver the
    /// mutilated chessboard, which has no short resolution proof.
    fn count(&self, cnf: &mut Builder, segment: &Segment) -> io::Result<Unary> {
        let Segment { component, colouring, lengths, tree } = segment;
        let window = lengths.window(self.whole, self.wanted);
        let tree = tree.get_or_init(|| Tree(cluster_tree(&component.graph)));
        let mut length: Option<Unary> = None;
        for colour in colouring.colours() {
            let offset = colouring.offset(colour);
            let terms =
                colouring.terms(component, colour).map(|term| (Unary::of(term), Span::of(term)));
            let count = tree.add(cnf, terms, window.plus(Span::only(-offset)))?.shifted(offset);
            match &length {
                Some(first) => first.equate(cnf, &count)?,
                None => length = Some(count),
            }
        }
        Ok(length.unwrap_or_default())
    }

    fn estimate_length(&self) -> Size {
        let (mut size, mut segments) = (Size::default(), Vec::new());
        for Segment { component, colouring, lengths, .. } in &self.segments {
            let window = lengths.window(self.whole, self.wanted);
            let mut values = window.count();
            for colour in colouring.colours() {
                let terms = colouring.terms(component, colour).filter(|term| term.weight > 0);
                let leaves = terms.map(Span::of).map(|span| (span, span.count())).collect();
                let wanted = window.plus(Span::only(-colouring.offset(colour)));
                let (counter, sums) = totalizer::estimate(leaves, wanted);
                (size, values) = (size + counter, values.min(sums));
            }
            segments.push((*lengths, values));
        }
        let (chain, _) = totalizer::estimate(segments, self.wanted);
        size + chain
    }

    /// Each edge, with the variable of its corridor.
    pub fn edges(&self) -> impl Iterator<Item = (Lit, [Vertex; 2])> {
        self.components().flat_map(|component| {
            component.graph.edges().flat_map(move |corridor| {
                let edges = component.along(corridor).windows(2);
                edges.map(move |ends| (component.takes(corridor), [ends[0], ends[1]]))
            })
        })
    }

    pub fn meanings(&self) -> impl Iterator<Item = (Lit, Meaning)> {
        self.edges().map(|(lit, [from, to])| (lit, Meaning::Edge(from, to)))
    }

    /// For each component, which of its corridors a model takes.
    pub fn taken(&self, model: &Model) -> Vec<Vec<bool>> {
        let taken_in = |it: &Component| it.graph.edges().map(|way| model(it.takes(way))).collect();
        self.components().map(taken_in).collect()
    }

    /// The path along the `taken` corridors.
    pub fn follow(&self, taken: Vec<Vec<bool>>) -> Vec<Vertex> {
        let mut path = vec![self.start];
        for (component, taken) in self.components().zip(taken) {
            component.follow(taken, &mut path);
        }
        path
    }
}
