//! The options for one-way moves, places to visit and weights.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Notation, Numbers, Place};

const HEADING: &str = "Rules on the walk";

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// Let each edge of a graph go only from its first vertex to its second
    #[arg(long, help_heading = HEADING)]
    directed: bool,

    /// Let each arc of a graph go both ways
    #[arg(long, conflicts_with_all = ["directed", "arrows"], help_heading = HEADING)]
    undirected: bool,

    /// In a grid, take <, >, ^ and v for floor that can be left only that way
    #[arg(long, help_heading = HEADING)]
    arrows: bool,

    /// Visit this vertex or cell, or every cell with this symbol; repeatable
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, help_heading = HEADING)]
    via: Vec<Place>,

    /// Visit the --via places in the order given
    #[arg(long, requires = "via", help_heading = HEADING)]
    in_order: bool,

    /// Stand on this place after K moves; repeatable
    #[arg(long, value_name = "K=PLACE", value_parser = timed_place, help_heading = HEADING)]
    at: Vec<(u64, Place)>,

    /// Take the edge between these places; repeatable
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true, help_heading = HEADING)]
    via_edge: Vec<Place>,

    /// A grid's numbers are visited in rising order (Zip), or number the walk's cells (Numbrix)
    #[arg(long, value_name = "MEANING", help_heading = HEADING)]
    #[arg(value_parser = PossibleValuesParser::new(["order", "moves"]).try_map(|name| name.parse::<Numbers>()))]
    numbers: Option<Numbers>,
}

fn timed_place(text: &str) -> Result<(u64, Place), &'static str> {
    let parts = text.split_once('=');
    parts
        .and_then(|(moves, place)| moves.trim().parse().ok().zip(place.parse().ok()))
        .ok_or("give the number of moves and then the place, as in 3=Ayr or 3=0,2")
}

impl RuleArgs {
    pub fn added_to(&self, notation: Notation) -> Notation {
        Notation {
            directed: (self.directed || self.undirected).then_some(self.directed),
            arrows: self.arrows,
            numbers: self.numbers,
            via: self.via.clone(),
            in_order: self.in_order,
            at: self.at.clone(),
            via_edges: self.via_edge.as_chunks().0.to_vec(),
            ..notation
        }
    }
}

#[derive(clap::Args, Clone)]
#[group(multiple = false)]
pub(super) struct WeightArgs {
    /// Ask for the walk whose edges have the greatest sum of this column, by name or number, or attribute
    #[arg(long, value_name = "NAME")]
    heaviest: Option<String>,

    /// Ask for the least sum
    #[arg(long, value_name = "NAME")]
    pub lightest: Option<String>,
}

impl WeightArgs {
    pub fn column(&self) -> Option<&String> {
        self.heaviest.as_ref().or(self.lightest.as_ref())
    }
}
