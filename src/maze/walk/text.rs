//! A walk as a line of text, and back.

use std::fmt::{self, Write};

use itertools::Either;

use super::{Detail, Walk, WalkError};
use crate::maze::{Graph, Move, Vertex};

/// The moves as letters, such as `RRDD`, after the first cell if the start was free: `2,0 RRD`. In
/// a graph that is no grid, the names of the vertices: `1 5 9`.
impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A listing has millions of walks, and each write to `f` is a call that cannot be inlined.
        let mut line = String::with_capacity(4 * self.steps() as usize + 4);
        match self.detail.as_deref() {
            Some(Detail::Vertices(vertices, names)) => {
                for &vertex in vertices {
                    match names.of(vertex) {
                        Either::Left(number) => line.push_str(itoa::Buffer::new().format(number)),
                        Either::Right(name) => write_word(name, &mut line)?,
                    }
                    line.push(' ');
                }
                line.pop();
            }
            Some(Detail::From(first)) => write!(line, "{first} ")?,
            None => {}
        }
        line.extend(self.moves.iter().map(|step| step.letter()));
        f.write_str(&line)
    }
}

/// A name that would not be one plain word is written as a JSON string.
fn write_word(name: &str, line: &mut String) -> fmt::Result {
    let is_awkward = |it: char| it.is_whitespace() || it.is_control() || it == '"';
    match name.is_empty() || name.contains(is_awkward) {
        true => write!(line, "{}", serde_json::Value::from(name)),
        false => line.write_str(name),
    }
}

/// The words of a line, as [`write_word`] writes them.
fn words(mut line: &str) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let mut strings = serde_json::Deserializer::from_str(line).into_iter::<String>();
        let (word, end) = match strings.next()? {
            Ok(word) => (word, strings.byte_offset()),
            Err(_) => line.split_whitespace().next().map(|word| (word.into(), word.len()))?,
        };
        line = &line[end..];
        Some(word)
    })
}

impl Walk {
    /// Verifies a walk that is written as it displays. Without `steps` it may have any length.
    ///
    /// ```
    /// let open = tempter::Graph::grid(2, 2, |_| true)?;
    /// assert_eq!(tempter::Walk::read(&open, None, "1,0 RU")?.steps(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first rule that it breaks, or the first word that cannot be read.
    pub fn read(graph: &Graph, steps: Option<u64>, text: &str) -> Result<Self, WalkError> {
        let vertices = match graph.size() {
            Some(_) => read_moves(graph, steps, text.trim())?,
            None => read_names(graph, text)?,
        };
        Self::along(graph, steps.unwrap_or(vertices.len().saturating_sub(1) as u64), vertices)
    }
}

fn read_moves(graph: &Graph, steps: Option<u64>, text: &str) -> Result<Vec<Vertex>, WalkError> {
    let (first, letters) = match text.split_once(' ') {
        Some((cell, letters)) => (graph.find(cell), letters.trim_start()),
        None => (graph.ends().fixed_start(), text),
    };
    let found = letters.chars().count() as u64;
    if let Some(wanted) = steps.filter(|&wanted| wanted != found) {
        return Err(WalkError::Length { found, wanted });
    }
    let no_start = || WalkError::InGraph("it does not begin with its start, as in 2,0 RRD".into());
    let mut vertices = vec![first.ok_or_else(no_start)?];
    let mut here = graph.cell(vertices[0]).ok_or_else(no_start)?;
    for letter in letters.chars() {
        let unknown = || WalkError::InGraph(format!("{letter:?} is not a move; valid: U, D, L, R"));
        let next = Move::from_letter(letter).ok_or_else(unknown)?.from(here);
        vertices.push(graph.vertex_at(next).ok_or(WalkError::Blocked(here))?);
        here = next;
    }
    Ok(vertices)
}

fn read_names(graph: &Graph, text: &str) -> Result<Vec<Vertex>, WalkError> {
    let mut vertices: Vec<Vertex> = Vec::new();
    for name in words(text) {
        // The neighbours first, as a search of all names for each would be quadratic.
        let mut near = vertices.last().into_iter().flat_map(|&last| graph.neighbours(last));
        let found = near.find(|&next| graph.name(next).to_string() == name);
        let unknown = || WalkError::InGraph(format!("there is no vertex {name:?}"));
        let vertex = found.or_else(|| graph.find(&name)).ok_or_else(unknown)?;
        if let Some(&last) = vertices.last().filter(|_| found.is_none()) {
            return Err(super::no_edge(graph, last, vertex));
        }
        vertices.push(vertex);
    }
    Ok(vertices)
}
