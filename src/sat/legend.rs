//! The comments of an exported formula, which turn a model into a walk without the encoder.
//!
//! ```text
//! c tempter-cnf 1        the format and its version
//! c case 2 3 3           the question, on as many lines as its `Statement` needs
//! c at 7 0,1 1           if literal 7 is true, the walk is on cell 0,1 after 1 move
//! c edge 4 0,1 1,1       if literal 4 is true, the walk moves between these cells
//! c arc 5 0,1 1,1        if literal 5 is true, it moves from the first to the second
//! ```
//!
//! In OPB, a comment begins with `*`.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::model::Model;
use crate::maze::{Graph, Place, Statement, Vertex, Walk, WalkError};
use crate::reduction::standardise;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Cnf,
    Opb,
    Wcnf,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Cnf, Self::Opb, Self::Wcnf];

    pub(super) fn name(self) -> &'static str {
        ["tempter-cnf", "tempter-opb", "tempter-wcnf"][self as usize]
    }
}

/// What a true literal says of the walk.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    At(Place, u32),
    Edge(Place, Place),
    Arc(Place, Place),
}

impl Meaning {
    /// The literal and the meaning of a comment, given as its words without the mark.
    pub fn parse(words: &[&str]) -> Option<(i32, Self)> {
        let meaning = match *words {
            ["at", _, place, time] => Self::At(Place::parse(place)?, time.parse().ok()?),
            ["edge", _, from, to] => Self::Edge(Place::parse(from)?, Place::parse(to)?),
            ["arc", _, from, to] => Self::Arc(Place::parse(from)?, Place::parse(to)?),
            _ => return None,
        };
        Some((words[1].parse().ok()?, meaning))
    }
}

/// What a formula asks.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub graph: Graph,
    /// `None` asks for the longest walk, or for the best if the graph has weights.
    pub steps: Option<u64>,
}

impl Question {
    pub fn new(graph: &Graph, steps: Option<u64>) -> Self {
        Self { graph: graph.clone(), steps }
    }

    /// Writes the comments that name the format and the encoding, state the question, and say what
    /// the walk's literals mean.
    pub(super) fn write_legend(
        &self,
        out: &mut dyn Write,
        format: Format,
        encoding: Option<&str>,
        mut meanings: impl Iterator<Item = (i32, Meaning)>,
    ) -> io::Result<()> {
        let mark = if format == Format::Opb { '*' } else { 'c' };
        let statement = Statement::of(&self.graph);
        writeln!(out, "{mark} {} {}", format.name(), statement.version())?;
        if let Some(encoding) = encoding {
            writeln!(out, "{mark} encoding {encoding}")?;
        }
        statement.write_comments(out, mark, self.steps)?;
        meanings.try_for_each(|(literal, meaning)| match meaning {
            Meaning::At(place, time) => writeln!(out, "{mark} at {literal} {place} {time}"),
            Meaning::Edge(from, to) => writeln!(out, "{mark} edge {literal} {from} {to}"),
            Meaning::Arc(from, to) => writeln!(out, "{mark} arc {literal} {from} {to}"),
        })
    }

    /// Follows the true literals, and verifies the walk.
    pub(super) fn walk_of(
        &self,
        meanings: impl Iterator<Item = (i32, Meaning)>,
        model: &Model,
    ) -> Result<Walk, WalkError> {
        let vertex = |place: Place| {
            place.vertex(&self.graph).ok_or_else(|| match place {
                Place::Cell(cell) => WalkError::Jumps(cell),
                Place::Number(number) => WalkError::InGraph(format!("there is no vertex {number}")),
            })
        };
        let (mut timed, mut arcs) = (Vec::new(), FxHashMap::default());
        let mut links = FxHashMap::<Vertex, SmallVec<[Vertex; 2]>>::default();
        for (_, meaning) in meanings.filter(|&(literal, _)| model.holds(literal)) {
            match meaning {
                Meaning::At(place, time) => timed.push((u64::from(time), vertex(place)?)),
                Meaning::Edge(a, b) => {
                    let [a, b] = [vertex(a)?, vertex(b)?];
                    links.entry(a).or_default().push(b);
                    links.entry(b).or_default().push(a);
                }
                Meaning::Arc(from, to) => _ = arcs.insert(vertex(from)?, vertex(to)?),
            }
        }
        let ends = self.graph.ends();
        let vertices = if let Some(steps) = self.steps.filter(|_| !timed.is_empty()) {
            // An encoder need not spend variables on the ends.
            timed.extend([0, steps].into_iter().zip(ends.pair().into_iter().flatten()));
            timed.into_iter().sorted().dedup().map(|(_, vertex)| vertex).collect()
        } else if !arcs.is_empty() {
            let entered: FxHashSet<_> = arcs.values().copied().collect();
            let first = arcs.keys().copied().min_by_key(|at| (entered.contains(at), *at));
            std::iter::successors(first, |here| arcs.remove(here)).collect()
        } else {
            // A free start is an end of the path that is no door, or any vertex of a tour.
            let free = links.iter().min_by_key(|&(&at, next)| (next.len(), ends.is_door(at), at));
            let first = ends.fixed_start().or(free.map(|(&at, _)| at));
            // Each vertex's links are used up on leaving it, so this ends even on a false model.
            let mut behind = None;
            let next = |&here: &Vertex| {
                let before = behind.replace(here);
                links.remove(&here)?.into_iter().find(|&next| Some(next) != before)
            };
            std::iter::successors(first, next).collect()
        };
        self.verify(vertices)
    }

    /// For the longest walk, any number of moves will do. A tour may begin anywhere.
    pub(super) fn verify(&self, mut walk: Vec<Vertex>) -> Result<Walk, WalkError> {
        standardise(&mut walk, &self.graph);
        Walk::along(&self.graph, self.steps.unwrap_or(walk.len().saturating_sub(1) as u64), walk)
    }
}
