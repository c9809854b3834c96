//! Formulas to solvers and back.
//!
//! | part | modules |
//! | --- | --- |
//! | a case as clauses | [`instance`], from [`encoded`] or [`user_encoder`] |
//! | files | [`dimacs`] and [`opb`], with the comments of [`legend`] |
//! | solvers | [`engine`], [`solver_output`], and [`certify`] for their proofs |
//! | on top of these | the [`backend`]; and for the library, [`formula`] and [`exported`] |

mod backend;
mod background;
mod certify;
mod dimacs;
mod encoded;
mod encoding;
mod engine;
mod exported;
mod formula;
mod instance;
mod legend;
mod meter;
mod model;
mod opb;
mod proof_files;
mod pruning;
mod solver_output;
#[cfg(test)]
mod tests;
mod user_encoder;
mod within;

pub(crate) use backend::KIND;
pub use encoding::Encoding;
pub use exported::{Decoded, Legend, LegendError};
pub use formula::{Constraint, Formula};
pub(crate) use legend::Question;
pub(crate) use opb::Opb;
pub(crate) use proof_files::{Capped, ProofFiles, remove_stale};
pub(crate) use within::cannot_write;
#[cfg(all(any(fuzzing, test), feature = "cli"))]
pub(crate) use {
    certify::convert, legend::Format, solver_output::SolverOutput, user_encoder::Dimacs,
};
