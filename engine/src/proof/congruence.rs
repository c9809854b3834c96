//! Finds why a sum of a block's columns moves in steps: the multiples of the degree rows that make
//! every coefficient divisible. One rounding then gives a subtour cut its 2, and a parity cut, a
//! Gomory cut or a period its bound.
//!
//! The multiples at the ends of a free edge must cancel its coefficient. So in each component of
//! free edges one multiple decides all, and a free visit or an odd cycle decides that one. It may be
//! a half, so all is doubled.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::graph::{Edge, Graph, Vertex};
use crate::lp::Variable;

/// That the sum of the terms is `residue` modulo `step`.
pub(super) struct Congruence<'a, F> {
    pub graph: &'a Graph,
    /// The coefficients of free columns.
    pub terms: FxHashMap<Variable, i64>,
    pub residue: i64,
    pub step: i64,
    /// The value of a fixed column.
    pub value_of: F,
}

/// A vertex's multiple is `sign` times that of its component's first vertex, plus `offset`.
#[derive(Clone, Copy)]
struct Relative {
    sign: i64,
    offset: i64,
}

impl<F: Fn(Variable) -> Option<i64>> Congruence<'_, F> {
    /// The multiples of degree rows that, added to twice the terms, are 0 modulo twice the step.
    pub fn multiples(&self) -> Vec<(Vertex, i64)> {
        let (graph, modulus) = (self.graph, 2 * self.step);
        let mut relatives = vec![None; graph.vertex_count()];
        let mut multiples = Vec::new();
        for &column in self.terms.keys() {
            let first = match column.checked_sub(graph.edge_count()) {
                Some(vertex) => Vertex::new(vertex),
                None => graph.ends(Edge::new(column))[0],
            };
            if relatives[first].is_none() {
                let (members, doubled) = self.component(first, &mut relatives);
                let members = members.iter().filter_map(|&at| Some((at, relatives[at]?)));
                let zeros =
                    members.clone().map(|(_, at)| (-at.sign * at.offset).rem_euclid(modulus));
                let first = sparsest(zeros, doubled, self.step);
                let multiple = |at: Relative| (at.sign * first + at.offset).rem_euclid(modulus);
                multiples.extend(members.map(|(at, it)| (at, multiple(it))).filter(|it| it.1 != 0));
            }
        }
        let constant: i64 =
            multiples.iter().map(|&(at, multiple)| multiple * self.demand(at)).sum();
        if (constant + 2 * self.residue) % modulus != 0 {
            multiples.extend(self.odd_component().into_iter().map(|vertex| (vertex, self.step)));
        }
        multiples
    }

    /// The vertices that free edges join to `first`, and twice its multiple if that is decided.
    fn component(
        &self,
        first: Vertex,
        relatives: &mut [Option<Relative>],
    ) -> (Vec<Vertex>, Option<i64>) {
        let graph = self.graph;
        let doubled_term = |column| 2 * self.terms.get(&column).unwrap_or(&0);
        let (mut members, mut doubled, mut explored) = (vec![first], None, 0);
        relatives[first] = Some(Relative { sign: 1, offset: 0 });
        while let Some(&here) = members.get(explored)
            && let Some(Relative { sign, offset }) = relatives[here]
        {
            let visit = graph.edge_count() + here.index();
            if doubled.is_none() && !graph.is_terminal(here) && (self.value_of)(visit).is_none() {
                doubled = Some(sign * (doubled_term(visit) - 2 * offset));
            }
            for (edge, next) in graph.links(here) {
                let is_news =
                    relatives[next].is_none_or(|other| doubled.is_none() && other.sign == sign);
                if is_news && (self.value_of)(edge.index()).is_none() {
                    let wanted = -offset - doubled_term(edge.index());
                    if let Some(other) = relatives[next] {
                        doubled = Some(sign * (wanted - other.offset));
                    } else {
                        relatives[next] = Some(Relative { sign: -sign, offset: wanted });
                        members.push(next);
                    }
                }
            }
            explored += 1;
        }
        (members, doubled)
    }

    /// The right side of a degree row, once the fixed columns are moved there.
    fn demand(&self, vertex: Vertex) -> i64 {
        let (graph, value) = (self.graph, |column| (self.value_of)(column).unwrap_or(0));
        let own = if graph.is_terminal(vertex) {
            1
        } else {
            2 * value(graph.edge_count() + vertex.index())
        };
        own - graph.incident(vertex).iter().map(|edge| value(edge.index())).sum::<i64>()
    }

    /// A component whose demand is odd. It has no solution, so it proves either residue.
    fn odd_component(&self) -> Vec<Vertex> {
        let mut relatives = vec![None; self.graph.vertex_count()];
        let mut components = self.graph.vertices().filter_map(|first| match relatives[first] {
            None => Some(self.component(first, &mut relatives).0),
            Some(_) => None,
        });
        let is_odd =
            |members: &Vec<Vertex>| members.iter().map(|&at| self.demand(at)).sum::<i64>() % 2 != 0;
        components.find(is_odd).unwrap_or_default()
    }
}

/// The first vertex's multiple that leaves out most rows. `zeros` has the one that leaves out each.
fn sparsest(zeros: impl Iterator<Item = i64> + Clone, doubled: Option<i64>, step: i64) -> i64 {
    let best = match doubled {
        Some(doubled) => {
            let halves = [0, step].map(|shift| (doubled / 2 + shift).rem_euclid(2 * step));
            halves
                .into_iter()
                .max_by_key(|&half| zeros.clone().filter(|&zero| zero == half).count())
        }
        None => zeros.sorted_unstable().dedup_with_count().max().map(|(_, zero)| zero),
    };
    best.unwrap_or(0)
}
