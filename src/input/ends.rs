//! Gives a graph its start and door: those that the user names, or else those that the file marks.

use itertools::Itertools;

use super::{Map, MapError, Notation, Place, Puzzle, invalid, quote};
use crate::maze::{Cell, Door, Ends, Start, Vertex};

impl Map {
    /// The puzzle with the ends and the rules that `notation` asks for.
    pub(super) fn into_puzzle(mut self, notation: &Notation) -> Result<Puzzle, MapError> {
        let question =
            self.take_rules(notation).and_then(|visits| Ok((self.find_ends(notation)?, visits)));
        let (ends, visits) = question.map_err(|error| match (error, self.line) {
            (MapError::Invalid(cause), Some(line)) => MapError::in_line(line, cause),
            (error, _) => error,
        })?;
        let Self { steps, most_steps, weights, .. } = self;
        let graph = self.graph.with_ends(ends)?.with_visits(visits)?;
        Ok(Puzzle { graph, steps, most_steps, weights })
    }

    fn find_ends(&self, notation: &Notation) -> Result<Ends, MapError> {
        let is_grid = self.graph.size().is_some();
        if self.most_steps.is_some() && self.marks.starts.is_empty() && !notation.names_ends() {
            return Ok(Ends::FREE);
        }
        let marks_both =
            |door: &Place| door.symbol().is_some() && notation.start.as_ref() == Some(door);
        if is_grid && notation.doors().any(marks_both) {
            return Err(invalid("one symbol cannot mark both ends"));
        }
        let is_numbered = notation.numbers.is_some();
        let start = match &notation.start {
            Some(place) if place.is_any() => Start::Any,
            None if (notation.tour || is_numbered) && self.marks.starts.is_empty() => Start::Any,
            place => match self.find("start", place.as_ref(), "S", &self.marks.starts)?[..] {
                [first, second, ..] => {
                    let symbol = quote(place.as_ref().and_then(Place::symbol).unwrap_or("S"));
                    let this = format!("this has {symbol} {}", self.at_both(first, second));
                    return Err(invalid(format!("a grid is one maze with one start, and {this}")));
                }
                ref only => Start::At(only[0]),
            },
        };
        let door = match &notation.door {
            _ if notation.tour && notation.doors().next().is_some() => {
                return Err(invalid("a tour has no door"));
            }
            _ if !notation.more_doors.is_empty() && notation.doors().any(Place::is_any) => {
                return Err(invalid("`any` cannot be one of several doors"));
            }
            Some(place) if place.is_any() => Door::Any,
            None if notation.tour => Door::Tour,
            None if is_numbered && self.marks.doors.is_empty() => Door::Any,
            place => {
                let places =
                    [place.as_ref()].into_iter().chain(notation.more_doors.iter().map(Some));
                let doors = places.map(|place| self.find("door", place, "D", &self.marks.doors));
                Door::OneOf(doors.flatten_ok().try_collect()?)
            }
        };
        Ok(Ends { start, door })
    }

    /// The vertices that a `place` stands for, or else the `marked` ones. There is at least one.
    pub(super) fn find(
        &self,
        end: &'static str,
        place: Option<&Place>,
        usual: &str,
        marked: &[Vertex],
    ) -> Result<Vec<Vertex>, MapError> {
        match (place, self.graph.size()) {
            (Some(&Place::At { row, column }), Some((rows, columns))) => {
                let cell = self.cell_at(end, [row, column], Cell::new(rows - 1, columns - 1))?;
                Ok(vec![self.floor_at(end, cell)?])
            }
            (Some(place), None) => self.named(end, place).map(|vertex| vec![vertex]),
            _ if !marked.is_empty() => Ok(marked.to_vec()),
            (None, None) => Err(MapError::Unnamed { end }),
            (_, Some(_)) => {
                let symbol = place.and_then(Place::symbol).unwrap_or(usual).into();
                Err(MapError::Unmarked { end, symbol, line: self.line })
            }
        }
    }

    fn named(&self, end: &str, place: &Place) -> Result<Vertex, MapError> {
        // networkx names the vertices of a grid `(0, 1)`.
        let names = match place {
            Place::Marked(name) => vec![name.clone()],
            Place::At { row, column } => {
                let [tight, loose] = [",", ", "].map(|comma| format!("{row}{comma}{column}"));
                let bracketed = [&tight, &loose].map(|pair| format!("({pair})"));
                [[tight, loose], bracketed].concat()
            }
        };
        names.iter().find_map(|name| self.graph.find(name)).ok_or_else(|| {
            let first = quote(&self.graph.name(Vertex(0)).to_string());
            invalid(format!("the {end} {} is no vertex; the first is {first}", quote(&names[0])))
        })
    }

    pub(super) fn at_both(&self, one: Vertex, other: Vertex) -> String {
        format!("at row,column {} and at {}", self.graph.name(one), self.graph.name(other))
    }

    fn cell_at(&self, end: &str, [row, column]: [i64; 2], last: Cell) -> Result<Cell, MapError> {
        let index = |at: i64, last: u32| {
            let from_zero = if at < 0 { at + i64::from(last) + 1 } else { at };
            u32::try_from(from_zero).ok().filter(|&index| index <= last)
        };
        let cell = index(row, last.row).zip(index(column, last.column));
        cell.map(|(row, column)| Cell::new(row, column)).ok_or_else(|| {
            let given = u32::try_from(row).ok().zip(u32::try_from(column).ok());
            let hint = given.map(|(row, column)| self.if_transposed(Cell::new(row, column)));
            invalid(format!(
                "the {end} at row,column {row},{column} is outside the maze, whose last cell is {last}{}",
                hint.unwrap_or_default()
            ))
        })
    }

    pub(super) fn floor_at(&self, end: &str, cell: Cell) -> Result<Vertex, MapError> {
        self.graph.vertex_at(cell).ok_or_else(|| {
            let floor = self.graph.vertices().filter_map(|vertex| self.graph.cell(vertex));
            let nearest = floor.min_by_key(|other| other.manhattan(cell));
            let nearest = nearest.map_or("this is no grid".into(), |nearest| {
                format!("the nearest floor is at {nearest}{}", self.if_transposed(cell))
            });
            invalid(format!("the {end} at row,column {cell} is blocked; {nearest}"))
        })
    }

    /// A hint for someone who may have given x,y.
    fn if_transposed(&self, cell: Cell) -> String {
        let transposed = Cell::new(cell.column, cell.row);
        let hint = |_| format!(" (if {cell} is x,y, give {transposed})");
        self.graph.vertex_at(transposed).map(hint).unwrap_or_default()
    }
}
