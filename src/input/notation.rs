//! [`Notation`]: what the user says about a file.

use std::convert::Infallible;
use std::str::FromStr;

use super::Format;

type Refusal = &'static str;

/// What the symbols of a grid mean, besides the usual `.`, `X`, `#`, `S` and `D`; where the ends
/// are; and whatever else a file leaves open.
///
/// ```
/// use tempter::{Map, Notation};
///
/// let mut notation = Notation::default();
/// notation.floor.push("0".into());
/// notation.wall.push("-1".into());
/// notation.start = Some("1".parse()?);
/// notation.door = Some("-1,-1".parse()?);
/// let map = Map::read("[[1,-1],[0,0]]".as_bytes(), &notation)?;
/// assert_eq!(map.maze()?.to_string(), "SX\n.D\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notation {
    /// More symbols for floor. An entry may list several, between commas or blanks. Where cells
    /// stand side by side, each character is a symbol.
    pub floor: Vec<String>,
    /// More symbols for walls, in the same form.
    pub wall: Vec<String>,
    /// The start, if it is not the `S`.
    pub start: Option<Place>,
    /// The door, if it is not the `D`.
    pub door: Option<Place>,
    /// More doors, besides `door`. A walk ends at the first that it meets.
    pub more_doors: Vec<Place>,
    /// The walk comes back to its start, so there is no door. Where no start is marked or named,
    /// it may be anywhere.
    pub tour: bool,
    /// The format, if its signature is not to decide.
    pub format: Option<Format>,
    /// In a picture, pixels darker than this are walls. Black is 0, and white 255.
    pub threshold: Option<u8>,
    /// What margins and empty lines are, where they could change the maze.
    pub blanks: Option<Blanks>,
    /// The file is a table of edges, with their ends in these columns: two names of its header,
    /// or two numbers from 1.
    pub columns: Option<[String; 2]>,
    /// The column or attribute, by name or by number from 1, that gives a puzzle its
    /// [`weights`](crate::Puzzle::weights).
    pub weights: Option<String>,
    /// Whether every edge of a graph is one-way or none is, if its file is not to decide.
    pub directed: Option<bool>,
    /// In a grid, `<`, `>`, `^` and `v` are floor that can be left only that way.
    pub arrows: bool,
    /// What the numbers in a grid mean. A 0 is then plain floor.
    pub numbers: Option<Numbers>,
    /// The walk visits these. A symbol stands for every cell that has it.
    pub via: Vec<Place>,
    /// Whether it visits them in that order.
    pub in_order: bool,
    /// It stands on each of these after so many moves.
    pub at: Vec<(u64, Place)>,
    /// It takes these edges.
    pub via_edges: Vec<[Place; 2]>,
}

/// What the numbers in a grid mean. It is parsed from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = Refusal, parse_err_fn = no_numbers)]
#[non_exhaustive]
pub enum Numbers {
    /// They are visited in rising order, from the lowest to the highest, as in the puzzle Zip.
    Order,
    /// The number k is the walk's k-th cell, as in Numbrix.
    Moves,
}

fn no_numbers(_: &str) -> Refusal {
    "numbers are one of order and moves"
}

impl Notation {
    pub(super) fn doors(&self) -> impl Iterator<Item = &Place> + Clone {
        self.door.iter().chain(&self.more_doors)
    }

    pub(crate) fn names_ends(&self) -> bool {
        self.start.is_some() || self.doors().next().is_some() || self.tour
    }

    /// Every place that the walk is to visit.
    pub(super) fn places(&self) -> impl Iterator<Item = &Place> {
        let timed = self.at.iter().map(|(_, place)| place);
        self.via.iter().chain(timed).chain(self.via_edges.iter().flatten())
    }

    /// Whether a rule is to be found among the symbols of a grid.
    pub(super) fn has_marked_rules(&self) -> bool {
        self.arrows || self.numbers.is_some() || self.places().any(|it| it.symbol().is_some())
    }

    /// Whether a case of judge input is the whole question.
    pub(super) fn adds_nothing(&self) -> bool {
        let has_rules = self.places().next().is_some() || self.directed == Some(true);
        !(self.names_ends() || has_rules || self.weights.is_some())
    }

    /// Whether the start, and the door, are to be found by a symbol.
    pub(super) fn needs_marks(&self) -> [bool; 2] {
        let is_marked = |end: &Option<Place>| end.as_ref().is_none_or(|it| it.symbol().is_some());
        let marks_more = self.more_doors.iter().any(|it| it.symbol().is_some());
        [is_marked(&self.start), (is_marked(&self.door) || marks_more) && !self.tour]
    }
}

/// A way to point out a cell or a vertex.
///
/// ```
/// use tempter::Place;
///
/// assert_eq!("0,-1".parse(), Ok(Place::At { row: 0, column: -1 }));
/// assert_eq!("E".parse(), Ok(Place::Marked("E".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// Counted from 0 at the top left, or from -1 at the bottom right.
    At {
        /// The row.
        row: i64,
        /// The column.
        column: i64,
    },
    /// The cell that has this symbol, or the vertex of this name; but see [`Place::is_any`].
    Marked(String),
}

/// `ROW,COLUMN`; any other text is a symbol.
impl FromStr for Place {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let at = |(row, column): (&str, &str)| {
            Some(Self::At { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
        };
        Ok(text.split_once(',').and_then(at).unwrap_or_else(|| Self::Marked(text.into())))
    }
}

impl Place {
    /// Whether this is the word `any`, which leaves an end free.
    pub fn is_any(&self) -> bool {
        self.symbol().is_none() && matches!(self, Self::Marked(_))
    }

    pub(super) fn symbol(&self) -> Option<&str> {
        match self {
            Self::Marked(symbol) if symbol != "any" => Some(symbol),
            _ => None,
        }
    }
}

/// What the blanks around a grid, and the empty lines inside it, stand for. It is parsed from its
/// name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = Refusal, parse_err_fn = no_blanks)]
#[non_exhaustive]
pub enum Blanks {
    /// Nothing.
    Skip,
    /// Nothing, but an empty line ends a maze.
    Split,
    /// Floor. Any other blank or empty cell is then floor too.
    Floor,
}

fn no_blanks(_: &str) -> Refusal {
    "blanks are one of skip, split and floor"
}
