//! A graph whose edges follow from where its vertices lie.

use std::sync::Arc;

use super::{Graph, Shape, Vertex};
use crate::maze::{Cell, Maze, Move};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::maze) struct Grid {
    /// Its start and door are the graph's if that has one of each, and otherwise both 0,0.
    pub floor: Maze,
    /// For each vertex, a bit for each [`Move`] that a thin wall bars. `None` if there is none.
    pub thin_walls: Option<Arc<[u8]>>,
    /// For each vertex, the only move that leaves it. `None` if no vertex has one.
    pub arrows: Option<Arc<[Option<Move>]>>,
}

impl From<Maze> for Grid {
    #[inline]
    fn from(floor: Maze) -> Self {
        Self { floor, thin_walls: None, arrows: None }
    }
}

impl Grid {
    pub fn cell(&self, vertex: Vertex) -> Cell {
        Cell::new(vertex.0 / self.floor.columns(), vertex.0 % self.floor.columns())
    }

    #[inline]
    pub fn vertex(&self, cell: Cell) -> Vertex {
        Vertex(cell.row * self.floor.columns() + cell.column)
    }

    #[inline]
    fn barred(&self, vertex: Vertex) -> u8 {
        self.thin_walls.as_ref().map_or(0, |walls| walls[vertex.index()])
    }

    /// The move along the edge from one vertex to the other, if there is such an edge.
    #[inline]
    pub fn move_between(&self, from: Vertex, to: Vertex) -> Option<Move> {
        let columns = i64::from(self.floor.columns());
        let step = match i64::from(to.0) - i64::from(from.0) {
            gap if gap == columns => Move::Down,
            gap if gap == -columns => Move::Up,
            1 => Move::Right,
            -1 => Move::Left,
            _ => return None,
        };
        let here = self.cell(from);
        let is_open = self.floor.is_floor(here)
            && self.floor.is_floor(step.from(here))
            && self.barred(from) >> step as u8 & 1 == 0;
        is_open.then_some(step)
    }

    /// Ascending. A wall has none.
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        let here = self.cell(vertex);
        let barred = if self.floor.is_floor(here) { self.barred(vertex) } else { u8::MAX };
        [Move::Up, Move::Left, Move::Right, Move::Down]
            .into_iter()
            .filter(move |&step| barred >> step as u8 & 1 == 0)
            .map(move |step| step.from(here))
            .filter(|&next| self.floor.is_floor(next))
            .map(|next| self.vertex(next))
    }
}

impl Graph {
    /// Puts a thin wall between two floor cells of a grid wherever `is_wall` says so. It asks about
    /// each pair once, with the upper or left cell first. Other graphs stay as they are.
    pub fn with_thin_walls(mut self, mut is_wall: impl FnMut(Cell, Cell) -> bool) -> Self {
        let Shape::Grid(grid) = &mut self.shape else { return self };
        let mut barred = vec![0u8; grid.floor.area()];
        for here in grid.floor.cells().filter(|&cell| grid.floor.is_floor(cell)) {
            for step in [Move::Right, Move::Down] {
                let next = step.from(here);
                if grid.floor.is_floor(next) && is_wall(here, next) {
                    barred[grid.vertex(here).index()] |= 1 << step as u8;
                    barred[grid.vertex(next).index()] |= 1 << step.opposite() as u8;
                }
            }
        }
        grid.thin_walls = barred.iter().any(|&moves| moves != 0).then(|| barred.into());
        self
    }
}
