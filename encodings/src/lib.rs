//! SAT encodings of one question: does this graph have a simple path between these two vertices
//! with exactly this many edges?
//!
//! A [`Problem`] and [`Options`] make a [`Formula`], which streams its clauses to any solver or
//! file and reads a path back from a model. The graph may have direction and requirements.
//!
//! ```
//! use tempter_encodings::{Encoding, Formula, Graph, Options, Problem, Reading, Vertex};
//! use varisat::{ExtendFormula, Lit, Solver};
//!
//! // A square. The long way round from 0 to 3 has three edges.
//! let edges = [(0, 1), (1, 2), (2, 3), (3, 0)].map(|(a, b)| (Vertex(a), Vertex(b)));
//! let problem = Problem::new(Graph::new(4, edges), Vertex(0), Vertex(3), 3);
//! let options = Options::new(Encoding::named("edge").unwrap());
//! let mut formula = Formula::new(problem, options, 1_000_000)?;
//!
//! let mut solver = Solver::new();
//! formula.emit(&mut |clause| {
//!     let numbers = clause.iter().map(|lit| lit.to_dimacs() as isize);
//!     solver.add_clause(&numbers.map(Lit::from_dimacs).collect::<Vec<_>>());
//!     Ok(())
//! })?;
//! assert!(solver.solve()?);
//!
//! let model = solver.model().unwrap();
//! let reading = formula.read(&|lit| model.contains(&Lit::from_dimacs(lit.to_dimacs() as isize)));
//! assert_eq!(reading, Reading::Path([0, 1, 2, 3].map(Vertex).to_vec()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod at_most_one;
mod chain;
mod cnf;
mod contradiction;
mod edge;
mod encoder;
mod formula;
mod graph;
mod lazy;
mod options;
mod position;
mod route;
mod rules;
mod time;

pub use at_most_one::AtMostOne;
pub use cnf::{Lit, Size};
pub use contradiction::Contradiction;
pub use encoder::{Meaning, Reading, TooLarge};
pub use formula::Formula;
pub use graph::{Graph, Problem, Vertex};
pub use options::{Counter, Encoding, Implied, Options};
