//! What a path's length says about the vertices that it visits: the checkerboard argument, carried
//! as far as the component allows.
//!
//! Let d be the distance from the start, and p the greatest common divisor of 2w and
//! d(u) + w - d(v) over all corridors from u to v of length w. Taking a corridor either way keeps
//! time ≡ d (mod p), so every path reaches a junction at a time that is known modulo p. That time
//! is 0 or p/2, which are their own negatives, so a corridor's vertices at these two times are the
//! same in both directions. They are the two colours, and a path has one of each in every p edges.
//!
//! On a grid p is 2, the checkerboard. Among pillars it is 4. With an odd cycle it is odd, and
//! there is one colour.

use num_integer::gcd;

use super::component::Component;
use super::totalizer::{Span, Term};
use crate::cnf::Bit;

/// The vertices that a path can only be on at times with this remainder.
#[derive(Clone, Copy)]
pub(super) struct Colour(i64);

pub(super) struct Colouring {
    period: i64,
    shortest: i64,
}

impl Colouring {
    /// Knows only that a path has one vertex more than it has edges.
    pub const PLAIN: Self = Self { period: 1, shortest: 0 };

    pub fn of(component: &Component) -> Self {
        let (graph, distance) = (&component.graph, |at| i64::from(component.distances[at]));
        let period = graph.edges().fold(0, |period, corridor| {
            let (length, [from, to]) = (component.length(corridor), graph.ends(corridor));
            gcd(gcd(period, 2 * length), distance(from) + length - distance(to))
        });
        Self { period, shortest: distance(graph.door) }
    }

    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        let second = (self.period % 2 == 0).then_some(Colour(self.period / 2));
        [Colour(0)].into_iter().chain(second)
    }

    /// How many of the times from 0 to `time` have this colour.
    fn occurrences(&self, colour: Colour, time: i64) -> i64 {
        (time + self.period - colour.0).div_euclid(self.period)
    }

    /// Terms whose sum, plus [`Colouring::offset`], is the length of the path: a period for each
    /// vertex of the colour. There is one for each junction, then one for each corridor.
    pub fn terms(&self, component: &Component, colour: Colour) -> impl Iterator<Item = Term> {
        let term = move |bit, first: i64, count: i64| {
            let occurrences =
                self.occurrences(colour, first + count - 1) - self.occurrences(colour, first - 1);
            Term { bit, weight: occurrences * self.period }
        };
        let (graph, time) = (&component.graph, |at| i64::from(component.distances[at]));
        let junctions = graph.vertices().map(move |at| term(component.visits(at), time(at), 1));
        junctions.chain(graph.edges().map(move |corridor| {
            let (inner, [from, _]) = (component.length(corridor) - 1, graph.ends(corridor));
            term(Bit::Open(component.takes(corridor)), time(from) + 1, inner)
        }))
    }

    pub fn offset(&self, colour: Colour) -> i64 {
        self.shortest - self.occurrences(colour, self.shortest) * self.period
    }

    /// The lengths from the shortest path to one that would use up a colour.
    pub fn lengths(&self, component: &Component) -> Span {
        let most = self.colours().map(|colour| {
            self.offset(colour) + self.terms(component, colour).map(|term| term.weight).sum::<i64>()
        });
        Span::new(self.shortest, most.fold(i64::MAX, i64::min), self.period)
    }
}
