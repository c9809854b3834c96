//! [`Pieces`]: dynamic programming over the parts of a graph that are narrow and that few vertices
//! separate from the rest. If the whole graph is narrow, it is one piece.
//!
//! A forced edge from the door back to the start makes the walk a tour, so that no vertex is special.

use std::cmp::Reverse;

use itertools::Itertools;

use super::elimination::{Bag, eliminate};
use super::forced::Forced;
use super::table::{Degrees, SLOTS, Table};
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph};
use crate::halt::Result;
use crate::sat::Choice;

/// The memory of the elimination, and of an edge's table and node.
const BYTES_PER_EDGE: usize = 400;

/// A set of edges. They are numbered as they are made.
enum Node {
    /// `None` for the edge that closes the tour.
    Edge(Option<Edge>),
    /// Two nodes, and for each state a pair of theirs that makes it.
    Join([usize; 2], Vec<[u32; 2]>),
}

/// The joins of one bag.
struct Step {
    /// The nodes that are to become one, with their tables.
    parts: Vec<(usize, Table)>,
    /// The step that takes the result.
    parent: Option<usize>,
}

pub(super) struct Pieces {
    nodes: Vec<Node>,
    steps: Vec<Step>,
    done: usize,
    /// For each vertex, the tables that it is on the boundary of, and the sum of their degrees there.
    table_counts: Vec<u32>,
    degrees: Vec<Degrees>,
    /// The node of each finished piece, and the number of its states.
    roots: Vec<(usize, usize)>,
    pub bytes: usize,
}

impl Pieces {
    pub fn new(graph: &Graph, forced: &Forced, budget: &Budget) -> Result<Self> {
        let (count, params) = (graph.vertex_count(), budget.params);
        let open = graph.edges().filter(|&edge| forced.values[edge] != Some(false));
        let edges = [None].into_iter().chain(open.map(Some)).collect_vec();
        let bytes = BYTES_PER_EDGE * edges.len();
        budget.afford(bytes as u64)?;
        let ends =
            |edge: &Option<Edge>| edge.map_or([graph.door, graph.start], |it| graph.ends(it));
        let widest = params.widest_piece.min(SLOTS - 1);
        let bags = eliminate(count, edges.iter().map(ends), widest, &mut Pace::new(budget))?;

        // Whatever touches several vertices is joined when the first of them is eliminated.
        let mut turns = vec![None; count];
        bags.iter().enumerate().for_each(|(turn, bag)| turns[bag.vertex] = Some(turn));
        let parent = |bag: &Bag| bag.separator.iter().filter_map(|&vertex| turns[vertex]).min();
        let mut is_wanted = vec![false; bags.len()];
        for (turn, bag) in bags.iter().enumerate().rev() {
            is_wanted[turn] = bag.separator.len() <= params.widest_separator
                || parent(bag).is_some_and(|parent| is_wanted[parent]);
        }
        let step =
            |bag| Step { parts: Vec::new(), parent: parent(bag).filter(|&it| is_wanted[it]) };
        let mut this = Self {
            nodes: Vec::new(),
            steps: bags.iter().map(step).collect(),
            done: 0,
            table_counts: vec![0; count],
            degrees: vec![[0, 0]; count],
            roots: Vec::new(),
            bytes,
        };
        for (node, edge) in edges.iter().enumerate() {
            let table = Table::edge(ends(edge), edge.is_none_or(|it| forced.values[it].is_some()));
            this.count(&table, u32::wrapping_add);
            this.nodes.push(Node::Edge(*edge));
            let turn = ends(edge).iter().filter_map(|&end| turns[end]).min();
            if let Some(turn) = turn.filter(|&turn| is_wanted[turn]) {
                this.steps[turn].parts.push((node, table));
            }
        }
        Ok(this)
    }

    /// Adds a table to the sums of its boundary, or takes it off.
    fn count(&mut self, table: &Table, change: fn(u32, u32) -> u32) {
        for &(vertex, [least, most]) in &table.boundary {
            self.table_counts[vertex] = change(self.table_counts[vertex], 1);
            let sums = &mut self.degrees[vertex];
            *sums = [change(sums[0], least), change(sums[1], most)];
        }
    }

    /// Fills the tables, and says whether each has a state. After the end of a turn it goes on.
    pub fn fill(&mut self, budget: &Budget) -> Result<bool> {
        let mut pace = Pace::new(budget);
        while let Some(Step { parts, parent }) = self.steps.get_mut(self.done) {
            parts.sort_by_key(|(_, table)| Reverse(table.len()));
            let [.., (one, first), (other, second)] = &parts[..] else {
                match (parts.pop(), *parent) {
                    (Some(part), Some(parent)) => self.steps[parent].parts.push(part),
                    (part, _) => self.roots.extend(part.map(|(node, table)| (node, table.len()))),
                }
                self.done += 1;
                continue;
            };
            let own = |vertex| {
                let both = first.boundary.iter().chain(&second.boundary);
                both.filter(move |(at, _)| *at == vertex).map(|(_, degrees)| degrees)
            };
            let (table, sources) = Table::join(
                [first, second],
                |at| {
                    own(at).fold(self.degrees[at], |sums, own| [sums[0] - own[0], sums[1] - own[1]])
                },
                |at| own(at).count() == self.table_counts[at] as usize,
                self.degrees.len(),
                &budget.without(self.bytes as u64),
                &mut pace,
            )?;
            if table.len() == 0 {
                return Ok(false);
            }
            self.bytes += table.bytes() + size_of_val(&sources[..]);
            self.nodes.push(Node::Join([*one, *other], sources));
            for (_, child) in parts.split_off(parts.len() - 2) {
                self.count(&child, u32::wrapping_sub);
                self.bytes = self.bytes.saturating_sub(child.bytes());
            }
            self.count(&table, u32::wrapping_add);
            self.steps[self.done].parts.push((self.nodes.len() - 1, table));
        }
        Ok(true)
    }

    /// Once the tables are filled, one way through each piece for each of its states. The rest of the graph
    /// cannot tell two ways of one state apart, so no other is needed.
    pub fn choices(&self, pace: &mut Pace) -> Result<Vec<Choice>> {
        let choice = |&(root, states): &(usize, usize)| {
            let mut choice = Choice { edges: Vec::new(), ways: Vec::new() };
            for state in 0..states {
                let (mut stack, mut way) = (vec![(root, state as u32)], Vec::new());
                while let Some((node, state)) = stack.pop() {
                    pace.spend(4)?;
                    match &self.nodes[node] {
                        Node::Edge(None) => {}
                        Node::Edge(Some(edge)) => {
                            way.push(state == 0);
                            choice.edges.extend(choice.ways.is_empty().then_some(edge));
                        }
                        Node::Join(children, sources) => {
                            stack.extend(children.iter().copied().zip(sources[state as usize]));
                        }
                    }
                }
                choice.ways.push(way);
            }
            Ok(choice)
        };
        self.roots.iter().map(choice).collect()
    }
}
