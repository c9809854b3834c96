//! [`Place`]: how text refers to a vertex.

use crate::maze::{Cell, Graph, Vertex};

/// A vertex as comments give it: `ROW,COLUMN` on a grid, and otherwise its number from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub(crate) enum Place {
    Cell(Cell),
    Number(u32),
}

impl Place {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once(',') {
            Some((row, column)) => Self::Cell(Cell::new(row.parse().ok()?, column.parse().ok()?)),
            None => Self::Number(text.parse().ok()?),
        })
    }

    pub fn vertex(self, graph: &Graph) -> Option<Vertex> {
        match self {
            Self::Cell(cell) => graph.vertex_at(cell),
            Self::Number(number) => {
                Some(Vertex(number)).filter(|&it| graph.size().is_none() && graph.contains(it))
            }
        }
    }
}
