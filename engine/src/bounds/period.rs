//! The remainders that the lengths of walks can have.
//!
//! Call an edge inner if it touches neither the start nor the door, and let `g` divide the lengths
//! of all inner edges. The inner part of a walk is then a multiple of `g`. If, besides, the inner
//! vertices can be put on two sides so that exactly the odd multiples of `g` change sides, that
//! multiple is odd just when the inner part ends on the other side than it began. So the first and
//! last edge of a walk fix its length modulo `2g`. In a lattice of pillars, `g` is 2.

use itertools::Itertools;
use num_integer::Integer;

use crate::budget::{Budget, Pace};
use crate::graph::{Block, Edge, Graph, Vertex, two_colour};
use crate::halt::Result;

/// [`Residues`] has an entry for each remainder, so its modulus is at most this.
const LARGEST_MODULUS: u32 = 64;

/// The least and the greatest of some lengths.
type Span = [u32; 2];

/// How the lengths of a graph's walks are spaced. Zero means that they are all equal.
#[derive(Clone, Debug)]
pub struct Period {
    /// Divides the difference between the lengths of any two walks.
    pub all: u32,
    /// The same, for two walks with the same first and the same last edge.
    pub inner: u32,
    /// Each walk is within one of these, and a multiple of `inner` above its least length.
    spans: Vec<Span>,
    /// Those of the start and the door whose edges differ in the remainders that they lead to.
    deciding_ends: Vec<Vertex>,
}

impl Period {
    /// The period of any graph.
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self> {
        let (start, door) = (graph.start, graph.door);
        let is_inner = |&edge: &Edge| !graph.ends(edge).iter().any(|&end| graph.is_terminal(end));
        let unit =
            graph.edges().filter(is_inner).fold(0, |unit, edge| graph.length(edge).gcd(&unit));
        let sides =
            two_colour(graph, &[start, door], |edge| (graph.length(edge) / unit).is_odd(), budget)?;
        let inner = if sides.is_some() { 2 * unit } else { unit };
        let side = |vertex: Vertex| sides.as_ref().and_then(|sides| sides[vertex]);

        let [firsts, lasts] = [start, door].map(|end| {
            let inwards = graph.links(end).filter(|&(_, next)| !graph.is_terminal(next));
            let ways = inwards.map(|(edge, next)| (graph.length(edge), side(next)));
            ways.sorted().dedup().collect_vec()
        });
        let decides = |&(end, ways): &(Vertex, &Vec<(u32, Option<u8>)>)| {
            let remainder =
                |way: &(u32, Option<u8>)| (way.0 + unit * u32::from(way.1 == Some(1))) % inner;
            inner > 0 && !graph.is_hub(end) && !ways.iter().map(remainder).all_equal()
        };
        let ends = [(start, &firsts), (door, &lasts)];
        let deciding_ends = ends.into_iter().filter(decides).map(|(end, _)| end).collect();
        let through = firsts.iter().cartesian_product(&lasts).map(|(first, last)| {
            let least = first.0 + last.0 + if first.1 == last.1 { 0 } else { unit };
            [least, if unit == 0 { least } else { u32::MAX }]
        });
        let direct = graph.links(start).filter(|&(_, next)| next == door);
        let spans = direct.map(|(edge, _)| [graph.length(edge); 2]).chain(through).collect_vec();
        let gaps = spans.iter().tuple_windows().map(|(one, other)| one[0].abs_diff(other[0]));
        let all = gaps.fold(inner, |period, gap| period.gcd(&gap));
        Ok(Self { all, inner, spans, deciding_ends })
    }
}

/// For each remainder, how short and how long the walks across a chain of blocks can be that have
/// it. That says more than their period if one odd way in or out spoils it, such as an edge from the
/// start to the door.
pub(crate) struct Residues {
    /// [`Period::all`] for the whole chain.
    pub period: u32,
    /// The ends of blocks whose edges keep the period from being longer, each with its block's number.
    pub deciding_ends: Vec<(usize, Vertex)>,
    spans: Vec<Option<Span>>,
}

impl Residues {
    pub fn of_chain(blocks: &[Block], budget: &Budget) -> Result<Self> {
        let (mut pace, mut periods) = (Pace::new(budget), Vec::new());
        for block in blocks {
            pace.spend(20 + block.graph.edge_count())?;
            periods.push(Period::of(&block.graph, budget)?);
        }
        let inner = periods.iter().fold(0, |all: u32, own| all.gcd(&own.inner));
        let modulus = (1..=LARGEST_MODULUS).rfind(|&divisor| inner.is_multiple_of(divisor));
        let mut spans = vec![None; modulus.unwrap_or(1) as usize];
        spans[0] = Some([0, 0]);
        for period in &periods {
            pace.spend(spans.len() * period.spans.len())?;
            let mut sums: Vec<Option<Span>> = vec![None; spans.len()];
            for (before, own) in spans.iter().flatten().cartesian_product(&period.spans) {
                let [least, most] = [0, 1].map(|end| own[end].saturating_add(before[end]));
                let sum = sums[least as usize % spans.len()].get_or_insert([least, most]);
                *sum = [sum[0].min(least), sum[1].max(most)];
            }
            spans = sums;
        }
        let period = periods.iter().fold(0, |all, own| all.gcd(&own.all));
        let spoilt = periods.iter().enumerate().filter(|_| period < inner);
        let ends = spoilt
            .flat_map(|(number, own)| own.deciding_ends.iter().map(move |&end| (number, end)));
        Ok(Self { period, deciding_ends: ends.collect(), spans })
    }

    pub fn modulus(&self) -> u32 {
        self.spans.len() as u32
    }

    /// The greatest length up to `moves` that is not ruled out, or 0.
    pub fn round_down(&self, moves: u32) -> u32 {
        let greatest = |&[least, most]: &Span| {
            let room = most.min(moves).checked_sub(least)?;
            Some(least + room - room % self.modulus())
        };
        self.spans.iter().flatten().filter_map(greatest).max().unwrap_or(0)
    }
}

/// A number that divides the length of every cycle of `graph`, which is connected.
///
/// Give each junction the length of some way to it from the first. The period divides twice the length
/// of each corridor, and what each adds beyond the difference of its ends. So going along a corridor,
/// either way, adds that difference, and around a cycle the differences cancel. A directed edge is only
/// gone along one way, so there the first condition is not needed.
pub(crate) fn cycle_period(graph: &Graph, budget: &Budget) -> Result<u32> {
    let is_junction = |vertex| graph.is_directed || graph.degree(vertex) != 2;
    let Some(first) = graph.vertices().find(|&vertex| is_junction(vertex)) else {
        return Ok(graph.edge_count() as u32);
    };
    let (mut times, mut stack) = (vec![None; graph.vertex_count()], vec![(first, 0i64)]);
    let (mut period, mut pace) = (0i64, Pace::new(budget));
    while let Some((here, time)) = stack.pop() {
        if let Some(known) = times[here] {
            period = period.gcd(&(time - known));
            continue;
        }
        times[here] = Some(time);
        for (mut edge, mut end) in graph.links(here) {
            let mut length = if graph.leaves(edge, here) { 1 } else { -1 };
            while let Some(link) = graph.links(end).find(|link| !is_junction(end) && link.0 != edge)
            {
                ((edge, end), length) = (link, length + 1);
            }
            pace.spend(4 + i64::abs(length) as usize)?;
            stack.push((end, time + length));
        }
    }
    Ok(period as u32)
}
