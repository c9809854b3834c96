//! Gives a graph the rules that the user names, or that the symbols of its grid stand for.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Map, MapError, Notation, Numbers, Place, invalid};
use crate::maze::{Move, Vertex, Visits};

impl Map {
    /// Puts the arrows on the graph, marks the ends that numbers fix, and gives what a walk must visit.
    pub(super) fn take_rules(&mut self, notation: &Notation) -> Result<Visits, MapError> {
        self.check_suits(notation).map_err(invalid)?;
        if notation.arrows {
            let arrow = |(vertex, symbol): &(Vertex, String)| {
                let arrow = symbol.trim_matches('.').chars().all_equal_value().ok()?;
                self.graph.cell(*vertex).zip(Move::of_arrow(arrow))
            };
            let arrows = FxHashMap::from_iter(self.marks.symbols.iter().filter_map(arrow));
            self.graph = self.graph.clone().with_arrows(|cell| arrows.get(&cell).copied());
        }
        let mut visits = self.graph.visits().clone();
        visits.in_order = notation.in_order;
        for place in &notation.via {
            match notation.in_order {
                true => visits.via.push(self.only(place)?),
                false => visits.via.extend(self.all(place)?),
            }
        }
        for (moves, place) in &notation.at {
            visits.at.push((*moves, self.only(place)?));
        }
        for [from, to] in &notation.via_edges {
            visits.edges.push([self.only(from)?, self.only(to)?]);
        }
        if let Some(meaning) = notation.numbers {
            self.take_numbers(meaning, &mut visits)?;
        }
        Ok(visits)
    }

    /// Refuses what this kind of file cannot have, so that it is not ignored.
    fn check_suits(&self, notation: &Notation) -> Result<(), &'static str> {
        let is_grid = self.graph.size().is_some();
        Err(match notation {
            Notation { directed: Some(true), .. } if is_grid => {
                "a grid is made one-way by --arrows"
            }
            Notation { directed: Some(false), arrows: true, .. } => "arrows are one-way",
            Notation { weights: Some(_), .. } if is_grid => "a grid has no weights",
            Notation { arrows: true, .. } if !is_grid => "a graph is made one-way by --directed",
            Notation { numbers: Some(_), .. } if !is_grid => {
                "only a grid has --numbers; a graph takes --via and --at"
            }
            Notation { numbers: Some(Numbers::Order), via, .. } if !via.is_empty() => {
                "--numbers order gives the places to visit, so it takes no --via"
            }
            _ => return Ok(()),
        })
    }

    fn take_numbers(&mut self, meaning: Numbers, visits: &mut Visits) -> Result<(), MapError> {
        // A table of numbers may have been saved with `3.0` or `3,0`.
        let number = |(vertex, symbol): &(Vertex, String)| {
            let number = symbol.trim_start_matches('.').replace(',', ".").parse::<f64>().ok()?;
            (number >= 1.0).then_some((number as u64, *vertex))
        };
        let numbers = self.marks.symbols.iter().filter_map(number).sorted().collect_vec();
        if let Some((one, other)) = numbers.iter().tuple_windows().find(|(a, b)| a.0 == b.0) {
            let places = self.at_both(one.1, other.1);
            return Err(invalid(format!("the number {} stands twice, {places}", one.0)));
        }
        let Some((&(lowest, first), &(highest, last))) = numbers.first().zip(numbers.last()) else {
            return Err(invalid("the grid has no numbers"));
        };
        let is_order = meaning == Numbers::Order;
        if self.marks.starts.is_empty() && (is_order || lowest == 1) {
            self.marks.starts.push(first);
        }
        if self.marks.doors.is_empty()
            && (is_order && first != last || highest == self.graph.vertex_count())
        {
            self.marks.doors.push(last);
        }
        match meaning {
            Numbers::Order => {
                (visits.via, visits.in_order) = (numbers.iter().map(|it| it.1).collect(), true)
            }
            Numbers::Moves => {
                visits.at.extend(numbers.iter().map(|&(number, at)| (number - 1, at)))
            }
        }
        Ok(())
    }

    fn all(&self, place: &Place) -> Result<Vec<Vertex>, MapError> {
        if place.is_any() && self.graph.size().is_some() {
            return Err(invalid("`any` is no place to visit"));
        }
        let marks = self.marks.symbols.iter().filter(|(_, symbol)| place.symbol() == Some(symbol));
        self.find("place", Some(place), "", &marks.map(|&(vertex, _)| vertex).collect_vec())
    }

    fn only(&self, place: &Place) -> Result<Vertex, MapError> {
        self.all(place)?.into_iter().exactly_one().map_err(|cells| {
            let cells = cells.take(2).map(|it| self.graph.name(it)).join(" and ");
            invalid(format!("one place is wanted, and {cells} have the same symbol"))
        })
    }
}
