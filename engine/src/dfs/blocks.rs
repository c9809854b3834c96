//! The chain of blocks from the head to the door, by the method of Hopcroft and Tarjan (1973).
//!
//! A block is a largest part of the unvisited vertices that no one vertex cuts in two. A walk that passes a
//! cutting vertex cannot come back. So it uses only the blocks that lie between its ends, crosses
//! each from a fixed entry to a fixed exit, and its length is the sum of those parts.

use std::ops::Range;

use super::unvisited::Unvisited;
use crate::budget::Pace;
use crate::graph::Vertex;
use crate::halt::Result;

/// A block of the unvisited vertices, with the two by which a walk enters and leaves it.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub entry: Vertex,
    pub exit: Vertex,
    /// All its vertices, the entry and the exit among them.
    pub vertices: &'a [Vertex],
    /// Its vertices and those of the blocks after it.
    pub onward: &'a [Vertex],
}

struct Visit {
    vertex: Vertex,
    /// The earliest number that its subtree has an edge to.
    low: u32,
    neighbours_tried: u32,
    /// Where its subtree begins in `pending`.
    subtree: u32,
}

#[derive(Default)]
pub(super) struct Blocks {
    /// The blocks' vertices, from the door's block back. Each block ends in its entry, which is also
    /// the first vertex of the next.
    vertices: Vec<Vertex>,
    blocks: Vec<Range<u32>>,
    /// The order of discovery, from 1. It is 0 outside the chain.
    numbers: Vec<u32>,
    path: Vec<Visit>,
    pending: Vec<Vertex>,
}

impl Blocks {
    pub fn new(vertex_count: usize) -> Self {
        Self { numbers: vec![0; vertex_count], ..Self::default() }
    }

    /// Finds the chain, and removes all else from the unvisited vertices. False if the door is cut off.
    pub fn find(&mut self, free: &mut Unvisited, head: Vertex, pace: &mut Pace) -> Result<bool> {
        for &vertex in free.members() {
            pace.spend(1)?;
            self.numbers[vertex] = 0;
        }
        self.vertices.clear();
        self.vertices.push(free.graph.door);
        self.blocks.clear();
        self.path.clear();
        self.pending.clear();
        let (graph, mut count) = (free.graph, 1);
        self.numbers[head] = count;
        let mut visit = Visit { vertex: head, low: count, neighbours_tried: 0, subtree: 0 };
        loop {
            if let Some(&next) = graph.neighbours(visit.vertex).get(visit.neighbours_tried as usize)
            {
                visit.neighbours_tried += 1;
                if !free.contains(next) {
                    continue;
                }
                if self.numbers[next] != 0 {
                    visit.low = visit.low.min(self.numbers[next]);
                    continue;
                }
                count += 1;
                self.numbers[next] = count;
                let subtree = self.pending.len() as u32;
                self.pending.push(next);
                self.path.push(visit);
                visit = Visit { vertex: next, low: count, neighbours_tried: 0, subtree };
            } else if let Some(mut parent) = self.path.pop() {
                parent.low = parent.low.min(visit.low);
                if visit.low >= self.numbers[parent.vertex] {
                    self.close_block(free, parent.vertex, &visit, pace)?;
                }
                visit = parent;
            } else {
                break;
            }
            pace.spend(1)?;
        }
        if self.vertices.len() < free.size() as usize {
            free.retain(pace, |vertex| self.numbers[vertex] != 0)?;
        }
        Ok(!self.blocks.is_empty())
    }

    /// Takes the block that hangs from `entry` through the finished `child`.
    fn close_block(
        &mut self,
        free: &mut Unvisited,
        entry: Vertex,
        child: &Visit,
        pace: &mut Pace,
    ) -> Result<()> {
        let leads_to_door = self.numbers[free.graph.door] >= self.numbers[child.vertex];
        let first = self.vertices.len() - 1;
        let exit = self.vertices[first];
        for vertex in self.pending.drain(child.subtree as usize..) {
            pace.spend(1)?;
            if !leads_to_door {
                free.remove(vertex);
            } else if vertex != exit {
                self.vertices.push(vertex);
            }
        }
        if leads_to_door {
            self.vertices.push(entry);
            self.blocks.push(first as u32..self.vertices.len() as u32);
        }
        Ok(())
    }

    /// The blocks, from the door's to the head's.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.blocks.iter().map(|range| {
            let onward = &self.vertices[..range.end as usize];
            let vertices = &onward[range.start as usize..];
            Block { entry: vertices[vertices.len() - 1], exit: vertices[0], vertices, onward }
        })
    }
}
