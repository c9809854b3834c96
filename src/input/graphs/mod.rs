//! The formats of graphs. Each is read a line at a time, and only its edges are kept.

mod columns;
pub(super) mod dimacs;
mod doubts;
pub(super) mod edges;
mod heading;
mod names;
pub(super) mod tsplib;

use super::MapError;
use super::text::{Line, MAX_BYTES, Pieces, quote};
use crate::maze::{Graph, Vertex};

/// The lines of a text that is not held whole. They may end in LF, CRLF or CR.
pub(super) struct LineStream<'a> {
    text: String,
    /// The bytes of `text` that were handed out.
    taken: usize,
    /// `None` once the input has ended.
    rest: Option<&'a mut dyn Pieces>,
    number: u64,
}

impl<'a> LineStream<'a> {
    pub fn new(head: String, rest: Option<&'a mut dyn Pieces>) -> Self {
        Self { text: head, taken: 0, rest, number: 0 }
    }

    fn next(&mut self) -> Result<Option<Line<'_>>, MapError> {
        let mut searched = self.taken;
        let end = loop {
            let bytes = self.text.as_bytes();
            let found = bytes[searched..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let end = found.map_or(bytes.len(), |at| searched + at);
            // A CR at the end of a read may be half of a CRLF.
            let Some(rest) = self.rest.as_mut().filter(|_| end + 1 >= bytes.len()) else {
                break end;
            };
            if end - self.taken > MAX_BYTES {
                return Err(MapError::in_line(self.number + 1, "this line is too long"));
            }
            self.text.drain(..self.taken);
            (searched, self.taken) = (end - self.taken, 0);
            match rest.next_piece()? {
                "" => self.rest = None,
                piece => self.text.push_str(piece),
            }
        };
        if self.taken >= self.text.len() {
            return Ok(None);
        }
        let text = &self.text[self.taken..end];
        self.taken =
            (end + 1 + usize::from(self.text[end..].starts_with("\r\n"))).min(self.text.len());
        self.number += 1;
        Ok(Some(Line { number: self.number, text }))
    }
}

/// The edges of a graph whose vertices are numbered from 1.
struct Numbered {
    vertex_count: u32,
    edges: Vec<[Vertex; 2]>,
}

impl Numbered {
    /// Refuses a header that is past the limits, before anything is allocated.
    fn new(vertices: u64, edges: u64) -> Result<Self, String> {
        Graph::check_size(vertices, edges).map_err(|why| why.to_string())?;
        Ok(Self { vertex_count: vertices as u32, edges: Vec::new() })
    }

    fn vertex(&self, word: &str) -> Result<Vertex, String> {
        let number = word.parse::<u32>().ok().filter(|it| (1..=self.vertex_count).contains(it));
        number.map(|number| Vertex(number - 1)).ok_or_else(|| {
            format!(
                "{} is no vertex: they are numbered from 1 to {}",
                quote(word),
                self.vertex_count
            )
        })
    }

    fn into_graph(self) -> Result<Graph, MapError> {
        Ok(Graph::new(self.vertex_count, self.edges)?.numbered_from(1))
    }
}

fn push_edge(edges: &mut Vec<[Vertex; 2]>, edge: [Vertex; 2]) -> Result<(), String> {
    Graph::check_size(1, edges.len() as u64 + 1).map_err(|why| why.to_string())?;
    edges.push(edge);
    Ok(())
}

fn whole_number(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| format!("{} is not a whole number in range", quote(word)))
}

fn directed(sign: &str) -> String {
    format!("{sign}, so this is a directed graph; only undirected graphs are read")
}
