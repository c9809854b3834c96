//! [`Core`]: what is left of the question once edges have been forced.

use itertools::Itertools;

use super::forced::Forced;
use crate::graph::{Edge, Graph, Vertex};
use crate::sat::Choice;

/// A graph that has a walk of [`Graph::most_moves`] which meets the choices just if its parent has a
/// spanning walk. It has the parent's open edges, and an edge of two moves for each run of taken ones.
pub(crate) struct Core {
    pub graph: Graph,
    pub choices: Vec<Choice>,
    /// The parent's open edges, which are the first of the core.
    open: Vec<Edge>,
    taken: Vec<Edge>,
}

impl Core {
    pub(super) fn new(parent: &Graph, forced: &Forced, choices: &[Choice]) -> Self {
        let [open, taken] = [None, Some(true)]
            .map(|value| parent.edges().filter(|&edge| forced.values[edge] == value).collect_vec());
        let (mut numbers, mut count) = (vec![None; parent.vertex_count()], 0);
        let mut number = |vertex: Vertex| {
            *numbers[vertex].get_or_insert_with(|| {
                count += 1;
                Vertex::new(count - 1)
            })
        };
        let terminals = [parent.start, parent.door].map(&mut number);
        let mut ends = open.iter().map(|&edge| parent.ends(edge).map(&mut number)).collect_vec();
        let mut lengths = vec![1; ends.len()];
        let taken_at =
            |vertex| parent.links(vertex).filter(|link| forced.values[link.0] == Some(true));
        for from in parent.vertices() {
            let Some((first, link)) = numbers[from].zip(taken_at(from).next()) else { continue };
            let onward = |&(last, here): &_| taken_at(here).find(|&(edge, _)| edge != last);
            let last = std::iter::successors(Some(link), onward).find_map(|(_, at)| numbers[at]);
            if let Some(last) = last.filter(|&last| first < last) {
                ends.push([first, last]);
                lengths.push(2);
            }
        }
        let renumber = |choice: &Choice| {
            let kept = |(place, edge)| Some((place, Edge::new(open.binary_search(edge).ok()?)));
            let (places, edges): (Vec<_>, _) =
                choice.edges.iter().enumerate().filter_map(kept).unzip();
            let project = |way: &Vec<bool>| places.iter().map(|&place| way[place]).collect();
            Choice { edges, ways: choice.ways.iter().map(project).collect() }
        };
        let choices = choices.iter().map(renumber).filter(|it| !it.edges.is_empty()).collect();
        Self { graph: Graph::with_lengths(count, ends, lengths, terminals), choices, open, taken }
    }

    /// The parent's edges of the walk that `walk` stands for.
    pub fn lift(&self, walk: &[Edge]) -> Vec<Edge> {
        let open = walk.iter().filter_map(|edge| self.open.get(edge.index()));
        open.chain(&self.taken).copied().collect()
    }
}
