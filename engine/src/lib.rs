//! Exact methods for one question: does this graph have a *walk*, a simple path from its start to
//! its door, of exactly this many edges? They also find the longest walk and all lengths, and count,
//! list and sample the walks.
//!
//! This is the inside of the `tempter` crate, which has the stable interface. It reads mazes and
//! graphs, reduces free ends and tours to this question, and verifies each walk on the user's input.
//!
//! ```
//! use tempter_engine::auto::{self, Known, Settings};
//! use tempter_engine::{Budget, Decision, Graph, Vertex};
//!
//! // A square. The long way round from 0 to 3 has three edges.
//! let edges = [[0, 1], [1, 2], [2, 3], [3, 0]].map(|ends| ends.map(Vertex::new));
//! let graph = Graph::between(4, edges.into(), Vertex::new(0), Vertex::new(3));
//! let answer = auto::decide(graph, 3, Known::default(), Settings::default(), &Budget::default())?;
//! assert_eq!(answer.decision, Decision::Yes([0, 1, 2, 3].map(Vertex::new).into()));
//! # Ok::<(), tempter_engine::Halt>(())
//! ```

mod answer;
pub mod auto;
mod backtracking;
mod bounds;
mod branch_and_cut;
mod budget;
mod control;
pub mod dfs;
pub mod dp;
mod enumerate;
mod graph;
mod halt;
mod kernel;
mod lp;
mod method;
#[cfg(any(test, feature = "oracle"))]
pub mod oracle;
mod params;
mod primal;
pub mod proof;
mod reason;
mod sat;
mod spanning;

pub use answer::{Answer, Decision, Heaviest};
pub use budget::{Budget, Pace, Quota};
pub use control::{Cancel, Effort, Observer, Progress};
pub use enumerate::{Listing, count, sample};
pub use graph::{
    Edge, Graph, Lists, MOST_WEIGHT, NO_WALK, Point, Region, Requirements, Vertex, Weight,
    breadth_first, colour_from, root,
};
pub use halt::{Halt, Result, Stop};
pub use method::Method;
pub use params::Params;
pub use reason::Reason;
pub use sat::{Lit, RuleClauses, cluster_tree};
