//! The longest ways through a pocket: by trying all in a small one, and by `dp` in a large one.

use itertools::Itertools;

use super::shrinking::{Pocket, Shrinking};
use crate::budget::Budget;
use crate::dp::{self, Decomposition};
use crate::graph::{Block, Edge, Graph, Vertex};
use crate::halt::{Halt, Result, Stop};

/// The edges of a longest way between each two exits. `None` if finding them is too much work.
pub(super) fn longest_ways(
    shrinking: &Shrinking,
    pocket: &Pocket,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Edge>>>> {
    let members = pocket.members.iter().copied().sorted().collect_vec();
    let local = |vertex: Vertex| members.binary_search(&vertex).ok().map(Vertex::new);
    let (mut ends, mut edges) = (Vec::new(), Vec::new());
    for (here, &member) in (0..).map(Vertex::new).zip(&members) {
        for &edge in shrinking.incident(member) {
            if let Some(there) = local(shrinking.across(edge, member)).filter(|&at| at < here) {
                ends.push([here, there]);
                edges.push(edge);
            }
        }
    }
    let lengths = edges.iter().map(|&edge| shrinking.corridors[edge].length).collect();
    let mut graph = Graph::with_lengths(members.len(), ends, lengths, Default::default());
    budget.charge(200 + 20 * members.len() as u64);
    let mut ways = Vec::new();
    let inner_ends = pocket.exits.iter().filter_map(|&(_, inner)| local(inner));
    for [start, door] in inner_ends.array_combinations() {
        (graph.start, graph.door) = (start, door);
        let way = if graph.start == graph.door || members.len() <= budget.params.searched_pocket {
            by_search(&graph, budget)
        } else {
            match by_dp(&graph, budget) {
                Err(Halt::Stopped(Stop::GaveUp(_))) => return Ok(None),
                way => way?,
            }
        };
        ways.push(graph.check_walk(&way)?.into_iter().map(|edge| edges[edge]).collect());
    }
    Ok(Some(ways))
}

fn by_dp(graph: &Graph, budget: &Budget) -> Result<Vec<Edge>> {
    let mut way = Vec::new();
    for block in Block::split(graph, |_| true, budget)? {
        let most_work = budget.params.most_pocket_work * block.graph.edge_count() as u64;
        let decomposition = Decomposition::within(&block.graph, most_work, budget)?;
        way.extend(block.lift(&dp::heaviest_walk(decomposition).find(budget)?));
    }
    Ok(way)
}

fn by_search(graph: &Graph, budget: &Budget) -> Vec<Edge> {
    let mut search = Search { graph, way: Vec::new(), best: Vec::new(), most: 0, nodes: 0 };
    search.go_on(graph.start, 0, 0);
    budget.charge(3 * search.nodes);
    search.best
}

struct Search<'a> {
    graph: &'a Graph,
    way: Vec<Edge>,
    best: Vec<Edge>,
    /// The length of `best`.
    most: u32,
    nodes: u64,
}

impl Search<'_> {
    /// Each vertex is a bit of `visited`.
    fn go_on(&mut self, here: Vertex, visited: u32, length: u32) {
        self.nodes += 1;
        if here == self.graph.door {
            if length > self.most {
                self.most = length;
                self.best.clone_from(&self.way);
            }
            return;
        }
        let (graph, visited) = (self.graph, visited | 1 << here.index());
        for (edge, next) in graph.links(here).filter(|(_, next)| visited >> next.index() & 1 == 0) {
            self.way.push(edge);
            self.go_on(next, visited, length + graph.length(edge));
            self.way.pop();
        }
    }
}
