//! The formats of graphs. Each hands its edges to a [`Collector`], and keeps little else.

mod collector;
mod columns;
pub(super) mod contest;
pub(super) mod dimacs;
mod doubts;
pub(super) mod edges;
pub(super) mod foreign;
pub(super) mod gml;
pub(super) mod graph6;
pub(super) mod graphml;
mod layout;
pub(super) mod matrix_market;
pub(super) mod metis;
mod names;
pub(super) mod node_link;
mod nodes;
mod numbered;
mod row;
pub(super) mod tsplib;

pub use collector::{Collector, Way};
pub use columns::end_columns;
use names::Names;
use nodes::Nodes;
use numbered::{Numbered, whole_number};
